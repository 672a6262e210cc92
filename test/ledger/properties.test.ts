import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays, daysOf } from '../../domain/shared/days.ts';
import { minus, sum } from '../../domain/shared/decimal.ts';
import { Book } from '../support/book.ts';
import { AUG, OCT, SEP } from './support.ts';

const PERIODS = [AUG, SEP, OCT];
const check = (numRuns, property) => fc.assert(property, { seed: 20_261_231, numRuns, endOnFailure: true });
const quantity = fc.integer({ min: 1, max: 9_999_999 }).map((thousandths) => thousandths / 1000);
/** Close enough to each other that no month is implausible. */
const alike = fc.integer({ min: 1_000_000, max: 2_999_999 }).map((thousandths) => thousandths / 1000);
const day = (offset) => addDays('2026-08-01', offset);

/** Spans that follow one another from 1 August, with gaps. */
const spans = fc
  .array(fc.tuple(fc.nat(5), fc.integer({ min: 1, max: 25 })), { minLength: 1, maxLength: 3 })
  .map((steps) => {
    let next = 0;
    return steps.map(([gap, length]) => {
      next += gap + length;
      return { start: day(next - length), end: day(next - 1) };
    });
  });

/** Rows that raise no item once all are in: bills with a revision or a credit, estimates, and invoiced deliveries. */
const facts = fc
  .tuple(spans, spans, fc.array(alike, { minLength: 16, maxLength: 16 }), fc.nat(63))
  .map(([billed, guessed, amounts, flags]) => {
    const left = [...amounts];
    const row = (more) => ({ meter: 'WH', unit: 'kWh', quantity: left.pop(), line: 1, ...more });
    return [
      ...billed.flatMap((span, i) => [
        row({ ...span, invoice: `B${i}`, revision: 1 }),
        ...(flags & (1 << i) ? [row({ ...span, invoice: `B${i}`, revision: 2, unit: 'GJ' })] : []),
        ...(flags & (8 << i) && !(flags & (1 << i))
          ? [row({ start: day(91), invoice: `C${i}`, corrects: `B${i}`, quantity: -0.001 })]
          : []),
      ]),
      ...guessed.map((span) => row({ ...span, quality: 'estimated', quantity: left.pop() / 1000 })),
      ...billed.map(({ end }, i) => row({ meter: 'TANK', unit: 'L', start: end, invoice: `D${i}` })),
    ];
  });

async function withBook(work) {
  const book = await Book.open({ meter: 'WH' }, { meter: 'TANK', activity: 'diesel' });
  await book.allocateByDays();
  return work(book).finally(() => book.dispose());
}

const figuresAfter = (files) =>
  withBook(async (book) => {
    for (const rows of files) await book.import(...rows);
    expect(await book.items()).toEqual([]);
    const reports = await Promise.all(PERIODS.map((period) => book.report(period)));
    return reports.map(({ digest, totals, emissions }) => ({ digest, totals, emissions }));
  });

test('repeats and arrival order change no figure', () => {
  const delivered = facts.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray([...rows, ...rows], { minLength: rows.length * 2 })),
  );
  return check(
    15,
    fc.asyncProperty(delivered, async ([rows, shuffled]) => {
      const files = Array.from({ length: Math.ceil(shuffled.length / 3) }, (_, i) => shuffled.slice(i * 3, i * 3 + 3));
      expect(await figuresAfter(files)).toEqual(await figuresAfter([rows]));
    }),
  );
});

test('the parts of a split record sum to the whole', () =>
  check(
    25,
    fc.asyncProperty(
      fc.nat(30),
      fc.integer({ min: 31, max: 91 }),
      quantity,
      fc.constantFrom('kWh', 'MJ', 'therm'),
      (first, last, amount, unit) =>
        withBook(async (book) => {
          await book.factors({ id: 'midway', from: day(45), kgCo2e: '0.37' });
          await book.import({ meter: 'WH', start: day(first), end: day(last), quantity: amount, unit });
          const records = (await Promise.all(PERIODS.map((period) => book.trace(period, 'WH')))).flat();
          const parts = records.flatMap((record) => record.parts);
          expect(sum(parts.map((part) => part.quantity))).toBe(records[0].quantity);
          expect(parts.flatMap(daysOf)).toEqual(daysOf(records[0]));
        }),
    ),
  ));

test('causes sum to the difference exactly, forwards and backwards', () => {
  const split = facts.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.subarray(rows.filter(({ corrects }) => !corrects)), fc.boolean(), fc.boolean()),
  );
  return check(
    25,
    fc.asyncProperty(split, ([rows, early, newFactor, newRegion]) =>
      withBook(async (book) => {
        if (early.length > 0) await book.import(...early);
        await book.close(SEP);
        await book.import(...rows);
        if (newFactor) await book.factors({ id: 'midway', from: day(45), kgCo2e: '0.37' });
        if (newRegion) await book.scope({ meter: 'TANK', activity: 'diesel', region: 'AU-VIC' });
        await book.close(SEP);
        for (const [from, to] of [
          [1, 2],
          [2, 1],
        ]) {
          const [before, after, changes] = [
            await book.report(SEP, from),
            await book.report(SEP, to),
            await book.changes(SEP, from, to),
          ];
          const total = (rows, field) => sum(rows.map((row) => row[field] ?? '0'));
          expect(total(changes, 'kgCo2e')).toBe(minus(total(after.meters, 'kgCo2e'), total(before.meters, 'kgCo2e')));
          for (const meter of ['WH', 'TANK']) {
            const own = (all) =>
              total(
                all.filter((each) => each.meter === meter),
                'quantity',
              );
            expect(own(changes)).toBe(minus(own(after.meters), own(before.meters)));
          }
        }
      }),
    ),
  );
});
