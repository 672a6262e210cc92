import { COMMANDS, type CommandType } from '../domain/commands.ts';
import { calculateEmissions, calculateShard } from './calculation/backlog.ts';
import { announceRun, planEstimates, planSync, startDueRuns } from './close/monthly-run.ts';
import { loadCloseStatus, tellMovedPeriods } from './close/periods.ts';
import type { Context } from './context.ts';
import { extractDocuments } from './extraction/extract.ts';
import { findUnreadDocuments } from './extraction/import.ts';
import { failRequest, recordingFaults } from './faults.ts';
import { raisePeriodNotices, watchOrganisation } from './notices/reminders.ts';
import { sendMessages } from './notices/send.ts';
import { reconcilePeriod } from './reconciliation/reconcile.ts';
import { activityOf, applying, type CommandActivity, finishRequest, identifyRequest } from './requests.ts';
import { abandonHandoff, advanceHandoff } from './sources/handoff.ts';
import { settleSync } from './sources/removals.ts';
import { abandonSync, nextSync, syncSource } from './sources/sync.ts';

/** One for each command, under its name: `approve`, `decide`, `changeScope`. */
const APPLYING = Object.fromEntries(
  (Object.keys(COMMANDS) as CommandType[]).map((type) => [activityOf(type), applying(type)]),
) as Record<CommandActivity, ReturnType<typeof applying>>;

export const WORK = {
  ...APPLYING,
  identifyRequest,
  finishRequest,
  failRequest,
  extractDocuments,
  findUnreadDocuments,
  calculateEmissions,
  calculateShard,
  reconcilePeriod,
  loadClose: loadCloseStatus,
  tellMovedPeriods,
  raiseNotices: raisePeriodNotices,
  watchOrganisation,
  sendMessages,
  startDueRuns,
  planSync,
  planEstimates,
  announceRun,
  nextSync,
  syncSource,
  abandonSync,
  settleSync,
  advanceHandoff,
  abandonHandoff,
};

/** Each is safe to run again. They take and return only ids, flags and hashes, so no business data enters a history. */
export type Activities = {
  [Name in keyof typeof WORK]: (typeof WORK)[Name] extends (context: Context, ...rest: infer Args) => infer Result
    ? (...rest: Args) => Result
    : never;
};

/** `around` is the worker's way of running one. */
export function createActivities(
  context: Context,
  around = (run: () => Promise<unknown>): Promise<unknown> => run(),
): Activities {
  const bound = (Object.keys(WORK) as (keyof Activities)[]).map((name) => [
    name,
    (...rest: unknown[]): Promise<unknown> => {
      const work = WORK[name] as (context: Context, ...rest: unknown[]) => Promise<unknown>;
      return around(() => recordingFaults(context, name, rest[0], () => work(context, ...rest)));
    },
  ]);
  return Object.fromEntries(bound);
}
