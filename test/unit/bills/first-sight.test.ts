import { describe, expect, test } from 'vitest';
import { confirmationOf, draftIn } from '../../../domain/bills/confirmation.ts';
import { SAMPLES } from './samples.ts';
import { messages, readText, summaries } from './support.ts';

describe.each(Object.entries(SAMPLES))('%s', (_, { text, records, corrects, doubts = '', ...named }) => {
  test('is held with the right proposal, and its own draft then reads it unattended', async () => {
    const first = await readText(text);
    const accept = draftIn(first).doubts.map(({ id }) => id);
    expect([summaries(first).sort(), accept.join(' ')], messages(first)).toEqual([records.toSorted(), doubts]);
    expect(first).toMatchObject({ outcome: 'needs-review', ...named });
    expect(first.records[0].corrects).toBe(corrects);

    const second = await readText(text, confirmationOf(first, draftIn(first), { accept }).template);
    expect([second.outcome, second.records]).toEqual(['parsed', first.records]);
  });
});

test('green power that was bought is read, and an offer of it is not', async () => {
  const { text } = SAMPLES['en/green-power-and-a-balance-brought-forward'];
  const offer = text.replace(/^GreenPower.*/m, 'Switch to 100% GreenPower');
  expect([(await readText(text)).records[0].greenPercent, (await readText(offer)).records[0].greenPercent]).toEqual([
    '25',
    undefined,
  ]);
});

const ORDER = `
Quarry Haulage Ltd                         ^Purchase order
Order number PO-1187
Diesel           2,000 L        1.2000       2,400.00
Total                                        2,400.00`;

test.each([
  ['an order for fuel', ORDER, 'purchase-order'],
  [
    'an instalment',
    '^Instalment notice\nYour electricity account 880120\nMonthly instalment for this year       85.00\nTotal       85.00',
    'instalment',
  ],
  ['a quotation', ORDER.replace('Purchase order', 'Quotation'), 'quote'],
  [
    'a statement of account',
    '^Statement\nMoor Fuels Limited\n01/08/2026   Invoice 771203, diesel     2,854.68\nBalance due     2,854.68',
    'statement',
  ],
  [
    'stationery',
    '^Invoice\nInvoice number 4471\nCopy paper A4      10      4.50       45.00\nTotal                                 45.00',
    'other-invoice',
  ],
  [
    'water',
    '^Water bill\nMeter 88120\nPrevious reading   911\nPresent reading    953\nWater used   42 m3   2.1000    88.20',
    'other-invoice',
  ],
])('%s is skipped with a reason', async (_, text, kind) => {
  const reading = await readText(text);
  expect(reading).toMatchObject({ outcome: 'skipped', kind, records: [] });
  expect(messages(reading)).toMatch(/^It (is|names|asks)/);
});

test.each([
  ['a language that the reader lacks', 'Lasku 4471\nPolttoneste     800 l     1,20     960,00\nMaksettava     960,00'],
  [
    'energy with no figure that can be read',
    '^Invoice\nElectricity for September, as agreed       1,200.00\nTotal       1,200.00',
  ],
  [
    'a bulk liquid under a brand name',
    '^Invoice\nInvoice number 4471\nRoadMax Ultra      800 L      1.2000       960.00\nTotal                                      960.00',
  ],
  ['a delivery note', ORDER.replace('Purchase order', 'Delivery note')],
  ['an invoice that quotes an order in large type', `${ORDER}\nInvoice number 771203\nInvoice date 21/08/2026`],
])('%s is never skipped', async (_, text) => {
  expect((await readText(text)).outcome).toBe('needs-review');
});
