import { expect, it } from 'vitest';
import { readText } from '../bills/support.ts';

const bill = (title, words) => `Heron Fuels Ltd

${title}

Invoice number   F-2002
Invoice date     24 September 2026
${words}

Description          Quantity      Price      Amount
Diesel               300 L         1.50       450.00
Total                                         450.00`;

it.each([
  ['Invoice', 'Payment received against invoice F-1001', undefined, undefined],
  ['Invoice', 'This replaces invoice F-1001', 'F-1001', undefined],
  ['Amended invoice', 'Original invoice   F-1001', 'F-1001', undefined],
  ['Debit note', 'Original invoice   F-1001', 'F-1001', true],
])('a printed %s that says "%s"', async (title, words, corrects, adds) => {
  const { records } = await readText(bill(title, words));
  expect(records.map((record) => [record.quantity, record.corrects, record.adds])).toEqual([['300', corrects, adds]]);
});
