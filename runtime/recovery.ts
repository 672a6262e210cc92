// The database is the record. Whatever Temporal has lost or never heard is started again from it.
import { setTimeout as sleep } from 'node:timers/promises';
import { noteNewFactors } from '../activities/calculation/upgrade.ts';
import { rereadForRelease } from '../activities/extraction/rereading.ts';
import type { Services } from '../api/services.ts';
import { closesOfAllKinds } from '../db/closes.ts';
import type { Database } from '../db/database.ts';
import { unfinishedRequests } from '../db/requests.ts';
import { periodsRun } from '../db/schedule.ts';
import { markEverythingStale } from '../db/staleness.ts';
import { getState, setState } from '../db/work.ts';
import { CALCULATION_VERSION } from '../domain/emissions/calculation.ts';
import { hashOf } from '../domain/shared/hash.ts';
import { BUILT_IN_FACTORS } from '../factors/built-in.ts';
import { now } from './log.ts';

const SWEEP_MS = 3000;
/** For what goes unseen, such as a workflow that someone has terminated. */
const RESUME_EVERY_MS = 3_600_000;
const LONGEST_PAUSE_MS = 300_000;

/** After an upgrade that brings new readers, rules or factors, the latest view is calculated again. */
export function noticeUpgrade(db: Database): Promise<void> {
  const rules = hashOf([CALCULATION_VERSION, BUILT_IN_FACTORS]);
  return db.write(async (tx) => {
    await rereadForRelease(tx, now());
    if ((await getState(tx, 'rules')) === rules) return;
    await noteNewFactors(tx, now());
    await markEverythingStale(tx);
    await setState(tx, 'rules', rules);
  });
}

/** After an upgrade, this ends the last release's runs first. */
export async function resumeOpenWork({ db, signaller }: Services): Promise<void> {
  const stateId = await signaller.stateId();
  const before = await db.read(async (tx) => ({
    stateId: await getState(tx, 'temporal'),
    // 0.1.0 did not note its task queue.
    taskQueue: (await getState(tx, 'task-queue')) ?? `closebook-${await getState(tx, 'installation')}`,
  }));
  const taskQueue = await signaller.takeOverFrom(before.taskQueue);
  const lost = stateId !== before.stateId || taskQueue !== before.taskQueue;
  for (const request of await db.read(unfinishedRequests)) await signaller.deliver(request);
  await signaller.catchUp();
  const closes = await db.read(closesOfAllKinds);
  const approved = closes.filter(({ status }) => status === 'approved').map(({ period }) => period);
  const begun = new Set([...closes.map(({ period }) => period), ...(await db.read(periodsRun))]);
  // An approved period waits for nothing, but the news that it has moved may have been lost too.
  for (const period of begun) if (lost || !approved.includes(period)) await signaller.figuresMoved(period);
  await signaller.wakeNotices();
  if (!lost) return;
  await db.write(async (tx) => {
    await setState(tx, 'temporal', stateId);
    await setState(tx, 'task-queue', taskQueue);
  });
}

/** Signals unfinished requests again, less and less often, since most are only slow. */
export async function sweep(services: Services, stopping: AbortSignal): Promise<void> {
  const { db, signaller, log } = services;
  let resumedAt = Date.now();
  let due = new Map<string, { at: number; pause: number }>();
  while (await sleep(SWEEP_MS, true, { signal: stopping }).catch(() => false)) {
    try {
      const lost = (await signaller.stateId()) !== (await db.read((tx) => getState(tx, 'temporal')));
      if (lost || Date.now() - resumedAt > RESUME_EVERY_MS) {
        await resumeOpenWork(services);
        resumedAt = Date.now();
      }
      const requests = await db.read(unfinishedRequests);
      due = new Map(requests.map(({ id }) => [id, due.get(id) ?? { at: Date.now() + 1, pause: SWEEP_MS }]));
      for (const request of requests) {
        const { at = 0, pause = 0 } = due.get(request.id) ?? {};
        if (at > Date.now()) continue;
        await signaller.deliver(request);
        due.set(request.id, { at: Date.now() + pause, pause: Math.min(pause * 2, LONGEST_PAUSE_MS) });
      }
    } catch (error) {
      if (!stopping.aborted) log.warn({ err: error }, 'The sweep failed and will run again');
    }
  }
}
