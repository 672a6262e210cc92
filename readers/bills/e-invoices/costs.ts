// What each quantity on an e-invoice cost, before tax.
import { isMetered } from '../../../domain/meters/activity.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { abs, type Decimal, divide, minus, plus, sum, times } from '../../../domain/shared/decimal.ts';
import { WATER } from '../../vocabulary/energy.ts';
import { fold } from '../../vocabulary/terms.ts';
import type { EInvoice, InvoiceLine } from './syntax.ts';
import type { Total } from './totals.ts';

const amountOf = (lines: readonly InvoiceLine[]): Decimal => sum(lines.map(({ amount }) => amount ?? '0'));

/** In proportion to the quantities, in parts that add up to the whole. */
function spread(whole: Decimal, totals: readonly Total[], costs: Map<Total, Decimal>): void {
  const size = sum(totals.map(({ quantity }) => abs(quantity)));
  let left = whole;
  for (const total of totals) {
    const part = total === totals.at(-1) || size === '0' ? left : divide(times(whole, abs(total.quantity)), size, 2);
    costs.set(total, plus(costs.get(total) ?? '0', part));
    left = minus(left, part);
  }
}

/** Each takes its own lines. Standing charges and the like go to metered energy, where one supply is all that is billed. */
export function costsOf(totals: readonly Total[], invoice: EInvoice): Map<Total, Decimal> {
  const costs = new Map<Total, Decimal>();
  if (totals.some(({ lines }) => lines.some(({ amount }) => amount === undefined))) return costs;
  for (const same of groupsOf(totals, ({ lines }) => lines)) spread(amountOf(same[0].lines), same, costs);
  const bought = totals.filter(({ line }) => line.direction === 'consumed');
  const supplies = groupsOf(bought, ({ line }) => `${line.activity} ${line.unit}`);
  if (supplies.length !== 1 || !bought.every(({ line }) => isMetered(line.activity))) return costs;
  const water = amountOf(invoice.lines.filter(({ name }) => WATER.in(fold(name))));
  const charged = minus(invoice.totals.net ?? amountOf(invoice.lines), water);
  spread(minus(charged, sum([...costs.values()])), bought, costs);
  return costs;
}
