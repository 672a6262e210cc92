// Whether the last day that a bill prints is covered, or is the first day of the next bill.
import type { Template } from '../../../domain/bills/template.ts';
import { addDays, contains, lengthOf, type Span, sameSpan } from '../../../domain/shared/days.ts';
import { READING } from '../../vocabulary/metering.ts';
import { labelOf } from './bill.ts';
import type { ValuedBill } from './notation.ts';
import { type Range, rangesOf, statedDays } from './ranges.ts';

export const coveredBy = ({ start, end }: Span, endDate: Template['endDate']): Span => ({
  start,
  end: endDate === 'covered' || start === end ? end : addDays(end, -1),
});

/** Whether this layout's printed end date is covered, going by one bill. */
export function endDateOf(bill: ValuedBill, range: Range, read: Range | undefined): Template['endDate'] {
  if (range.from.kind !== 'date' && range.from.kind !== 'number') return 'covered';
  // A start that was worked out from the end is the day of the reading before, or the day after it.
  if (range.from === range.to) return statedDays(bill).includes(lengthOf(range) - 1) ? 'next-reading' : 'covered';
  const days = statedDays(bill).find((count) => count === lengthOf(range) || count === lengthOf(range) - 1);
  if (days) return days === lengthOf(range) ? 'covered' : 'next-reading';
  const isPrinted = rangesOf(bill).some((each) => sameSpan(each, range));
  const isWholeMonths = addDays(range.end, 1).slice(8) === range.start.slice(8);
  if (isWholeMonths && (isPrinted || range.start.endsWith('-01'))) return 'covered';
  if (rangesOf(bill).some(({ start }) => start === addDays(range.end, 1)) && isPrinted) return 'covered';
  if (rangesOf(bill).some(({ end }) => end === range.start)) return 'next-reading';
  const inner = rangesOf(bill).filter((each) => contains(range, each));
  if (inner.some(({ end }) => inner.some(({ start }) => start === addDays(end, 1)))) return 'covered';
  return range.start === read?.start || READING.in(labelOf(range.to)) || range.start.slice(8) === range.end.slice(8)
    ? 'next-reading'
    : 'covered';
}
