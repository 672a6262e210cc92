import type { Quality } from '../../../domain/records/record.ts';
import { ESTIMATED, ESTIMATED_BILL } from '../../vocabulary/energy.ts';
import { ACTUAL, ASIDE, CONDITIONAL } from '../../vocabulary/metering.ts';
import { foldedOf, isProse, rowsBeside } from './bill.ts';
import type { ValuedBill } from './notation.ts';
import type { Advance } from './readings.ts';
import { heightOf, middleOf } from './sheet.ts';
import type { Token } from './tokens.ts';

function markOf({ text, folded, row, index, cell }: Token): Quality | undefined {
  const flag = row.tokens[index - 1]?.kind !== 'word' && /^[AE]$/.test(text);
  if (isProse(cell) || ASIDE.in(foldedOf(cell))) return undefined;
  if (flag ? text === 'E' : ESTIMATED.in(folded)) return 'estimated';
  return flag || ACTUAL.in(folded) ? 'actual' : undefined;
}

/** The mark that belongs to the closing reading. An estimated opening reading is put right by an actual closing one. */
function qualityOfReading({ from, to: { token } }: Advance): Quality | undefined {
  const marked = (rows: Token['row'][]): Token[] => rows.flatMap(({ tokens }) => tokens.filter(markOf));
  const own = marked([token.row]);
  const marks =
    own.length > 0
      ? own
      : marked([...rowsBeside(token, -1), ...rowsBeside(token, 1)].filter((row) => row !== from.token.row));
  const following = marks.find(({ left }) => left >= token.right - 1 && left - token.right < 3 * heightOf(token));
  const apart = (mark: Token): number => Math.abs(mark.left - token.left) + Math.abs(middleOf(mark) - middleOf(token));
  const mark = following ?? marks.sort((a, b) => apart(a) - apart(b))[0];
  return mark && markOf(mark);
}

/** A chart's key and the small print speak of estimates too, but beside "actual" or after "if". */
function saysEstimated({ rows }: ValuedBill): boolean {
  return rows.some((row) =>
    row.cells.some((cell) => {
      const text = foldedOf(cell);
      if (!ESTIMATED_BILL.in(text) || CONDITIONAL.in(text) || /(^| )\S{1,2} [-–—=] |= /.test(cell.text)) return false;
      const neighbours = rows.slice(Math.max(0, row.index - 1), row.index + 2);
      return (
        cell.words.length > 4 ||
        !neighbours.some(({ folded }) => ACTUAL.opening(folded) || / actual /.test(` ${folded} `))
      );
    }),
  );
}

export function qualityOf(bill: ValuedBill, advances: readonly Advance[], figures: readonly Token[]): Quality {
  // An estimate midway is put right by the reading that follows it.
  const closing = advances.filter(
    ({ to }) => !advances.some(({ from }) => from !== to && from.value === to.value && from.token.row !== to.token.row),
  );
  const marks = closing.flatMap((advance) => qualityOfReading(advance) ?? []);
  if (marks.length > 0) return marks.includes('estimated') ? 'estimated' : 'actual';
  const beside = figures.flatMap(({ row }) =>
    row.tokens.filter(({ text }) => text.length > 3).flatMap((token) => markOf(token) ?? []),
  );
  if (beside.length > 0) return beside.includes('estimated') ? 'estimated' : 'actual';
  return saysEstimated(bill) ? 'estimated' : 'actual';
}
