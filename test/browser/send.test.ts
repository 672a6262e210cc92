import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { bill } from '../support/tables.ts';
import { checkScreen, fill, go, PHONE, press, sees, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;

function photograph(...lines) {
  const canvas = createCanvas(1000, 600);
  const page = canvas.getContext('2d');
  page.fillStyle = 'white';
  page.fillRect(0, 0, 1000, 600);
  Object.assign(page, { fillStyle: 'black', font: '36px "Liberation Sans"' });
  for (const [index, line] of lines.entries()) page.fillText(line, 60, 90 + index * 70);
  return canvas.encode('jpeg');
}

test('a chased owner follows the notice on a phone, and sends a photograph, two readings and two deliveries', async () => {
  const owner = 'keeper@example.com';
  await books.addMeters(
    '2026-03',
    { meter: 'Depot', owner },
    { meter: 'Tank', site: 'Depot', activity: 'diesel', owner },
    { meter: 'Office' },
  );
  await books.addUser('keeper', 'contributor', ['Depot', 'Office']);
  await books.import(bill('Depot', '2026-03', 'D-1', 100, { end: '2026-03-10' }));
  await books.api.post('/schedule/run', { period: '2026-03' });
  await expect.poll(async () => (await books.as('keeper').get('/notices')).unread).toBe(1);

  const page = await app.signIn('keeper');
  await go(page, 'Notices');
  await page.locator('a[href="/send/2026-03"]').click();
  await sees(page, 'Figures for March 2026');
  await page.locator('summary', { hasText: 'Electricity' }).click();
  await checkScreen(page, 'send');
  await page.setViewportSize(PHONE);
  expect(await page.locator('summary strong').allTextContents()).toEqual(['Depot', 'Tank']);

  const picture = await photograph('Electricity bill', 'Period 1 March 2026 to 31 March 2026', 'Used 310 kWh');
  await upload(page, 'Photograph a bill', { 'photo.jpg': picture });
  await sees(page, 'waits for a reviewer');

  const form = page.locator('details[open]');
  await fill(form, { 'Reading at the start': '48210', 'Reading at the end': '4842', Unit: 'kWh' });
  await press(page, 'Send');
  await sees(page, 'lower than at the start');
  await fill(form, { 'Reading at the end': '48420.5' });
  await press(page, 'Send');
  await sees(page, 'The figure for Depot is in.');
  await press(page, 'Add a delivery');
  await fill(form, {
    'Delivered on': '2026-03-04',
    Quantity: '500',
    'Delivered on (2)': '2026-03-20',
    'Quantity (2)': '70',
    Unit: 'L',
  });
  await checkScreen(page, 'send-deliveries');
  await press(page, 'Send');
  await sees(page, 'Nothing more is needed from you');

  expect([await books.standing('2026-03', 'Depot'), await books.standing('2026-03', 'Tank')]).toEqual([
    'actual 310.5',
    'actual 570',
  ]);
  expect((await books.cli(['missing', '2026-03'])).stdout).toMatch(/Office +missing +.*March 2026 +owner@example.com/);
});
