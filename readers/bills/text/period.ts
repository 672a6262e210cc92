// The days that a metered quantity covers.

import type { Template } from '../../../domain/bills/template.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { addDays, contains, lengthOf, type Span, sameSpan, spanOf } from '../../../domain/shared/days.ts';
import {
  DAYS,
  MONTHS,
  OTHER_DATES,
  PERIOD,
  PERIOD_END,
  PERIOD_START,
  RANGE_JOINT,
} from '../../vocabulary/documents.ts';
import { ASIDE, READING, STANDING, USAGE } from '../../vocabulary/metering.ts';
import { followsLabel, headerOf, headingOf, labelOf, leadWordsOf, remembered, rowsBeside, wordsOf } from './bill.ts';
import type { Dated, ValuedBill } from './notation.ts';
import type { Advance } from './readings.ts';
import { heightOf, middleOf } from './sheet.ts';
import type { Row, Token } from './tokens.ts';

/** As printed. */
export interface Range extends Span {
  from: Token;
  to: Token;
}

const LONGEST = 400;

function rangeOf(from: Dated | undefined, to: Dated | undefined): Range[] {
  if (!from || !to || from.day >= to.day) return [];
  const range = { start: from.day, end: to.day, from: from.token, to: to.token };
  return lengthOf(range) <= LONGEST ? [range] : [];
}

function areJoined({ token: from }: Dated, { token: to }: Dated): boolean {
  const between = from.row.tokens.slice(from.index + 1, to.index);
  const joint = wordsOf(between);
  if (between.some(({ kind }) => kind !== 'word')) return false;
  if (joint) return RANGE_JOINT.opening(joint) === joint || PERIOD_END.ending(joint) === joint;
  const dash = from.row.cells.some((cell) => cell.left >= from.right && cell.right <= to.left);
  return from.cell === to.cell || dash || (PERIOD_START.in(headerOf(from)) && PERIOD_END.in(headerOf(to)));
}

const rangesOf = remembered((bill: ValuedBill): Range[] =>
  bill.dates.flatMap((from, index) => {
    const to = bill.dates[index + 1];
    if (!to) return [];
    if (to.token.row === from.token.row) return areJoined(from, to) ? rangeOf(from, to) : [];
    const isStacked =
      to.token.row.index - from.token.row.index <= 2 &&
      PERIOD_START.ending(labelOf(from.token)) &&
      PERIOD_END.ending(labelOf(to.token));
    return isStacked ? rangeOf(from, to) : [];
  }),
);

export const rangeIn = (bill: ValuedBill, row: Row): Range | undefined =>
  rangesOf(bill).find(({ from }) => from.row === row);

/** "1 to 30 September 2026" names its month once. */
function shortRanges(bill: ValuedBill): Range[] {
  return bill.dates.flatMap((to) => {
    const { tokens } = to.token.row;
    const joined = RANGE_JOINT.in(tokens[to.token.index - 1]?.folded ?? '');
    const token = tokens[to.token.index - (joined ? 2 : 1)];
    if (token?.cell !== to.token.cell || !/^\d\d?$/.test(token.text) || !/^\d/.test(to.token.text)) return [];
    return rangeOf({ token, hasYear: false, day: `${to.day.slice(0, 8)}${token.text.padStart(2, '0')}` }, to);
  });
}

/** Ways to tell the period of a bill that prints no range. */
function impliedRange(bill: ValuedBill, whole: readonly Token[]): Range | undefined {
  const [ofRow] = whole
    .map(({ row }) => bill.datesIn(row))
    .filter((dates) => dates.length === 2)
    .flatMap(([a, b]) => [...rangeOf(a, b), ...rangeOf(b, a)]);
  const labelOfDate = ({ token }: Dated): string =>
    `${followsLabel(token) ? labelOf(token) : ''} ${headingOf(token).distance < 4 ? headerOf(token) : ''}`.trim();
  const read = bill.dates
    .filter((date) => READING.in(labelOfDate(date)) && !OTHER_DATES.in(leadWordsOf(date.token)))
    .sort((a, b) => b.day.localeCompare(a.day));
  const [last] = read;
  const [ofReadings] = rangeOf(
    read.find(({ day }) => day !== last?.day),
    last,
  );
  const days = statedDays(bill).find((count) => count >= 20);
  const [counted] = last && days ? rangeOf({ ...last, day: addDays(last.day, -days) }, last) : [];
  return ofRow ?? ofReadings ?? counted ?? namedMonth(bill);
}

/** "Billing period: September 2026" */
function namedMonth({ values }: ValuedBill): Range | undefined {
  for (const year of values.filter(({ text }) => /^20\d\d$/.test(text))) {
    const name = year.row.tokens[year.index - 1];
    const month = MONTHS.findIndex((names) => names.includes(name?.folded ?? '')) + 1;
    if (name && month > 0 && [PERIOD, USAGE].some((terms) => terms.in(leadWordsOf(name))))
      return { ...spanOf(`${year.text}-${String(month).padStart(2, '0')}`), from: name, to: year };
  }
  return undefined;
}

