import { expect, test } from 'vitest';
import { checkScreen, fill, press, sees, sharedApp, upload } from './support.ts';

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
  await page.goto('/documents');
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

  await page.goto('/documents');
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
