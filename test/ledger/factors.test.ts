import { expect, test } from 'vitest';
import { noteNewFactors } from '../../activities/calculation/upgrade.ts';
import { factorChanges } from '../../db/factor-changes.ts';
import { addFactors } from '../../db/settings.ts';
import { FactorBook, withRate } from '../../domain/emissions/factor.ts';
import { headlinesOf } from '../../domain/emissions/headline.ts';
import { asKnown } from '../../domain/shared/precision.ts';
import { inspect } from '../../exports/inspection.ts';
import { BUILT_IN_FACTORS } from '../../factors/built-in.ts';
import { factorTasks } from '../../queries/tasks.ts';
import { AUG, agree, bill, billFor, open, openWith, SEP } from './accounting.ts';

const builtIn = new FactorBook(BUILT_IN_FACTORS);

test.each([
  ['electricity AU-SA stationary kWh 2026-06-30', '0.22 kWh final'],
  ['electricity AU-SA stationary kWh 2026-07-01', '0.21 kWh final'],
  ['electricity AU-SA stationary kWh 2027-07-01', '0.21 kWh provisional'],
  ['electricity AU-SA stationary kWh 2023-06-30', '0.25 kWh final'],
  ['electricity AU-SA stationary kWh 2021-06-30', 'none'],
  ['electricity AU-WA stationary kWh 2026-07-01', '0.59 kWh provisional'],
  ['electricity GB-SCT stationary kWh 2026-12-31', '0.13096 kWh final'],
  ['electricity US-CAMX stationary kWh 2025-03-01', '195.0294024 MWh final'],
  ['electricity US-CA stationary kWh 2026-03-01', '351.64249532643 MWh provisional'],
  ['electricity AT stationary kWh 2023-03-01', '0.059 kWh final'],
  ['electricity AF stationary kWh 2023-03-01', '0.12371 kWh provisional'],
  ['steam GB stationary kWh 2024-03-01', '0.17965 kWh final'],
  ['natural-gas US-NYCW stationary kWh 2025-03-01', '53.1145 MMBtu final'],
  ['diesel US-NYCW transport L 2025-03-01', '10.21 US gal provisional'],
  ['natural-gas DE stationary kWh 2025-03-01', '0.18296 kWh provisional'],
  ['heating-oil DE stationary L 2025-03-01', '2.75541 L provisional'],
  ['heating-oil IE stationary L 2025-03-01', '2.54016 L provisional'],
  ['heat DE stationary kWh 2025-03-01', 'none'],
  ['fuel-oil GB stationary L 2025-03-01', '3.17492 L final'],
  ['gas-oil GB stationary L 2025-03-01', '2.75541 L final'],
  ['hvo GB transport L 2025-03-01', '0.03558 L final'],
  ['hvo GB transport L 2026-03-01', '0.03558 L provisional'],
  ['diesel-b20 GB transport L 2025-03-01', '2.162742 L final'],
  ['petrol-e85 AU-SA transport L 2025-03-01', '0.3548466 L final'],
  ['electricity GB stationary kWh 2019-03-01', '0.2556 kWh final'],
  ['electricity NZ stationary kWh 2024-03-01', '0.0993596 kWh final'],
  ['electricity CA-QC stationary kWh 2023-03-01', '0.0019 kWh final'],
  ['refrigerant-r449a FR stationary kg 2021-01-01', '1281.601 kg final'],
  ['lpg AU-SA stationary L 2025-03-01', '1557.42 kL final'],
  ['lpg AU-SA transport L 2025-03-01', '1598.2 kL final'],
  ['lpg AU-SA stationary kg 2023-10-01', '2.939918 kg provisional'],
  ['lpg GB stationary kg 2025-03-01', '2939.36095 t final'],
  ['argon NZ stationary m3 2023-10-01', '0 m3 final'],
  ['acetylene AU-SA stationary m3 2023-10-01', '3.76 m3 provisional'],
  ['shielding-gas AU-SA stationary m3 2023-10-01', '0.46525 m3 provisional'],
  ['refrigerant-r-410a FR stationary kg 2021-01-01', '1924 kg final'],
  ['refrigerant-hfc-134a FR stationary kg 2021-01-01', '1300 kg final'],
  ['refrigerant FR stationary kg 2021-01-01', 'none'],
])('%s takes %s', (given, expected) => {
  const [activity, region, use, unit, day] = given.split(' ');
  const [{ factor }] = builtIn.over({ meter: 'M', activity, region, use }, unit, { start: day, end: day });
  expect(factor ? `${factor.kgCo2e} ${factor.unit} ${factor.status}` : 'none').toBe(expected);
});

