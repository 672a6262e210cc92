// Calculates and reconciles some supplies, without writing. What comes of it is stored if their inputs still stand.
import { isTransient, type Tx } from '../../db/database.ts';
import { standingDecisions } from '../../db/decisions.ts';
import {
  type Mismatch,
  type MonthRow,
  meterOwner,
  patternsOf,
  replaceItems,
  replaceMismatches,
  replacePatterns,
  rowOf,
  rowsOfMeters,
  writeMonths,
} from '../../db/figures.ts';
import { type Ledger, referencesOfMeters } from '../../db/ledger.ts';
import { daysOfReferences } from '../../db/records.ts';
import { type Changed, loadSupplies, loadWindows } from '../../db/supplies.ts';
import { mark, marksOf, unmark } from '../../db/work.ts';
import type { Supply } from '../../domain/counting/resolve.ts';
import { type Calculation, calculateSupply } from '../../domain/emissions/calculation.ts';
import { failureOf } from '../../domain/emissions/failure.ts';
import { type Meter, supplyOf } from '../../domain/meters/meter.ts';
import type { Item } from '../../domain/review/item.ts';
import { flatMap, groupsOf } from '../../domain/shared/collections.ts';
import { type Period, periodsOf, periodsOfAll } from '../../domain/shared/days.ts';
import { mismatchesAmong } from '../reconciliation/mismatches.ts';
import type { Job } from './jobs.ts';

export interface Result {
  job: Job;
  /** The months that it speaks for. Absent where that is all. */
  periods?: Period[];
  changed: MonthRow[];
  gone: MonthRow[];
  items: Item[];
  patterns: [meter: string, body: string][];
  mismatches: Mismatch[];
}

export interface Results {
  results: Result[];
  unmatched: string[];
  /** What was thrown for each supply that failed. */
  errors: unknown[];
}

const resultOf = (job: Job, { months, items, patterns, entangled }: Calculation): Result => ({
  job,
  changed: months.map(rowOf),
  gone: [],
  items,
  patterns: entangled ? [] : Array.from(patterns, ([{ meter }, pattern]) => [meter, JSON.stringify(pattern)]),
  mismatches: [],
});

/** Leaves in `changed` only the rows that differ from the stored ones. */
async function compareWithStored(tx: Tx, results: readonly Result[]): Promise<void> {
  for (const same of groupsOf(results, ({ periods }) => periods?.join())) {
    const rows = await rowsOfMeters(
      tx,
      flatMap(same, ({ job }) => job.names),
      same[0].periods,
    );
    if (rows.length === 0) continue;
    const owners = new Map(flatMap(same, (result) => result.job.names.map((name) => [name, result] as const)));
    const stored = new Map(rows.map((row) => [row[0] + row[1], row]));
    for (const result of same) {
      result.changed = result.changed.filter(([period, meter, summary, detail]) => {
        const before = stored.get(period + meter);
        stored.delete(period + meter);
        return before?.[2] !== summary || before[3] !== detail;
      });
    }
    for (const row of stored.values()) owners.get(row[1])?.gone.push(row);
  }
}

async function changesOf(tx: Tx, jobs: readonly Job[]): Promise<Changed[]> {
  const stored = await patternsOf(
    tx,
    flatMap(jobs, ({ days, names }) => (days ? names : [])),
  );
  return flatMap(jobs, ({ days, meters, names }) => {
    if (!days || names.length > meters.length) return [];
    const patterns = new Map(
      flatMap(meters, (meter) => {
        const pattern = stored.get(meter.meter);
        return pattern ? [[meter, pattern] as const] : [];
      }),
    );
    return patterns.size === meters.length ? [{ days, patterns }] : [];
  });
}

