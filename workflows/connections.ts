import { ActivityFailure, continueAsNew, sleep, workflowInfo } from '@temporalio/workflow';
import { activities } from './retries.ts';
import { answering, conclude, faultIn } from './steps.ts';

const waitForTurn = (): Promise<void> => sleep('2 seconds', { summary: 'Wait for an earlier request' });

/** For attempts that have run out. A fault of our own fails the whole request. */
async function orElse<T>(attempts: Promise<T>, giveUp: () => Promise<T>): Promise<T> {
  try {
    return await attempts;
  } catch (error) {
    if (!(error instanceof ActivityFailure) || faultIn(error) !== undefined) throw error;
    return giveUp();
  }
}

/** Fetches what is new from each source, reads it as an import is read, and asks about the files that have gone. */
export function syncSources(requestId: string): Promise<void> {
  return answering(activities, requestId, async () => {
    if ((await activities.syncSources(requestId)) === 'nothing') return;
    for (;;) {
      const next = await activities.nextSync(requestId);
      if (next === 'wait') await waitForTurn();
      else if (next !== 'done')
        await orElse(activities.syncSource(requestId, next), () => activities.abandonSync(requestId, next));
      else if (!(await activities.extractDocuments(requestId))) break;
      if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof syncSources>(requestId);
    }
    await activities.settleSync(requestId);
    await conclude(activities, requestId);
  });
}

/** Sends an approved version, pauses, reads it back, and puts right what differs, until it matches or rounds run out. */
export function handOff(requestId: string): Promise<void> {
  return answering(activities, requestId, async () => {
    if ((await activities.handOff(requestId)) === 'nothing') return;
    for (;;) {
      const next = await orElse(activities.advanceHandoff(requestId), () => activities.abandonHandoff(requestId));
      if (next === 'done') break;
      if (next === 'wait') await waitForTurn();
      else await sleep(next.pauseSeconds * 1000, { summary: 'Let the destination settle' });
      if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof handOff>(requestId);
    }
    await activities.finishRequest(requestId);
  });
}
