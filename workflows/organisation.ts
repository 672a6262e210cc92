import { continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { catchUpSignal, requestSignal } from './messages.ts';
import { activities, carryOut, recalculate, rest } from './steps.ts';

/**
 * What belongs to no period: scope, factors, policies, templates and bulk decisions. Null is a turn to catch up.
 * While a schedule is set it stays open, and wakes to chase tasks.
 */
export async function organisation(waiting: (string | null)[] = []): Promise<void> {
  setHandler(requestSignal, (requestId) => void waiting.push(String(requestId)));
  setHandler(catchUpSignal, () => void waiting.push(null));

  while (!workflowInfo().continueAsNewSuggested) {
    const turn = waiting.shift();
    if (turn === null) {
      await recalculate();
      await activities.tellMovedPeriods();
    } else if (turn !== undefined) await carryOut(turn);
    else {
      const { open, waitMs } = await activities.watchOrganisation();
      if (!open && waiting.length === 0) return;
      await rest(() => waiting.length > 0, waitMs);
    }
  }
  return continueAsNew<typeof organisation>(waiting);
}
