// A meter's past months, as estimates and warnings rely on them.

import { expectedDays, type Meter } from '../meters/meter.ts';
import { addMonths, lengthOf, type Period } from '../shared/days.ts';
import { type Decimal, divide, sum } from '../shared/decimal.ts';
import type { Unit } from '../shared/units.ts';
import type { Summary } from './meter-month.ts';

/** How far back a meter's past is consulted. */
export const HISTORY_MONTHS = 12;
const RECENT_MONTHS = 3;

export type History = ReadonlyMap<Period, Summary>;

export interface Usage {
  period: Period;
  quantity: Decimal;
  unit: Unit;
  /** The days that the quantity is for. */
  days: number;
}

/** Undefined where the month has no figure, or has it in several units. */
export function usageOf(meter: Meter, period: Period, summary: Summary | undefined): Usage | undefined {
  const expected = expectedDays(meter, period);
  const [only, other] = summary?.consumed ?? [];
  if (!expected || !summary || !only || other) return undefined;
  const days = lengthOf(expected) - summary.missingDays;
  return days > 0 ? { period, quantity: only.quantity, unit: only.unit, days } : undefined;
}

/** Only whole, actual months are relied on, so that one estimate is never made from another. */
function actualUsage(meter: Meter, period: Period, history: History): Usage[] {
  const summary = history.get(period);
  const usage = summary?.state === 'actual' || summary?.state === 'zero' ? usageOf(meter, period, summary) : undefined;
  return usage ? [usage] : [];
}

export const lastYear = (meter: Meter, period: Period, history: History): Usage[] =>
  actualUsage(meter, addMonths(period, -12), history);

/** The last three actual months of the year before, in the unit of the newest. */
export function recentMonths(meter: Meter, period: Period, history: History): Usage[] {
  const all = Array.from({ length: HISTORY_MONTHS }, (_, back) =>
    actualUsage(meter, addMonths(period, -1 - back), history),
  ).flat();
  return all
    .filter(({ unit }) => unit === all[0]?.unit)
    .slice(0, RECENT_MONTHS)
    .reverse();
}

export const dailyUse = (months: readonly Usage[]): Decimal =>
  divide(
    sum(months.map(({ quantity }) => quantity)),
    months.reduce((days, month) => days + month.days, 0),
  );
