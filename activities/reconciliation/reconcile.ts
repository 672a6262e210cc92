// Each calculation reconciles the months that it makes. Before a submit, the whole period is read back and done again.
import type { Tx } from '../../db/database.ts';
import { type Mismatch, monthsOfPeriod, replaceMismatches } from '../../db/figures.ts';
import { type Ledger, sortRecords } from '../../db/ledger.ts';
import { recordsById, recordsDuring } from '../../db/records.ts';
import { flatMap } from '../../domain/shared/collections.ts';
import { type Period, spanOf } from '../../domain/shared/days.ts';
import { latestDigest } from '../../queries/views.ts';
import { calculateBacklog } from '../calculation/backlog.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Context } from '../context.ts';
import { mismatchesAmong } from './mismatches.ts';

async function mismatchesIn(tx: Tx, period: Period, ledger: Ledger): Promise<Mismatch[]> {
  const { byMeter } = sortRecords(await recordsDuring(tx, spanOf(period)), ledger.scope);
  const months = await monthsOfPeriod(tx, period);
  const loaded = new Set(flatMap(byMeter.values(), (records) => records.map(({ id }) => id)));
  const named = flatMap(months, ({ entries }) => entries.map(({ record }) => record));
  const others = await recordsById(
    tx,
    named.filter((id) => !loaded.has(id)),
  );
  const all = new Map(ledger.scope.meters.map((meter) => [meter, byMeter.get(meter) ?? []]));
  return mismatchesAmong(all, months, ledger, [period], others);
}

export async function reconcileWhole(tx: Tx, period: Period, ledger: Ledger): Promise<void> {
  await replaceMismatches(tx, { period }, await mismatchesIn(tx, period, ledger));
}

/** Reconciles every meter of a period, and returns the digest for which it did. */
export async function reconcilePeriod(context: Context, period: Period): Promise<string> {
  await calculateBacklog(context);
  return context.db.write(async (tx) => {
    const ledger = await calculateAll(tx);
    await reconcileWhole(tx, period, ledger);
    return latestDigest(tx, period, ledger);
  });
}
