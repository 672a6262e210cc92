import { expect, test } from 'vitest';
import { nthBill } from '../../bench/bills.ts';
import { typeset } from '../../cli/demo/typeset.ts';
import { checkScreen, press, sees, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;

/** With a label for the account that no vocabulary has. */
async function billOf(n) {
  const bill = await nthBill(n);
  return { ...bill, bytes: await typeset(bill.text.replace('Account number', 'Heron club tag')) };
}

test('a reviewer corrects a new layout by pointing at the page, and later bills are read that way', async () => {
  const [january, february] = [await billOf(0), await billOf(1)];
  await books.addMeters('2026-01', { meter: january.meter, to: null });
  const page = await app.signIn('reviewer');
  await page.goto('/documents');
  await upload(page, 'Choose files', { 'january.pdf': january.bytes });
  await press(page, 'Review 1 open item');
  const account = page.locator('.bill-fields > div', { hasText: 'Account' }).locator('span').first();
  expect(await account.textContent()).toBe('none');
  await page.getByRole('button', { name: /^Point at: Account/ }).click();
  await checkScreen(page, 'layout-pointing');
  await page.getByRole('button', { name: /^700000, after Heron club tag/i }).click();
  await expect.poll(() => account.textContent()).toBe('700000');
  await press(page, 'Confirm and read 1 document');
  await sees(page, 'The layout is saved.');

  await books.upload({ 'february.pdf': february.bytes });
  expect(await books.standing('2026-02', february.meter)).toBe(`actual ${february.quantityKwh}`);
  const { records } = await books.api.get('/periods/2026-02/trace', { meter: february.meter });
  expect(new Set(records.map((record) => record.account))).toEqual(new Set(['700000']));
});
