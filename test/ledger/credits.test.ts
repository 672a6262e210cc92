import { expect, test } from 'vitest';
import { bill, days, estimate, fill, OCT, open, SEP } from './support.ts';

const credit = (number, quantity, more) =>
  bill(number, -quantity, { ...days('10-20', '10-20'), corrects: 'INV-1', ...more });

test("a credit corrects its invoice in that invoice's period, and waits while it is absent", async () => {
  const book = await open();
  await book.import(credit('CN-1', 100));
  expect(await book.kinds()).toEqual(['unmatched-credit']);
  await book.import(bill('INV-1', 1000));
  expect([await book.standing(SEP, 'WH'), await book.standing(OCT, 'WH'), await book.kinds()]).toEqual([
    'actual 900',
    'missing null',
    [],
  ]);
});

test('a credit is shared between months as its invoice is', async () => {
  const book = await open();
  await book.allocateByDays();
  await book.import(bill('INV-1', 3000, days('09-21', '10-20')), credit('CN-1', 300));
  expect([await book.standing(SEP, 'WH'), await book.standing(OCT, 'WH')]).toEqual(['partial 900', 'partial 1800']);
});

test('a bill reversed in full leaves its days missing, and a second reversal is held', async () => {
  const book = await open();
  await book.import(bill('INV-1', 1000), credit('CN-1', 1000));
  expect(await book.standing(SEP, 'WH')).toBe('missing null');
  await book.import(credit('CN-2', 1000));
  expect((await book.items())[0].message).toContain('takes more than the 0 kWh left on invoice INV-1');
});

test('a reversed bill gives its days back to the estimate, or to the next bill with no question', async () => {
  const book = await open();
  await book.import(estimate(1200), bill('INV-1', 1000), credit('CN-1', 1000));
  expect(await book.standing(SEP, 'WH')).toBe('estimated 1200');
  await book.import(bill('INV-2', 950));
  expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['actual 950', []]);
});

test.each([
  ['before', (book, original, rebill) => book.import(rebill, original)],
  ['after', (book, original, rebill) => book.import(original, rebill, credit('CN-1', 1000))],
])('a rebill that arrives %s its invoice replaces it', async (_, deliver) => {
  const book = await open();
  await deliver(book, bill('INV-1', 1000), bill('INV-2', 950, { corrects: 'INV-1' }));
  expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['actual 950', []]);
});

test('a credit for deliveries comes off the latest matching one', async () => {
  const book = await open();
  await book.import(
    fill(100, { invoice: 'D-1', line: 1 }),
    fill(100, { invoice: 'D-1', line: 2, start: '2026-10-02' }),
  );
  await book.import(fill(-40, { invoice: 'CN-1', corrects: 'D-1', start: '2026-11-05' }));
  expect([await book.standing(SEP, 'TANK'), await book.standing(OCT, 'TANK')]).toEqual(['actual 100', 'actual 60']);
});

test('a credit of money alone changes no quantity', async () => {
  const book = await open();
  await book.import(bill('INV-1', 1000), bill('CN-1', 0, { corrects: 'INV-1' }));
  expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['actual 1000', []]);
});

test.each([
  ['apply', 'actual 900'],
  ['reject', 'actual 1000'],
])('a credit that names no invoice is held, and %s gives %s', async (choice, standing) => {
  const book = await open();
  await book.import(bill('INV-1', 1000), bill('CN-1', -100));
  await book.decide(choice);
  expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual([standing, []]);
});

test('a negative line trims its own invoice, unless it undoes an estimate that the invoice also displaces', async () => {
  const book = await open();
  await book.import(bill('INV-1', 1100), bill('INV-1', -1000, { line: 2 }));
  expect(await book.standing(SEP, 'WH')).toBe('actual 100');
  await book.import(bill('INV-0', 1000, { quality: 'estimated' }));
  expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending 1100', ['unmatched-credit']]);
});