test('every built-in factor has an id of its own and names its source, and a provisional one says why', () => {
  expect(new Set(BUILT_IN_FACTORS.map(({ id }) => id)).size).toBe(BUILT_IN_FACTORS.length);
  const lacking = BUILT_IN_FACTORS.filter(
    (f) => !(f.publisher && f.edition && f.table && f.licence) || (f.status === 'provisional') !== Boolean(f.caveat),
  );
  expect(lacking).toEqual([]);
});

test('NGA 2025, example 4: 100,000 GJ of pipeline gas is 5,153 t of Scope 1', async () => {
  const book = await openWith({ activity: 'natural-gas' });
  await book.import(billFor('M', '2025-09', '100000', { unit: 'GJ' }));
  expect(Number((await book.report('2025-09')).emissions.scope1) / 1000).toBeCloseTo(5153, 9);
  const [{ factor }] = await book.trace('2025-09', 'M');
  expect(factor).toMatchObject({
    gases: { co2: '51.4', ch4: '0.1', n2o: '0.03' },
    gwp: 'AR5',
    calorificValue: 'gross',
  });
});

test('biogenic CO2 and gases outside the Kyoto set are in no scope', async () => {
  const book = await open(
    { meter: 'VAN', activity: 'diesel', region: 'GB' },
    { meter: 'OLD', activity: 'refrigerant-r22', region: 'GB' },
    { meter: 'MIX', activity: 'refrigerant-r401a', region: 'GB' },
  );
  const on = { start: '2026-09-03', unit: 'kg' };
  await book.import(
    { meter: 'VAN', ...on, quantity: 100, unit: 'L' },
    { meter: 'OLD', ...on, quantity: 2 },
    { meter: 'MIX', ...on, quantity: 1 },
  );
  const { emissions, outsideScopes } = await book.report(SEP);
  expect(emissions.scope1).toBe('276.354');
  expect(outsideScopes).toEqual({ biogenicCo2: '14', biogenicScope1: '14', biogenicScope2: null, nonKyoto: '4632' });
});

test('a provisional factor is marked with its share and is a task, until the supplier states the figure', async () => {
  const book = await open(
    { meter: 'WELD', activity: 'shielding-gas', owner: 'sam@example.com' },
    { meter: 'TANK', activity: 'diesel' },
  );
  await book.import(
    { meter: 'WELD', start: '2026-09-03', quantity: 1000, unit: 'm3' },
    { meter: 'TANK', start: '2026-09-03', quantity: 1000, unit: 'L' },
  );
  const report = await book.report(SEP);
  expect(report.provisional).toMatchObject({ scope1: '465.25', percent: '14.7' });
  expect(headlinesOf(report)[0]).toMatchObject({
    tonnes: 'about 3.17 t CO2e',
    notes: [expect.any(String), '14.7% on provisional factors'],
  });
  const factor = 'chemistry/shielding-gas/m3';
  expect(await book.read(factorTasks)).toMatchObject([
    { factor, owner: 'sam@example.com', due: '2027-01-31', kgCo2e: '465.25' },
  ]);
  await book.addUser('sam', 'contributor');
  expect(await book.read(factorTasks)).toMatchObject([{ owner: 'owner@example.com' }]);
  await expect(book.ask('assign-factor', { factor, owner: 'Sam@example.com', due: '2026-11-01' })).rejects.toThrow(
    'may not set factors',
  );
  await book.ask('assign-factor', { factor, owner: 'Stores', due: '2026-11-01' });
  expect(await book.read(factorTasks)).toMatchObject([{ owner: 'Stores', due: '2026-11-01' }]);

  await book.ask('state-factor', {
    kind: 'co2-share',
    meter: 'weld',
    percent: '18',
    from: '2026-01-01',
    to: '2026-12-31',
    source: 'Data sheet',
  });
  expect((await book.report(SEP)).emissions.scope1).toBe('3034.98');
  expect(await book.read(factorTasks)).toEqual([]);
});

