// Each profile against a separate calculation, from the quantities in group.ts and the publishers' own tables.

import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packSigner } from '../../db/signing-keys.ts';
import { yearDigest } from '../../domain/close/year.ts';
import { PROFILES } from '../../domain/inventory/disclosures/profiles.ts';
import { sum } from '../../domain/shared/decimal.ts';
import { hashOf } from '../../domain/shared/hash.ts';
import { inspect } from '../../exports/inspection.ts';
import { baseYearQuery, baseYearReportOf } from '../../queries/base-year.ts';
import { bridgeBetween, disclosureReportOf } from '../../queries/disclosure-reports.ts';
import { inventoryOf, inventoryQuery } from '../../queries/inventory.ts';
import { targetPathOf } from '../../queries/target.ts';
import { yearCloseOf } from '../../queries/year-close.ts';
import { verifyPack } from '../../runtime/verify.ts';
import type { Book } from '../support/book.ts';
import { edit, faultsOf, packOf, relist, sign } from '../support/packs.ts';
import { bill } from '../support/tables.ts';
import { groupBook, NOW } from './group.ts';

let book: Book;
beforeAll(async () => {
  book = await groupBook();
}, 120_000);
afterAll(() => book.dispose());

// Tonnes in FY2026, each in full. The Australian factors are those of the National Greenhouse Accounts 2025.
const plant = 12 * 80 * 0.5;
const kiln = 12 * 9 * 51.53;
const venture = 12 * 40 * 0.78;
const quarry = 12 * 2.7;
const bought = 6 * 60 * 0.67;
const [leeds, leedsGas, vans, boiler] = [12 * 10 * 0.2, 12 * 20 * 0.18, 6 * 2.5, 1.2 * 2.6];
const ukFuel = leedsGas + vans + boiler;
const operated = { scope1: kiln + quarry + ukFuel, scope2: plant + bought + leeds };

// Gross MWh. British fuel goes by its density and its GJ a tonne, from DESNZ.
const mwh = {
  power: 960 + 360 + 120,
  solar: 12 * 4,
  kiln: 108_000 / 3.6,
  quarry: (12 * 38.6) / 3.6,
  leedsGas: 240,
  vans: (6 * 0.832361 * 45.545) / 3.6,
  boiler: (1.2 * 0.802568 * 46.174) / 3.6,
};
// A financial year takes the mean of two calendar years' renewable power percentages.
const byLaw = (1320 * (0.1791 + 0.1667)) / 2;
const allMwh = Object.values(mwh).reduce((all, each) => all + each);

const disclosure = (profile, year = 'FY2026', version = undefined) =>
  book.read((tx) => disclosureReportOf(tx, year, profile, version, NOW));
const inventory = (query, months = 'FY2026') =>
  book.read((tx) => inventoryOf(tx, months, inventoryQuery.parse(query), book.users.owner, NOW));

/** Each figure must be the expected one, rounded to the places that it is shown with. */
function expectFigures({ tables }, title, expected, column = 0) {
  const { rows } = tables.find((table) => table.title.includes(title));
  for (const [label, value] of Object.entries(expected)) {
    const { values, places } = rows.find((row) => row.label === label);
    expect.soft(values[column] && Number(values[column]), `${title}: ${label}`).toBe(Number(value.toFixed(places)));
  }
}

