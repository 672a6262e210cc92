import { setTimeout as sleep } from 'node:timers/promises';
import type { Tx } from '../../db/database.ts';
import { meterOwner, referenceOwner, replaceItems, replaceMonths } from '../../db/figures.ts';
import { type Ledger, loadLedger, loadRecords } from '../../db/ledger.ts';
import { mark, marked, unmark } from '../../db/work.ts';
import { calculateSupply } from '../../domain/emissions/calculation.ts';
import type { MeterMonth } from '../../domain/emissions/meter-month.ts';
import { supplyOf } from '../../domain/meters/meter.ts';
import { unknownMeterItems } from '../../domain/meters/scope.ts';
import type { Item } from '../../domain/review/item.ts';
import { groupsOf, unique } from '../../domain/shared/collections.ts';
import type { Context } from '../context.ts';

/** Meters to a transaction. Other writers get their turn in between. */
export const METERS_A_TURN = 250;
export const PAUSE_BETWEEN_TURNS_MS = 12;

/** Calculates some of what is stale. Returns false if nothing was. */
export async function calculateSome(tx: Tx, loaded?: Ledger): Promise<boolean> {
  const staleMeters = await marked(tx, 'stale-meter', METERS_A_TURN);
  const staleSources = await marked(tx, 'stale-source', METERS_A_TURN - staleMeters.length);
  if (staleMeters.length + staleSources.length === 0) return false;

  const ledger = loaded ?? (await loadLedger(tx));
  const { scope, answers } = ledger;
  const touched = [
    ...staleMeters.flatMap((name) => scope.find(name) ?? []),
    ...staleSources.flatMap((source) => scope.claimantsOf(source)),
  ];
  const meters = unique(touched.map((meter) => scope.supply(meter))).flat();
  const { byMeter, unmatched, sources } = await loadRecords(tx, scope, meters, staleSources);
  const items = [...unmatched].flatMap(([source, records]) =>
    unknownMeterItems(records, scope, answers).map((item): [string, Item] => [referenceOwner(source), item]),
  );
  // One supply at a time, so that its working is dropped while it is young and cheap to collect.
  function* months(): Generator<MeterMonth> {
    for (const supply of groupsOf(meters, supplyOf)) {
      const result = calculateSupply(new Map(supply.map((meter) => [meter, byMeter.get(meter) ?? []])), ledger);
      for (const item of result.items) items.push([meterOwner(item.meter ?? ''), item]);
      yield* result.months;
    }
  }

  // A stale name that is no longer in scope loses its figures.
  const names = unique([...staleMeters, ...meters.map(({ meter }) => meter)]);
  await mark(tx, 'moved', await replaceMonths(tx, names, months()));
  await replaceItems(tx, [...names.map(meterOwner), ...sources.map(referenceOwner)], items);
  const done = new Set(meters);
  await unmark(tx, 'stale-meter', names);
  await unmark(
    tx,
    'stale-source',
    sources.filter((source) => scope.claimantsOf(source).every((meter) => done.has(meter))),
  );
  await mark(tx, 'unreconciled', names);
  return true;
}

/** For a rule that must not act on stale figures. Usually nothing is left to do. */
export async function calculateAll(tx: Tx): Promise<Ledger> {
  const ledger = await loadLedger(tx);
  while (await calculateSome(tx, ledger));
  return ledger;
}

export async function calculateEmissions({ db }: Context): Promise<void> {
  while (await db.write((tx) => calculateSome(tx))) await sleep(PAUSE_BETWEEN_TURNS_MS);
}
