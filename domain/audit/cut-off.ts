// The records that span the start or the end of a period, and how much of each fell inside it.

import { z } from 'zod';
import type { Snapshot } from '../close/snapshot.ts';
import { asCounted, isConsumed, lookupIn } from '../emissions/meter-month.ts';
import { wholeOf } from '../inventory/part.ts';
import { recordName } from '../records/record.ts';
import { groupsOf } from '../shared/collections.ts';
import { contains, intersection, lengthOf, type Span } from '../shared/days.ts';
import { sum, sumKnown } from '../shared/decimal.ts';
import { METHOD_NAMES } from '../shared/terms.ts';

export const cutOffSchema = z.object({
  record: z.number(),
  name: z.string(),
  meter: z.string(),
  site: z.string(),
  period: z.string().describe('A month in which it counts.'),
  spans: z.enum(['start', 'end', 'both']),
  start: z.string(),
  end: z.string(),
  days: z.number(),
  daysInside: z.number(),
  quantity: z.string().nullable().describe('The whole record.'),
  counted: z.string().describe('The part in the period, before any share.'),
  unit: z.string(),
  method: z.string(),
  kgCo2e: z.string().nullable(),
  document: z.string(),
});
export type CutOff = z.infer<typeof cutOffSchema>;

export function cutOffOf(months: readonly Snapshot[], within: Span): CutOff[] {
  const parts = months.flatMap(({ basis: { period }, meters }) =>
    meters.map(wholeOf).flatMap(({ meter, lines, entries, records }) => {
      const stored = lookupIn(records);
      const counted = lookupIn(entries.map((entry) => asCounted(stored(entry.record), entry)));
      return lines
        .filter((line) => isConsumed(line) && !contains(within, counted(line.takesFrom ?? line.record)))
        .map((line) => ({
          period,
          meter,
          line,
          record: counted(line.record),
          spread: counted(line.takesFrom ?? line.record),
        }));
    }),
  );
  return groupsOf(parts, ({ record }) => record.id).map((same) => {
    const [{ period, meter, line, record, spread }] = same;
    const [early, late, inside] = [spread.start < within.start, spread.end > within.end, intersection(spread, within)];
    return {
      ...{ record: record.id, name: recordName(record), meter: meter.meter, site: meter.site, period },
      spans: early && late ? 'both' : early ? 'start' : 'end',
      ...{ start: spread.start, end: spread.end, days: lengthOf(spread), daysInside: inside ? lengthOf(inside) : 0 },
      quantity: record.quantity,
      counted: sum(same.map((part) => part.line.quantity)),
      unit: line.unit,
      method: METHOD_NAMES[line.method ?? 'days'],
      kgCo2e: sumKnown(same.map((part) => part.line.kgCo2e)),
      document: record.document,
    };
  });
}
