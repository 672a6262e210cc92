// Which printed range a figure is of. On a page of two columns, a row may hold the dates of something else.

import { OTHER_DATES, PERIOD } from '../../vocabulary/documents.ts';
import { ASIDE, STANDING } from '../../vocabulary/metering.ts';
import { labelOf, wordsOf } from './bill.ts';
import type { ValuedBill } from './notation.ts';
import { type Range, rangesOf } from './ranges.ts';
import type { Token } from './tokens.ts';
import { isMoney } from './totals.ts';

/** Whether the words call a range that of a contract, a standing charge or another year. */
export const namesOtherDates = (words: string): boolean =>
  [STANDING, ASIDE, OTHER_DATES].some((terms) => terms.in(words)) && !PERIOD.ending(words)?.includes(' ');

function isOfAnother(bill: ValuedBill, { from, to }: Range, token: Token): boolean {
  if (from.cell === token.cell) return false;
  const { tokens } = token.row;
  const isAfter = from.index > token.index;
  const between = isAfter ? tokens.slice(token.index + 1, from.index) : tokens.slice(to.index + 1, token.index);
  const opening = wordsOf(tokens.slice(0, from.index).filter(({ cell }) => cell === from.cell));
  const isOther = namesOtherDates(opening) || namesOtherDates(labelOf(from));
  // Words before both are the figure's own, unless it has a label to itself.
  if (!isAfter)
    return isOther && between.some(({ kind, cell }) => kind === 'word' && cell !== to.cell) && isLabelled(token);
  const isPastAmount = bill.figuresIn(token.row).some((figure) => isMoney(figure) && between.includes(figure.token));
  return isOther || (isPastAmount && opening.includes(' ') && !PERIOD.in(opening));
}

const isLabelled = ({ row, index }: Token): boolean =>
  row.tokens[index - 1]?.kind === 'word' && !row.tokens[index - 2]?.unit;

/** The range on a figure's row, unless it belongs to what stands beside the figure. */
export const rangeBeside = (bill: ValuedBill, token: Token): Range | undefined =>
  rangesOf(bill).find((range) => range.from.row === token.row && !isOfAnother(bill, range, token));

/** A group of lines under its dates is about this many rows long. */
const ROWS_UNDER = 8;

/** The range beside a figure, or else the one that heads its group of lines. */
export const rangeOver = (bill: ValuedBill, token: Token): Range | undefined =>
  rangeBeside(bill, token) ??
  rangesOf(bill).findLast(
    ({ from }) =>
      from.row.page === token.row.page &&
      from.row.index < token.row.index &&
      token.row.index - from.row.index <= ROWS_UNDER &&
      !bill.figuresIn(from.row).some(isMoney) &&
      !namesOtherDates(labelOf(from)),
  );
