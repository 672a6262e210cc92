import { expect, test } from 'vitest';
import { checkScreen, fill, go, press, sees, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;
const exportOf = (month, north, south = 'South') =>
  [
    'Meter;Read date;Product;Litres',
    `North;03/${month}/2026;Diesel;${north}`,
    `${south};04/${month}/2026;Diesel;40`,
  ].join('\n');

test('an unknown export is confirmed once, checked against the one before, and held to a control total', async () => {
  await books.addMeters('2026-08', ...['North', 'South'].map((meter) => ({ meter, activity: 'diesel', to: null })));
  const page = await app.signIn('reviewer');
  await go(page, 'Documents');
  await upload(page, 'Choose files', { 'august.csv': exportOf('08', 60) });
  await press(page, 'Review 1 open item');
  const confirm = page.getByRole('button', { name: 'Confirm and read 1 file' });
  const order = page.getByRole('combobox', { name: /Does the day or the month come first/ });
  await order.waitFor();
  expect(await confirm.isDisabled()).toBe(true);
  await order.selectOption('day-first');
  await sees(page, '3 August 2026');
  await checkScreen(page, 'contract-review');
  await confirm.click();
  await expect.poll(() => books.standing('2026-08', 'North')).toBe('actual 60');

  await go(page, 'Documents');
  await upload(page, 'Choose files', { 'september.csv': exportOf('09', 70) });
  await sees(page, '1 file imported');
  await press(page, 'september.csv');
  await sees(page, 'Against august.csv');
  await checkScreen(page, 'delivery');

  await page.locator('a[href^="/contracts/"]').click();
  await press(page, 'Give a total');
  await fill(page, { 'Total quantity': '120', Unit: 'L', 'Where it came from': 'Finance' });
  await press(page, 'Save the total');
  await sees(page, 'Disagrees');
  await checkScreen(page, 'contract-with-files');
  await expect(books.close('2026-09')).rejects.toThrow('add up to 110 L');
});

const CARDS = [
  'Day,Ref,Team,Card,Product,Pumped,Odometer,Flag',
  '2026-06-03,1001,Quarry,7001,Diesel,60,41000,A',
  '2026-06-14,1002,Wharf,7002,Diesel,40,9000,A',
  '2026-06-15,1003,Wharf,7002,AdBlue,10,9000,A',
  '2026-06-20,1004,Quarry,7001,Diesel,500,41300,X',
  '2026-07-02,1005,Quarry,7001,Diesel,55,41600,A',
].join('\n');

test('a fuel-card file for two depots is mapped without typing', async () => {
  const page = await app.signIn('reviewer');
  await go(page, 'Documents');
  await upload(page, 'Choose files', { 'cards.csv': CARDS });
  await press(page, 'Review 1 open item');
  const confirm = page.getByRole('button', { name: 'Confirm and read 1 file' });
  const totals = (by) =>
    page
      .getByRole('region', { name: `Totals by ${by}` })
      .locator('tbody tr')
      .allInnerTexts();
  const shown = (by) => expect.poll(async () => (await totals(by)).map((row) => row.replace(/\s+/g, ' ').trim()));
  await sees(page, 'It describes the site, the vehicle or the weather.');
  expect(await confirm.isDisabled()).toBe(true);
  expect(await page.getByRole('checkbox', { name: /^AdBlue/ }).isChecked()).toBe(true);

  await fill(page, { 'Role of Team': 'Meter, site or depot', 'Role of Ref': 'Invoice or docket number' });
  await fill(page, { 'Role of Pumped': 'Quantity used', 'Unit of Pumped': 'L' });
  await shown('month').toEqual(['June 2026 Diesel 600 L', 'July 2026 Diesel 55 L']);
  await page.getByRole('checkbox', { name: /^X/ }).check();
  await shown('month').toEqual(['June 2026 Diesel 100 L', 'July 2026 Diesel 55 L']);
  await shown('meter').toEqual(['Quarry Diesel 115 L', 'Wharf Diesel 40 L']);
  await checkScreen(page, 'contract-mapping');
  await books.addMeters(
    '2026-06',
    ...['Quarry', 'Wharf'].map((meter) => ({ meter, activity: 'diesel', to: '2026-07-31' })),
  );
  await confirm.click();
  await expect.poll(() => books.standing('2026-06', 'Quarry')).toBe('actual 60');
  expect(await books.standing('2026-06', 'Wharf')).toBe('actual 40');
});
