// A group with a joint venture and a purchase, from approved months to a sealed disclosure.
import { expect, test } from 'vitest';
import { periodsOf } from '../../domain/shared/days.ts';
import { bill, csv } from '../support/tables.ts';
import { checkScreen, fill, go, press, sees, settled, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;
const MONTHS = periodsOf({ start: '2024-01-01', end: '2025-12-01' });
const USED = { Plant: 120_000, Shop: 20_000, Terminal: 40_000, Couriers: 20_000 };

const rowOf = async (page, name) =>
  (await page.getByRole('row', { name }).first().innerText()).replace(/\s+/g, ' ').trim();

async function save(page, button) {
  await press(page, button);
  await page.locator('dialog[open]').waitFor({ state: 'detached' });
}

test('an owner describes the group', async () => {
  const usual = { region: 'AU-SA', from: '2024-01-01' };
  const meters = Object.keys(USED).map((meter) => ({ meter, site: meter === 'Shop' ? 'Plant' : meter }));
  await books.api.post('/meters', { meters: meters.map((each) => ({ ...usual, ...each, activity: 'electricity' })) });
  const grid = { id: 'grid', version: 1, activity: 'electricity', unit: 'kWh', kg_co2e: '0.5', source: 'Test figure' };
  await books.upload({ 'factors.csv': csv([{ ...grid, ...usual, to: '2025-12-31' }]) }, '/factors/import');

  const page = await app.signIn('owner');
  await go(page, 'Settings', 'Group');
  await press(page, 'Add an entity');
  await fill(page, { Name: 'Terminal JV', Category: 'Jointly controlled', 'Interest (%)': '50' });
  await page.getByLabel('We operate it').uncheck();
  await checkScreen(page, 'entity-form');
  await save(page, 'Save the entity');
  const bought = { entity: 'Couriers Ltd', category: 'subsidiary', interest: 100, operated: 'yes', from: '2025-07-01' };
  await upload(page, 'Upload a list', { 'entities.csv': csv([bought]) });
  await sees(page, 'From 1 July 2025');
  expect(await rowOf(page, /Terminal JV/)).toContain('Always 0% 50% 50%');

  await press(page, 'Enter a figure');
  await fill(page, { Name: 'revenue', Figure: '39', Unit: 'AUD million' });
  await fill(page, { 'First month': '2025-01', 'Last month': '2025-12' });
  await save(page, 'Save the figure');

  await go(page, 'Settings', 'Meters');
  for (const [meter, entity] of [
    ['Terminal', 'Terminal JV'],
    ['Couriers', 'Couriers Ltd'],
  ]) {
    await press(page, `Change ${meter}`);
    await fill(page, { 'Held by': entity });
    await save(page, 'Save the meter');
  }
  await press(page, 'Change Shop');
  await page.getByText('A shared meter, or a sub-meter').click();
  await fill(page, { 'Lies inside': 'Plant', 'The sub-meter is': "A tenant's, to be taken off" });
  await checkScreen(page, 'meter-terms');
  await save(page, 'Save the meter');
  await sees(page, "A tenant's, inside Plant");

  await books.import(
    ...MONTHS.flatMap((period) => Object.entries(USED).map(([meter, kWh]) => bill(meter, period, meter + period, kWh))),
  );
  const { digest } = await books.as('reviewer').post('/months/2024-01..2025-12/submit', {});
  await books.as('owner').post('/months/2024-01..2025-12/approve', { digest });

  await go(page, 'Inventory', 'Base year and target');
  for (const [what, values] of [
    ['base year', { 'Base year': 'FY2024' }],
    ['target', { Target: '30% by FY2030' }],
  ]) {
    await press(page, `Set the ${what}`);
    await fill(page, { ...values, Reason: 'Agreed by the board' });
    await save(page, 'Save the policy');
  }
  await sees(page, 'Couriers Ltd has come in: +120.0 t.');
  await sees(page, 'FY2025 is level with the base year, and 36 t over the path.');
});

test('the inventory follows the approach, and opens down to a bill', async () => {
  const page = await app.signIn('reviewer');
  await go(page, 'Inventory');
  await sees(page, 'FY2025 (January 2025 to December 2025)');
  expect(await rowOf(page, /^Total/)).toContain('660.00');
  await fill(page, { Approach: 'Equity share', 'Group by': 'Entity' });
  await page.getByRole('link', { name: 'Terminal JV' }).waitFor();
  await settled(page);
  expect(await rowOf(page, /^Total/)).toContain('780.00');
  for (const [link, next] of [
    ['The reporting company', 'By site'],
    ['Plant', 'By meter'],
    ['Plant', 'By month'],
    ['March 2025', 'Whole meter: 120,000 kWh; less the tenant on Shop.'],
  ]) {
    await press(page, link);
    await sees(page, next);
  }
  await sees(page, 'These figures never change');
});

test('a disclosure is submitted, approved and packed, and its pack holds', async () => {
  const [reviewer, owner] = [await app.signIn('reviewer'), await app.signIn('owner')];
  for (const page of [reviewer, owner]) {
    await go(page, 'Inventory', 'Disclosures');
    await press(page, 'ESRS E1 (2026)');
    await sees(page, 'E1-8 Gross emissions');
    expect(await rowOf(page, /^Scope 2, location-based/)).toContain('780.0 720.0');
    await page.getByRole('button', { name: page === owner ? /^Approve/ : /^Submit/ }).click();
    await checkScreen(page, 'disclosure-sign-off');
    await page.locator('dialog[open] button[type=submit]').click();
    await page.locator('dialog[open]').waitFor({ state: 'detached' });
  }
  await press(owner, 'Version 1');
  await sees(owner, 'These figures never change');
  const seal = await owner.locator('.facts code').innerText();
  const [download] = await Promise.all([owner.waitForEvent('download'), press(owner, 'Audit pack of version 1')]);
  const { json } = await books.cli(['verify', await download.path(), '--seal', seal, '--json']);
  expect(json).toMatchObject({ holds: true, emissions: { scope2Location: '780000' } });

  await go(owner, 'Inventory', 'Disclosures');
  await fill(owner, { From: 'GHG Protocol', To: 'ESRS E1 (2026)' });
  expect(await rowOf(owner, /By financial control.*Terminal JV/)).toContain('+120.000');
});
