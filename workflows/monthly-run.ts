import { executeChild, workflowInfo } from '@temporalio/workflow';
import { REQUEST_WORKFLOWS, workflowIdOf } from './names.ts';
import { activities } from './retries.ts';
import { carryOut, unlessFaulty } from './steps.ts';

const CLOCK_LEAD_MS = 60_000;

/** What the Schedule starts. It ends at once, so a month that stays open never makes the next run be skipped. */
export async function scheduledRun(): Promise<void> {
  await unlessFaulty(activities.startDueRuns(CLOCK_LEAD_MS));
}

/** Without a request, the step is not needed or is done already. */
async function runChild(workflow: 'syncSources' | 'ingest', requestId: string | null): Promise<void> {
  if (!requestId) return;
  // From its own id, since a replay runs on a task queue of another name.
  const taskQueue = workflowInfo().workflowId.replace(/\/[^/]*$/, '');
  await executeChild(workflow, {
    workflowId: workflowIdOf(taskQueue, workflow, requestId),
    staticSummary: REQUEST_WORKFLOWS[workflow],
    args: [requestId],
  });
}

/** Syncs the sources, estimates the gaps where policy says so, then opens and checks the month. It never approves. */
export async function monthlyRun(requestId: string): Promise<void> {
  await carryOut(activities, requestId, async () => {
    await runChild('syncSources', await activities.planSync(requestId));
    await runChild('ingest', await activities.planEstimates(requestId));
    return activities.runClose(requestId);
  });
  await unlessFaulty(activities.announceRun(requestId));
}
