import { describe, expect, test } from 'vitest';
import { faultsOfMonth } from '../../domain/audit/version-faults.ts';
import { totalEmissions } from '../../domain/emissions/headline.ts';
import { minus, sum } from '../../domain/shared/decimal.ts';
import { viewOf } from '../../queries/views.ts';
import { bill } from '../support/tables.ts';
import { AUG, days, open, SEP } from './support.ts';

const power = (meter, quantity, more) =>
  bill(meter, SEP, `${meter}-${more?.direction ?? more?.start ?? ''}`, quantity, more);
const plant = (meter, more) => ({ meter, site: 'Plant', ...more });
const tenant = (meter, parent = 'Main') => plant(meter, { parent, whose: 'tenant' });
const entities = (book, ...rows) =>
  book.ask('change-entities', {
    entities: rows.map((row) => ({ category: 'subsidiary', interest: '100', operated: true, ...row })),
  });
const scope2 = async (book, period = SEP) => (await book.report(period)).emissions.scope2Location;
const row = async (book, meter) => (await book.report(SEP)).meters.find((each) => each.meter === meter);

async function sealed(book) {
  const number = await book.close(SEP);
  return book.read(async (tx) => {
    const view = await viewOf(tx, SEP, number);
    return [view.version, await view.snapshot(view.meters)];
  });
}
const faults = ([version, snapshot]) => faultsOfMonth(version, snapshot, new Map()).map(({ message }) => message);

/** The changes since version 1, which must add up to the difference. */
async function causes(book) {
  const changes = await book.changes(SEP);
  const before = (await book.report(SEP, 1)).emissions.scope2Location;
  expect(sum(changes.map(({ kgCo2e }) => kgCo2e ?? '0'))).toBe(minus((await scope2(book)) ?? '0', before));
  return changes
    .filter(({ kgCo2e }) => kgCo2e !== '0')
    .map(({ cause, meter, kgCo2e }) => `${cause} ${meter} ${kgCo2e}`);
}

describe('a share', () => {
  test('goes by the days of each line, and is traced from the whole meter', async () => {
    const book = await open({ meter: 'Floor', share: '10; 20 from 2026-09-11' });
    await book.import(power('Floor', 1000, days('09-01', '09-05')), power('Floor', 5000, days('09-06', '09-30')));
    expect(await row(book, 'Floor')).toMatchObject({
      quantity: '1000',
      kgCo2e: '500',
      part: 'Whole meter: 6,000 kWh; 10% ours for 1 to 10 September 2026; 20% ours for 11 to 30 September 2026.',
    });
    expect((await book.trace(SEP, 'Floor')).map(({ counted }) => counted)).toEqual(['1000', '5000']);
    expect(faults(await sealed(book))).toEqual([]);
  });

  test('that starts later moves no month before it', async () => {
    const book = await open({ meter: 'Floor' });
    await book.import(power('Floor', 1000));
    const { digest } = await book.report(SEP);
    await book.scope({ meter: 'Floor', share: '100; 20 from 2026-10-01' });
    expect((await book.report(SEP)).digest).toBe(digest);
  });

  test('is a cause of its own, before a correction', async () => {
    const book = await open({ meter: 'Floor', share: '10' });
    await book.import(power('Floor', 1000, { revision: 1 }));
    await book.close(SEP);
    await book.scope({ meter: 'Floor', share: '20' });
    await book.import(power('Floor', 1500, { revision: 2 }));
    expect(await causes(book)).toEqual(['scope Floor 50', 'correction Floor 50']);
  });

  test('that was altered after sealing is found', async () => {
    const book = await open({ meter: 'Floor', share: '10' });
    await book.import(power('Floor', 1000));
    const [version, snapshot] = await sealed(book);
    snapshot.meters[0].summary.kgCo2e = '40';
    expect(faults([version, snapshot])[0]).toMatch(/Floor: our part is not what the whole meter/);
  });
});

