import { sleep } from '@temporalio/workflow';
import { activities, carryOut } from './steps.ts';

const CLOCK_LEAD_MS = 60_000;

/** What the Schedule starts. It ends at once, so a month that stays open never makes the next run be skipped. */
export async function scheduledRun(): Promise<void> {
  await activities.startDueRuns(CLOCK_LEAD_MS);
}

async function until(done: () => Promise<boolean>): Promise<void> {
  for (let pause = 300; !(await done()); pause = Math.min(pause * 1.5, 30_000)) await sleep(Math.ceil(pause));
}

/** Syncs the sources, estimates the gaps where policy says so, then opens and checks the month. It never approves. */
export async function monthlyClose(requestId: string): Promise<void> {
  await until(() => activities.syncForRun(requestId));
  await until(() => activities.estimateForRun(requestId));
  await carryOut(requestId);
  await activities.announceRun(requestId);
}
