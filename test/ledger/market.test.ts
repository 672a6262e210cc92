import { expect, test } from 'vitest';
import { addClaim } from '../../db/certificates.ts';
import { mark } from '../../db/work.ts';
import { FactorBook } from '../../domain/emissions/factor.ts';
import { linesOn } from '../../domain/emissions/lines.ts';
import { marketOf } from '../../domain/emissions/market.ts';
import { marketMovement } from '../../domain/explanation/market.ts';
import { listClaims } from '../../queries/certificates.ts';
import { yearReportOf } from '../../queries/years.ts';
import { agree, billFor, monthsFrom, openWith } from './accounting.ts';

const MARCH = '2025-03';
const claim = (book, first, last, more) =>
  book.ask('claim-certificates', {
    meter: 'M',
    market: 'GB',
    vintage: 2025,
    from: MARCH,
    to: MARCH,
    first,
    last,
    evidence: 'Statement 7',
    ...more,
  });
const state = (book, stated) =>
  book.ask('state-factor', { from: '2025-01-01', to: '2025-12-31', source: 'Contract', ...stated });
const market = async (book) => (await book.report(MARCH)).emissions.scope2Market;

async function british(quantity = 31_000) {
  const book = await openWith({ region: 'GB' });
  await book.import(billFor('M', MARCH, quantity, { revision: 1 }));
  return book;
}

test('NGA 2025, example 2: market-based Scope 2 is 6,839.61165 t', async () => {
  const book = await openWith();
  await agree(book, 'year-start', '7');
  await book.import(...monthsFrom('2024-07', 12).map((month, i) => billFor('M', month, i === 0 ? 850_000 : 950_000)));
  const year = { market: 'AU', from: '2024-07', to: '2025-06' };
  await claim(book, 'LGC-1', 'LGC-1300', year);
  await claim(book, 'OWN-1', 'OWN-500', { ...year, kind: 'created' });
  const { totals, emissions } = await book.read((tx) => yearReportOf(tx, 'FY2025', undefined, book.users.owner));
  expect([totals[0].quantity, emissions.scope2Market]).toEqual(['11300000', '6839611.65']);
});

test('certificates come first, then the supplier, then a residual mix, else the grid factor, which is disclosed', async () => {
  const book = await british();
  expect((await book.report(MARCH)).marketBasis).toEqual([{ basis: 'grid', quantity: '31000', kgCo2e: '5487' }]);
  await state(book, { kind: 'residual', region: 'GB', kgCo2e: '0.4' });
  expect(await market(book)).toBe('12400');
  await state(book, { kind: 'supplier', meter: 'M', kgCo2e: '0.10', from: '2025-03-22' });
  expect(await market(book)).toBe('9400');
  await claim(book, 'G-001', 'G-012');
  const { emissions, marketBasis } = await book.report(MARCH);
  expect(emissions).toMatchObject({ scope2Location: '5487', scope2Market: '7600' });
  expect(marketBasis.map(({ basis, quantity }) => `${basis} ${quantity}`)).toEqual([
    'certificates 12000',
    'supplier 0',
    'residual 19000',
  ]);
});

test('a certificate is never claimed twice, however it is written, until its claim is withdrawn', async () => {
  const book = await british();
  const { id } = await claim(book, 'G-001', 'G-010');
  await expect(claim(book, 'g 10', 'g 12', { vintage: 2024 })).rejects.toThrow('already claimed');
  await claim(book, 'H-001', 'H-010');
  await book.ask('withdraw-claim', { claim: id, reason: 'Wrong range' });
  await claim(book, 'G-10', 'G-12');
  expect(await market(book)).toBe('3186');
});

test.each([
  [['G-1', 'G-32'], 'only 31,000 kWh left'],
  [['G-1', 'G-2', { market: 'EU' }], 'outside the market'],
  [['G-1', 'G-2', { vintage: 2023 }], 'needs a vintage from 2024 to 2025'],
  [['G-1', 'G-32', { kind: 'created' }], 'record what was generated'],
  [['G-1', 'G-2', { from: '2023-01' }], 'a claim for January 2023 needs'],
  [['G-2', 'G-1'], 'no range'],
  [['G-1', 'H-2'], 'no range'],
])('the claim %j is refused: %s', async (given, message) => {
  await expect(claim(await british(), ...given)).rejects.toThrow(message);
});

