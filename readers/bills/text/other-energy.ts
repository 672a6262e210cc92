// Arithmetic proves a figure, but not whose energy it is, nor that no other supply is billed beside it.
import { activityName } from '../../../domain/meters/activity.ts';
import { quoted } from '../../reader.ts';
import { SUPPLIES } from '../../vocabulary/energy.ts';
import { APPORTIONED, GENERATED, SOLD, UNMETERED } from '../../vocabulary/other-energy.ts';
import { isAncillary, productIn } from '../../vocabulary/products.ts';
import type { Terms } from '../../vocabulary/terms.ts';
import { foldedOf, isProse } from './bill.ts';
import type { Chosen } from './choice.ts';
import { billDoubt, layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { pageName } from './findings.ts';
import type { ValuedBill } from './notation.ts';
import type { Row, Token } from './tokens.ts';
import { isAmount } from './totals.ts';

/** The first token of a short cell that has one of these words. */
const saying = (rows: readonly Row[], words: Terms): Token | undefined =>
  rows.flatMap(({ tokens }) => tokens).find(({ cell }) => !isProse(cell) && words.in(foldedOf(cell)));

function wordDoubts(bill: ValuedBill, chosen: readonly Chosen[]): PlacedDoubt[] {
  const used = chosen.filter(({ direction }) => direction === 'consumed').map(({ support }) => support);
  const counted = new Set(
    used
      .flatMap(({ whole, parts, addends }) => [...whole, ...parts.map(({ figure }) => figure), ...addends])
      .map(({ token }) => token.row),
  );
  const figured = bill.rows.filter((row) => !counted.has(row) && bill.figuresIn(row).some(({ value }) => value !== 0));
  const read = used.flatMap(({ advances }) => advances.map(({ to }) => to.token.row));
  const signs: [id: string, token: Token | undefined, meaning: string][] = [
    ['unmetered', saying(figured, UNMETERED), 'so the total may leave some energy out'],
    ['apportioned', saying(bill.rows, APPORTIONED), 'so only a part of what the meter measured may be yours'],
    ['generated', saying(read, GENERATED), 'so those readings may be of energy that you made'],
    ['sold', used.length === chosen.length ? saying(bill.rows, SOLD) : undefined, 'so you may have sold this energy'],
  ];
  return signs.flatMap(([id, token, meaning]) =>
    token
      ? [layoutDoubt(id, 'quantity', `${pageName(token)} says ${quoted(token.cell.text)}, ${meaning}.`, token)]
      : [],
  );
}

/** A row that opens with another supply or fuel, and has a quantity and an amount, in whatever unit. */
function otherSupplies(bill: ValuedBill, chosen: readonly Chosen[]): PlacedDoubt[] {
  return bill.rows.flatMap((row) => {
    const figures = bill.figuresIn(row).filter(({ value }) => value > 0);
    const [cell] = row.cells;
    const last = figures.findLast(isAmount);
    const quantity = figures.find(({ token }) => !token.money && token.unit !== 'other' && token.unit !== 'days');
    if (!cell || isProse(cell) || !last || !quantity || quantity.token.index >= last.token.index) return [];
    const name = foldedOf(cell);
    const activity = SUPPLIES.find(([, terms]) => terms.opening(name))?.[0] ?? productIn(name);
    const isMeasured = quantity.token.unit ?? !isAmount(quantity);
    if (!activity || !isMeasured || isAncillary(name) || activity === 'carbon-dioxide') return [];
    if (chosen.some((each) => each.activity === activity || each.support.total === quantity.exact)) return [];
    const message = `${pageName(quantity.token)} also charges for ${activityName(activity)}, which is not counted.`;
    return [billDoubt('rows', message, quantity.token)];
  });
}

export const otherEnergy = (bill: ValuedBill, chosen: readonly Chosen[]): PlacedDoubt[] =>
  chosen.some(({ direction }) => direction === 'consumed')
    ? [...wordDoubts(bill, chosen), ...otherSupplies(bill, chosen)]
    : [];