async function calculate(tx: Tx, ledger: Ledger, jobs: readonly Job[]): Promise<Results> {
  const left = new Map(jobs.map((job) => [job.supply, job]));
  const results: Result[] = [];
  // One supply at a time, so that its working is dropped while it is young and cheap to collect.
  const take = (supply: Supply): void => {
    const { records, window } = supply;
    const calculation = calculateSupply(supply, ledger);
    if (window && calculation.entangled) return;
    const job = left.get(supplyOf(records.keys().next().value as Meter)) as Job;
    const periods = window && periodsOf(window.months);
    const mismatches = mismatchesAmong(records, calculation.months, ledger, periods);
    results.push({ ...resultOf(job, calculation), periods, mismatches });
    left.delete(job.supply);
  };
  const windows = await loadWindows(tx, ledger, await changesOf(tx, jobs));
  windows.supplies.forEach(take);
  const wholes = await loadSupplies(
    tx,
    ledger,
    flatMap(left.values(), ({ meters }) => meters),
  );
  wholes.supplies.forEach(take);
  for (const job of left.values())
    results.push(resultOf(job, { months: [], items: [], patterns: new Map(), entangled: true }));
  await compareWithStored(tx, results);
  return { results, unmatched: [...windows.unmatched, ...wholes.unmatched], errors: [] };
}

async function failed(tx: Tx, { scope }: Ledger, job: Job, error: unknown): Promise<Results> {
  const periods = periodsOfAll(await daysOfReferences(tx, referencesOfMeters(scope, job.meters)));
  const cause = error instanceof Error ? error.message : String(error);
  const results = [resultOf(job, failureOf(job.meters, periods, cause, await standingDecisions(tx)))];
  await compareWithStored(tx, results);
  return { results, unmatched: [], errors: [error] };
}

/** A fault stays with the supply that has it, which is found by halving the batch. */
export async function resultsOf(tx: Tx, ledger: Ledger, jobs: readonly Job[]): Promise<Results> {
  try {
    return await calculate(tx, ledger, jobs);
  } catch (error) {
    if (isTransient(error)) throw error;
    if (jobs.length === 1) return failed(tx, ledger, jobs[0] as Job, error);
    const half = Math.ceil(jobs.length / 2);
    const [a, b] = [await resultsOf(tx, ledger, jobs.slice(0, half)), await resultsOf(tx, ledger, jobs.slice(half))];
    return {
      results: [...a.results, ...b.results],
      unmatched: [...a.unmatched, ...b.unmatched],
      errors: [...a.errors, ...b.errors],
    };
  }
}

/** A supply that has been marked again since, or that another calculation has done, is left as it is. */
export async function storeResults(tx: Tx, { results: all, unmatched }: Results): Promise<void> {
  const marks = await marksOf(
    tx,
    'stale-meter',
    flatMap(all, ({ job }) => job.names),
  );
  const turns = new Map(marks.map(({ key, turn }) => [key, turn]));
  const stands = ({ names, marks: seen }: Job): boolean =>
    seen.every(({ key, turn }) => turns.get(key) === turn) &&
    names.filter((name) => turns.has(name)).length === seen.length;
  const results = all.filter(({ job }) => stands(job));
  const names = flatMap(results, ({ job }) => job.names);
  const [changed, gone] = [flatMap(results, (each) => each.changed), flatMap(results, (each) => each.gone)];

  await writeMonths(tx, changed, gone);
  await replacePatterns(
    tx,
    names,
    flatMap(results, ({ patterns }) => patterns),
  );
  const items = flatMap(results, (each) => each.items).map((item): [string, Item] => [
    meterOwner(item.meter ?? ''),
    item,
  ]);
  await replaceItems(tx, names.map(meterOwner), items);
  for (const same of groupsOf(results, ({ periods }) => periods?.join())) {
    const checked = { meters: flatMap(same, ({ job }) => job.names), periods: same[0].periods };
    await replaceMismatches(
      tx,
      checked,
      flatMap(same, ({ mismatches }) => mismatches),
    );
  }
  await unmark(tx, 'stale-meter', names);
  await mark(tx, 'stale-source', unmatched);
  await mark(
    tx,
    'moved',
    [...changed, ...gone].map(([period]) => period),
  );
}
