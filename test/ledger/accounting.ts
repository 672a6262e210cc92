import * as tables from '../support/tables.ts';
import { open } from './support.ts';

export { AUG, bill, days, estimate, nem12, OCT, open, SEP } from './support.ts';

export const billFor = (meter, period, quantity, more) =>
  tables.bill(meter, period, `${meter}-${period}`, quantity, more);

export const agree = (book, name, value, meter = undefined) =>
  book.ask('set-policy', { name, value, meter, reason: 'Agreed' }, 'owner');

/** One meter from 2023, outside the region of the book's own factors unless it says otherwise. */
export const openWith = (meter) => open({ meter: 'M', region: 'AU-NSW', from: '2023-01-01', ...meter });

export const monthsFrom = (first, count) =>
  Array.from({ length: count }, (_, i) =>
    new Date(Date.UTC(Number(first.slice(0, 4)), Number(first.slice(5)) - 1 + i)).toISOString().slice(0, 7),
  );

export async function closeYear(book, year, more = {}) {
  const { digest } = await book.ask('submit', { period: year, ...more });
  return book.ask('approve', { period: year, digest }, 'owner');
}
