import { rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLIENT_SECRET, Graph } from '../support/stand-ins/graph.ts';
import { Dcycle, ids, PLATFORM_KEY, Warehouse } from '../support/stand-ins/platforms.ts';
import { bill, csv } from '../support/tables.ts';
import { checkScreen, go, sharedApp } from './support.ts';

const app = sharedApp({ CLOSEBOOK_SECRET_GRAPH: CLIENT_SECRET, CLOSEBOOK_SECRET_PLATFORM: PLATFORM_KEY });
const { installation } = app;

const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

async function started(StandIn) {
  const standIn = await new StandIn().start();
  onTestFinished(() => standIn.stop());
  return standIn;
}

async function fill(page, fields) {
  for (const [label, value] of Object.entries(fields))
    await page.getByRole('dialog').getByLabel(label, { exact: true }).fill(value);
}

async function submit(page, name) {
  await press(page.getByRole('dialog'), name);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

test('an admin adds a folder, and a reviewer answers for the files that leave it', async () => {
  await installation.addMeters('2025-01', { meter: 'Depot' }, { meter: 'Office' });
  const files = ['Depot', 'Office'].map((meter, n) =>
    installation.write(`bills/${meter}.csv`, csv([bill(meter, '2025-01', meter, 100 + n)])),
  );
  const admin = await app.signIn('admin');
  await go(admin, 'Sources');
  await admin.getByText('No sources yet').waitFor();
  await press(admin, 'Folder');
  await fill(admin, { Name: 'Bills', Path: dirname(files[0]), 'Quiet time in seconds': '1' });
  await submit(admin, 'Add source');
  await press(admin, 'Sync all');
  await admin.getByText('Fetched 2 documents').waitFor();
  await checkScreen(admin, 'sources');

  for (const file of files) rmSync(file);
  const page = await app.signIn('reviewer');
  await go(page, 'Sources');
  await press(page, 'Sync');
  await page.getByText('It is empty, but held 2 files before').waitFor();
  expect(await page.getByRole('button', { name: 'Change' }).count()).toBe(0);
  await checkScreen(page, 'sources-failed');
  await go(page, 'Periods', 'January 2025');
  await page.getByText('The source Bills failed at its last sync').waitFor();
  await page.getByRole('link', { name: 'See sources' }).click();
  await press(page, 'Accept the removals');
  await submit(page, 'Accept and sync');
  await press(page.getByRole('row', { name: /Depot/ }), 'Keep');
  await fill(page, { Reason: 'Archived' });
  await submit(page, 'Keep');
  await page.getByRole('heading', { name: 'Removed and kept' }).waitFor();
  await checkScreen(page, 'sources-removed');

  await go(page, 'Periods', 'January 2025');
  await page.getByText('1 removed file to withdraw or keep').waitFor();
  await page.getByRole('link', { name: 'See sources' }).click();
  await page.getByRole('link', { name: 'Office.csv' }).click();
  await page.waitForURL(/documents/);
  await press(page.locator('.notice', { hasText: 'is no longer in Bills' }), 'Withdraw');
  await fill(page, { Reason: 'Filed by mistake' });
  await submit(page, 'Withdraw');
  expect(await installation.standing('2025-01', 'Depot')).toBe('actual 100');
  expect(await installation.standing('2025-01', 'Office')).toBe('missing null');
});

test('an admin adds a SharePoint library, and saving it again changes nothing', async () => {
  const graph = await started(Graph);
  graph.addFolder('Bills');
  graph.put('office.csv', csv([bill('Office', '2025-01', 'New', 300)]));
  const { tenant, client, secret, drive, folder } = graph.settings;
  const page = await app.signIn('admin');
  await go(page, 'Sources');
  await press(page, 'SharePoint or OneDrive');
  await page.getByText('National cloud').click();
  await fill(page, {
    Name: 'Finance',
    'Directory (tenant)': tenant,
    'Application (client) id': client,
    "Secret's variable": secret,
    Drive: drive,
    Folder: folder,
    'Graph address': graph.url,
    'Sign-in address': graph.url,
    'Only these types': 'csv, PDF',
  });
  await checkScreen(page, 'source-sharepoint');
  await submit(page, 'Add source');
  const card = page.locator('.card', { hasText: 'Finance' });
  await press(card, 'Change');
  await submit(page, 'Save');
  expect((await installation.api.get('/sources')).sources[1].settings).toEqual({
    ...graph.settings,
    extensions: ['csv', 'pdf'],
  });
  await press(card, 'Sync');
  await page.getByText('Fetched 1 document').waitFor();
});

test('an admin adds destinations, and an owner sends a month and sees it read back', async () => {
  const [warehouse, dcycle] = [await started(Warehouse), await started(Dcycle)];
  await installation.addMeters('2025-02', { meter: 'N1', site: 'North' }, { meter: 'S1', site: 'South' });
  await installation.import(bill('N1', '2025-02', 'N', '11900.5'), bill('S1', '2025-02', 'S', '250'));
  await installation.close('2025-02');

  const admin = await app.signIn('admin');
  await go(admin, 'Settings', 'Destinations');
  await press(admin, 'HTTP service');
  const common = { "Secret's variable": 'CLOSEBOOK_SECRET_PLATFORM', 'Wait in seconds': '0' };
  await fill(admin, { Name: 'Warehouse', Address: warehouse.settings.url, ...common });
  await submit(admin, 'Add destination');
  await press(admin, 'Dcycle');
  await fill(admin, {
    Name: 'Dcycle',
    Address: dcycle.url,
    'Organisation id': ids.organization,
    'User id': ids.user,
    North: ids.north,
    South: ids.south,
    'Unit id for kWh': ids.kWh,
    ...common,
  });
  await checkScreen(admin, 'destination-dcycle');
  await submit(admin, 'Add destination');
  await checkScreen(admin, 'destinations');

  const page = await app.signIn('owner');
  await go(page, 'Periods', 'February 2025');
  for (const [index, name] of ['Dcycle', 'Warehouse'].entries()) {
    await page.getByRole('button', { name: 'Send version 1' }).nth(index).click();
    await submit(page, 'Send');
    await page.getByText(`Confirmed: ${name} matches version 1`).waitFor();
  }
  expect(dcycle.invoices.map(({ quantity }) => quantity)).toEqual([11900.5, 250]);
  dcycle.invoices.pop();
  await page.getByRole('button', { name: 'Check again' }).first().click();
  await page.getByText('S1 (250 kWh) is not there.').waitFor();
  await page.getByText('Every handoff of this month').click();
  await checkScreen(page, 'handoff');
});