describe('sub-meters', () => {
  test('a tenant is taken off once, ours inside it is added back, and our own adds nothing', async () => {
    const book = await open(
      plant('Main'),
      plant('Kiln', { parent: 'Main' }),
      tenant('Shop', 'Kiln'),
      tenant('Stall', 'Shop'),
      plant('Rack', { parent: 'Shop' }),
    );
    await book.import(
      power('Main', 1000),
      power('Kiln', 600),
      power('Shop', 300),
      power('Stall', 50),
      power('Rack', 20),
    );
    expect((await book.report(SEP)).totals[0].quantity).toBe('720');
    expect(await row(book, 'Kiln')).toMatchObject({ state: 'actual', quantity: null });
    expect(faults(await sealed(book))).toEqual([]);
  });

  test.each([
    ['is missing', [], 'partial 1000', /Shop has no settled reading/],
    ['covers half the month', [power('Shop', 100, days('09-01', '09-15'))], 'partial 900', /Shop has no settled/],
    ['is estimated', [power('Shop', 100, { quality: 'estimated' })], 'estimated 900', /less the tenant on Shop/],
    ['exceeds the parent', [power('Shop', 1001)], 'failed null', /used 1,001 kWh, more than this meter's 1,000 kWh/],
  ])("a tenant's reading that %s shows on the parent", async (_, rows, standing, words) => {
    const book = await open(plant('Main'), tenant('Shop'));
    await book.import(power('Main', 1000), ...rows);
    expect(await book.standing(SEP, 'Main')).toBe(standing);
    expect((await row(book, 'Main')).part).toMatch(words);
    expect(faults(await sealed(book))).toEqual([]);
  });

  test("a tenant's correction and a new factor are told apart", async () => {
    const book = await open(plant('Main'), tenant('Shop'));
    await book.import(power('Main', 1000), power('Shop', 200, { revision: 1 }));
    await book.close(SEP);
    await book.import(power('Shop', 300, { revision: 2 }));
    expect(await causes(book)).toEqual(['correction Main -50']);
    await book.factors({ id: 'grid', version: 2, kgCo2e: '0.6' });
    expect(await causes(book)).toEqual(['correction Main -50', 'factor Main 70']);
  });

  test('a meter that becomes a tenant is a change of scope', async () => {
    const book = await open(plant('Main'), plant('Shop'));
    await book.import(power('Main', 1000), power('Shop', 200));
    await book.close(SEP);
    await book.scope(tenant('Shop'));
    expect(await causes(book)).toEqual(['scope Main -100', 'scope Shop -100']);
  });

  test.each([
    [[plant('Main', { parent: 'Shop' }), tenant('Shop')], /circle/],
    [[tenant('Shop', 'Mian')], /no meter in scope/],
    [[plant('Shop', { whose: 'tenant' })], /name the parent/],
    [[{ ...tenant('Shop'), from: '2025-01-01' }], /within the dates/],
    [[{ ...tenant('Shop'), activity: 'natural-gas' }], /site and activity/],
    [[plant('Main', { share: '20 from 2026-07-01' })], /no share for the days before/],
    [[plant('Main', { entity: 'Nobody' })], /no entity called/],
  ])('an unsound scope is refused: %j', async (meters, message) => {
    const book = await open(plant('Main'));
    await expect(book.scope(...meters)).rejects.toThrow(message);
  });
});

test('a site that fed in more than it generated is a gap', async () => {
  const book = await open(plant('Main'), plant('Solar', { parent: 'Main' }));
  await book.import(power('Main', 1000), power('Solar', 300, { direction: 'generated' }));
  expect((await row(book, 'Solar')).state).toBe('actual');
  await book.import(power('Main', 400, { direction: 'fed-in' }));
  expect(await row(book, 'Solar')).toMatchObject({ state: 'partial', part: expect.stringMatching(/fed in 400 kWh/) });
  expect(await scope2(book)).toBe('500');
  expect(faults(await sealed(book))).toEqual([]);
});

describe('an entity', () => {
  test('counts from the day that its holder was bought, and later days are not missing after a sale', async () => {
    const book = await open({ meter: 'HQ' });
    await entities(
      book,
      { entity: 'Top', from: '2026-09-11' },
      { entity: 'Low', heldThrough: 'top', to: '2026-09-20' },
    );
    await book.scope({ meter: 'Mill', entity: 'low' });
    await book.import(bill('Mill', AUG, 'A', 999), power('Mill', 2000, days('09-01', '09-20')));
    expect((await book.report(AUG)).meters.map(({ meter }) => meter)).toEqual(['HQ']);
    expect(await book.standing(SEP, 'Mill')).toBe('actual 1000');
    expect(faults(await sealed(book))).toEqual([]);
  });

  test("whose terms change moves the month's digest, and says so", async () => {
    const book = await open({ meter: 'HQ' });
    await entities(book, { entity: 'JV', category: 'joint', interest: '50' });
    await book.scope({ meter: 'Mill', entity: 'JV' });
    await book.import(power('Mill', 2000));
    await book.close(SEP);
    await entities(book, { entity: 'JV', category: 'joint', interest: '50', to: '2026-12-31' });
    expect((await book.report(SEP)).moved).toBe(false);
    await entities(book, { entity: 'JV', category: 'joint', interest: '40' });
    expect((await book.changes(SEP)).map(({ sentence }) => sentence)).toEqual([
      'September electricity did not change: Mill is now held by JV (jointly controlled, 40%, operated), where it was held by JV (jointly controlled, 50%, operated).',
    ]);
  });

  test.each([
    [
      [
        { entity: 'A', heldThrough: 'B' },
        { entity: 'B', heldThrough: 'A' },
      ],
      /held through itself/,
    ],
    [[{ entity: 'A', heldThrough: 'Z' }], /no entity called "Z"/],
    [[{ entity: 'A' }, { entity: 'A', interest: '60', from: '2026-01-01' }], /two rows for the same days/],
  ])('with unsound terms is refused: %j', async (rows, message) => {
    await expect(entities(await open(), ...rows)).rejects.toThrow(message);
  });
});

test('a month with nothing received has no total, though a tank with no delivery is zero', async () => {
  const tank = { meter: 'TANK', activity: 'diesel', occasional: true };
  const book = await open(tank, { meter: 'WH' });
  expect(totalEmissions(await book.report(SEP))).toBeNull();
  await book.scope({ meter: 'Gas', activity: 'natural-gas' });
  expect((await book.report(SEP)).emissions).toEqual({ scope1: null, scope2Location: null, scope2Market: null });
  expect(totalEmissions(await (await open(tank)).report(SEP))).toBe('0');
});
