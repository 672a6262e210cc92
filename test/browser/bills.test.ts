import { expect, test } from 'vitest';
import { nthBill } from '../../bench/bills.ts';
import { typeset } from '../../cli/demo/typeset.ts';
import { checkScreen, go, press, sees, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;

/** With a label for the account that no vocabulary has. */
async function billOf(n) {
  const bill = await nthBill(n);
  return { ...bill, bytes: await typeset(bill.text.replace('Account number', 'Heron club tag')) };
}

test('a reviewer corrects a new layout by pointing at the page, and later bills are read that way', async () => {
  const [january, february, march] = [await billOf(0), await billOf(1), await billOf(2)];
  await books.addMeters('2026-01', { meter: january.meter, to: null });
  const page = await app.signIn('reviewer');
  await go(page, 'Documents');
  await upload(page, 'Choose files', { 'january.pdf': january.bytes, 'february.pdf': february.bytes });
  await press(page, 'Review 1 open item');
  const account = page.locator('.bill-fields > div', { hasText: 'Account' }).locator('span').first();
  expect(await account.textContent()).toBe('none');
  await page.getByRole('button', { name: /^Point at: Account/ }).click();
  await checkScreen(page, 'layout-pointing');
  await page.getByRole('button', { name: /^700000, after Heron club tag/i }).click();
  await expect.poll(() => account.textContent()).toBe('700000');
  await page.getByRole('button', { name: 'Show another' }).click();
  await page.getByRole('button', { name: 'Point at: Quantity' }).click();
  await page
    .getByRole('button', { name: /^2,037, under/ })
    .first()
    .click();
  await sees(page, "The bill's own arithmetic gives 2,790 kWh, not the 2,037 kWh pointed at.");
  expect(await page.getByRole('button', { name: 'Confirm and read 2 documents' }).isDisabled()).toBe(true);
  await press(page, 'Show on the page');
  await checkScreen(page, 'layout-doubt');
  await press(page, 'Add another quantity');
  await page
    .getByRole('button', { name: /^753, under/ })
    .first()
    .click();
  await page.getByRole('cell', { name: '2,790 kWh' }).waitFor();
  expect(await account.textContent()).toBe('700000');
  await page.getByLabel('Supplier').fill('Sample Power');
  await press(page, 'Confirm and read 2 documents');
  await sees(page, 'The layout is saved.');

  await books.upload({ 'march.pdf': march.bytes });
  expect(await books.standing('2026-03', march.meter)).toBe(`actual ${march.quantityKwh}`);
  const { records } = await books.api.get('/periods/2026-02/trace', { meter: february.meter });
  expect(new Set(records.map((record) => `${record.supplier} ${record.account}`))).toEqual(
    new Set(['Sample Power 700000']),
  );
});
