import { continueAsNew, workflowInfo } from '@temporalio/workflow';
import { Inbox, type Received } from './inbox.ts';
import { catchUpSignal, REQUEST } from './messages.ts';
import { AFTER_FAULT_MS, activities } from './retries.ts';
import { carryOut, catchUp, unlessFaulty } from './steps.ts';

/**
 * What belongs to no one period: scope, factors, policies, templates, and decisions about several months at once.
 * It stays open for as long as it has tasks to chase.
 */
export async function organisation(carried: Received<typeof REQUEST>[] = [], behind = false): Promise<void> {
  const inbox = new Inbox([REQUEST], catchUpSignal, carried);
  if (behind) await unlessFaulty(catchUp(activities));

  while (!workflowInfo().continueAsNewSuggested) {
    const request = inbox.take();
    if (request) await carryOut(activities, request.requestId);
    else if (inbox.takeNews()) await unlessFaulty(catchUp(activities));
    else {
      const watch = (await unlessFaulty(activities.watchOrganisation())) ?? { open: true, waitMs: AFTER_FAULT_MS };
      if (!watch.open && inbox.isEmpty()) return;
      await inbox.wait({ 'Chase tasks': watch.waitMs });
    }
  }
  return continueAsNew<typeof organisation>(inbox.rest(), inbox.takeNews());
}
