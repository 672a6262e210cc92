// What the period costs, and each supply's part of that.
import type { Activity } from '../../../domain/meters/activity.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { TAX } from '../../vocabulary/documents.ts';
import { SUPPLIES, WATER } from '../../vocabulary/energy.ts';
import { BEFORE_TAX, CARRIED, CHARGES, COST_LABELS, PAYMENT, STILL_OWED } from '../../vocabulary/money.ts';
import { headerOf, headingOf, isProse, labelOf, leadOf, leadWordsOf, remembered, rowsBeside, wordsOf } from './bill.ts';
import type { Supply } from './findings.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { type Labelled, withoutOtherMoney } from './other-money.ts';
import { centsOf, isAmount, isMoney, totalsOf } from './totals.ts';

/** The words of the cell before an amount, less any date in them. */
function wordsBefore({ token }: Figure): string {
  const last = leadOf(token).findLast(
    ({ kind, text }) =>
      kind === 'word' &&
      !/^(R|R[sSM]|EUR|INR|LKR|ZAR|(US|AU|NZ|CA|SG|AE)D|GBP|CHF|PHP|JPY|KES|Ksh|NGN|HKD|PKR|SAR|QAR|THB|IDR)$/.test(
        text,
      ),
  );
  if (!last || isProse(last.cell) || token.index - last.index > 2) return '';
  return (
    wordsOf(leadOf(token).filter(({ cell, index }) => cell === last.cell && index <= last.index)) || labelOf(token)
  );
}

/** A label with its amount beside it heads no column. */
const isTaken = (bill: ValuedBill, { token }: Figure, label: string): boolean =>
  rowsBeside(token, -4)
    .flatMap(bill.figuresIn)
    .some((other) => isMoney(other) && wordsBefore(other) === label);

const labelledAmounts = remembered((bill: ValuedBill): Labelled[] =>
  bill.figures.filter(isMoney).flatMap((figure) => {
    const label = wordsBefore(figure);
    if (label && COST_LABELS.some((labels) => labels.in(label))) return [{ figure, label }];
    const { text, distance } =
      figure.token.cell.words.length <= 2 ? headingOf(figure.token) : { text: '', distance: 0 };
    // "Total" at the head of a column is each row's own.
    const isOwn = distance <= 2.5 && text.includes(' ') && !isTaken(bill, figure, text);
    return [{ figure, label }, ...(isOwn ? [{ figure, label: text }] : [])];
  }),
);

/** Whether what is to be paid holds money of other periods. */
function carriesBalance(amounts: readonly Labelled[]): boolean {
  const isPaid = ({ value }: Figure): boolean =>
    amounts.some(({ figure, label }) => PAYMENT.in(label) && Math.abs(figure.value) === Math.abs(value));
  return amounts.some(({ figure, label }) => STILL_OWED.in(label) && figure.value !== 0 && !isPaid(figure));
}

/** Whatever it is called: the one total that adds up, holds tax, and is no part of another. */
function taxedTotal(bill: ValuedBill): Figure | undefined {
  const all = totalsOf(bill);
  const [total, other] = all.filter(({ figure }) => !all.some(({ parts }) => parts?.includes(figure)));
  const leads = total?.parts?.map(({ token }) => leadWordsOf(token)) ?? [];
  return !other && leads.some(TAX.in) && !leads.some(STILL_OWED.in) ? total?.figure : undefined;
}

/** The charges of this period, with tax and without any balance brought forward. */
export function costOf(bill: ValuedBill): Figure | undefined {
  const cost = labelledCost(bill);
  // A row of totals may run net, tax, gross.
  const [tax, gross] = cost ? bill.figuresIn(cost.token.row).filter(({ token }) => token.index > cost.token.index) : [];
  return cost && tax && gross && TAX.in(headerOf(tax.token)) && centsOf(cost) + centsOf(tax) === centsOf(gross)
    ? gross
    : cost;
}

