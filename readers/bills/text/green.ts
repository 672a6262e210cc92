import { unique } from '../../../domain/shared/collections.ts';
import type { Decimal } from '../../../domain/shared/decimal.ts';
import { CONDITIONAL, GREEN_POWER, OFFER } from '../../vocabulary/metering.ts';
import { isProse, labelOf, rowsBeside, wordsAfter } from './bill.ts';
import type { ValuedBill } from './notation.ts';

/** The share that the bill says was bought as green power. An offer, and the supplier's own mix of fuels, are not that. */
export function greenPercentOf(bill: ValuedBill): Decimal | undefined {
  if (!GREEN_POWER.in(bill.folded)) return undefined;
  const shares = bill.figures.filter(
    ({ token, value }) =>
      value > 0 &&
      value <= 100 &&
      new RegExp(String.raw`\b${token.text.replace(/\D/g, '.')} ?%`).test(token.cell.text) &&
      !isProse(token.cell) &&
      (GREEN_POWER.opening(wordsAfter(token)) || GREEN_POWER.ending(labelOf(token))) &&
      !CONDITIONAL.in(token.row.folded) &&
      ![token.row, ...rowsBeside(token, -4)].some(({ folded }) => OFFER.in(folded)),
  );
  const [share, other] = unique(shares.map(({ exact }) => exact));
  return other ? undefined : share;
}
