// How a record that spans months is shared between them.

import type { Meter } from '../meters/meter.ts';
import type { ReadRecord } from '../records/record.ts';
import {
  crossesPeriods,
  dayNumber,
  intersection,
  lengthOf,
  type Period,
  periodOf,
  periodsOf,
  type Span,
  spanOf,
} from '../shared/days.ts';
import { type Decimal, isNegative, isPositive, plus, portion, sum } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import type { Policies } from '../shared/policy.ts';
import { Refusal } from '../shared/refusal.ts';
import { listed } from '../shared/wording.ts';

export type Method = NonNullable<Policies['allocation']> | 'typed-split';

/** A month's place on a scale for the whole record: the weight before it, up to its end, and in all. */
export type Weights = [before: Decimal, through: Decimal, whole: Decimal];

/** What the methods need to know of a record besides its days. */
export interface Circumstances {
  /** It spans months, and has lost some of its days to another record. */
  cut?: true;
  /** For a bill: what meter data shows, where it covers every day of the bill. */
  metered?: Weights;
}

export interface Allocation {
  method: Method;
  /** Absent when it goes by days. */
  weights?: Weights;
}

/** The share of a quantity, spread evenly over `whole`, that falls on `part`. Shares of all parts sum to it exactly. */
export function shareByDays(quantity: Decimal, whole: Span, part: Span): Decimal {
  if (whole.start === part.start && whole.end === part.end) return quantity;
  const before = dayNumber(part.start) - dayNumber(whole.start);
  return portion(quantity, before, before + lengthOf(part), lengthOf(whole));
}

export function cutAtPeriods(span: Span): [Period, Span][] {
  if (!crossesPeriods(span)) return [[span.start.slice(0, 7), span]];
  return periodsOf(span).map((period) => [period, intersection(span, spanOf(period)) as Span]);
}

/** One weight for each month of the record, in order. */
export const typedSplit = (meter: Pick<Meter, 'meter'>, span: Span, policies: Policies): Decimal[] | undefined =>
  policies[`split|${nameKey(meter.meter)}|${span.start}|${span.end}`]?.split(' : ');

export const agreedMethod = (meter: Pick<Meter, 'meter'>, span: Span, policies: Policies): Method | undefined =>
  typedSplit(meter, span, policies)
    ? 'typed-split'
    : (policies[`allocation|${nameKey(meter.meter)}`] ?? policies.allocation);

export function weightsAt(each: readonly Decimal[], index: number): Weights {
  const before = sum(each.slice(0, index));
  return [before, plus(before, each[index] as Decimal), sum(each)];
}

/** Goes by days where the agreed method cannot apply. Undefined for a record within one month. */
export function allocationOf(
  meter: Meter,
  record: Span,
  period: Period,
  { cut, metered }: Circumstances,
  policies: Policies,
): Allocation | undefined {
  if (!crossesPeriods(record)) return undefined;
  const method = cut ? 'days' : agreedMethod(meter, record, policies);
  if (method === 'end-month') return { method, weights: ['0', periodOf(record.end) === period ? '1' : '0', '1'] };
  if (method === 'interval-shape' && metered && isPositive(metered[2])) return { method, weights: metered };
  if (method !== 'typed-split') return { method: 'days' };
  return { method, weights: weightsAt(typedSplit(meter, record, policies) ?? [], periodsOf(record).indexOf(period)) };
}

/** The share that falls on some days of one month. Within the month it is spread evenly. */
export function shareOf(quantity: Decimal, record: Span, days: Span, allocation: Allocation | undefined): Decimal {
  if (!allocation?.weights) return shareByDays(quantity, record, days);
  const inMonth = intersection(record, spanOf(periodOf(days.start))) as Span;
  return shareByDays(portion(quantity, ...allocation.weights), inMonth, days);
}

/** A typed split as a policy holds it. The parts must make up the whole, so that a slip of the hand is noticed. */
export function splitValue(record: ReadRecord, parts: Record<Period, Decimal>): string {
  const periods = periodsOf(record);
  if (periods.length < 2) throw new Refusal('invalid', 'That record lies within one month, so it needs no split.');
  if (Object.keys(parts).sort().join() !== periods.join())
    throw new Refusal('invalid', `Give one part for each month of the record: ${listed(periods, 12)}.`);
  const weights = periods.map((period) => parts[period] as Decimal);
  const total = sum(weights);
  if (
    weights.some(isNegative) ||
    total === '0' ||
    ![record.original.quantity, record.quantity, '100'].includes(total)
  ) {
    const { quantity, unit } = record.original;
    throw new Refusal(
      'invalid',
      `The parts add up to ${total}. They must be zero or more, and add up to the record's ${quantity} ${unit} or to 100.`,
    );
  }
  return weights.join(' : ');
}
