import { continueAsNew, workflowInfo } from '@temporalio/workflow';
import { activities, conclude } from './steps.ts';

/** One batch of files: read in chunks, calculated, reconciled, and told to the periods that it touches. */
export async function ingest(requestId: string): Promise<void> {
  if ((await activities.applyRequest(requestId)) === 'nothing') return;
  while (await activities.extractDocuments(requestId)) {
    if (workflowInfo().continueAsNewSuggested) return continueAsNew<typeof ingest>(requestId);
  }
  await conclude(requestId);
}
