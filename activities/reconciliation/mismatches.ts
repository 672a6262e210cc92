import type { Mismatch } from '../../db/figures.ts';
import type { Ledger } from '../../db/ledger.ts';
import { lookupIn, type MeterMonth } from '../../domain/emissions/meter-month.ts';
import { mismatchesOf } from '../../domain/emissions/reconciliation.ts';
import type { Meter } from '../../domain/meters/meter.ts';
import type { LedgerRecord } from '../../domain/records/record.ts';
import { append, flatMap, groupBy, unique } from '../../domain/shared/collections.ts';
import { type Period, periodsOf } from '../../domain/shared/days.ts';

/** Sets these months against their meters' records, in some periods or in all. `others` are further records that they name. */
export function mismatchesAmong(
  byMeter: ReadonlyMap<Meter, readonly LedgerRecord[]>,
  months: readonly MeterMonth[],
  ledger: Ledger,
  only?: readonly Period[],
  others: readonly LedgerRecord[] = [],
): Mismatch[] {
  const rules = { ...ledger, recordOf: lookupIn(flatMap([...byMeter.values(), others], (records) => records)) };
  const monthsOf = groupBy(months, ({ meter }) => meter);
  return flatMap(byMeter, ([meter, records]) => {
    const touching = new Map<Period, LedgerRecord[]>();
    for (const record of records) for (const period of periodsOf(record)) append(touching, period, record);
    const found = new Map(monthsOf.get(meter.meter)?.map((month) => [month.period, month]));
    return flatMap(only ?? unique([...touching.keys(), ...found.keys()]), (period) =>
      mismatchesOf(meter, period, found.get(period), touching.get(period) ?? [], rules).map((message) => ({
        period,
        meter: meter.meter,
        message,
      })),
    );
  });
}
