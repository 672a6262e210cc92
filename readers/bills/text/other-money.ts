// What is to be paid may hold an old balance, or be what is left after instalments. Neither is what the period cost.

import { DISCOUNT, FEE } from '../../vocabulary/energy.ts';
import { CARRIED, ON_ACCOUNT, PAYMENT, STILL_OWED } from '../../vocabulary/money.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { centsOf, totalsOf } from './totals.ts';

export interface Labelled {
  figure: Figure;
  label: string;
}

const isOtherMoney = (label: string): boolean =>
  [STILL_OWED, PAYMENT, ON_ACCOUNT].some((each) => each.in(label)) && !DISCOUNT.in(label) && !FEE.in(label);

/** The amount that is due less the money of other periods in it. Nothing, if it holds some and the rest is not printed. */
export function withoutOtherMoney(bill: ValuedBill, amounts: readonly Labelled[], due: Figure): Figure | undefined {
  const size = ({ figure }: Labelled): number => Math.abs(centsOf(figure));
  const all = amounts.filter((each) => isOtherMoney(each.label) && size(each) > 0 && each.figure.value !== due.value);
  // A balance that was paid in full leaves nothing behind.
  const isSettled = (one: Labelled): boolean =>
    all.some((other) => size(other) === size(one) && PAYMENT.in(other.label) !== PAYMENT.in(one.label));
  const open = all.filter((each) => !isSettled(each));
  const own = amounts.find(
    ({ figure, label }) =>
      label &&
      figure.value > 0 &&
      !isOtherMoney(label) &&
      !CARRIED.in(label) &&
      open.some((other) => Math.abs(centsOf(figure) - centsOf(due)) === size(other)),
  );
  if (own) return own.figure;
  const isInDue = totalsOf(bill).some(
    ({ figure, parts }) => figure.value === due.value && open.some((other) => parts?.includes(other.figure)),
  );
  // The lines need not stand in one column for a deduction just above it to be in it.
  const isDeducted = open.some(
    ({ figure, label }) =>
      ON_ACCOUNT.in(label) && figure.value < 0 && figure.token.row.index === due.token.row.index - 1,
  );
  return isInDue || isDeducted ? undefined : due;
}