function hullOf(ranges: readonly Range[]): Range | undefined {
  const first = ranges.toSorted((a, b) => a.start.localeCompare(b.start))[0];
  const last = ranges.toSorted((a, b) => b.end.localeCompare(a.end))[0];
  return first && last && { ...first, end: last.end, to: last.to };
}

/** From the dates that stand with the readings. */
export function readingRange(bill: ValuedBill, advances: readonly Advance[]): Range | undefined {
  const dateOf = (token: Token, other?: Dated): Dated | undefined => {
    const apart = ({ token: date }: Dated): number =>
      8 * Math.abs(middleOf(date) - middleOf(token)) +
      Math.min(Math.abs(date.right - token.left), Math.abs(date.left - token.right));
    return [token.row, ...rowsBeside(token, -2), ...rowsBeside(token, 2)]
      .flatMap(bill.datesIn)
      .filter((date) => date !== other && apart(date) < 30 * heightOf(token))
      .sort((a, b) => apart(a) - apart(b))[0];
  };
  return hullOf(
    advances.flatMap(({ from, to }) => {
      const inRow = from.token.row === to.token.row ? bill.datesIn(from.token.row) : [];
      const first = inRow.length === 2 ? inRow[0] : dateOf(from.token);
      const second = inRow.length === 2 ? inRow[1] : dateOf(to.token, first);
      return [...rangeOf(first, second), ...rangeOf(second, first)];
    }),
  );
}

const rowsApart = ({ from }: Range, token: Token): number =>
  (token.row.index - from.row.index) * (from.row.index <= token.row.index ? 1 : -3);
const agree = (a: Span, b: Span): boolean =>
  [lengthOf({ start: a.start, end: b.start }), lengthOf({ start: a.end, end: b.end })].every(
    (days) => Math.abs(days - 1) <= 3,
  );

/**
 * Dates on the rows that give the whole quantity come first, then the billing period, then the dates of its parts.
 * Standing charges are often billed in advance, so the readings' own dates overrule a period that they contradict.
 */
export function periodOf(
  bill: ValuedBill,
  whole: readonly Token[],
  parts: readonly Token[],
  advances: readonly Advance[],
): Range | undefined {
  const onRows = (tokens: readonly Token[]): Range[] => tokens.flatMap(({ row }) => rangeIn(bill, row) ?? []);
  const near = whole[0] ?? parts[0];
  const plain = [...rangesOf(bill), ...shortRanges(bill)]
    .filter(({ from }) => !STANDING.in(labelOf(from)) && !ASIDE.in(labelOf(from)))
    .sort((a, b) => (near ? rowsApart(a, near) - rowsApart(b, near) : 0));
  const named = plain.filter(
    ({ from }) => PERIOD.in(leadWordsOf(from)) || (headingOf(from).distance < 2 && PERIOD.in(headerOf(from))),
  );
  const counted = plain.filter(({ to, ...span }) =>
    bill
      .figuresIn(to.row)
      .some(
        ({ token, value }) =>
          token.index === to.index + 1 && token.unit === 'days' && Math.abs(value - lengthOf(span)) <= 1,
      ),
  );
  const commonest = (ranges: Range[]): Range | undefined =>
    groupsOf(ranges, ({ start, end }) => start + end).sort((a, b) => b.length - a.length)[0]?.[0];
  const ofParts = hullOf(onRows(parts));
  const heading = plain.filter(({ from }) =>
    whole.some(({ row }) => row.index > from.row.index && row.index - from.row.index <= 3),
  );
  const candidates = [
    commonest(onRows(whole)),
    ...(onRows(parts).length > 1 ? [ofParts] : []),
    ...named,
    ...counted.filter(
      (range) =>
        !counted.some(
          (wider) => wider.from.row.page === range.from.row.page && !sameSpan(wider, range) && contains(wider, range),
        ),
    ),
    ...heading,
    ofParts,
    commonest(plain),
  ].filter((range) => range !== undefined);
  const read = readingRange(bill, advances);
  if (!read) return candidates[0] ?? impliedRange(bill, whole);
  return candidates.find((range) => agree(range, read)) ?? (ofParts && contains(ofParts, read) ? ofParts : read);
}

export const statedDays = remembered((bill: ValuedBill): number[] =>
  bill.figures
    .filter(
      ({ token, places }) =>
        places === 0 &&
        !token.money &&
        (token.unit
          ? token.unit === 'days'
          : DAYS.in(followsLabel(token) ? labelOf(token) : '') || DAYS.in(headerOf(token))),
    )
    .map(({ value }) => value),
);

export const coveredBy = ({ start, end }: Span, endDate: Template['endDate']): Span => ({
  start,
  end: endDate === 'covered' || start === end ? end : addDays(end, -1),
});

/** Whether this layout's printed end date is covered, going by one bill. */
export function endDateOf(bill: ValuedBill, range: Range, read: Range | undefined): Template['endDate'] {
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
