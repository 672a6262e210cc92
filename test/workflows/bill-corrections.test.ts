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

test("a correction for the whole layout reads the template's other bills again", async () => {
  const [{ id }] = (await books.api.get('/templates')).templates;
  const template = await books.api.get(`/templates/${id}`);
  const twice = { ...template, quantities: [...template.quantities, ...template.quantities] };
  await expect(books.api.post('/templates', twice)).rejects.toThrow('would count twice');

  await books.api.post('/templates', { ...template, supplier: 'Misread Ltd' });
  const february = await nthBill(1);
  await books.upload({
    'february.pdf': await typeset(february.text.replace('(28 days)', '(27 days)').replace('28 days', '27 days')),
  });
  const mended = await confirm('february.pdf', '--set', 'supplier=Sample Power', '--whole-layout');
  const [, doubt] = /\[(quantity@\w+)\]/.exec(mended.stderr);
  await confirm('february.pdf', '--set', 'supplier=Sample Power', '--whole-layout', '--accept', doubt);
  const { records } = await books.api.get('/periods/2026-01/trace', { meter: february.meter });
  expect(records.filter(({ state }) => state === 'accepted').map(({ supplier }) => supplier)).toEqual(['Sample Power']);
  expect(await books.standing('2026-02', february.meter)).toBe(`actual ${february.quantityKwh}`);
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
