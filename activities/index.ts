import { heartbeat } from '@temporalio/activity';
import { calculateEmissions } from './calculation/calculate.ts';
import { announceRun, estimateForRun, startDueRuns, syncForRun } from './close/monthly-run.ts';
import { tellMovedPeriods } from './close/periods.ts';
import type { Context } from './context.ts';
import { extractDocuments } from './extraction/extract.ts';
import { watchOrganisation, watchPeriod } from './notices/reminders.ts';
import { sendMessages } from './notices/send.ts';
import { reconcileChanges, reconcilePeriod } from './reconciliation/reconcile.ts';
import { applyRequest, finishRequest } from './requests.ts';
import { abandonHandoff, advanceHandoff } from './sources/handoff.ts';
import { settleSync } from './sources/removals.ts';
import { abandonSync, nextSync, syncSource } from './sources/sync.ts';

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
  sendMessages,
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
