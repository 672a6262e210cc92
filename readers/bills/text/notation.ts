// How a bill writes its numbers and dates.
import { addDays, type Day, dayNumber, dayOf } from '../../../domain/shared/days.ts';
import { type Decimal, negate } from '../../../domain/shared/decimal.ts';
import type { DateOrder } from '../../dates.ts';
import { type DecimalMark, parseNumber } from '../../numbers.ts';
import { MONTHS } from '../../vocabulary/documents.ts';
import { type Bill, isProse, remembered } from './bill.ts';
import { customaryDateOrder } from './country.ts';
import type { Token } from './tokens.ts';

export interface Notation {
  decimalMark: DecimalMark;
  dateOrder: DateOrder;
}

/** A number on the page. `value` serves the search for sums; only `exact` becomes a quantity. */
export interface Figure {
  token: Token;
  exact: Decimal;
  value: number;
  places: number;
}

export interface Dated {
  token: Token;
  day: Day;
  hasYear: boolean;
}

/** A bill whose numbers and dates have been given their values. */
export interface ValuedBill extends Bill {
  figures: Figure[];
  dates: Dated[];
  figuresIn(row: Token['row']): Figure[];
  datesIn(row: Token['row']): Dated[];
}

export function decimalMarkOf({ values }: Bill): DecimalMark | undefined {
  const votes = (pattern: RegExp): number =>
    values.filter(({ kind, text }) => kind === 'number' && pattern.test(text)).length;
  const lead = votes(/\.(\d\d?|\d{4,})$/) - votes(/,(\d\d?|\d{4,})$/);
  // Where money has no cents, the mark in a large amount groups its thousands.
  const amounts = (pattern: RegExp): number =>
    values.filter(({ money, text }) => money === 'amount' && pattern.test(text)).length;
  const sign = lead || amounts(/\d\d,\d{3}$/) - amounts(/\d\d\.\d{3}$/);
  return sign === 0 ? undefined : sign > 0 ? '.' : ',';
}

const NUMERIC = /^(\d\d?)([-/.])(\d\d?)(?:[-/.](\d*))?$/;

/** Whether 03/04 could be read either way. */
export function isAmbiguous({ text }: Token): boolean {
  const [, a, mark, b] = NUMERIC.exec(text) ?? [];
  return a !== undefined && mark !== '.' && Number(a) !== Number(b) && Math.max(Number(a), Number(b)) <= 12;
}

/** Nothing, if the bill gives no sign of it. */
export function dateOrderOf(bill: Bill): DateOrder | undefined {
  const parts = bill.values.flatMap(({ kind, text }) => (kind === 'date' ? [NUMERIC.exec(text) ?? []] : []));
  const lead = parts.reduce(
    (sum, [, a, , b, year]) => sum + (Number(Number(a) > 12) - Number(Number(b) > 12)) * (year ? 3 : 1),
    0,
  );
  if (lead !== 0) return lead > 0 ? 'day-first' : 'month-first';
  // Two dates side by side are often a month of service, and then only in one of the orders.
  const dates = bill.values.filter(({ kind }) => kind === 'date');
  const months = (order: DateOrder): number =>
    datesOf(dates, order).filter(({ token, day }, index, all) => {
      const next = all[index + 1];
      return next?.token.cell === token.cell && Math.abs(dayNumber(next.day) - dayNumber(day) - 31) <= 4;
    }).length;
  const [dayFirst, monthFirst] = [months('day-first'), months('month-first')];
  if (dayFirst !== monthFirst) return dayFirst > monthFirst ? 'day-first' : 'month-first';
  const hasMonthFirst = bill.values.some(({ kind, text }) => kind === 'date' && /^\p{L}+\.? \d\d?,/u.test(text));
  return customaryDateOrder(bill) ?? (hasMonthFirst ? 'month-first' : undefined);
}

export const notationOf = (bill: Bill): Notation => ({
  decimalMark: decimalMarkOf(bill) ?? '.',
  dateOrder: dateOrderOf(bill) ?? 'day-first',
});