function labelledCost(bill: ValuedBill): Figure | undefined {
  const amounts = labelledAmounts(bill);
  const own = amounts.filter(({ label, figure }) => figure.value !== 0 && !CARRIED.in(label) && !BEFORE_TAX.in(label));
  const [charges = [], totals = [], due = []] = COST_LABELS.map((labels, rank) =>
    own
      .filter(({ label }) => (rank === 1 ? labels.opening(label) === label : labels.in(label)))
      .map(({ figure }) => figure),
  );
  const isDue = ({ value }: Figure): boolean => due.some((figure) => figure.value === value);
  const largest = (figures: Figure[]): Figure | undefined =>
    figures.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value))[0];
  const addsUp = (figure: Figure): boolean => totalsOf(bill).some((total) => total.figure === figure && total.parts);
  const owed = due.find(addsUp) ?? due[0];
  const payable = owed && withoutOtherMoney(bill, amounts, owed);
  if (carriesBalance(amounts))
    return (
      largest(charges) ??
      largest(totals.filter((each) => addsUp(each) && !isDue(each))) ??
      taxedTotal(bill) ??
      (payable === owed ? undefined : payable)
    );
  // "Total charges" is often one section, or the sum before tax.
  const whole = largest([...charges, ...totals.filter((each) => isDue(each) || addsUp(each))]);
  const isTaxed = (before: Figure, after: Figure): boolean =>
    amounts.some(
      ({ figure }) => TAX.in(leadWordsOf(figure.token)) && centsOf(before) + centsOf(figure) === centsOf(after),
    );
  if (whole && payable && payable.value > whole.value && (!charges.includes(whole) || isTaxed(whole, payable)))
    return payable;
  if (owed) return whole ?? payable;
  return whole ?? (unique(totals.map(({ value }) => value)).length === 1 ? totals[0] : taxedTotal(bill));
}

export interface SupplyCharge {
  activity: Activity;
  figure: Figure;
}

/** Rows such as "Gas  139.39" and "Total electric charges  2,633.78". Water is named too. */
export const supplyCharges = remembered((bill: ValuedBill): SupplyCharge[] =>
  bill.figures.filter(isAmount).flatMap((figure) => {
    const lead = leadOf(figure.token).filter(({ unit }, index, all) => !unit && !all[index - 1]?.unit);
    const name = lead
      .filter(({ folded }) => !CHARGES.in(folded))
      .map(({ folded }) => folded)
      .join(' ');
    const named = [...SUPPLIES, ['water', WATER] as const].find(([, terms]) => terms.opening(name) === name);
    return named && figure.value > 0 ? [{ activity: named[0], figure }] : [];
  }),
);

/** Whole cents in proportion to the weights, which add up to the amount exactly. */
function shared(cents: number, weights: readonly number[]): number[] {
  const all = weights.reduce((a, b) => a + b, 0);
  let [weighed, given] = [0, 0];
  return weights.map((weight) => {
    weighed += all === 0 ? 1 : weight;
    const part = Math.round((cents * weighed) / (all || weights.length)) - given;
    given += part;
    return part;
  });
}

/** The first total under each meter, if together they make the bill's. */
function byMeter(bill: ValuedBill, supplies: readonly Supply[], cents: number): number[] | undefined {
  const totals = labelledAmounts(bill).filter(({ label }) => COST_LABELS[1]?.opening(label) === label);
  const own = supplies.map(
    ({ token }) => totals.find(({ figure }) => figure.token.row.index > token.row.index)?.figure,
  );
  const parts = own.map((figure) => (figure ? centsOf(figure) : Number.NaN));
  return parts.reduce((a, b) => a + b, 0) === cents ? parts : undefined;
}

/**
 * Each supply's cost in cents, or nothing where the bill does not show how it divides. Taxes on the whole are shared,
 * and so are one supply's charges among its meters, by quantity. Water, and what goes with it, is left out.
 */
export function partsOfCost(bill: ValuedBill, supplies: readonly Supply[], cost: Figure): Map<Supply, number> {
  const cents = centsOf(cost);
  const exact = supplies.length > 1 && byMeter(bill, supplies, cents);
  if (exact) return new Map(supplies.map((supply, index) => [supply, exact[index] as number]));
  const groups = groupsOf(supplies, ({ activity }) => activity);
  const charged = (activity: Activity): number =>
    Math.max(0, ...supplyCharges(bill).flatMap((each) => (each.activity === activity ? centsOf(each.figure) : [])));
  const own = groups.map(([{ activity }]) => charged(activity));
  const hasWater = charged('water') > 0;
  if ((groups.length > 1 || hasWater) && (own.includes(0) || own.reduce((a, b) => a + b, 0) > cents)) return new Map();
  const parts = hasWater ? own : shared(cents, own);
  return new Map(
    groups.flatMap((same, index) =>
      shared(
        parts[index] as number,
        same.map(({ quantity }) => Math.abs(Number(quantity))),
      ).map((part, at) => [same[at] as Supply, part] as const),
    ),
  );
}