describe('a disclosure', () => {
  test('GHG Protocol', async () => {
    const report = await disclosure('ghg-protocol');
    const total = operated.scope1 + operated.scope2;
    expectFigures(report, 'Emissions', { 'Scope 1': operated.scope1, 'Scope 2, location-based': operated.scope2 });
    expectFigures(report, 'Emissions', { 'Scope 2, location-based': plant + leeds }, 1);
    expectFigures(report, 'By gas', { CO2: 108 * 51.4, CH4: 108 * 0.1, N2O: 108 * 0.03 });
    expectFigures(report, 'Tonnes of each gas', { CH4: 10.8 / 28, N2O: 3.24 / 265 });
    expectFigures(report, 'Energy', { 'Energy consumed': allMwh });
    expectFigures(report, 'Intensity', { 'Scope 1 and 2, location-based, by revenue': total / 50 });
    expect(Number(report.exact.estimatedPercent)).toBeCloseTo((100 * 60 * 0.67) / total, 1);
    expect(Number(report.exact.provisionalPercent)).toBeCloseTo((100 * vans) / total, 1);
    expect(report.gaps).toEqual([]);
  });

  test('NGER takes Australia, what we operate, and the published factors', async () => {
    const report = await disclosure('nger');
    const market = (1320 - byLaw) * 0.81;
    expectFigures(report, 'Emissions and energy', {
      'Scope 1': kiln + 12 * 38.6 * 0.0702,
      'Scope 2, location-based': 960 * 0.22 + bought,
      'Scope 2, market-based (voluntary)': market,
      'Energy consumed': 108_000 + 12 * 38.6 + (960 + 360 + 48) * 3.6,
      'Energy produced': 60 * 3.6,
    });
    expect(report.thresholds.map(({ reached }) => reached)).toEqual([false, false, false, false, true, false]);
    expect(report.thresholds[4].sites).toEqual(['Plant']);
    await expect(disclosure('nger', '2025-01..2025-12')).rejects.toThrow('ends in June');
  });

  test.each(['aasb-s2', 'ifrs-s2'])('%s splits off the investees', async (profile) => {
    expectFigures(await disclosure(profile), 'accounting group', {
      'Scope 1: consolidated accounting group': kiln + ukFuel,
      'Scope 1: other investees': quarry,
      'Scope 2, location-based: consolidated accounting group': operated.scope2,
      'Scope 2, location-based: other investees': 0,
    });
  });

  test('SECR, quoted', async () => {
    const [report, ukMwh] = [await disclosure('secr'), 120 + 240 + mwh.vans + mwh.boiler];
    expectFigures(report, 'Energy', { 'Energy consumed': allMwh * 1000 });
    expectFigures(report, 'The UK', {
      'Scope 1 and 2, location-based': ukFuel + leeds,
      'Share of emissions': (100 * (ukFuel + leeds)) / (operated.scope1 + operated.scope2),
      'Share of energy': (100 * ukMwh) / allMwh,
    });
  });

  test('SECR, unquoted, leaves out heating oil and divides by British revenue', async () => {
    const [report, total] = [await disclosure('secr-unquoted'), leeds + leedsGas + vans];
    expectFigures(report, 'UK emissions', { Gas: leedsGas, 'Scope 1 and 2, location-based': total });
    expectFigures(report, 'UK energy', { 'Energy consumed': (360 + mwh.vans) * 1000 });
    expectFigures(report, 'Intensity', { 'Scope 1 and 2, location-based, by revenue': total / 4 });
    expect(report.basis).toContain('Left out: kerosene in stationary use (Boiler), 3.1 t CO2e.');
  });

  test('ESRS E1 (2023) is at net calorific value', async () => {
    const report = await disclosure('esrs-e1');
    const gas = ((mwh.kiln + 240) * 45.745) / 50.678;
    const oil = ((mwh.quarry + mwh.vans) * 42.839) / 45.545 + (mwh.boiler * 43.865) / 46.174;
    expectFigures(report, 'E1-5', {
      'Natural gas': gas,
      'Crude oil and petroleum products': oil,
      'Purchased renewable energy': byLaw,
      'Self-generated non-fuel renewable energy': 48,
      'Energy consumed': gas + oil + mwh.power + 48,
      'Share of renewable sources': (100 * (byLaw + 48)) / (gas + oil + mwh.power + 48),
    });
    expectFigures(report, 'E1-6', { 'Scope 1': operated.scope1 });
  });

  test('ESRS E1 (2026) goes by financial control', async () => {
    expectFigures(await disclosure('esrs-e1-2026'), 'E1-8', {
      'Scope 1': kiln + ukFuel,
      'Scope 2, location-based': operated.scope2 + venture / 2,
    });
  });
});

describe('a bridge', () => {
  const bridge = (from, to) => book.read((tx) => bridgeBetween(tx, { from, to }, NOW));

  test('says why NGER differs from the annual report', async () => {
    const { steps } = await bridge('FY2026@nger', 'FY2026@esrs-e1-2026');
    const moved = Object.fromEntries(steps.map((step) => [step.cause, [+step.scope1, +step.scope2Location]]));
    expect(Object.keys(moved)).toEqual(['rounding', 'countries', 'consolidation', 'factors', 'calorific']);
    expect(moved.consolidation).toEqual([-12 * 38.6 * 0.0702, venture / 2].map((t) => expect.closeTo(t, 6)));
    expect(steps.find(({ cause }) => cause === 'consolidation').words).toMatch(/Venture and Quarry$/);
  });

  test.each(PROFILES.map(({ id }) => id))('from last year to %s leaves no more than rounding', async (id) => {
    const { from, steps, to } = await bridge('FY2025@secr-unquoted', `FY2026@${id}`);
    for (const field of ['scope1', 'scope2Location', 'scope2Market', 'energyGj']) {
      expect(sum([from[field], ...steps.map((step) => step[field])])).toBe(to[field]);
      for (const step of steps.filter(({ cause }) => cause === 'rounding'))
        expect(Math.abs(step[field])).toBeLessThanOrEqual(0.5);
    }
  });
});

