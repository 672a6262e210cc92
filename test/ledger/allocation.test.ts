// Every step here is also reconciled: the book fails if the second derivation disagrees.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays } from '../../domain/shared/days.ts';
import { minus, sum } from '../../domain/shared/decimal.ts';
import { Book } from '../support/book.ts';
import { AUG, agree, bill, days, estimate, nem12, OCT, open, SEP } from './accounting.ts';

const straddling = (quantity = 1000, more = {}) => bill('A', quantity, { ...days('08-30', '09-02'), ...more });
const quantities = async (book, ...periods) => {
  const found = [];
  for (const period of periods)
    found.push((await book.report(period)).meters.find(({ meter }) => meter === 'WH').quantity);
  return found;
};
const SHAPE = [
  ['08-30', 1],
  ['08-31', 1],
  ['09-01', 3],
  ['09-02', 5],
];

test('by the shape of meter data, and by days until that covers the whole bill', async () => {
  const book = await open();
  await agree(book, 'allocation', 'interval-shape');
  await book.import(straddling());
  await book.upload(nem12(...SHAPE.slice(0, 3)));
  expect(await quantities(book, AUG, SEP)).toEqual(['500', '500']);
  expect((await book.trace(SEP, 'WH'))[0].parts[0].method).toBe('days');
  await book.upload(nem12(SHAPE[3]));
  expect(await quantities(book, AUG, SEP)).toEqual(['200', '800']);
});

test('whole to the end month: the month is complete with its bill, and the next bill does not move it', async () => {
  const book = await open();
  await agree(book, 'allocation', 'end-month');
  await book.import(bill('A', 1000, days('08-15', '09-14')));
  expect(await book.standing(SEP, 'WH')).toBe('actual 1000');
  await book.close(SEP);
  await book.import(bill('B', 700, days('09-15', '10-14')));
  expect(await quantities(book, AUG, SEP, OCT)).toEqual(['0', '1000', '700']);
  expect((await book.report(SEP)).moved).toBe(false);
});

test('what is left of a displaced estimate goes by days, so none of it is lost', async () => {
  const book = await open();
  await agree(book, 'allocation', 'end-month');
  await book.import(estimate(400, days('08-30', '09-02')), bill('A', 50, days('09-01', '09-02')));
  expect(await quantities(book, AUG, SEP)).toEqual(['200', '50']);
});

test("a meter's own method outranks the organisation's, and releases only that meter", async () => {
  const book = await open({ meter: 'WH' }, { meter: 'B' });
  await book.import(straddling(), straddling(80, { meter: 'B', invoice: 'B' }));
  await agree(book, 'allocation', 'end-month', 'wh');
  expect([await book.standing(SEP, 'WH'), await book.standing(SEP, 'B')]).toEqual(['actual 1000', 'pending null']);
  await book.allocateByDays();
  expect(await quantities(book, SEP)).toEqual(['1000']);
  await agree(book, 'allocation', 'none', 'WH');
  expect(await quantities(book, SEP)).toEqual(['500']);
});

test('a typed split must make up the whole, and holds for a reissue', async () => {
  const book = await open();
  await book.import(straddling(1000, { revision: 1 }));
  const [{ id: record }] = await book.trace(SEP, 'WH');
  const split = (parts) => book.ask('split-record', { record, parts, reason: 'Shut in August' });
  await expect(split({ [AUG]: '100', [SEP]: '90' })).rejects.toThrow('add up to 190');
  await expect(split({ [SEP]: '1000' })).rejects.toThrow('each month');
  await split({ [AUG]: '100', [SEP]: '900' });
  expect(await quantities(book, AUG, SEP)).toEqual(['100', '900']);
  await book.import(straddling(2000, { revision: 2 }));
  expect(await quantities(book, AUG, SEP)).toEqual(['200', '1800']);
  await split(null);
  expect(await book.kinds()).toEqual(['allocation']);
});

test('records are explained at the old method, then the method, then the factor', async () => {
  const book = await open({ meter: 'WH' });
  await book.allocateByDays();
  await book.import(straddling(1000, { revision: 1 }));
  await book.close(SEP);
  await book.import(straddling(1200, { revision: 2 }));
  await agree(book, 'allocation', 'end-month');
  await book.factors({ id: 'grid', version: 2, kgCo2e: '0.6' });
  const changes = await book.changes(SEP);
  expect(changes.map(({ cause, quantity, kgCo2e }) => [cause, quantity, kgCo2e])).toEqual([
    ['correction', '100', '50'],
    ['method', '600', '300'],
    ['factor', '0', '120'],
  ]);
  expect(changes[1].sentence).toBe(
    'September electricity rose by 600 kWh: invoice A for WH is now allocated whole to the month in which it ends, instead of by days.',
  );
});

test('under any two methods the months sum to the bills, and the causes to the difference', async () => {
  const method = fc.constantFrom('days', 'interval-shape', 'end-month');
  const bills = fc.array(
    fc.record({
      length: fc.integer({ min: 2, max: 22 }),
      quantity: fc.integer({ min: 3000, max: 9999 }),
      late: fc.boolean(),
    }),
    { minLength: 2, maxLength: 3 },
  );
  const property = fc.asyncProperty(method, method, bills, fc.boolean(), async (was, is, given, refactored) => {
    const book = await Book.open({ meter: 'WH' });
    let start = '2026-08-20';
    const rows = given.map(({ length, quantity }, i) => {
      const span = { start, end: addDays(start, length - 1) };
      start = addDays(start, length);
      return bill(`B${i}`, quantity, span);
    });
    const readings = Array.from({ length: given.reduce((all, { length }) => all + length, 0) }, (_, i) => [
      addDays('2026-08-20', i).slice(5),
      1 + (i % 7),
    ]);
    await agree(book, 'allocation', was);
    await book.upload(nem12(...readings));
    await book.import(...rows.filter((_, i) => i === 0 || !given[i].late));
    await book.close(SEP);
    await book.import(...rows);
    await agree(book, 'allocation', is);
    if (refactored) await book.factors({ id: 'late', kgCo2e: '0.37', from: '2026-09-11' });

    const [before, after, changes] = [await book.report(SEP, 1), await book.report(SEP), await book.changes(SEP)];
    const moved = (figureOf) => minus(figureOf(after) ?? '0', figureOf(before) ?? '0');
    expect(sum(changes.map(({ kgCo2e }) => kgCo2e ?? '0'))).toBe(moved(({ emissions }) => emissions.scope2Location));
    expect(sum(changes.map(({ quantity }) => quantity))).toBe(moved(({ totals }) => totals[0].quantity));
    expect(sum((await quantities(book, AUG, SEP, OCT)).map((each) => each ?? '0'))).toBe(
      sum(given.map(({ quantity }) => String(quantity))),
    );
    await book.dispose();
  });
  await fc.assert(property, { seed: 4, numRuns: Number(process.env.PROPERTY_RUNS ?? 12) });
}, 600_000);
