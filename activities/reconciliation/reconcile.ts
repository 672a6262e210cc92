import { setTimeout as sleep } from 'node:timers/promises';
import type { Tx } from '../../db/database.ts';
import { type Mismatch, monthsOfMeters, monthsOfPeriod, replaceMismatches } from '../../db/figures.ts';
import { type Ledger, loadLedger, loadRecords, sortRecords } from '../../db/ledger.ts';
import { recordsById, recordsDuring } from '../../db/records.ts';
import { marked, unmark } from '../../db/work.ts';
import { lookupIn, type MeterMonth } from '../../domain/emissions/meter-month.ts';
import { mismatchesOf } from '../../domain/emissions/reconciliation.ts';
import type { Meter } from '../../domain/meters/meter.ts';
import type { LedgerRecord } from '../../domain/records/record.ts';
import { append, flatMap, groupBy, unique } from '../../domain/shared/collections.ts';
import { type Period, periodsOf, spanOf } from '../../domain/shared/days.ts';
import { latestView } from '../../queries/views.ts';
import { calculateAll, calculateSome, METERS_A_TURN, PAUSE_BETWEEN_TURNS_MS } from '../calculation/calculate.ts';
import type { Context } from '../context.ts';

interface Material {
  meters: readonly Meter[];
  months: readonly MeterMonth[];
  byMeter: Map<Meter, LedgerRecord[]>;
  only?: Period;
}

async function compare(tx: Tx, ledger: Ledger, { meters, months, byMeter, only }: Material): Promise<Mismatch[]> {
  const byId = new Map<number, LedgerRecord>();
  for (const records of byMeter.values()) for (const record of records) byId.set(record.id, record);
  const others = flatMap(months, ({ entries }) => entries.filter(({ record }) => !byId.has(record)));
  const elsewhere = lookupIn(
    await recordsById(
      tx,
      others.map(({ record }) => record),
    ),
  );
  const rules = { ...ledger, recordOf: (id: number) => byId.get(id) ?? elsewhere(id) };
  const monthsOf = groupBy(months, ({ meter }) => meter);

  return flatMap(meters, (meter) => {
    const touching = new Map<Period, LedgerRecord[]>();
    for (const record of byMeter.get(meter) ?? [])
      for (const period of only ? [only] : periodsOf(record)) append(touching, period, record);
    const stored = new Map(monthsOf.get(meter.meter)?.map((month) => [month.period, month]));
    return flatMap(unique([...touching.keys(), ...stored.keys()]), (period) =>
      mismatchesOf(meter, period, stored.get(period), touching.get(period) ?? [], rules).map((message) => ({
        period,
        meter: meter.meter,
        message,
      })),
    );
  });
}

async function reconcileSome(tx: Tx): Promise<boolean> {
  // Records of another batch that are not calculated yet would look lost.
  if (await calculateSome(tx)) return true;
  const names = await marked(tx, 'unreconciled', METERS_A_TURN);
  if (names.length === 0) return false;
  const ledger = await loadLedger(tx);
  const meters = names.flatMap((name) => ledger.scope.find(name) ?? []);
  const { byMeter } = await loadRecords(tx, ledger.scope, meters);
  await replaceMismatches(
    tx,
    { meters: names },
    await compare(tx, ledger, { meters, months: await monthsOfMeters(tx, names), byMeter }),
  );
  await unmark(tx, 'unreconciled', names);
  return true;
}

/** Reconciles every month of the meters that were just calculated. */
export async function reconcileChanges({ db }: Context): Promise<void> {
  while (await db.write(reconcileSome)) await sleep(PAUSE_BETWEEN_TURNS_MS);
}

export async function reconcileWhole(tx: Tx, period: Period, ledger: Ledger): Promise<void> {
  const { byMeter } = sortRecords(await recordsDuring(tx, spanOf(period)), ledger.scope);
  const material = { meters: ledger.scope.meters, months: await monthsOfPeriod(tx, period), byMeter, only: period };
  await replaceMismatches(tx, { period }, await compare(tx, ledger, material));
}

/** Reconciles every meter of a period, and returns the digest for which it did. */
export function reconcilePeriod({ db }: Context, period: Period): Promise<string> {
  return db.write(async (tx) => {
    const ledger = await calculateAll(tx);
    await reconcileWhole(tx, period, ledger);
    return (await latestView(tx, period, ledger)).digest;
  });
}
