import { ActivityFailure, continueAsNew, proxyActivities, sleep, workflowInfo } from '@temporalio/workflow';
import type { Activities } from '../activities/index.ts';
import { activities, conclude } from './steps.ts';

// What depends on the outside world gets a few attempts only, so that a close is never held up for good.
const outside = proxyActivities<Pick<Activities, 'syncSource' | 'advanceHandoff'>>({
  startToCloseTimeout: '1 hour',
  heartbeatTimeout: '15 seconds',
  retry: { initialInterval: '1 second', maximumAttempts: 4 },
});

const TURN_PAUSE = '2 seconds';

async function orElse<T>(attempts: Promise<T>, giveUp: () => Promise<T>): Promise<T> {
  try {
    return await attempts;
  } catch (error) {
    if (!(error instanceof ActivityFailure)) throw error;
    return giveUp();
  }
}

/** Fetches what is new from each source, reads it as an import is read, and asks about the files that have gone. */
export async function syncSources(requestId: string): Promise<void> {
  if ((await activities.applyRequest(requestId)) === 'nothing') return;
  for (;;) {
    const next = await activities.nextSync(requestId);
    if (next === 'wait') await sleep(TURN_PAUSE);
    else if (next !== 'done')
      await orElse(outside.syncSource(requestId, next), () => activities.abandonSync(requestId, next));
    else if (!(await activities.extractDocuments(requestId))) break;
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof syncSources>(requestId);
  }
  await activities.settleSync(requestId);
  await conclude(requestId);
}

/** Sends an approved version, pauses, reads it back, and puts right what differs, until it matches or rounds run out. */
export async function handOff(requestId: string): Promise<void> {
  if ((await activities.applyRequest(requestId)) === 'nothing') return;
  for (;;) {
    const next = await orElse(outside.advanceHandoff(requestId), () => activities.abandonHandoff(requestId));
    if (next === 'done') break;
    await sleep(next === 'wait' ? TURN_PAUSE : next.pauseSeconds * 1000);
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof handOff>(requestId);
  }
  await activities.finishRequest(requestId);
}