test.each([
  ['12345.6789', null, '12,345.679'],
  ['12345.6789', '0.004', 'about 12,345.679'],
  ['12345.6789', '4.2', 'about 12,345.7'],
  ['12345.6789', '12345.6789', 'about 12,345.7'],
  ['3.14', '500', 'about 3.1'],
])('%s with %s unsure is shown as %s', (value, unsure, shown) => expect(asKnown(value, [unsure])).toBe(shown));

test('a new factor shows its effect on every month, and moves no approved version', async () => {
  const book = await open({ meter: 'WH' });
  await book.import(bill('A', 1000), billFor('WH', AUG, 400));
  await book.close(SEP);
  const { effects } = await book.factors({ id: 'grid', version: 2, kgCo2e: '0.6' });
  expect(effects).toMatchObject([
    { period: AUG, before: '200', after: '240', kgCo2e: '40', approvedVersion: null },
    { period: SEP, before: '500', after: '600', kgCo2e: '100', approvedVersion: 1 },
  ]);
  expect((await book.report(SEP, 1)).emissions.scope2Location).toBe('500');
  expect((await book.report(SEP)).emissions.scope2Location).toBe('600');
});

test('factors that the stored figures have not seen, as after an upgrade, have their effect recorded', async () => {
  const book = await open({ meter: 'WH' });
  await book.import(bill('A', 1000));
  await book.context.db.write(async (tx) => {
    await noteNewFactors(tx, 'before');
    const edition = {
      id: 'grid',
      version: 2,
      activity: 'electricity',
      region: 'AU-SA',
      from: '2026-01-01',
      to: '2026-12-31',
      unit: 'kWh',
      kgCo2e: '0.4',
    };
    await addFactors(tx, '', [withRate({ ...edition, source: 'Next edition', status: 'final', origin: 'own' })]);
    await noteNewFactors(tx, 'after');
  });
  expect(await book.read(factorChanges)).toMatchObject([
    { at: 'after', by: null, factors: ['grid@2'], effects: [{ period: SEP, kgCo2e: '-100' }] },
  ]);
});

test.each([
  [{ kgCo2e: '640' }, 'too high at 640 kg CO2e per kWh'],
  [{ kgCo2e: '0.00064' }, 'too low at 0.00064'],
  [{ unit: 'MWh', kgCo2e: '0.64' }, 'If that is in tonnes'],
  [{ region: 'ZA', unit: 'MWh', kgCo2e: '1.04' }, 'too low'],
  [{ activity: 'diesel', unit: 'kL', kgCo2e: '2.7' }, 'too low'],
  [{ activity: 'refrigerant-r410a', unit: 'kg', kgCo2e: '1.924' }, 'too low'],
  [{ kgCo2e: '0.64', gases: { co2: '0.6', ch4: '0.0001', n2o: '0' } }, 'its gases add up to 0.6001'],
  [{ activity: 'diesel', unit: 'L', kgCo2e: '2709.72' }, 'for 1,000 L'],
  [{ activity: 'lpg', unit: 'm3', kgCo2e: '6' }, 'no unit of lpg'],
])('an own factor in the wrong unit is refused: %j', async (factor, message) => {
  const book = await open({ meter: 'WH' });
  await expect(book.factors({ id: 'slip', region: 'AU', ...factor })).rejects.toThrow(message);
  expect(await book.factors({ id: 'right', region: 'AU', unit: 'MWh', kgCo2e: '640' })).toMatchObject({ added: 1 });
});