describe('the inventory', () => {
  test.each(['entity', 'site', 'country', 'activity', 'gas', 'meter', 'month'])('adds up by %s', async (by) => {
    const { emissions, groups } = await inventory({ by, approach: 'equity-share' });
    expect(emissions.scope1 / 1000).toBeCloseTo(kiln + 0.3 * quarry + 0.8 * ukFuel, 6);
    expect(emissions.scope2Location / 1000).toBeCloseTo(plant + venture / 2 + bought + 0.8 * leeds, 6);
    for (const [name, total] of Object.entries(emissions))
      expect(sum(groups.map((group) => group.emissions[name] ?? '0'))).toBe(total);
  });

  test('opens a gas down to its meters', async () => {
    const { groups } = await inventory({ gas: 'CH4', by: 'meter' });
    expect(groups.map(({ name, emissions }) => [name, emissions.scope1])).toEqual([['Kiln', '10800']]);
  });

  test('has no figure for months that are not approved', async () => {
    expect(await inventory({}, '2026-07')).toMatchObject({ emissions: { scope1: null }, unapproved: ['2026-07'] });
  });
});

test('a purchase raises the base year and the path to the target', async () => {
  // The National Greenhouse Accounts 2024 give Queensland 0.71.
  const [filed, past] = [operated.scope1 + plant + leeds, 720 * 0.71];
  const base = await book.read((tx) => baseYearReportOf(tx, 'FY2026', baseYearQuery.parse({}), NOW));
  expect(base.adjustments).toMatchObject([{ cause: 'purchase', entity: 'Bought', kgCo2e: '511200' }]);
  expect([base.significant, +base.percent]).toEqual([true, expect.closeTo((100 * past) / filed, 1)]);
  const { years } = await book.read((tx) => targetPathOf(tx, NOW));
  expect(years[1].path / 1000).toBeCloseTo((filed + past) * 0.92, 3);
  expect(years[1].kgCo2e / 1000).toBeCloseTo(filed + 2 * bought, 3);
  expect(years.at(-1)).toMatchObject({ year: 'FY2030', kgCo2e: null });
});

// These change the book, so they come last.
describe('a sealed disclosure', () => {
  async function seal(profile) {
    const period = `FY2026@${profile}`;
    const { digest } = await book.ask('submit', { period });
    return (await book.ask('approve', { period, digest }, 'owner')).seal;
  }
  const standing = (profile) => book.read((tx) => yearCloseOf(tx, `FY2026@${profile}`, book.users.owner, NOW));
  const rename = (site, to) => book.ask('rename-site', { site, to, reason: 'Its new name' }, 'owner');

  test.each(PROFILES.map(({ id }) => id))('of %s is recomputed from its pack', async (profile) => {
    if (profile === 'ghg-protocol')
      await book.ask('merge-sites', { site: 'Quarry', into: 'Plant', reason: 'One facility' }, 'owner');
    const sealed = await seal(profile);
    const { exact } = await disclosure(profile, 'FY2026', 1);
    const zip = await packOf(book, `FY2026@${profile}`);
    expect(await verifyPack(zip, sealed)).toMatchObject({ faults: [], emissions: exact.emissions });
    expect((await verifyPack(zip)).faults).toEqual([]);
  });

  test('does not hold with a figure changed, even if every hash is made to fit', async () => {
    const [zip, key] = [await packOf(book, 'FY2026@nger'), await book.context.db.write(packSigner)];
    const signAgain = [relist, (files) => sign(files, key)];
    const inTable = (files) =>
      edit(files, 'year.json', (year) => {
        const { seal: _, ...version } = year.version;
        version.disclosure.document.tables[0].rows[0].values[0] = '1';
        version.digest = yearDigest(version.stretch, version.months, version.disclosure);
        year.version = { ...version, seal: hashOf(version) };
      });
    const onPage = (files) => {
      files['disclosure.html'] = Buffer.from(Buffer.from(files['disclosure.html']).toString().replace('5,598', '598'));
    };
    expect(await faultsOf(zip, [inTable, ...signAgain])).toContain('total');
    expect(await faultsOf(zip, [onPage, ...signAgain])).toEqual(['file']);
  });

  test('does not move with a name', async () => {
    await rename('Plant', 'Adelaide works');
    expect(await standing('nger')).toMatchObject({ status: 'approved', moved: false });
    expect((await inspect(book.context.db, book.context.originals)).faults).toEqual([]);
  });

  test('stays as filed when a month is revised, and is bridged to the next', async () => {
    const filed = await disclosure('nger', 'FY2026', 1);
    await book.import(bill('Bought', '2026-06', 'Bought-2026-06', 70_000));
    await book.close('2026-06');
    expect(await disclosure('nger', 'FY2026', 1)).toEqual(filed);
    expect((await standing('nger')).restatement.note).toContain('6.7 t CO2e higher');
    await seal('aasb-s2');
    const { steps } = await book.read((tx) => bridgeBetween(tx, { from: 'FY2026@nger', to: 'FY2026@aasb-s2' }, NOW));
    expect(steps[1]).toMatchObject({ cause: 'revisions', words: 'Other versions of June 2026', scope2Location: '6.7' });
  });
});

test('a year that is not over says so, and rules no threshold out', async () => {
  const { gaps, thresholds } = await disclosure('nger', 'FY2027');
  expect(gaps[0]).toBe("The figures cover only 1 of the year's 12 months.");
  expect(thresholds.map(({ reached }) => reached)).toEqual(Array(6).fill(null));
});
