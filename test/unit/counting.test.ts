import { expect, test } from 'vitest';
import { acrossMeters } from '../../domain/counting/across.ts';
import { leftOf } from '../../domain/counting/candidate.ts';
import { resolveSupply } from '../../domain/counting/resolve.ts';
import { channelKey, invoiceKey, suppliersAgree } from '../../domain/records/spellings.ts';
import { Answers } from '../../domain/review/decision.ts';
import { sum } from '../../domain/shared/decimal.ts';
import { monthOf } from '../support/tables.ts';

const meterOf = (activity) => ({ meter: 'M', site: 'S', activity, from: '2026-01-01', to: null, aliases: [] });
const bill = (invoice, quantity, more) => ({ ...monthOf('2026-09'), invoice, quantity, unit: 'kWh', ...more });
const fill = (invoice, quantity, more) =>
  bill(invoice, quantity, { start: '2026-09-14', end: '2026-09-14', unit: 'L', ...more });
const on = (day, invoice, quantity) => fill(invoice, quantity, { start: `2026-09-${day}`, end: `2026-09-${day}` });
const divided = (invoice, one, other, more = 0) => [
  bill(invoice, 600 + more, { channel: one }),
  bill(invoice, 400, { channel: other }),
];
const guess = { quality: 'estimated' };
const usual = ['05', '06', '07'].map((month) => bill(`U${month}`, 1000, monthOf(`2026-${month}`)));

/** What counts in September, and the kinds of item, such as "1000 conflict". A file is a row or a list of them. */
function counted(...files) {
  let id = 0;
  const records = files.flatMap((file, reading) =>
    [file].flat().map(({ quantity, ...row }, place) => ({
      ...{ id: ++id, reading, document: `file ${reading}`, place: { row: place }, rule: 'as written' },
      ...{ direction: 'consumed', basis: 'bill', quality: 'actual', ...row, quantity: String(quantity) },
      original: { quantity: String(quantity), unit: row.unit },
    })),
  );
  const meter = meterOf(records[0].unit === 'L' ? 'diesel' : 'natural-gas');
  const answers = new Answers([]);
  const supply = { records: new Map([[meter, records]]), across: acrossMeters(new Map(), answers) };
  const { lines, items } = resolveSupply(supply, answers, { allocation: 'days' });
  const counting = lines.get(meter).filter(({ days }) => days.some(({ start }) => start >= '2026-09'));
  return [sum(counting.map(leftOf)), ...items.map(({ kind }) => kind)].join(' ');
}

