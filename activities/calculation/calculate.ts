// Calculates inside a transaction, for a rule that must not act on stale figures.
import type { Tx } from '../../db/database.ts';
import { referenceOwner, replaceItems } from '../../db/figures.ts';
import { type Ledger, loadLedger, loadScope, sortRecords } from '../../db/ledger.ts';
import { monthsWithRecords, recordsOfReferences } from '../../db/records.ts';
import { marked, marksOf, unmark } from '../../db/work.ts';
import { unknownMeterItems } from '../../domain/meters/scope.ts';
import type { Item } from '../../domain/review/item.ts';
import { chunks, flatMap } from '../../domain/shared/collections.ts';
import { batchesOf, type Job, jobsOf } from './jobs.ts';
import { resultsOf, storeResults } from './results.ts';

export const REFERENCES_AT_ONCE = 250;

/** All that are stale, or those with these names. */
export async function staleJobs(tx: Tx, names?: readonly string[]): Promise<Job[]> {
  const marks = await marksOf(tx, 'stale-meter', names);
  return marks.length > 0 ? jobsOf(marks, await loadScope(tx), await monthsWithRecords(tx)) : [];
}

/** Raises or clears the questions about these references' records that match no meter. */
export async function askAboutUnmatched(tx: Tx, sources: readonly string[]): Promise<void> {
  const { scope, answers } = await loadLedger(tx);
  const { unmatched } = sortRecords(await recordsOfReferences(tx, sources), scope);
  const items = flatMap(unmatched, ([source, records]) =>
    unknownMeterItems(records, scope, answers).map((item): [string, Item] => [referenceOwner(source), item]),
  );
  await replaceItems(tx, sources.map(referenceOwner), items);
  await unmark(tx, 'stale-source', sources);
}

async function calculateJobs(tx: Tx, jobs: readonly Job[]): Promise<Ledger> {
  const ledger = await loadLedger(tx);
  for (const batch of batchesOf(jobs)) await storeResults(tx, await resultsOf(tx, ledger, batch));
  for (const sources of chunks(await marked(tx, 'stale-source'), REFERENCES_AT_ONCE))
    await askAboutUnmatched(tx, sources);
  return ledger;
}

/** Usually nothing is left to do. */
export const calculateAll = async (tx: Tx): Promise<Ledger> => calculateJobs(tx, await staleJobs(tx));

/** For a rule about these meters alone, which then does not wait for a large import of others. */
export async function calculateMeters(tx: Tx, names: readonly string[]): Promise<Ledger> {
  const scope = await loadScope(tx);
  const supplies = flatMap(names, (name) => {
    const meter = scope.find(name);
    return meter ? scope.supply(meter).map((each) => each.meter) : [];
  });
  return calculateJobs(tx, await staleJobs(tx, [...new Set(supplies)]));
}
