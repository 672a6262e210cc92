// Money: quantity × rate on each row, and columns of amounts against their totals.

import { TOTAL } from '../../vocabulary/documents.ts';
import { DISCOUNT } from '../../vocabulary/energy.ts';
import { headerOf, leadOf, remembered, wordsOf } from './bill.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { heightOf } from './sheet.ts';

export const isAmount = ({ token, places }: Figure): boolean => places === 2 && token.money !== 'rate' && !token.unit;
/** Yen and pesos have no cents. */
export const isMoney = (figure: Figure): boolean =>
  isAmount(figure) || (figure.token.money === 'amount' && figure.places === 0);
export const centsOf = ({ value }: Figure): number => Math.round(value * 100);
export const money = (cents: number): string => (cents / 100).toFixed(2);

export interface Charge {
  quantity: Figure;
  rate: Figure;
  amount: Figure;
}

/** Rates are given in whole money, in cents, or per thousand units. */
const RATE_SCALES = [1, 0.01, 0.001];

/** The rate and the amount on its row that make a charge of this quantity. A printed rate may itself be rounded. */
export function chargeOn(bill: ValuedBill, quantity: Figure): Charge | undefined {
  const others = bill.figuresIn(quantity.token.row).filter((figure) => figure !== quantity && figure.value !== 0);
  const discount = others.find(
    ({ token, value }) => token.index > quantity.token.index && value < 100 && DISCOUNT.in(headerOf(token)),
  );
  const sizes = [1, ...(discount ? [1 - Math.abs(discount.value) / 100] : [])].map(
    (share) => share * Math.abs(quantity.value),
  );
  for (const amount of others
    .filter((figure) => isMoney(figure) && figure.token.index > quantity.token.index)
    .reverse()) {
    const rate = others.find(
      ({ token, value, places }) =>
        token.index < amount.token.index &&
        !token.unit &&
        (places > 0 || token.money) &&
        // A row of equal figures multiplies out whenever they are 100 or 1,000.
        !(value === quantity.value && value === amount.value && value !== 1) &&
        RATE_SCALES.some((scale) => {
          const rounding = Math.min(
            Math.abs(quantity.value) * scale * 0.5 * 10 ** -places,
            Math.abs(amount.value) / 1000,
          );
          const slack =
            (amount.places === 0 && Math.abs(amount.value) > 500 ? 1 : 0.0101) +
            (places > 2 || scale < 1 ? rounding : 0);
          return sizes.some((size) => Math.abs(size * Math.abs(value) * scale - Math.abs(amount.value)) <= slack);
        }),
    );
    if (rate) return { quantity, rate, amount };
  }
  return undefined;
}

export interface Total {
  figure: Figure;
  label: string;
  /** The amounts that add up to it to the cent, if any do. */
  parts?: Figure[];
  /** What the amounts above it do add up to, in cents. */
  nearest: number;
}

const MOST_PARTS = 2000;

function inColumn({ token: a }: Figure, { token: b }: Figure): boolean {
  const apart = Math.min(
    Math.abs(a.right - b.right),
    Math.abs(a.cell.right - b.cell.right),
    Math.abs(a.cell.left - b.cell.left),
  );
  return apart < 1.5 * heightOf(a);
}

function totalLabelOf(figure: Figure): string | undefined {
  const words = leadOf(figure.token).filter(({ kind }) => kind === 'word');
  const own = words.findLast(({ cell }) => cell !== figure.token.cell)?.cell ?? figure.token.cell;
  const label = wordsOf(words.filter(({ cell }) => cell === own));
  return TOTAL.in(label) ? label : undefined;
}

/** Walks up a column. A total that adds up stands for its own parts; one that does not is either counted or passed over. */
function addUp(total: Total, above: readonly Figure[], totals: ReadonlyMap<Figure, Total>, passOver: boolean): void {
  const wanted = centsOf(total.figure);
  const parts: Figure[] = [];
  let [signed, unsigned] = [0, 0];
  const covered = new Set<Figure>();
  for (const figure of above) {
    const inner = totals.get(figure);
    if (covered.has(figure) || (inner && !inner.parts && passOver)) continue;
    for (const part of [figure, ...(inner?.parts ?? [])]) {
      covered.add(part);
      parts.push(part);
    }
    signed += centsOf(figure);
    unsigned += Math.abs(centsOf(figure));
    // A credit note may mark only its total as a credit.
    if (signed === wanted || (signed === unsigned && signed === -wanted)) {
      total.parts = parts;
      return;
    }
    if (Math.abs(signed - wanted) < Math.abs(total.nearest - wanted)) total.nearest = signed;
  }
}

export const totalsOf = remembered((bill: ValuedBill): Total[] => {
  const amounts = bill.figures.filter(isAmount);
  const totals = new Map<Figure, Total>();
  for (const [index, figure] of amounts.entries()) {
    const label = totalLabelOf(figure);
    if (!label) continue;
    const total: Total = { figure, label, nearest: 0 };
    const above = amounts
      .slice(Math.max(0, index - MOST_PARTS), index)
      .filter((other) => other.token.row !== figure.token.row && inColumn(figure, other))
      .reverse();
    addUp(total, above, totals, true);
    if (!total.parts) addUp(total, above, totals, false);
    // A table that runs over pages has other amounts in its column, in each page's own heading.
    const heading = !total.parts && above[0] && headerOf(above[0].token);
    if (heading)
      addUp(
        total,
        above.filter(({ token }) => headerOf(token) === heading),
        totals,
        true,
      );
    totals.set(figure, total);
  }
  return [...totals.values()];
});

/** The labels of the totals that prove something: each is the sum of lines that are not totals themselves. */
export function provenTotals(bill: ValuedBill): string[] {
  const totals = totalsOf(bill);
  const isLine = (part: Figure): boolean => !totals.some(({ figure }) => figure === part);
  const proven = totals
    .filter(({ parts, figure }) => figure.value !== 0 && parts?.some(isLine))
    .map(({ label }) => label);
  return [...new Set(proven)].filter((label) => faultIn(totals, label) === undefined);
}

/** A total is often printed twice, once away from its lines. */
function faultIn(totals: readonly Total[], label: string): Total | undefined {
  const sound = new Set(totals.filter(({ parts }) => parts).map(({ figure }) => Math.abs(figure.value)));
  return totals.findLast(
    (total) => total.label === label && total.figure.value !== 0 && !sound.has(Math.abs(total.figure.value)),
  );
}

/** What differs between the lines and these totals. */
export function totalFaults(bill: ValuedBill, labels: readonly string[]): string[] {
  const totals = totalsOf(bill);
  if (labels.length > 0 && !totals.some(({ label }) => labels.includes(label)))
    return [`The total "${labels[0]}" was not found, so the lines cannot be checked.`];
  return labels
    .flatMap((label) => faultIn(totals, label) ?? [])
    .map(
      ({ figure, label, nearest }) =>
        `Page ${figure.token.row.page.number} gives "${label}" as ${money(centsOf(figure))}, but the amounts above it add up to ${money(nearest)}.`,
    );
}
