// Correcting and confirming bills from the command line, and mending what a template misread.
import { beforeAll, expect, test } from 'vitest';
import { nthBill } from '../../bench/bills.ts';
import { typeset } from '../../cli/demo/typeset.ts';
import { sharedInstallation } from '../support/installation.ts';

const books = sharedInstallation();
const confirm = (name, ...options) => books.cli(['bills', 'confirm', name, '--reason', 'Checked', ...options]);
const invoice = (number, rows) =>
  typeset(`
^Quay Gases Ltd                                 ^Tax invoice
Invoice number ${number}          Account number 880120
Invoice date 20 October 2026
Description                         Quantity        Price       Amount
${rows}
Total                                                           120.00`);

beforeAll(async () => {
  await books.addMeters('2026-01', { meter: 'SP100000', to: null });
  await books.addMeters('2026-10', { meter: 'Welding', activity: 'shielding-gas', account: '880120' });
});

test('a correction that the bill contradicts is refused before it is saved', async () => {
  const january = await nthBill(0);
  await books.upload({ 'january.pdf': january.bytes });
  const wrong = await confirm('january.pdf', '--point', 'quantity=2,000');
  expect(wrong.stderr).toMatch(/own arithmetic gives 2,700 kWh, not the 2,000 kWh/);
  expect((await books.api.get('/templates')).templates).toEqual([]);

  await confirm('january.pdf', '--point', 'quantity=2,700', '--point', 'quantity=2,700');
  expect(await books.standing('2026-01', january.meter)).toBe('actual 2700');
});

test('a rental invoice that is confirmed first does not swallow a sale, whose product is named', async () => {
  await books.upload({
    'rent.pdf': await invoice('R-100', 'Argon cylinder rental                      4        30.00       120.00'),
  });
  await confirm('rent.pdf');
  const sent = await books.upload({
    'sale.pdf': await invoice('S-101', 'Weldmix 5, 8.9 m3                          2        60.00       120.00'),
  });
  expect(sent.documents[0].outcome).toBe('needs-review');
  expect((await confirm('sale.pdf')).stderr).toMatch(/Weldmix.*Name the product/);

  await confirm('sale.pdf', '--product', 'Weldmix=shielding-gas');
  expect(await books.standing('2026-10', 'Welding')).toBe('actual 17.8');
});
