// Nothing is offered that would then be refused, and nothing is sent twice.
import { beforeAll, expect, test } from 'vitest';
import { bill, csv } from '../support/tables.ts';
import { fill, go, PHONE, press, sees, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;
const MAY = '2025-05';
let page = null;

beforeAll(async () => {
  const fuels = [
    { meter: 'Boiler', activity: 'natural-gas' },
    { meter: 'Tank', activity: 'diesel' },
  ];
  await books.addMeters(MAY, ...fuels, { meter: 'Mill' }, { meter: 'Shed' });
  await books.import(
    bill('Tank', MAY, 'D-1', 40, { unit: 'units', start: '2025-05-09', end: '2025-05-09' }),
    bill('Boiler', MAY, 'G-1', 70, { unit: 'units' }),
    bill('Shed', '2025-06', 'S-1', 30),
  );
  page = await app.signIn('reviewer');
});

test('a held record cannot be corrected, and leads to its question', async () => {
  await go(page, 'Periods', 'May 2025', 'Boiler');
  await sees(page, 'Waits on an item');
  expect(await page.getByRole('button', { name: /^(Correct|Withdraw)$/ }).count()).toBe(0);
  await press(page, 'See it in Review');
  await sees(page, 'Unclear unit');
});

test('one unit for gas and diesel together is one that both can have', async () => {
  const units = (await books.items(MAY)).map(({ suggestions }) => suggestions);
  expect(units.flat().some((unit) => /gal/i.test(unit))).toBe(true);
  await go(page, 'Review');
  for (const box of await page.getByRole('checkbox', { name: /Boiler|Tank/ }).all()) await box.check();
  await sees(page, '2 items selected');
  await page.getByRole('radio', { name: /Set the unit/ }).check();
  const offered = await page.getByLabel('Unit', { exact: true }).locator('option').allTextContents();
  expect(offered).toContain('GJ');
  expect(offered.join()).not.toMatch(/gal/i);
});

test("a reviewer of one site is not offered to change a meter's dates", async () => {
  await books.addUser('keeper', 'reviewer', ['Shed']);
  const keeper = await app.signIn('keeper');
  await go(keeper, 'Review');
  await keeper.getByRole('radio', { name: /Reject/ }).waitFor();
  expect(await keeper.getByRole('radio', { name: /Extend the meter/ }).count()).toBe(0);
});

test('on a phone, a refusal is in sight and in words, and a double click sends once', async () => {
  await page.setViewportSize(PHONE);
  await go(page, 'Periods', 'May 2025', 'See the grid');
  await page.getByRole('button', { name: /^Tank, May 2025/ }).click();
  await press(page, 'Enter a delivery');
  await fill(page, {
    'Delivered on': '2025-05-20',
    Quantity: '999999999999999',
    'Where the figure comes from': 'Docket',
  });
  const save = page.getByRole('button', { name: 'Save', exact: true });
  await save.click();
  const refusal = page.getByRole('alert');
  expect(await refusal.innerText()).not.toMatch(/records\.\d/);
  const { y, height } = await refusal.boundingBox();
  expect([y >= 0, y + height <= PHONE.height]).toEqual([true, true]);
  await fill(page, { Quantity: '500' });
  await save.dblclick();
  await expect
    .poll(async () => (await books.api.get(`/periods/${MAY}/trace`, { meter: 'Tank' })).records.length)
    .toBe(2);
  await go(page, 'Documents');
  expect((await books.api.get('/documents')).documents).toHaveLength(2);
});

test('a withdrawn file that is sent again says that it still does not count', async () => {
  const file = { 'mill.csv': csv([bill('Mill', MAY, 'E-1', 900)]) };
  const [{ sha256 }] = (await books.upload(file)).documents;
  await books.api.post(`/documents/${sha256}/withdraw`, { reason: 'Not ours' });
  await go(page, 'Documents');
  await upload(page, 'Choose files', file);
  await sees(page, 'still does not count');
  expect((await books.cli(['import', books.write('mill.csv', file['mill.csv'])])).stdout).toContain(
    'still does not count',
  );
});
