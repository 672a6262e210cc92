// What the figures of a table say by their arithmetic, whatever its headings are.
import { ASIDE, READING, READING_ALONE } from '../../vocabulary/metering.ts';
import { isKind } from './anchors.ts';
import { headerOf, leadWordsOf, remembered, rowsBeside } from './bill.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { heightOf, overlapOf } from './sheet.ts';
import type { Token } from './tokens.ts';

const isPlain = ({ token }: Figure): boolean => isKind(token, 'quantity');

/** The next figures down a figure's column, each within so many heights of type of the one before. */
function below(bill: ValuedBill, { token }: Figure, most: number, reach: number): Figure[] {
  const column: Figure[] = [];
  for (const row of rowsBeside(token, reach * most)) {
    const last = column.at(-1)?.token ?? token;
    if (column.length === most || row.top - last.top > reach * heightOf(token)) break;
    const next = bill.figuresIn(row).find((figure) => overlapOf(figure.token, last) > 0);
    if (next) column.push(next);
  }
  return column;
}

const after = (bill: ValuedBill, { token }: Figure, most: number): Figure[] =>
  bill
    .figuresIn(token.row)
    .filter((figure) => figure.token.index > token.index)
    .slice(0, most);

/** The scale of a chart: lone whole numbers that fall in equal steps to zero, or that do so at least three times. */
export const axisMarksOf = remembered((bill: ValuedBill): ReadonlySet<Token> => {
  const isLone = ({ token, places }: Figure): boolean => places === 0 && token.cell.text === token.text;
  const marks = new Set<Token>();
  for (const top of bill.figures.filter((figure) => isLone(figure) && figure.value > 9 && !marks.has(figure.token))) {
    const column = [top, ...below(bill, top, 10, 9).filter(isLone)];
    const step = top.value - (column[1]?.value ?? Infinity);
    const end = column.findIndex(({ value }, index) => value !== top.value - index * step);
    const run = end < 0 ? column : column.slice(0, end);
    if (step >= 5 && run.length >= (run.at(-1)?.value === 0 ? 3 : 4)) for (const { token } of run) marks.add(token);
  }
  return marks;
});

/** Two readings, and the printed figure that their difference gives. */
export interface Subtraction {
  readings: [Figure, Figure];
  factor?: Figure;
  result: Figure;
}

/** Smaller readings, and smaller differences, fit by chance. */
const [LEAST_READING, LEAST_DIFFERENCE] = [100, 3];

function subtractionIn([first, second, ...rest]: readonly Figure[]): Subtraction | undefined {
  if (!first || !second || !isPlain(second) || Math.abs(second.value) < LEAST_READING) return undefined;
  const difference = Math.abs(Math.abs(first.value) - Math.abs(second.value));
  const gives = (result: Figure, by: number): boolean =>
    isPlain(result) &&
    result.value >= LEAST_DIFFERENCE &&
    Math.abs(difference * by - result.value) < 0.51 * 10 ** -result.places;
  for (const [index, factor] of rest.entries()) {
    const result = factor.value >= 1 && rest.slice(index + 1).find((each) => gives(each, factor.value));
    if (result) return { readings: [first, second], factor, result };
  }
  const result = rest.find((each) => gives(each, 1));
  return result && { readings: [first, second], result };
}

/** This year less last year is a subtraction too, so the table must speak of readings and not compare. */
function isOfReadings({ readings, result }: Subtraction): boolean {
  const words = readings.flatMap(({ token }) => [leadWordsOf(token), headerOf(token)]);
  if ([...words, headerOf(result.token)].some((text) => ASIDE.in(text))) return false;
  const [{ token: first }, { token: second }] = readings;
  // A label may stand a little above its figures.
  const isNamed = (token: Token): boolean =>
    [leadWordsOf(token), ...rowsBeside(token, -1.2).map(({ folded }) => folded)].some((text) =>
      READING_ALONE.opening(text),
    );
  if (first.row !== second.row) return isNamed(first) && isNamed(second);
  return rowsBeside(first, -30).some(({ folded, cells }) => cells.length > 2 && READING.in(folded));
}

export const subtractionsOf = remembered((bill: ValuedBill): Subtraction[] =>
  bill.figures
    .filter((figure) => isPlain(figure) && !figure.token.unit && figure.value >= LEAST_READING)
    .flatMap((figure) =>
      [after(bill, figure, 4), below(bill, figure, 4, 4.5)].flatMap((next) => subtractionIn([figure, ...next]) ?? []),
    )
    .filter(isOfReadings),
);

/** The figures that stand together, across a row or down a column, and add up to this total. */
export function addendsOf(total: number, figures: readonly Figure[]): Figure[] | undefined {
  const smaller = figures.filter(({ value }) => value >= 0 && value < total);
  for (const [index, first] of smaller.entries()) {
    const across = smaller.slice(index, index + 8).filter(({ token }) => token.row === first.token.row);
    const down = smaller
      .slice(index, index + 30)
      .filter(({ token }) => token.row.page === first.token.row.page && overlapOf(token.cell, first.token.cell) > 0)
      .filter(({ token }, at) => token.top - first.token.top <= 3 * at * heightOf(token));
    for (const run of [across, down]) {
      let sum = 0;
      const last = run.findIndex(({ value }) => {
        sum += value;
        return Math.abs(sum - total) < 1e-6;
      });
      if (last > 0) return run.slice(0, last + 1);
    }
  }
  return undefined;
}