test('a version that is not in force, or that takes days away, says so', async () => {
  const book = await open({ meter: 'WH' });
  const own = { id: 'own', kgCo2e: '0.3', from: '2025-01-01', to: '2025-12-31' };
  expect((await book.factors({ ...own, version: 2 })).notes).toBeUndefined();
  expect((await book.factors({ ...own, version: 1 })).notes).toEqual([
    expect.stringContaining('Version 1 of own is not in force'),
  ]);
  expect((await book.factors({ ...own, version: 3, from: '2026-01-01', to: '2026-12-31' })).notes).toEqual([
    expect.stringMatching(/no longer serves .*2025/),
  ]);
});

test('a withdrawn factor gives way to the next best, and only a higher version brings it back', async () => {
  const book = await open({ meter: 'WH' });
  await book.import(bill('A', 1000));
  await book.close(SEP);
  const withdraw = () => book.ask('withdraw-factor', { factor: 'grid', reason: 'Wrong state' });
  expect((await withdraw()).effects).toMatchObject([{ before: '500', after: '210' }]);
  expect(await book.changes(SEP)).toMatchObject([{ cause: 'factor', kgCo2e: '-290' }]);
  await expect(withdraw()).rejects.toThrow('already withdrawn');
  await expect(book.factors({ id: 'grid', version: 2, kgCo2e: '0.5' })).rejects.toThrow('higher version');
  await book.factors({ id: 'grid', version: 3, kgCo2e: '0.4' });
  expect((await book.report(SEP)).emissions.scope2Location).toBe('400');
});

test('a factor at net calorific value is converted to the gross kWh of a bill', async () => {
  const book = await openWith({ activity: 'natural-gas', region: 'GB' });
  await book.import(billFor('M', '2025-09', 100_000));
  await book.factors({
    id: 'net',
    activity: 'natural-gas',
    region: 'GB',
    from: '2025-01-01',
    kgCo2e: '0.2027',
    calorificValue: 'net',
  });
  // DESNZ 2025 gives 0.2027 net and 0.18296 gross.
  expect(Number((await book.report('2025-09')).emissions.scope1) / 100_000).toBeCloseTo(0.18296, 4);
});

test('a blend follows the factors of its parts, is a task while one is provisional, and can be checked once approved', async () => {
  const book = await openWith({ activity: 'diesel-b20', region: 'DE' });
  await book.import({ meter: 'M', start: '2025-09-03', quantity: 1000, unit: 'L' });
  expect(await book.report('2025-09')).toMatchObject({
    emissions: { scope1: '2162.742' },
    outsideScopes: { biogenicScope1: '478' },
  });
  expect(await book.read(factorTasks)).toMatchObject([{ activity: 'diesel-b20' }]);
  await book.close('2025-09');
  expect((await inspect(book.context.db, book.context.originals)).faults).toEqual([]);
  await book.factors({ id: 'de', activity: 'diesel', region: 'DE', from: '2025-01-01', unit: 'L', kgCo2e: '2.5' });
  expect(await book.changes('2025-09')).toMatchObject([{ cause: 'factor', kgCo2e: '-129.24' }]);
});

test.each([
  ['1', 'majority', ['207.05', '177']],
  ['4', 'majority', ['207.05', '207.05']],
  ['7', 'majority', ['177', '177']],
  ['4', 'blended', ['199.64', '199.64']],
])("a year from month %s takes DESNZ's editions by %s", async (start, approach, expected) => {
  const book = await openWith({ region: 'GB' });
  const months = ['2024-09', '2025-02'];
  await book.import(...months.map((month) => billFor('M', month, 1000)));
  await agree(book, 'year-start', start);
  await agree(book, 'desnz-edition', approach);
  for (const [index, month] of months.entries())
    expect(Number((await book.report(month)).emissions.scope2Location)).toBeCloseTo(Number(expected[index]), 2);
});

test('a month that keeps its edition under another financial year keeps its digest', async () => {
  const book = await openWith({ region: 'GB' });
  await book.import(billFor('M', '2024-09', 1000));
  const { digest } = await book.report('2024-09');
  await agree(book, 'year-start', '4');
  expect((await book.report('2024-09')).digest).toBe(digest);
});
