// What an earlier release, or a worker that died, has left behind in Temporal.
import { ApplicationFailure, type Client, ScheduleNotFoundError, WorkflowNotFoundError } from '@temporalio/client';
import { workflowIdOf } from './names.ts';

const unlessGone = (error: unknown): undefined => {
  if (error instanceof WorkflowNotFoundError || error instanceof ScheduleNotFoundError) return undefined;
  throw error;
};

async function openRunsOn(client: Client, taskQueue: string): Promise<string[]> {
  const ids: string[] = [];
  const query = `TaskQueue = '${taskQueue}' AND ExecutionStatus = 'Running'`;
  for await (const { workflowId } of client.workflow.list({ query })) ids.push(workflowId);
  return ids;
}

/** The Schedule goes first, so that it starts nothing more. */
export async function endRunsOn(client: Client, taskQueue: string): Promise<void> {
  await client.schedule.getHandle(workflowIdOf(taskQueue, 'monthly')).delete().catch(unlessGone);
  for (const id of await openRunsOn(client, taskQueue)) {
    const reason = 'Closebook was upgraded. Open work is rebuilt from its database.';
    await client.workflow.getHandle(id).terminate(reason).catch(unlessGone);
  }
}

/** Temporal would notice only when their heartbeats are overdue, which for an outside service takes many minutes. */
export async function retryActivitiesOf(client: Client, taskQueue: string, worker: string): Promise<void> {
  for (const workflowId of await openRunsOn(client, taskQueue)) {
    const described = await client.workflow.getHandle(workflowId).describe().catch(unlessGone);
    for (const { activityId, lastWorkerIdentity } of described?.raw.pendingActivities ?? []) {
      if (!activityId || lastWorkerIdentity !== worker) continue;
      const failure = ApplicationFailure.retryable('Its worker was stopped');
      // One that waits for its next attempt cannot be failed, and need not be.
      await client.activity.fail({ workflowId, activityId }, failure).catch(() => undefined);
    }
  }
}
