// Calculates a shard of a large backlog on a core of its own, with its own connection to the database.
import { once } from 'node:events';
import { getPriority, setPriority } from 'node:os';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';
import { calculateBatches } from '../activities/calculation/backlog.ts';
import { Database } from '../db/database.ts';
import { createLog } from './log.ts';

/** `onProgress` is called whenever the thread's database has answered. What the thread throws is thrown here. */
export async function calculateOnThread(location: string, batches: string[][], onProgress: () => void): Promise<void> {
  const thread = new Worker(new URL(import.meta.url), {
    workerData: { location, batches },
    // Nearly all that a batch makes is dropped with it, and is cheapest to collect while it is young.
    resourceLimits: { maxYoungGenerationSizeMb: 96 },
  });
  thread.on('message', onProgress);
  await once(thread, 'exit');
}

if (!isMainThread) {
  // People's requests go first. Elsewhere than on Linux this would slow the whole worker.
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), 10));
  const db = new Database(workerData.location);
  db.onAnswer(() => parentPort?.postMessage(null));
  await calculateBatches({ db, log: createLog('worker') }, workerData.batches).finally(() => db.close());
}
