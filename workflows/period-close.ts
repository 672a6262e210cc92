import { condition, continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { catchUpSignal, requestSignal, submissionSignal } from './messages.ts';
import { activities, carryOut } from './steps.ts';

type Turn = { kind: 'request' | 'submission'; requestId: string } | { kind: 'news' };

/**
 * One period's close. It takes people's decisions one at a time, and stays open while the period waits on a person.
 * It keeps no state of its own, so a signal brings it back from the database years later.
 */
export async function periodClose(period: string, waiting: Turn[] = [{ kind: 'news' }]): Promise<void> {
  // Handlers only queue, because they would interleave at every await.
  setHandler(requestSignal, (requestId) => void waiting.push({ kind: 'request', requestId }));
  setHandler(submissionSignal, (requestId) => void waiting.push({ kind: 'submission', requestId }));
  setHandler(catchUpSignal, () => void waiting.push({ kind: 'news' }));

  for (;;) {
    for (let turn = waiting.shift(); turn; turn = waiting.shift()) {
      if (turn.kind === 'request') await carryOut(turn.requestId);
      if (turn.kind === 'submission') await carryOut(turn.requestId, await activities.reconcilePeriod(period));
      if (workflowInfo().continueAsNewSuggested)
        return continueAsNew<typeof periodClose>(period, [...waiting, { kind: 'news' }]);
    }
    const status = await activities.reviewPeriod(period);
    if (waiting.length === 0 && status !== 'in-review' && status !== 'revising') return;
    await condition(() => waiting.length > 0);
  }
}
