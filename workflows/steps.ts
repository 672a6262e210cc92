import { condition, proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.ts';

// Retries have no end: a refusal or an unreadable file is an outcome, so what throws is a database or disk to wait for.
export const activities = proxyActivities<Activities>({
  startToCloseTimeout: '2 hours',
  heartbeatTimeout: '15 seconds',
  retry: { initialInterval: '500 ms', maximumInterval: '30 seconds' },
});

/** Brings the figures up to date with the facts, and proves that they are. */
export async function recalculate(): Promise<void> {
  await activities.calculateEmissions();
  await activities.reconcileChanges();
}

/** The person who asked is answered once the figures show it, and the periods that moved are told after that. */
export async function conclude(requestId: string): Promise<void> {
  await recalculate();
  await activities.finishRequest(requestId);
  await activities.tellMovedPeriods();
}

export async function carryOut(requestId: string, reconciled?: string): Promise<void> {
  const sequel = await activities.applyRequest(requestId, reconciled);
  if (sequel === 'nothing') return;
  if (sequel === 'extract') while (await activities.extractDocuments(requestId));
  await conclude(requestId);
}

/** Waits for a signal, or for a durable timer if there is a time to wake at. */
export async function rest(signalled: () => boolean, waitMs: number | null): Promise<void> {
  if (!signalled()) await (waitMs === null ? condition(signalled) : condition(signalled, waitMs));
}
