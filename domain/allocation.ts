import {
  crossesPeriods,
  dayNumber,
  intersection,
  lengthOf,
  type Period,
  periodsOf,
  type Span,
  spanOf,
} from './days.ts';
import { type Decimal, portion } from './decimal.ts';
import type { Policies } from './policy.ts';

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

export const methodFor = (span: Span, policies: Policies): string | undefined =>
  crossesPeriods(span) ? policies.allocation : undefined;
