// The rows of a table of goods, each with the lines that its description runs over.
import { productIn } from '../../vocabulary/products.ts';
import { rowsBeside } from './bill.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { type Cell, heightOf, overlapOf } from './sheet.ts';
import type { Row, Token } from './tokens.ts';
import { isAmount, totalsOf } from './totals.ts';

export interface Entry {
  row: Row;
  amount: Figure;
  /** Those of its own row first. */
  tokens: Token[];
  description: string;
}

const amountIn = (bill: ValuedBill, row: Row): Figure | undefined =>
  bill.figuresIn(row).findLast((figure) => isAmount(figure) && figure.token.cell.words.length <= 3);

const gapBetween = (a: Row, b: Row): number => Math.max(a.top - b.bottom, b.top - a.bottom);

/** The rows without an amount that follow on closely, upward (-1) or downward (1). */
function runFrom(bill: ValuedBill, { token }: Figure, step: 1 | -1): Row[] {
  const run: Row[] = [];
  for (const next of rowsBeside(token, 6 * step)) {
    if (amountIn(bill, next) || gapBetween(next, run.at(-1) ?? token.row) > 0.8 * heightOf(token)) break;
    run.push(next);
  }
  return run;
}

const wordiest = (row: Row, before: Token): Cell | undefined =>
  row.cells
    .filter(
      (cell) =>
        cell.right < before.left &&
        /\p{L}{4}/u.test(cell.text) &&
        !row.tokens.some((token) => token.cell === cell && token.kind === 'date' && cell.words.length <= 3),
    )
    .sort((a, b) => b.text.length - a.text.length)[0];

export function entriesOf(bill: ValuedBill): Entry[] {
  const totals = new Set(totalsOf(bill).map(({ figure }) => figure.token.row));
  const amounts = bill.rows.flatMap((row) => (totals.has(row) ? [] : (amountIn(bill, row) ?? [])));
  // Figures may stand beside the last or the middle line of a description. The row that names the product is then above.
  // Or rows of bare codes each have their description below, which shows in the first having none above.
  const bare = amounts.filter(({ token }) => !wordiest(token.row, token));
  const namesProduct = (amount: Figure, step: 1 | -1): boolean =>
    Boolean(productIn(runFrom(bill, amount, step)[0]?.folded ?? ''));
  const [firstNamed] = bare.filter((amount) => namesProduct(amount, 1) || namesProduct(amount, -1));
  const describedBelow = firstNamed !== undefined && !namesProduct(firstNamed, -1);
  const openings = new Map(
    amounts.map((amount) => {
      const { row } = amount.token;
      const [above] = runFrom(bill, amount, -1);
      const [further] = above ? rowsBeside(above.tokens[0] ?? amount.token, -3) : [];
      const isNearer =
        above && (!wordiest(row, amount.token) || !further || gapBetween(above, row) < gapBetween(above, further) - 1);
      return [
        amount,
        !describedBelow && isNearer && !productIn(row.folded) && productIn(above.folded) ? above : undefined,
      ];
    }),
  );
  const taken = new Set(openings.values());
  return amounts.map((amount) => {
    const [{ row }, opening] = [amount.token, openings.get(amount)];
    const run = runFrom(bill, amount, 1).filter((next) => !taken.has(next));
    const column =
      wordiest(opening ?? row, amount.token) ?? (describedBelow && run[0] ? wordiest(run[0], amount.token) : undefined);
    const following = run.flatMap(({ tokens }) =>
      tokens.filter(({ cell }) => column && overlapOf(cell, column) > 0 && column.left - cell.left < heightOf(cell)),
    );
    const description = [...(opening?.tokens ?? []), ...row.tokens, ...following].map(({ folded }) => folded).join(' ');
    return { row, amount, tokens: [...row.tokens, ...(opening?.tokens ?? []), ...following], description };
  });
}

/** Rows within a table that name a product and belong to no entry for it. */
export function strayRows(bill: ValuedBill, entries: readonly Entry[]): Row[] {
  const summed = new Set(totalsOf(bill).flatMap(({ parts }) => parts ?? []));
  const table = entries.filter(({ amount }) => summed.has(amount));
  const claimed = new Set(entries.flatMap(({ tokens }) => tokens.map(({ row }) => row)));
  const isWithin = (row: Row): boolean =>
    [-1, 1].every((side) =>
      table.some((entry) => entry.row.page === row.page && Math.sign(entry.row.index - row.index) === side),
    );
  return bill.rows.filter(
    (row) => !claimed.has(row) && productIn(row.folded) && row.tokens.some(({ unit }) => unit) && isWithin(row),
  );
}
