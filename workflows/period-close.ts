import { continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { catchUpSignal, requestSignal, submissionSignal } from './messages.ts';
import { activities, carryOut, rest } from './steps.ts';

type Turn = { kind: 'request' | 'submission'; requestId: string } | { kind: 'news' };

/**
 * One period's close. It takes people's decisions one at a time, and holds the timers for reminders and the deadline.
 * It keeps no state of its own, so a signal brings it back from the database years later.
 */
export async function periodClose(period: string, waiting: Turn[] = []): Promise<void> {
  // Handlers only queue, because they would interleave at every await. Whatever a signal carries is taken as an id.
  setHandler(requestSignal, (id) => void waiting.push({ kind: 'request', requestId: String(id) }));
  setHandler(submissionSignal, (id) => void waiting.push({ kind: 'submission', requestId: String(id) }));
  setHandler(catchUpSignal, () => void waiting.push({ kind: 'news' }));

  while (!workflowInfo().continueAsNewSuggested) {
    const turn = waiting.shift();
    if (turn?.kind === 'request') await carryOut(turn.requestId);
    if (turn?.kind === 'submission') await carryOut(turn.requestId, await activities.reconcilePeriod(period));
    if (turn) continue;

    const { open, waitMs } = await activities.watchPeriod(period);
    if (!open && waiting.length === 0) return;
    await rest(() => waiting.length > 0, waitMs);
  }
  return continueAsNew<typeof periodClose>(period, waiting);
}
