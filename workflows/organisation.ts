import { continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { catchUpSignal, requestSignal } from './messages.ts';
import { activities, carryOut, recalculate } from './steps.ts';

/** What belongs to no period: scope, factors, policies, templates and bulk decisions. Null is a turn to catch up. */
export async function organisation(waiting: (string | null)[] = []): Promise<void> {
  setHandler(requestSignal, (requestId) => void waiting.push(requestId));
  setHandler(catchUpSignal, () => void waiting.push(null));

  for (let turn = waiting.shift(); turn !== undefined; turn = waiting.shift()) {
    if (turn) await carryOut(turn);
    else {
      await recalculate();
      await activities.tellMovedPeriods();
    }
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof organisation>(waiting);
  }
}
