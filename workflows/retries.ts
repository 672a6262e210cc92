// How long each kind of activity may go without progress, and how it is tried again. A refusal or an unreadable file is
// an outcome, and a fault of our own is never retried, so what is retried is a database, disk or service to wait for.
import { proxyActivities } from '@temporalio/workflow';
import type { Activities } from '../activities/index.ts';

/** One transaction that a person is waiting for. */
const ledgerWrite = proxyActivities<Activities>({
  startToCloseTimeout: '30 minutes',
  heartbeatTimeout: '30 seconds',
  retry: { initialInterval: '250 ms', maximumInterval: '10 seconds' },
});

/** Long work that commits in turns, so that another attempt goes on where the last one ended. */
const bulkWork = proxyActivities<Activities>({
  startToCloseTimeout: '2 hours',
  heartbeatTimeout: '30 seconds',
  retry: { initialInterval: '1 second', maximumInterval: '1 minute' },
});

/** A few attempts only, so that no close is held up for good. A service may ask for a pause of ten minutes. */
const outsideService = proxyActivities<Activities>({
  startToCloseTimeout: '1 hour',
  heartbeatTimeout: '15 minutes',
  retry: { initialInterval: '1 second', backoffCoefficient: 3, maximumAttempts: 4 },
});

const POLICIES: Partial<Record<keyof Activities, typeof ledgerWrite>> = {
  extractDocuments: bulkWork,
  calculateEmissions: bulkWork,
  calculateShard: bulkWork,
  reconcilePeriod: bulkWork,
  syncSource: outsideService,
  advanceHandoff: outsideService,
  sendMessages: outsideService,
};

export const activities: Activities = new Proxy(ledgerWrite, {
  get: (usual, name: keyof Activities) => (POLICIES[name] ?? usual)[name],
});

/** When a step that failed for good, and that nobody is waiting for, is given another try. */
export const AFTER_FAULT_MS = 3_600_000;
