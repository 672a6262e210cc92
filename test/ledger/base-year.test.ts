// A company that was bought, in the base year and in what the board is told. Every meter uses 500 kg a day.
import { expect, test } from 'vitest';
import { lengthOf, periodsOf, spanOf } from '../../domain/shared/days.ts';
import { type BaseYear, baseYearQuery, baseYearReportOf } from '../../queries/base-year.ts';
import { type BoardReport, boardReportOf } from '../../queries/board-report.ts';
import type { Book } from '../support/book.ts';
import { bill } from '../support/tables.ts';
import { entities, policy } from './group.ts';
import { open } from './support.ts';

const NOW = '2026-11-10T00:00:00.000Z';
const FY2025 = periodsOf({ start: '2025-01-01', end: '2025-12-01' });
const used = (meter: string, period: string): object =>
  bill(meter, period, `${meter}-${period}`, 1000 * lengthOf(spanOf(period)), { revision: 1 });

async function withPurchase(bought: string, metered = '2025-01-01'): Promise<Book> {
  const book = await open({ meter: 'Own', from: '2025-01-01' });
  book.clock = () => NOW;
  await policy(book, 'year-start', '1');
  await entities(book, { entity: 'Bought', from: bought });
  await book.scope({ meter: 'Shop', entity: 'Bought', from: metered });
  await book.import(
    ...FY2025.map((period) => used('Own', period)),
    ...FY2025.filter((period) => `${period}-01` >= metered).map((period) => used('Shop', period)),
  );
  for (const period of FY2025) await book.close(period);
  await policy(book, 'base-year', 'FY2025');
  return book;
}
const baseYear = (book: Book): Promise<BaseYear> =>
  book.read((tx) => baseYearReportOf(tx, 'FY2026', baseYearQuery.parse({}), NOW));
const board = (book: Book, period: string): Promise<BoardReport> => book.read((tx) => boardReportOf(tx, period, NOW));

test('the recalculated year is whole after the date of a purchase is put back', async () => {
  const book = await withPurchase('2025-09-16');
  await entities(book, { entity: 'Bought', from: '2025-06-10' });
  expect((await baseYear(book)).recalculated.scope2Location).toBe('365000');
});

test('the recalculated year is whole after a meter turns out to be our own', async () => {
  const book = await withPurchase('2025-01-16');
  await book.ask('change-scope', {
    move: true,
    meters: [
      { meter: 'Shop', site: 'Shop', region: 'AU-SA', activity: 'electricity', from: '2025-01-01', entity: null },
    ],
  });
  expect((await baseYear(book)).recalculated.scope2Location).toBe('365000');
});

test('a purchase with only part of its past is pointed out, to the board too', async () => {
  const book = await withPurchase('2025-09-01', '2025-09-01');
  await policy(book, 'target', '40% by FY2030');
  await book.import(used('Own', '2026-01'), used('Shop', '2026-01'));
  expect((await baseYear(book)).gaps[0]).toMatch(/^Bought has no meter before September 2025/);
  expect((await board(book, '2026-01')).target?.standing).toMatch(/The base year may be incomplete\.$/);
});

test('the filed figure is that of the first seal, of a disclosure or of the year', async () => {
  const book = await withPurchase('2026-01-01');
  for (const [period, kWh] of [
    ['FY2025@ghg-protocol', 32_000],
    ['FY2025', 40_000],
  ] as const) {
    await book.import(bill('Own', '2025-12', 'Own-2025-12', kWh, { revision: kWh }));
    await book.close('2025-12');
    const { digest } = await book.ask('submit', { period });
    await book.ask('approve', { period, digest }, 'owner');
    expect((await baseYear(book)).filed.scope2Location).toBe('183000');
    book.clock = () => '2026-11-11T00:00:00.000Z';
  }
});

test('a month that was only partly ours is no change in use', async () => {
  const book = await withPurchase('2025-09-16');
  expect((await board(book, '2025-10')).movements.sentences[0]).toBe(
    'Electricity at Shop rose by 8 t, to 15.5 t. Its meters or their ownership changed.',
  );
});
