// The order of a request's steps. It knows nothing of Temporal, so the tests of the ledger take the very same steps.
import type { Activities } from '../activities/index.ts';
import type { Remaining } from '../activities/requests.ts';

/** The type of an activity's failure that no retry would mend. Its one detail is the fault's id in the database. */
export const FAULT = 'Fault';

export function faultIn(error: unknown): number | undefined {
  const { type, details, cause } = (error ?? {}) as { type?: string; details?: unknown[]; cause?: unknown };
  if (type === FAULT) return Number(details?.[0]);
  return cause ? faultIn(cause) : undefined;
}

/** The fault is on record already, for health and metrics, so the work can go on without this step. */
export async function unlessFaulty<T>(step: Promise<T>): Promise<T | undefined> {
  try {
    return await step;
  } catch (error) {
    if (faultIn(error) === undefined) throw error;
    return undefined;
  }
}

/** Whoever asked gets an answer, whichever of the steps fails. */
export async function answering(activities: Activities, requestId: string, steps: () => Promise<void>): Promise<void> {
  try {
    await steps();
  } catch (error) {
    const fault = faultIn(error);
    if (fault === undefined) throw error;
    await unlessFaulty(activities.failRequest(requestId, fault));
  }
}

/** Calculates and reconciles what a request has made stale, or all that is. A large backlog is shared out. */
export async function recalculate(activities: Activities, requestId?: string): Promise<void> {
  const calculate = (): Promise<number> => activities.calculateEmissions(requestId);
  for (let shards = await calculate(); shards > 0; shards = await calculate())
    await Promise.all(Array.from({ length: shards }, (_, shard) => activities.calculateShard(shard, shards)));
}

/** The person who asked is answered once the figures show it, and the periods that moved are told after that. */
export async function conclude(activities: Activities, requestId: string): Promise<void> {
  await recalculate(activities, requestId);
  await activities.finishRequest(requestId);
  await activities.tellMovedPeriods();
}

/** `apply` is the activity named after the request's command. Without it, the database says which that is. */
export function carryOut(activities: Activities, requestId: string, apply?: () => Promise<Remaining>): Promise<void> {
  const applyAsStored = async (): Promise<Remaining> => {
    const name = await activities.identifyRequest(requestId);
    return name ? activities[name](requestId) : 'nothing';
  };
  return answering(activities, requestId, async () => {
    const remaining = await (apply ?? applyAsStored)();
    if (remaining === 'nothing') return;
    if (remaining === 'extract') while (await activities.extractDocuments(requestId));
    await conclude(activities, requestId);
  });
}

/** Does what an upgrade has made stale, and what failed requests have left undone. */
export async function catchUp(activities: Activities): Promise<void> {
  for (const requestId of await activities.findUnreadDocuments())
    while (await unlessFaulty(activities.extractDocuments(requestId)));
  await recalculate(activities);
  await activities.tellMovedPeriods();
}