function figureOf(token: Token, mark: DecimalMark): Figure[] {
  // OCR loses the point that opens a price such as .00393 after its quantity.
  const isPrice = token.row.page.scanned && /^0\d{3,5}$/.test(token.text) && token.row.tokens[token.index - 2]?.unit;
  const text = isPrice ? `.${token.text}` : token.text.replace(/\. /, '.');
  const other = mark === '.' ? ',' : '.';
  const own = parseNumber(text, mark);
  const unsigned = own ?? parseNumber(text, other);
  if (unsigned === null) return [];
  const exact = token.negative ? negate(unsigned) : unsigned;
  return [{ token, exact, value: Number(exact), places: text.split(own === null ? other : mark)[1]?.length ?? 0 }];
}

function partsOf({ text, folded }: Token, order: DateOrder): [year: string | undefined, month: number, day: number] {
  const [, year, month, day] = /^(\d{4})\D(\d+)\D(\d+)$/.exec(text) ?? [];
  if (year) return [year, Number(month), Number(day)];
  const [, a, mark, b, last] = NUMERIC.exec(text) ?? [];
  if (a) return order === 'day-first' || mark === '.' ? [last, Number(b), Number(a)] : [last, Number(a), Number(b)];
  const numbers: string[] = folded.match(/\d+/g) ?? [];
  const [first, second] = numbers[0]?.length === 4 ? numbers.toReversed() : numbers;
  const words: string[] = folded.match(/[a-z]+/g) ?? [];
  return [second, MONTHS.findIndex((names) => names.some((name) => words.includes(name))) + 1, Number(first)];
}

/** A due date or the next reading lies this far after the bill's other dates at most. */
const DAYS_AHEAD = 60;

function datesOf(tokens: readonly Token[], order: DateOrder): Dated[] {
  const parts = tokens.map((token) => ({ token, parts: partsOf(token, order) }));
  const whole = ([year, month, day]: ReturnType<typeof partsOf>): Day | null =>
    year ? dayOf(Number(year) + (year.length === 2 ? 2000 : 0), month, day) : null;
  // Small print cites the dates of laws and tariffs.
  const plain = parts.filter((each) => whole(each.parts) && !isProse(each.token.cell));
  const known = (plain.length > 0 ? plain : parts).flatMap((each) => whole(each.parts) ?? []).sort();
  const middle = known[Math.floor(known.length / 2)];
  return parts.flatMap(({ token, parts: [year, month, date] }, index): Dated[] => {
    if (year) {
      const day = whole([year, month, date]);
      return day ? [{ token, day, hasYear: true }] : [];
    }
    // "1 Dec to 31 Jan 2026" takes its year from the date that follows.
    const next = parts[index + 1];
    const latest = (next?.token.cell === token.cell && whole(next.parts)) || (middle && addDays(middle, DAYS_AHEAD));
    if (!latest) return [];
    const day = [0, 1]
      .map((back) => dayOf(Number(latest.slice(0, 4)) - back, month, date))
      .find((each) => each && dayNumber(each) <= dayNumber(latest));
    return day ? [{ token, day, hasYear: false }] : [];
  });
}

export function valued(bill: Bill, { decimalMark, dateOrder }: Notation): ValuedBill {
  const figures = bill.values.flatMap((token) => (token.kind === 'number' ? figureOf(token, decimalMark) : []));
  const dates = datesOf(
    bill.values.filter(({ kind }) => kind === 'date'),
    dateOrder,
  );
  const inRow = <T extends { token: Token }>(all: T[]): ((row: Token['row']) => T[]) => {
    const byToken = new Map(all.map((each) => [each.token, each]));
    return remembered((row: Token['row']) => row.tokens.flatMap((token) => byToken.get(token) ?? []));
  };
  return { ...bill, figures, dates, figuresIn: inRow(figures), datesIn: inRow(dates) };
}
