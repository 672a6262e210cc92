import { ActivityFailure, continueAsNew, workflowInfo } from '@temporalio/workflow';
import { Inbox } from './inbox.ts';
import { catchUpSignal } from './messages.ts';
import { activities } from './retries.ts';

const AFTER_FAILURE_MS = 300_000;

/** Sends mails and webhooks, and tries again until each is taken. There is one of it, so none is sent twice at once. */
export async function notices(): Promise<void> {
  const inbox = new Inbox([], catchUpSignal);
  while (!workflowInfo().continueAsNewSuggested) {
    inbox.takeNews();
    const waitMs = await activities
      .sendMessages()
      .catch((error) => (error instanceof ActivityFailure ? AFTER_FAILURE_MS : Promise.reject(error)));
    if (waitMs === null && inbox.isEmpty()) return;
    await inbox.wait({ 'Send what is due next': waitMs });
  }
  return continueAsNew<typeof notices>();
}
