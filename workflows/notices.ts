import { continueAsNew, setHandler, workflowInfo } from '@temporalio/workflow';
import { catchUpSignal } from './messages.ts';
import { activities, rest } from './steps.ts';

/** Sends the digests, and tries again until each is taken. There is one notices, so none is sent twice at once. */
export async function notices(): Promise<void> {
  let called = false;
  setHandler(catchUpSignal, () => {
    called = true;
  });
  for (;;) {
    called = false;
    const waitMs = await activities.sendMessages();
    if (waitMs === null && !called) return;
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof notices>();
    await rest(() => called, waitMs);
  }
}