test('when consumption falls below a claim, the excess does not count and the register says so', async () => {
  const book = await british();
  await claim(book, 'G-1', 'G-30');
  await book.import(billFor('M', MARCH, 20_000, { revision: 2 }));
  expect(await market(book)).toBe('0');
  const { claims } = await book.read((tx) => listClaims(tx, { offset: 0, limit: 9 }, book.users.owner));
  expect(claims[0].exceeds).toEqual([MARCH]);
});

test('a claim moves only the latest view, and is explained', async () => {
  const book = await british();
  await book.close(MARCH);
  await claim(book, 'G-1', 'G-10');
  expect((await book.report(MARCH, 1)).emissions.scope2Market).toBe('5487');
  expect(await book.changes(MARCH)).toMatchObject([
    {
      cause: 'factor',
      kgCo2e: '0',
      marketKgCo2e: '-1770',
      sentence: expect.stringContaining('certificates for 10,000 kWh'),
    },
  ]);
});

test('a rate in grams is refused', async () => {
  await expect(state(await british(), { kind: 'supplier', meter: 'M', kgCo2e: '180' })).rejects.toThrow('too high');
});

test.each([
  [['643002406555900000000000000101', '643002406555900000000000000105'], { market: 'DE', vintage: 2024 }],
  [['643002406555900000000000000090', '643002406555900000000000000110'], {}],
  [['GO25002', 'GO25002'], {}],
  [['GO25000', 'GO25009'], {}],
])('%j is a second claim, also under another market or vintage', async (serials, more) => {
  const book = await openWith({ region: 'DE' });
  await book.import(billFor('M', MARCH, 90_000));
  await claim(book, '643002406555900000000000000100', '643002406555900000000000000102', { market: 'EU' });
  await claim(book, 'GO-25-001', 'GO-25-003', { market: 'EU' });
  await claim(book, 'GO-26-001', 'GO-26-003', { market: 'EU' });
  await expect(claim(book, ...serials, { market: 'EU', ...more })).rejects.toThrow('already claimed');
});

test('a claim stops counting when its meter turns out to be in another market', async () => {
  const book = await british();
  await claim(book, 'G-1', 'G-31');
  await book.scope({ meter: 'M', region: 'IE', from: '2023-01-01' });
  const { scope2Location, scope2Market } = (await book.report(MARCH)).emissions;
  expect(scope2Market).toBe(scope2Location);
  const { claims } = await book.read((tx) => listClaims(tx, { offset: 0, limit: 9 }, book.users.owner));
  expect(claims[0].exceeds).toEqual([MARCH]);
});

test('the same statement again moves nothing', async () => {
  const book = await british();
  await state(book, { kind: 'supplier', meter: 'M', kgCo2e: '0.1' });
  expect(await state(book, { kind: 'supplier', meter: 'M', kgCo2e: '0.10' })).toEqual({ added: 0, effects: [] });
  expect(await state(book, { kind: 'supplier', meter: 'M', kgCo2e: '0.2' })).toMatchObject({ added: 1 });
});

test('where a window is only a custom the organisation may agree its own, and claims follow it', async () => {
  const book = await openWith({ region: 'US-CAMX' });
  const market = async () => (await book.report('2025-12')).emissions.scope2Market;
  await book.import(billFor('M', '2025-12', 2000));
  const [uncovered, old] = [await market(), { market: 'US', vintage: 2023, from: '2025-12', to: '2025-12' }];
  await expect(claim(book, 'G-1', 'G-2', old)).rejects.toThrow('from 2024 to 2026');
  await agree(book, 'oldest-vintage', '2');
  await claim(book, 'G-1', 'G-2', old);
  expect(await market()).toBe('0');
  await agree(book, 'oldest-vintage', '1');
  expect(await market()).toBe(uncovered);
});

