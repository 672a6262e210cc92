// The ranges of dates and the counts of days that a bill prints.

import { lengthOf, type Span } from '../../../domain/shared/days.ts';
import { DAYS, DAYS_ALLOWED, PERIOD_END, PERIOD_START, RANGE_JOINT } from '../../vocabulary/documents.ts';
import { isKnownLanguage } from '../../vocabulary/language.ts';
import { followsLabel, headerOf, headingOf, labelOf, remembered, wordsOf } from './bill.ts';
import type { Dated, Figure, ValuedBill } from './notation.ts';
import { isInHistory } from './quantities.ts';
import type { Row, Token } from './tokens.ts';

/** As printed. */
export interface Range extends Span {
  from: Token;
  to: Token;
}

const LONGEST = 400;

export function rangeOf(from: Dated | undefined, to: Dated | undefined): Range[] {
  if (!from || !to || from.day >= to.day) return [];
  const range = { start: from.day, end: to.day, from: from.token, to: to.token };
  return lengthOf(range) <= LONGEST ? [range] : [];
}

function areJoined(bill: ValuedBill, { token: from }: Dated, { token: to }: Dated): boolean {
  const between = from.row.tokens.slice(from.index + 1, to.index);
  const joint = wordsOf(between);
  if (between.some(({ kind }) => kind !== 'word')) return false;
  // Most languages have a short word for "to".
  if (/^\p{L}{1,4}$/u.test(joint) && from.cell === to.cell && !isKnownLanguage(bill.folded)) return true;
  if (joint) return RANGE_JOINT.opening(joint) === joint || PERIOD_END.ending(joint) === joint;
  const dash = from.row.cells.some((cell) => cell.left >= from.right && cell.right <= to.left);
  return from.cell === to.cell || dash || (PERIOD_START.in(headerOf(from)) && PERIOD_END.in(headerOf(to)));
}

export const rangesOf = remembered((bill: ValuedBill): Range[] =>
  bill.dates.flatMap((from, index) => {
    const to = bill.dates[index + 1];
    if (!to) return [];
    if (to.token.row === from.token.row) return areJoined(bill, from, to) ? rangeOf(from, to) : [];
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
export function shortRanges(bill: ValuedBill): Range[] {
  return bill.dates.flatMap((to) => {
    const { tokens } = to.token.row;
    const joined = RANGE_JOINT.in(tokens[to.token.index - 1]?.folded ?? '');
    const token = tokens[to.token.index - (joined ? 2 : 1)];
    if (token?.cell !== to.token.cell || !/^\d\d?$/.test(token.text) || !/^\d/.test(to.token.text)) return [];
    return rangeOf({ token, hasYear: false, day: `${to.day.slice(0, 8)}${token.text.padStart(2, '0')}` }, to);
  });
}

/** Those of earlier bills, and the days allowed for paying, are not this period's. */
export const dayCounts = remembered((bill: ValuedBill): Figure[] =>
  bill.figures.filter(
    ({ token, places }) =>
      places === 0 &&
      !token.money &&
      (token.unit
        ? token.unit === 'days'
        : DAYS.in(followsLabel(token) ? labelOf(token) : '') || DAYS.in(headerOf(token))) &&
      !DAYS_ALLOWED.in(labelOf(token)) &&
      !(!token.unit && headingOf(token).distance > 3 && isInHistory(token)),
  ),
);

export const statedDays = (bill: ValuedBill): number[] => dayCounts(bill).map(({ value }) => value);

/** Whether the bill prints the number of its days, with or without the last. */
export const isCounted = (bill: ValuedBill, span: Span): boolean =>
  statedDays(bill).some((count) => count > 1 && (count === lengthOf(span) || count === lengthOf(span) - 1));