test.each([
  ['a respelled copy', '500', fill('INV-009', 500), fill('inv 9', 500)],
  ['a respelled reissue', '480', fill('INV-9', 500, { revision: '1' }), fill('INV009', 480, { revision: '2' })],
  ['a reissue with no revision', '500 conflict', fill('A1', 500), fill('A1', 480)],
  ['one number from two suppliers', '500', fill('A1', 500, { supplier: 'One' }), fill('A1', 500, { supplier: 'Two' })],
  ['a number without its prefix', '500 possible-duplicate', fill('INV-1042', 500), fill('1042', 500)],
  ['two equal dockets', '1000', fill('D1', 500), fill('D2', 500)],
  ['a logged fill on the day of a docket', '500 possible-duplicate', fill('D1', 500), fill(undefined, 510)],
  ['a total over deliveries', '500 possible-duplicate', fill('D1', 500), fill(undefined, 700, monthOf('2026-09'))],
  ['two figures with no number', '1000 overlap', [bill('N/A', 1000), bill('TBC', 1010, { end: '2026-09-29' })]],
  ['a credit', '900', bill('A1', 1000), bill('C1', -100, { corrects: 'a-1' })],
  [
    'a credit, with and without its number',
    '900 possible-duplicate',
    bill('A1', 1000),
    bill('C1', -100, { corrects: 'A1' }),
    bill(undefined, -100, { corrects: 'A1' }),
  ],
  [
    'a reissue after a full credit',
    '1200',
    bill('A1', 1000, { revision: '1' }),
    bill('C1', -1000, { corrects: 'A1' }),
    bill('A1', 1200, { revision: '2' }),
  ],
  [
    'a credit that may be for either issue',
    '1200 possible-duplicate',
    bill('A1', 1000, { revision: '1' }),
    bill('A1', 1200, { revision: '2' }),
    bill('C1', -30, { corrects: 'A1' }),
  ],
  ['a debit note', '1050', bill('A1', 1000), bill('D1', 50, { corrects: 'A1', adds: true })],
  ['a rebill', '950', bill('A1', 1000), bill('A2', 950, { corrects: 'A1' })],
  ['a rebill of nothing known', '0 unmatched-credit', bill('A2', 950, { corrects: 'A1' })],
  ['tariff lines', '1000', [bill('A1', 500, { line: '1' }), bill('A1', 500, { line: '2' })]],
  [
    'channels beside their total',
    '1000',
    [bill('A1', 600, { channel: 'Peak' }), bill('A1', 400, { channel: 'Off-peak' }), bill('A1', 1000)],
  ],
  [
    'channels beside a named total',
    '1000',
    [...divided('A1', 'HT', 'NT'), bill('A1', 1000, { channel: 'Total import' })],
  ],
  [
    'a subtotal beside a controlled load',
    '1250',
    [...divided('A1', 'Peak', 'Off-peak'), bill('A1', 1000), bill('A1', 250, { channel: 'Controlled load' })],
  ],
  [
    'one channel that equals the line beside it',
    '500 overlap',
    [bill('A1', 500), bill('A1', 500, { channel: 'Pump' })],
  ],
  [
    'two rates beside one',
    '1000 overlap',
    [...divided('A1', 'Peak', 'Off-peak'), bill('A1', 1000, { channel: 'Anytime' })],
  ],
  ['a meter divided in two ways', '1000 overlap', divided('A1', 'Peak', 'Off-peak'), divided('A2', 'Day', 'Night', 30)],
  ['or under unknown names', '1000 overlap', divided('A1', 'F1', 'F2'), divided('A2', 'P1', 'P2', 30)],
  [
    'an estimate divided another way',
    '1000 overlap',
    bill('A1', 990, { ...guess, channel: 'General' }),
    divided('A2', 'Peak', 'Off-peak'),
  ],
  [
    'an invoice for each circuit',
    '1010',
    bill('A1', 500, { channel: 'Peak' }),
    bill('A2', 510, { channel: 'Off-peak' }),
  ],
  ['two versions in one export', '1000 overlap', [bill('A1', 1000), bill('A1', 1040)]],
  [
    'a bill with only its last date',
    '1000 overlap',
    bill(undefined, 1000, guess),
    bill('A1', 990, { start: '2026-09-30' }),
  ],
  [
    'dockets, and their statement',
    '800 possible-duplicate',
    on('03', 'D1', 412),
    on('17', 'D2', 388),
    [on('03', 'S1', 412), on('17', 'S1', 388)],
  ],
  [
    'two invoices with the same two cylinders',
    '31',
    [fill('A1', 6.4), fill('A1', 9.1)],
    [fill('B2', 6.4), fill('B2', 9.1)],
  ],
  [
    'statements that share some days',
    '500 possible-duplicate',
    fill('S1', 500, { start: '2026-09-01' }),
    fill('S2', 700, { start: '2026-09-10', end: '2026-09-30' }),
  ],
  [
    'a rebill that allows for a credit',
    '900',
    bill('A1', 1000),
    bill('C1', -100, { corrects: 'A1' }),
    bill('A2', 900, { corrects: 'A1' }),
  ],
  [
    'readings that join',
    '1000',
    bill(undefined, 700, { ...monthOf('2026-08'), dial: { first: '0', last: '700' } }),
    bill(undefined, 1000, { dial: { first: '700', last: '1700' } }),
  ],
  [
    'readings that do not join',
    '0 overlap',
    bill(undefined, 700, { ...monthOf('2026-08'), dial: { first: '0', last: '700' } }),
    bill(undefined, 1700, { dial: { first: '0', last: '1700' } }),
  ],
  ['dockets, and their sum', '800 possible-duplicate', on('03', 'D1', 412), on('17', 'D2', 388), on('30', 'S1', 800)],
  ['round loads that add up', '200', [on('01', 'S1', 20), on('02', 'S1', 30), on('03', 'S1', 50), on('04', 'S1', 100)]],
  ['a card export by another date', '52.81 possible-duplicate', on('10', undefined, 52.81), on('11', undefined, 52.81)],
  ['an accrual, and a delivery', '900 overlap', { ...on('30', 'ACC-9', 900), ...guess }, on('03', 'D1', 487)],
  ['a number with a suffix', '500 possible-duplicate', fill('INV-1042', 500), fill('INV-1042-1', 480)],
  [
    'a credit without its prefix',
    '900 possible-duplicate',
    bill('A1', 1000),
    bill('CN-77', -100, { corrects: 'A1' }),
    bill('77', -100, { corrects: 'A1' }),
  ],
  ['a rebill of a part', '1000 true-up', fill('A1', 1000), fill('A2', 380, { corrects: 'A1' })],
  [
    'a number that comes round again',
    '0 conflict',
    fill('100', 500, { start: '2026-01-14', end: '2026-01-14', revision: '2' }),
    fill('100', 700, { revision: '1' }),
  ],
  ['gas as volume and as energy', '11000', [bill('A1', 11000), bill('A1', 1000, { unit: 'm3' })]],
  ['an actual bill after an estimated one', '900', bill('A1', 1000, guess), bill('A2', 900)],
  ['a small actual bill after an estimated one', '1000 true-up', bill('A1', 1000, guess), bill('A2', 90)],
  ['a month nine times the others', '9000', usual, bill('A1', 9000)],
  ['a month eleven times the others', '0 implausible', usual, bill('A1', 11_000)],
  ['a month a thousandth of the others', '0 implausible', usual, bill('A1', 1)],
  ['a month of nothing', '0', usual, bill('A1', 0)],
])('%s counts as %s', (_, expected, ...files) => {
  expect(counted(...files)).toBe(expected);
});

test.each([
  [invoiceKey, 'INV-009', 'inv 9', true],
  [invoiceKey, '1001.0', '001001', true],
  [invoiceKey, 'N/A', '', true],
  [invoiceKey, 'INV-90', 'INV-9', false],
  [channelKey, 'Off-peak', 'OFF PEAK', true],
  [channelKey, 'Total', '', true],
  [channelKey, 'E1', 'E2', false],
])('spelling %#: %o, %s and %s', (keyOf, one, other, same) => {
  expect(keyOf(one) === keyOf(other)).toBe(same);
});

test.each([
  ['Acme Power', 'ACME POWER Pty. Ltd.', true],
  ['Acme', 'Acme Power', true],
  ['Acme Power', 'Acme Gas', false],
])('the suppliers %s and %s agree: %s', (one, other, agree) => {
  expect(suppliersAgree(one, other)).toBe(agree);
});
