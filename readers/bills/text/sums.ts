// Each pair of readings and each charge proves its own quantity, but not that they add up: one may be part of another,
// or measure something else. So a total that the bill does not print is sure only if its parts are plainly separate.

import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { addDays, sameSpan } from '../../../domain/shared/days.ts';
import { abs, sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { BANDS, LEVY, THRESHOLD } from '../../vocabulary/metering.ts';
import { followsLabel, headerOf, leadWordsOf } from './bill.ts';
import { type Chosen, type Evidence, meterNameAt } from './choice.ts';
import { billDoubt, layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { tierOf } from './once.ts';
import { rangeOver } from './own-dates.ts';
import { isInHistory } from './quantities.ts';
import { rangeIn } from './ranges.ts';
import { isRounding } from './support.ts';
import type { Token } from './tokens.ts';
import { type Charge, totalsOf } from './totals.ts';

/** The time of use or the tier that a figure is of. Bands come in seasons too, so all their words count. */
export function nameOfPart(token: Token): string {
  const words = leadWordsOf(token);
  const band = BANDS.findIndex((each) => each.in(words) || each.in(headerOf(token)));
  return band >= 0 || tierOf(words) || THRESHOLD.in(words) || words.startsWith('day') ? `${band} ${words}` : '';
}

/** Of one meter over the same days, each part must have a name of its own. */
function areSeparate({ bill, meters }: Evidence, parts: readonly Token[]): boolean {
  const spans = parts.map((token) => rangeOver(bill, token));
  // Dates over the lines tell them apart only where they share no more than a boundary day.
  const isSplit = spans.every((a) =>
    spans.every((b) => a && b && (sameSpan(a, b) || a.end <= b.start || b.end <= a.start)),
  );
  const keyOf = (token: Token): string =>
    `${meterNameAt(meters, token)} ${(isSplit ? rangeOver(bill, token) : rangeIn(bill, token.row))?.start}`;
  return groupsOf(parts, keyOf).every((same) => {
    const names = same.map(nameOfPart);
    return same.length === 1 || (!names.includes('') && unique(names).length === names.length);
  });
}

/** Charges count a repeated quantity once. But two lines that are alike in every way, and both paid, are two supplies. */
export function repeatedLine({ bill }: Evidence, { support, unit, quantities }: Chosen): PlacedDoubt[] {
  if (support.checks.includes('readings') || support.checks.includes('stated')) return [];
  const charges = quantities.flatMap(({ charge }) => charge ?? []);
  const keyOf = ({ quantity, rate }: Charge): string =>
    `${quantity.exact} ${rate.exact} ${leadWordsOf(quantity.token)} ${rangeIn(bill, quantity.token.row)?.start}`;
  const isPaid = (same: readonly Charge[]): boolean =>
    totalsOf(bill).some(({ parts }) => same.filter(({ amount }) => parts?.includes(amount)).length > 1);
  const same = groupsOf(charges, keyOf).find(isPaid);
  if (!same) return [];
  const message = `${amount(same[0].quantity.exact, unit)} is charged ${same.length} times alike, but counted once.`;
  return [billDoubt('quantity', message, ...same.map(({ quantity }) => quantity.token))];
}

/** The same line under the dates of two periods is energy of each, even where the quantities are equal. */
export function repeatedPeriod({ bill }: Evidence, { support, unit, quantities }: Chosen): PlacedDoubt[] {
  if (support.checks.includes('readings')) return [];
  const lines = quantities.flatMap(({ size, charge, figure: { token } }) => {
    const range = charge && size === support.total && !LEVY.in(leadWordsOf(token)) && rangeOver(bill, token);
    return range ? [{ token, range }] : [];
  });
  const same = groupsOf(lines, ({ token }) => leadWordsOf(token)).find((each) =>
    each.some((a) => each.some((b) => [a.range.end, addDays(a.range.end, 1)].includes(b.range.start))),
  );
  const message = `${amount(support.total, unit)} is charged for more than one period, but counted once.`;
  return same ? [billDoubt('quantity', message, ...same.map(({ token }) => token))] : [];
}

/** Each of several premises has its own consumption under the same label, so one of them is not the whole. */
export function repeatedLabel({ support, unit, quantities }: Chosen): PlacedDoubt[] {
  const stated = quantities.filter((each) => each.stated && each.figure.token.unit && followsLabel(each.figure.token));
  const labels = stated.flatMap(({ size, figure }) => (size === support.total ? leadWordsOf(figure.token) : []));
  const others = stated.filter(
    ({ size, figure }) =>
      size !== '0' &&
      !isRounding(size, support.total) &&
      labels.includes(leadWordsOf(figure.token)) &&
      quantities.some((each) => each.charge && each.size === size),
  );
  // The parts of a period may each repeat the label of the whole.
  if (!others[0] || isRounding(sum(unique(others.map(({ size }) => size))), support.total)) return [];
  const message = `The bill gives ${amount(others[0].size, unit)} in the same words as ${amount(support.total, unit)}, and charges for it.`;
  return [billDoubt('quantity', message, ...others.map(({ figure }) => figure.token))];
}

export function unprovenSum(evidence: Evidence, { support, unit, quantities }: Chosen): PlacedDoubt[] {
  const { advances, checks, total } = support;
  if (evidence.bill.figures.some(({ exact, token }) => !token.money && isRounding(abs(exact), total))) return [];
  const moved = advances.filter(({ difference }) => difference !== '0');
  // A reading that the next one starts from ends a span of days, and is no register of its own.
  const registers = moved.filter(({ to }) => !moved.some(({ from }) => from.exact === to.exact));
  const priced = groupsOf(support.parts, ({ size }) => size).map(([first]) => first);
  // A line on the sum of some bands is no part beside them.
  const named = priced.filter(({ figure: { token } }) => nameOfPart(token) && !LEVY.in(leadWordsOf(token)));
  const addends = sum(named.map(({ size }) => size)) === total ? named : priced;
  const isRead = checks.includes('readings');
  const parts = isRead
    ? registers.map(({ to, quantity }) => (quantity?.figure.token.row === to.token.row ? quantity.figure : to).token)
    : addends.map(({ figure }) => figure.token);
  const sizes = isRead
    ? moved.map(({ quantity, difference }) => quantity?.size ?? difference)
    : addends.map(({ size }) => size);
  const largest = Math.max(...sizes.map(Number));
  const rival = quantities.find(
    ({ size, figure: { token } }) =>
      token.unit &&
      Number(size) > Math.max(largest, 0.9 * Number(total)) &&
      Number(size) < Number(total) &&
      !isInHistory(token),
  );
  const isAgreed = isRead && checks.includes('charges');
  if (isAgreed || (!rival && areSeparate(evidence, parts))) return [];
  const message = `${amount(total, unit)} adds up ${unique(sizes).join(', ')}, but the bill does not print that sum${rival ? `, and gives ${amount(rival.size, unit)}` : ''}.`;
  return [layoutDoubt('unprinted-sum', 'quantity', message, ...parts, ...(rival ? [rival.figure.token] : []))];
}
