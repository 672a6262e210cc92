// What a later record does to an invoice on several meters, and to answers that were given before it.
import { expect, test } from 'vitest';
import { bill, fill, nem12, open, SEP, wholeSeptember } from './support.ts';

const HQ = { meter: 'HQ' };
const state = async (book, meter = 'WH') => [await book.standing(SEP, meter), ...(await book.kinds())].join(', ');
const first = [bill('I1', 1000, { revision: 1 }), bill('I1', 700, { ...HQ, revision: 1 })];

test.each([
  ['leaves the other site as it was', [first, [bill('I1', 1000, { revision: 2 })]]],
  ['came first', [[bill('I1', 1000, { revision: 2 })], first]],
  ['is in one file with the first issue', [[...first, bill('I1', 1000.5, { revision: 2 })]]],
  ['follows an issue with no revision', [[bill('I1', 700, HQ)], [bill('I1', 1000, { revision: 2 })]]],
])('a reissue that drops a site and %s is a question', async (_, files) => {
  const book = await open({ meter: 'WH' }, HQ);
  for (const rows of files) await book.import(...rows);
  expect(await state(book, 'HQ')).toBe('pending 700, conflict');
  await book.decide('use-new');
  expect(await state(book, 'HQ')).toBe('missing null');
});

test.each([
  ['a true-up', bill('I2', 100), 'add', 1100],
  ['a credit', bill('C1', -100), 'apply', 900],
])('%s that was counted on top of an estimate is asked about when the actual comes', async (_, row, choice, truth) => {
  const book = await open();
  await book.import(bill('I1', 1000, { quality: 'estimated' }));
  await book.import(row);
  await book.decide(choice);
  expect(await state(book)).toBe(`estimated ${truth}`);
  await book.import(bill('I3', truth));
  expect(await book.kinds()).toEqual(['possible-duplicate']);
  await book.decide('duplicate');
  expect(await state(book)).toBe(`actual ${truth}`);
});

test.each([
  ['duplicate', 1200],
  ['keep-both', 1100],
])('a credit of a part of an invoice that was rebilled is a question: %s', async (choice, truth) => {
  const book = await open();
  await book.import(bill('I1', 1000), bill('I2', 1200, { corrects: 'I1' }));
  await book.import(bill('C1', -100, { corrects: 'I1', start: '2026-10-20', end: '2026-10-20' }));
  expect(await state(book)).toBe('pending 1200, possible-duplicate');
  await book.decide(choice);
  expect(await state(book)).toBe(`actual ${truth}`);
});

test('a duplicate is asked about again when the supplier cancels the one that was kept', async () => {
  const book = await open();
  await book.import(fill(500, { invoice: 'INV-12' }));
  await book.import(fill(500, { invoice: 'INV-12A' }));
  await book.decide('duplicate');
  await book.import(fill(-500, { invoice: 'C1', corrects: 'INV-12' }));
  await book.decide('keep-both');
  expect(await state(book, 'TANK')).toBe('actual 500');
});

test('an invoice that is cancelled and issued again for its price alone still counts', async () => {
  const book = await open();
  await book.import(fill(500, { invoice: 'I1', revision: 1 }), fill(-500, { invoice: 'C1', corrects: 'I1' }));
  await book.import(fill(500, { invoice: 'I1', revision: 2 }));
  await book.decide('duplicate');
  expect(await state(book, 'TANK')).toBe('actual 500');
});

test('a credit of what a person has taken off already is a question', async () => {
  const book = await open();
  await book.import(bill('I1', 1000));
  const [{ id: record }] = await book.trace(SEP, 'WH');
  await book.ask('correct-record', { record, quantity: '900', reason: 'Overbilled' });
  await book.import(bill('C1', -100, { corrects: 'I1' }));
  expect(await state(book)).toBe('pending 900, possible-duplicate');
});

test('a delivery that was filed under two tanks still counts once they are merged', async () => {
  const book = await open({ meter: 'TANK', activity: 'diesel' }, { meter: 'T2', activity: 'diesel' });
  await book.import(fill(500, { invoice: 'I1' }));
  await book.import(fill(500, { invoice: 'I1', meter: 'T2' }));
  await book.decide('keep-current');
  await book.ask('merge-meters', { meter: 'T2', into: 'TANK', reason: 'One tank' });
  expect(await state(book, 'TANK')).toBe('actual 500');
});

test('a channel whose meter data stops leaves the month partial', async () => {
  const book = await open();
  await book.upload(nem12(...wholeSeptember(1), ...wholeSeptember(0.5, { channel: 'E2' }).slice(0, 15)));
  expect(await state(book)).toBe('partial 1800');
});
