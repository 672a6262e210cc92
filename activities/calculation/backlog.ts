// Calculates and reconciles what is stale, outside the write lock. It takes the lock only to store each batch.
import { availableParallelism } from 'node:os';
import { setImmediate as breathe } from 'node:timers/promises';
import { crc32 } from 'node:zlib';
import type { Tx } from '../../db/database.ts';
import { loadLedger } from '../../db/ledger.ts';
import { findRequest } from '../../db/requests.ts';
import { countStale, marked } from '../../db/work.ts';
import { chunks, flatMap } from '../../domain/shared/collections.ts';
import type { Context } from '../context.ts';
import { askAboutUnmatched, REFERENCES_AT_ONCE, staleJobs } from './calculate.ts';
import { batchesOf, type Job, sizeOf } from './jobs.ts';
import { resultsOf, storeResults } from './results.ts';

/** A request does so few marks of others along with its own. More are left to whoever made them. */
const FEW_MARKS = 200;

/** In meter-months. Less is done sooner than a thread starts, or than other workers take up their shards. */
const WORTH = { aThread: 25_000, otherWorkers: 8000 };

const SHARDS = Math.min(Math.max(availableParallelism(), 2), 4);

/** The turn after which the marks are this request's to do. */
async function turnOf(tx: Tx, requestId?: string): Promise<number | undefined> {
  return requestId && (await countStale(tx)) > FEW_MARKS ? (await findRequest(tx, requestId))?.turn : undefined;
}

async function jobsFor(tx: Tx, requestId?: string): Promise<Job[]> {
  const after = await turnOf(tx, requestId);
  return staleJobs(tx, after === undefined ? undefined : await marked(tx, 'stale-meter', after));
}

/** `batches` are the names of the meters in each. */
export async function calculateBatches(
  { db, log }: Pick<Context, 'db' | 'log'>,
  batches: readonly string[][],
): Promise<void> {
  for (const names of batches) {
    // The marks are read again with the records, as both may have changed since the plan was made.
    const results = await db.read(async (tx) => resultsOf(tx, await loadLedger(tx), await staleJobs(tx, names)));
    for (const err of results.errors) log.error({ err }, 'A supply could not be calculated');
    await db.write((tx) => storeResults(tx, results));
    await breathe();
  }
}

const planOf = (jobs: readonly Job[]): string[][] =>
  batchesOf(jobs).map((batch) => flatMap(batch, ({ names }) => names));

/**
 * Does what a request has made stale, or all. Where that is a lot, it does none, and returns how many shards should be
 * calculated side by side before it is called again.
 */
export async function calculateEmissions(context: Context, requestId?: string): Promise<number> {
  const { db } = context;
  const next = (): Promise<Job[]> => db.read((tx) => jobsFor(tx, requestId));
  for (let jobs = await next(); jobs.length > 0; jobs = await next()) {
    if (jobs.length > 1 && sizeOf(jobs) >= (db.isShared ? WORTH.otherWorkers : WORTH.aThread * SHARDS)) return SHARDS;
    await calculateBatches(context, planOf(jobs));
  }
  const sources = await db.read(async (tx) => marked(tx, 'stale-source', await turnOf(tx, requestId)));
  for (const some of chunks(sources, REFERENCES_AT_ONCE)) await db.write((tx) => askAboutUnmatched(tx, some));
  return 0;
}

/** For a step that needs every figure, and would otherwise calculate them under the lock. */
export const calculateBacklog = async (context: Context): Promise<void> =>
  calculateBatches(context, planOf(await context.db.read(staleJobs)));

export async function calculateShard(context: Context, shard: number, shards: number): Promise<void> {
  const jobs = (await context.db.read(staleJobs)).filter(({ supply }) => crc32(supply) % shards === shard);
  const onThread = sizeOf(jobs) >= WORTH.aThread ? context.calculateOnThread : undefined;
  await (onThread ? onThread(planOf(jobs)) : calculateBatches(context, planOf(jobs)));
}
