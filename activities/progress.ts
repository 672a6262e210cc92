// A heartbeat says that work has been done: a statement answered, a document read, a piece of a file fetched.
import { AsyncLocalStorage } from 'node:async_hooks';
import { Context as Attempt } from '@temporalio/activity';

const BEAT_EVERY_MS = 1000;

interface Running {
  attempt: Attempt;
  steps: number;
  beatAt: number;
  result?: Promise<unknown>;
}

const current = new AsyncLocalStorage<Running>();
const running = new Map<string, Running>();

export function noteProgress(): void {
  const work = current.getStore();
  if (!work) return;
  work.steps += 1;
  if (Date.now() - work.beatAt < BEAT_EVERY_MS) return;
  work.beatAt = Date.now();
  work.attempt.heartbeat({ steps: work.steps });
}

/**
 * One long scan can be silent for longer than a heartbeat is awaited. The attempt that follows then takes over the work
 * that is still going on in this process, instead of starting it a second time.
 */
export function withProgress(work: () => Promise<unknown>): Promise<unknown> {
  const attempt = Attempt.current();
  const key = `${attempt.info.workflowExecution?.runId}/${attempt.info.activityId}`;
  const own = running.get(key) ?? { attempt, steps: 0, beatAt: Date.now() };
  own.attempt = attempt;
  running.set(key, own);
  own.result ??= current.run(own, work).finally(() => running.delete(key));
  return Promise.race([own.result, attempt.cancelled]);
}
