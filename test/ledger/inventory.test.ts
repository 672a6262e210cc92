// Figures of the inventory that follow from what a site makes, claims and releases.
import { describe, expect, test } from 'vitest';
import { disclosureReportOf } from '../../queries/disclosure-reports.ts';
import { inventoryOf, inventoryQuery } from '../../queries/inventory.ts';
import { bill } from '../support/tables.ts';
import { entities } from './group.ts';
import { open, SEP } from './support.ts';

const NOW = '2026-10-10T00:00:00.000Z';
const plant = (meter, more) => ({ meter, site: 'Plant', region: 'GB', from: '2026-09-01', to: '2026-09-30', ...more });
const used = (meter, quantity, more) => bill(meter, SEP, `${meter}-${more?.direction}`, quantity, more);
const made = (meter, quantity, more) => used(meter, quantity, { direction: 'generated', ...more });
const delivered = (meter, quantity, unit) => used(meter, quantity, { unit, end: '2026-09-01' });

const inventory = (book, query = { latest: 'true' }) =>
  book.read((tx) => inventoryOf(tx, SEP, inventoryQuery.parse({ by: 'meter', ...query }), book.users.owner, NOW));
const disclosure = (book, profile) => book.read((tx) => disclosureReportOf(tx, 'FY2026', profile, undefined, NOW));
async function figures(book, profile, title) {
  const { rows } = (await disclosure(book, profile)).tables.find((table) => table.title.includes(title));
  return Object.fromEntries(rows.map(({ label, values }) => [label, values[0]]));
}
const claim = (book, meter, count, more) =>
  book.ask('claim-certificates', {
    ...{ meter, market: 'GB', vintage: 2026, from: SEP, to: SEP, evidence: 'Statement' },
    ...{ first: 'R1', last: `R${count}`, ...more },
  });

describe('own generation', () => {
  test.each([
    ['natural-gas', 'kWh'],
    ['biogas', 'm3'],
  ])('on a meter of %s, in %s, adds no energy to the fuel', async (activity, unit) => {
    const book = await open(plant('Engine', { activity }));
    await book.import(used('Engine', 10_000));
    const { energyKwh, renewableKwh } = await inventory(book);
    await book.import(made('Engine', 3000, { unit }));
    expect(await inventory(book)).toMatchObject({ energyKwh, renewableKwh, generatedKwh: null });
    expect(energyKwh).toBe('10000');
  });

  test('is shown on the meter that generated it, less what another fed in', async () => {
    const book = await open(plant('Main'), plant('Roof', { parent: 'Main' }));
    await book.import(used('Main', 1000), used('Main', 200, { direction: 'fed-in' }), made('Roof', 700));
    expect((await inventory(book)).groups).toMatchObject([
      { name: 'Main', energyKwh: '1000', renewablePercent: '0' },
      { name: 'Roof', energyKwh: '500', renewablePercent: '100' },
    ]);
  });

  test('is not renewable once its certificates are created for others', async () => {
    const book = await open(plant('Main'), plant('Roof', { parent: 'Main' }));
    await book.import(used('Main', 1000), made('Roof', 5000));
    await expect(claim(book, 'Main', 6, { kind: 'created' })).rejects.toThrow('only 5,000 kWh');
    await claim(book, 'Main', 4, { kind: 'created' });
    expect(await inventory(book)).toMatchObject({ energyKwh: '6000', renewableKwh: '1000' });
    expect(await figures(book, 'esrs-e1', 'E1-5')).toMatchObject({
      'Purchased energy that is not shown to be renewable': '5',
      'Self-generated non-fuel renewable energy': '1',
    });
    expect(await figures(book, 'esrs-e1', 'market-based')).toMatchObject({ 'Under contractual instruments': '0' });
  });
});

describe('certificates', () => {
  test('cannot exceed our share of a meter, less its tenant', async () => {
    const book = await open(plant('Main', { share: '10' }), plant('Shop', { parent: 'Main', whose: 'tenant' }));
    await book.import(used('Main', 80_000), used('Shop', 20_000));
    await expect(claim(book, 'Main', 7)).rejects.toThrow('only 6,000 kWh');
    await expect(claim(book, 'Shop', 1)).rejects.toThrow('lies inside Main');
    await claim(book, 'Main', 3);
    expect((await inventory(book)).renewablePercent).toBe('50');
  });

  test('go to the months in which we owned the meter', async () => {
    const book = await open(plant('HQ'));
    await entities(book, { entity: 'Bought', from: '2026-09-01' });
    await book.scope(plant('Mill', { entity: 'Bought', from: '2026-08-01' }));
    await book.import(bill('Mill', '2026-08', 'A', 4000), used('Mill', 4000));
    expect((await claim(book, 'Mill', 2, { from: '2026-08' })).shares).toEqual({ [SEP]: '2000' });
  });
});

test("NGER's market-based figure keeps green power and certificates, but not a supplier's rate", async () => {
  const book = await open(plant('Main', { region: 'AU-VIC' }));
  await book.import(used('Main', 1_000_000));
  const days = { meter: 'Main', from: '2026-01-01', to: '2026-12-31', source: 'Contract' };
  await book.ask('state-factor', { ...days, kind: 'supplier', kgCo2e: '0.1' });
  await book.ask('state-factor', { ...days, kind: 'green-power', percent: '40' });
  await claim(book, 'Main', 100, { market: 'AU' });
  expect((await inventory(book)).emissions.scope2Market).toBe('50000');
  // The residual mix of 2026-27 is 0.79.
  const { exact } = await book.read((tx) => disclosureReportOf(tx, '2026-07..2027-06', 'nger', undefined, NOW));
  expect(exact.emissions.scope2Market).toBe('395000');
});

test('the tonnes of HFCs leave out refrigerants that are none', async () => {
  const names = ['r410a', 'r22', 'r1234yf'];
  const book = await open(...names.map((name) => plant(name, { activity: `refrigerant-${name}` })));
  await book.import(...names.map((name) => delivered(name, 12, 'kg')));
  expect((await figures(book, 'ghg-protocol', 'Tonnes of each gas')).HFCs).toBe('0.012');
});

test('LPG is gas for SECR and oil for ESRS, and acetylene is gas for neither', async () => {
  const book = await open(...['lpg', 'acetylene'].map((activity) => plant(activity, { activity })));
  await book.import(delivered('lpg', 3600, 'kg'), delivered('acetylene', 360, 'kg'));
  expect((await figures(book, 'secr-unquoted', 'UK energy')).Gas).toBe('49333');
  expect(await figures(book, 'esrs-e1', 'E1-5')).toMatchObject({
    'Crude oil and petroleum products': '45.9',
    'Natural gas': '0',
    'Other fossil fuels': '4.8',
  });
});

test('entities that are described after approval are said to be missing from the figures', async () => {
  const book = await open(plant('Mill'));
  await book.import(used('Mill', 1000));
  await book.close(SEP);
  expect((await inventory(book, {})).gaps).toEqual([]);
  await entities(book, { entity: 'JV', category: 'joint', interest: '50', operated: false });
  await book.scope(plant('Mill', { entity: 'JV' }));
  const warning = 'Changes since approval are not in these figures. Revise or keep September 2026.';
  expect((await inventory(book, {})).gaps).toEqual([warning]);
  expect((await disclosure(book, 'secr')).gaps).toContain(warning);
  await book.ask('keep', { period: SEP, reason: 'As filed' }, 'owner');
  expect((await inventory(book, {})).gaps).toEqual([]);
});
