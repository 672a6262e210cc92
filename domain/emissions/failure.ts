// A supply that cannot be calculated shows no figure, and blocks only the months that it touches.
import type { Meter } from '../meters/meter.ts';
import type { Decision } from '../review/decision.ts';
import { item, itemId } from '../review/item.ts';
import type { Period } from '../shared/days.ts';
import { listed } from '../shared/wording.ts';
import type { Calculation } from './calculation.ts';
import { emptySummary } from './meter-month.ts';

export function failureOf(
  meters: readonly Meter[],
  periods: Period[],
  cause: string,
  decisions: readonly Decision[],
): Calculation {
  const names = meters.map(({ meter }) => meter);
  const last = decisions.findLast((decision) => decision.meters.some((name) => names.includes(name)));
  const undo = last ? ` If the last decision on it brought this about, undo item ${last.item} (${last.choice}).` : '';
  const message = `${listed(names)} could not be calculated, which is a fault in Closebook: ${cause.replace(/\.?$/, '.')}${undo} It is tried again after each change to it, and by \`closebook rebuild\`.`;
  return {
    months: meters.flatMap((meter) =>
      periods.map((period) => ({
        meter: meter.meter,
        period,
        summary: { ...emptySummary(meter, period), state: 'failed' as const, consumed: [], kgCo2e: null },
        lines: [],
        entries: [],
      })),
    ),
    items: names.map((meter) =>
      item({
        id: itemId('not-calculated', ...names),
        kind: 'not-calculated',
        meter,
        meters: [meter],
        message,
        periods,
      }),
    ),
    patterns: new Map(),
    entangled: true,
  };
}
