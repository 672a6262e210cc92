// A supplier's folder through the real workflows: taught once, then read unattended, and held when anything differs.
import { PDFDocument, PDFHexString } from 'pdf-lib';
import { beforeAll, expect, test } from 'vitest';
import { nthBill } from '../../bench/bills.ts';
import { typeset } from '../../cli/demo/typeset.ts';
import { pictureOf } from '../../readers/preview/pictures.ts';
import { Content } from '../../readers/reader.ts';
import { sharedInstallation } from '../support/installation.ts';

const books = sharedInstallation();
const METER = 'SP100000';
const bills = await Promise.all([0, 1, 2, 3, 4, 5].map(nthBill));
const outcomesOf = ({ documents }) => documents.map(({ outcome }) => outcome);
const said = ({ documents }) => JSON.stringify(documents.flatMap(({ problems }) => problems));
const standingOf = ({ period }) => books.standing(period, METER);

beforeAll(() => books.addMeters('2026-01', { meter: METER, to: null }));

test('bills of a new layout are one question, and its answer reads them and every later one', async () => {
  const [january, february, march] = bills;
  const sent = await books.upload({ 'a.pdf': january.bytes, 'b.pdf': february.bytes });
  const items = await books.items();
  expect([outcomesOf(sent), items.map(({ kind }) => kind)]).toEqual([['needs-review', 'needs-review'], ['new-layout']]);
  expect(await standingOf(january)).not.toMatch(/\d/);

  await books.decide(items[0], 'confirm');
  expect(outcomesOf(await books.upload({ 'c.pdf': march.bytes, 'copy.pdf': january.bytes }))).toEqual([
    'parsed',
    'repeat',
  ]);
  for (const bill of [january, february, march]) expect(await standingOf(bill)).toBe(`actual ${bill.quantityKwh}`);
  expect(await books.items()).toEqual([]);
});

test.each([
  [
    'a quantity that its readings do not give',
    (text) => text.replace(/(Off-peak +Actual.*) 859$/m, '$1 959'),
    /2,970 kWh/,
  ],
  [
    'a total that is a cent out',
    (text) => text.replace(/(Subtotal .*)(\d)$/m, (_, rest, cent) => rest + (cent ^ 1)),
    /subtotal.* 904.42, but .* 904.43/,
  ],
  ['a label that has changed', (text) => text.replace('Account number', 'Your reference'), /account number/i],
])('a bill with %s is held, and says so', async (_, change, cause) => {
  const april = bills[3];
  expect(change(april.text)).not.toBe(april.text);
  const sent = await books.upload({ 'april.pdf': await typeset(change(april.text)) });
  expect([outcomesOf(sent), said(sent)]).toEqual([['needs-review'], expect.stringMatching(cause)]);
  expect(await standingOf(april)).not.toMatch(/\d/);
});

test('a scan counts where its arithmetic confirms it, and not otherwise', { timeout: 240_000 }, async () => {
  const [may, june] = bills.slice(4);
  const scanOf = async (bytes) => pictureOf(new Content(bytes), 1);
  const smudged = await typeset(june.text.replace(/(Peak +Actual.*) 2,185$/m, '$1 2,785'));
  const sent = await books.upload({ 'may.png': await scanOf(may.bytes), 'june.png': await scanOf(smudged) });
  expect(outcomesOf(sent), said(sent)).toEqual(['parsed', 'needs-review']);
  expect(await standingOf(may)).toBe(`actual ${may.quantityKwh}`);
  expect(await standingOf(june)).not.toMatch(/\d/);
});

test('a locked or damaged PDF is kept with its cause, and stops no other', async () => {
  const pdf = await PDFDocument.load(bills[0].bytes);
  const key = PDFHexString.of('ab'.repeat(32));
  pdf.context.trailerInfo.Encrypt = pdf.context.obj({ Filter: 'Standard', V: 1, R: 2, P: -4, O: key, U: key });
  const locked = Buffer.from(await pdf.save({ useObjectStreams: false }));
  const july = await nthBill(6);
  const sent = await books.upload({
    'locked.pdf': locked,
    'cut.pdf': july.bytes.subarray(0, 300),
    'july.pdf': july.bytes,
  });
  expect(outcomesOf(sent)).toEqual(['failed', 'failed', 'parsed']);
  expect(said(sent)).toMatch(/locked\.pdf.*password.*cut\.pdf.*damaged.*whole copy arrived as july\.pdf/);
  expect(await books.api.download(`/documents/${sent.documents[0].sha256}/original`)).toEqual(locked);
});
