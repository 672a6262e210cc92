// Whatever way the period was found, the rest of the bill must agree with it.
import type { ReadRecord } from '../../../domain/records/record.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { dayNumber, lengthOf, type Span } from '../../../domain/shared/days.ts';
import { dayName, listed, spanName } from '../../../domain/shared/wording.ts';
import { OTHER_DATES } from '../../vocabulary/documents.ts';
import { READING } from '../../vocabulary/metering.ts';
import { foldedOf, isProse } from './bill.ts';
import { layoutDoubt, type PlacedDoubt } from './doubts.ts';
import type { Findings } from './findings.ts';
import type { ValuedBill } from './notation.ts';
import { readingDates } from './period.ts';
import { dayCounts, rangesOf } from './ranges.ts';
import type { Token } from './tokens.ts';

type Read = Pick<Findings, 'marks'> & { records: ReadRecord[] };

/** Layouts differ on whether both ends are counted, and some call every month 30 days. */
const DAYS_APART = 3;
/** Shorter and longer periods exist, but are more often a part of the period, or a year of history. */
const [SHORTEST_USUAL, LONGEST_USUAL] = [20, 100];

/** A length that the bill's count of days contradicts, or an unusual one that it does not confirm. */
export function oddPeriod(
  bill: ValuedBill,
  { records, marks }: Read,
  dates: readonly Token[],
): PlacedDoubt | undefined {
  const counts = dayCounts(bill).filter(({ token, value }) => value > 1 && !isProse(token.cell));
  const values = counts.map(({ value }) => value);
  const sums = [
    ...values,
    ...values.flatMap((a, index) => values.slice(index + 1).map((b) => a + b)),
    ...[values, unique(values)].map((each) => each.reduce((a, b) => a + b, 0)),
  ];
  const isNear = (span: Span): boolean =>
    sums.some((count) => count > 0 && Math.abs(count - lengthOf(span)) <= DAYS_APART);
  // A meter that was exchanged midway covers only some of the days.
  const [starts, ends] = [records.map(({ start }) => start).sort(), records.map(({ end }) => end).sort()];
  if (starts[0] && isNear({ start: starts[0], end: ends.at(-1) as string })) return undefined;
  const odd = records.find((record) => {
    const days = lengthOf(record);
    if (record.direction !== 'consumed' || isNear(record)) return false;
    const isDated = marks.some(([field, token]) => field === 'end' && /(19|20)\d\d|\d[-/.]\d+[-/.]\d/.test(token.text));
    return (
      values.some((count) => count >= SHORTEST_USUAL) || days < SHORTEST_USUAL || (days > LONGEST_USUAL && !isDated)
    );
  });
  const why =
    counts.length > 0
      ? `the bill counts ${listed(unique(values).slice(0, 4).map(String))} days`
      : 'no count of days confirms so unusual a length';
  return (
    odd &&
    layoutDoubt(
      `odd-period ${counts.length > 0 ? 'counted' : Math.round(lengthOf(odd) / 30)}`,
      'dates',
      `The period is taken as ${spanName(odd)}, but ${why}.`,
      ...dates,
      ...counts.map(({ token }) => token),
    )
  );
}

/** A meter may be read some days before its period is closed. */
const DAYS_FROM_READING = 7;

/** The meter was read, but on no day near the start or the end of the period. */
export function unreadPeriod(bill: ValuedBill, { records }: Read, dates: readonly Token[]): PlacedDoubt | undefined {
  const labelled = readingDates(bill);
  const read = bill.dates.filter((date) => {
    const words = foldedOf(date.token.cell);
    return !isProse(date.token.cell) && (labelled.includes(date) || (READING.in(words) && !OTHER_DATES.in(words)));
  });
  // A date that ends a range speaks for its start too.
  const starts = rangesOf(bill).flatMap(({ start, to }) => (read.some(({ token }) => token === to) ? start : []));
  const days = [...read.map(({ day }) => day), ...starts];
  const [first] = read;
  const [record] = records;
  const isNear = ({ start, end }: Span): boolean =>
    days.some((day) => [start, end].some((own) => Math.abs(dayNumber(day) - dayNumber(own)) <= DAYS_FROM_READING));
  if (!first || !record || records.some(isNear)) return undefined;
  const message = `The period is taken as ${spanName(record)}, but the meter was read on ${listed(unique(read.map(({ day }) => dayName(day))))}.`;
  return layoutDoubt('far-from-reading', 'dates', message, ...dates, ...read.map(({ token }) => token));
}