test('a stored claim outside its window does not count, and the register and the explanation say why', async () => {
  const book = await openWith({ region: 'DE' });
  const month = '2025-12';
  await book.import(billFor('M', month, 2000));
  const old = {
    kind: 'surrendered',
    market: 'EU',
    vintage: 2022,
    first: 'G-1',
    last: 'G-2',
    meter: 'M',
    from: month,
    to: month,
  };
  await expect(claim(book, 'G-1', 'G-2', old)).rejects.toThrow('from 2024 to 2025, not 2022');
  const stored = {
    ...old,
    evidence: 'Statement',
    kWh: '2000',
    shares: { [month]: '2000' },
    by: { id: 1, name: 'A' },
    at: month,
  };
  await book.context.db.write(async (tx) => {
    await addClaim(tx, stored);
    await mark(tx, 'stale-meter', ['M']);
  });
  await book.ask('rebuild', {});
  expect((await book.report(month)).emissions.scope2Market).toBe('582');
  const { claims } = await book.read((tx) => listClaims(tx, { offset: 0, limit: 9 }, book.users.owner));
  expect(claims[0]).toMatchObject({ outsideWindow: [month], exceeds: [] });
  const lines = [
    {
      direction: 'consumed',
      start: '2025-12-01',
      end: '2025-12-31',
      quantity: '2000',
      unit: 'kWh',
      rate: '0.291',
      kgCo2e: '582',
    },
  ];
  const now = { meter: { meter: 'M', site: 'S', activity: 'electricity', region: 'DE' }, summary: {}, lines };
  expect(marketMovement(now, { period: month, certificates: [stored] }, new FactorBook([]))).toMatchObject({
    kgCo2e: '582',
    story: expect.stringContaining('needs a vintage from 2024 to 2025, not 2022'),
  });
});

test('certificates that were created are held, together, to what was made and used', async () => {
  const book = await british();
  await book.import(
    billFor('M', MARCH, 50_000, { direction: 'generated', invoice: 'SUN' }),
    billFor('M', MARCH, 10_000, { direction: 'fed-in', invoice: 'OUT' }),
  );
  await claim(book, 'C-1', 'C-35', { kind: 'created' });
  await expect(claim(book, 'C-36', 'C-41', { kind: 'created' })).rejects.toThrow('only 5,000 kWh left');
});

test('green power counts from its day, leaves less for certificates, and reconciles', async () => {
  const book = await british();
  await book.close(MARCH);
  await state(book, { kind: 'green-power', meter: 'M', percent: '50', from: '2025-03-12' });
  expect(await book.report(MARCH)).toMatchObject({
    emissions: { scope2Location: '5487', scope2Market: '3717' },
    mismatches: [],
  });
  expect(await book.changes(MARCH)).toMatchObject([
    { sentence: expect.stringContaining('green power for 10,000 kWh') },
  ]);
  await expect(claim(book, 'G-1', 'G-22')).rejects.toThrow('only 21,000 kWh left');
  await book.ask('revise', { period: MARCH, reason: 'Green power' });
  await book.close(MARCH);
});

test('in Australia, green power includes the renewable power percentage', async () => {
  const book = await openWith();
  await book.import(billFor('M', MARCH, 1000));
  await state(book, { kind: 'green-power', meter: 'M', percent: '50' });
  expect(await market(book)).toBe('405');
  await book.close(MARCH);
});

test("a bill's own share of green power comes before its meter's", () => {
  const meter = { meter: 'M', activity: 'electricity', region: 'GB', use: 'stationary' };
  const days = { start: '2025-03-01', end: '2025-03-31' };
  const set = {
    ...meter,
    id: 'green',
    origin: 'own',
    market: 'green-power',
    renewableShare: '1',
    per: 'kWh',
    from: days.start,
    to: days.end,
  };
  const factors = new FactorBook([set, { ...set, id: 'grid', market: undefined, rate: '0.2' }]);
  const record = { ...days, id: 1, direction: 'consumed', quantity: '1000', unit: 'kWh', greenPercent: '25' };
  expect(marketOf(meter, linesOn(meter, record, [], days, undefined, factors), factors, '0').kgCo2e).toBe('150');
});
