import { expect, test } from 'vitest';
import { noteNewFactors } from '../../activities/calculation/upgrade.ts';
import { factorChanges } from '../../db/factor-changes.ts';
import { addFactors } from '../../db/settings.ts';
import { FactorBook, withRate } from '../../domain/emissions/factor.ts';
import { headlinesOf } from '../../domain/emissions/headline.ts';
import { asKnown } from '../../domain/shared/precision.ts';
import { BUILT_IN_FACTORS } from '../../factors/built-in.ts';
import { factorTasks } from '../../queries/tasks.ts';
import { AUG, bill, billFor, open, openWith, SEP } from './accounting.ts';

const builtIn = new FactorBook(BUILT_IN_FACTORS);

test.each([
  ['electricity AU-SA stationary kWh 2026-06-30', '0.22 kWh final'],
  ['electricity AU-SA stationary kWh 2026-07-01', '0.21 kWh final'],
  ['electricity AU-SA stationary kWh 2027-07-01', '0.21 kWh provisional'],
  ['electricity AU-SA stationary kWh 2023-06-30', 'none'],
  ['electricity AU-WA stationary kWh 2026-07-01', '0.59 kWh provisional'],
  ['electricity GB-SCT stationary kWh 2026-12-31', '0.13096 kWh final'],
  ['electricity US-CAMX stationary kWh 2025-03-01', '195.0294024 MWh final'],
  ['electricity US-CA stationary kWh 2026-03-01', '351.64249532643 MWh provisional'],
  ['electricity AT stationary kWh 2023-03-01', '0.059 kWh final'],
  ['electricity AF stationary kWh 2023-03-01', '0.12371 kWh provisional'],
  ['steam GB stationary kWh 2024-03-01', '0.17965 kWh final'],
  ['natural-gas US-NYCW stationary kWh 2025-03-01', '53.1145 MMBtu final'],
  ['diesel US-NYCW transport L 2025-03-01', '10.21 US gal provisional'],
  ['natural-gas DE stationary kWh 2025-03-01', 'none'],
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
  expect(outsideScopes).toEqual({ biogenicCo2: '14', nonKyoto: '4632' });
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
  ['12345.6789', '12345.6789', 'about 12,000'],
  ['3.14', '500', 'about 3.1'],
])('%s with %s unsure is shown as %s', (value, unsure, shown) => expect(asKnown(value, unsure)).toBe(shown));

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
  [{ activity: 'diesel', unit: 'L', kgCo2e: '2709.72' }, 'for 1,000 L'],
  [{ activity: 'lpg', unit: 'm3', kgCo2e: '6' }, 'no unit of lpg'],
])('an own factor in the wrong unit is refused: %j', async (factor, message) => {
  const book = await open({ meter: 'WH' });
  await expect(book.factors({ id: 'slip', region: 'AU', ...factor })).rejects.toThrow(message);
  expect(await book.factors({ id: 'right', region: 'AU', unit: 'MWh', kgCo2e: '640' })).toMatchObject({ added: 1 });
});
