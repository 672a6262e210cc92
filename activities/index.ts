import { heartbeat } from '@temporalio/activity';
import { calculateEmissions } from './calculation.ts';
import type { Context } from './context.ts';
import { sendDigests } from './digests.ts';
import { extractDocuments } from './extraction.ts';
import { abandonHandoff, advanceHandoff } from './handoff.ts';
import { announceRun, estimateForRun, startDueRuns, syncForRun } from './monthly-run.ts';
import { tellMovedPeriods } from './periods.ts';
import { reconcileChanges, reconcilePeriod } from './reconciliation.ts';
import { watchOrganisation, watchPeriod } from './reminders.ts';
import { settleSync } from './removals.ts';
import { applyRequest, finishRequest } from './requests.ts';
import { abandonSync, nextSync, syncSource } from './sync.ts';

const WORK = {
  nextSync,
  syncSource,
  abandonSync,
  settleSync,
  advanceHandoff,
  abandonHandoff,
  applyRequest,
  extractDocuments,
  calculateEmissions,
  reconcileChanges,
  reconcilePeriod,
  tellMovedPeriods,
  finishRequest,
  watchPeriod,
  watchOrganisation,
  startDueRuns,
  syncForRun,
  estimateForRun,
  announceRun,
  sendDigests,
};

/** Each is safe to run again. They take and return only ids, flags and hashes, so no business data enters a history. */
export type Activities = {
  [Name in keyof typeof WORK]: (typeof WORK)[Name] extends (context: Context, ...rest: infer Args) => infer Result
    ? (...rest: Args) => Result
    : never;
};

export function createActivities(context: Context): Activities {
  const bound = Object.entries(WORK).map(([name, work]) => [
    name,
    async (...rest: unknown[]): Promise<unknown> => {
      const beating = setInterval(heartbeat, 1000);
      try {
        return await (work as (context: Context, ...rest: unknown[]) => Promise<unknown>)(context, ...rest);
      } finally {
        clearInterval(beating);
      }
    },
  ]);
  return Object.fromEntries(bound);
}
