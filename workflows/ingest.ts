import { continueAsNew, workflowInfo } from '@temporalio/workflow';
import { activities } from './retries.ts';
import { answering, carryOut, conclude } from './steps.ts';

/** One batch of files: read in chunks, calculated, reconciled, and told to the periods that it touches. */
export function ingest(requestId: string): Promise<void> {
  return answering(activities, requestId, async () => {
    if ((await activities.import(requestId)) === 'nothing') return;
    while (await activities.extractDocuments(requestId)) {
      if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof ingest>(requestId);
    }
    await conclude(activities, requestId);
  });
}

/** It waits behind no other request. The import finds nothing left to read, and concludes with what it has read. */
export function cancelImport(requestId: string): Promise<void> {
  return carryOut(activities, requestId, () => activities.cancelImport(requestId));
}
