import { loadClose } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { findDocuments, listArrivals } from '../../db/documents.ts';
import { itemParts, listMismatches } from '../../db/figures.ts';
import { raiseNotices } from '../../db/notices.ts';
import { findRequestByKey, stepKey } from '../../db/requests.ts';
import { addRun, addSchedule, addSiteConfirmation, scheduleHistory, schedulerId } from '../../db/schedule.ts';
import { currentMeters, currentPolicies } from '../../db/settings.ts';
import { listUsers } from '../../db/users.ts';
import { warningsAmong } from '../../domain/close/checks.ts';
import { gapsOf, statusOf } from '../../domain/close/close.ts';
import { coverageOf } from '../../domain/close/coverage.ts';
import { scheduleSchema, USUAL_SCHEDULE } from '../../domain/close/schedule.ts';
import { ownersAmong, type RunOutcome, runSentence, to } from '../../domain/notices/notices.ts';
import { unique } from '../../domain/shared/collections.ts';
import { timeZoneOf } from '../../domain/shared/policy.ts';
import { validated } from '../../domain/shared/validation.ts';
import { checksOf } from '../../queries/checks.ts';
import { controlFailures } from '../../queries/controls.ts';
import { sourceFailures } from '../../queries/sources.ts';
import { latestView } from '../../queries/views.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Handler } from '../handler.ts';
import { reconcileWhole } from '../reconciliation/reconcile.ts';

const setSchedule: Handler<'set-schedule'> = async (tx, given, { by, at }) => {
  const usual = { ...USUAL_SCHEDULE, timeZone: timeZoneOf(await currentPolicies(tx)) };
  const schedule = validated(scheduleSchema, { ...usual, ...(await scheduleHistory(tx)).at(-1), ...given });
  await addSchedule(tx, { ...schedule, by, at });
  return schedule;
};

/** The new documents of one of the run's steps. */
async function broughtBy(tx: Tx, runId: string, step: 'sync' | 'estimate'): Promise<string[]> {
  const request = await findRequestByKey(tx, await schedulerId(tx), stepKey(runId, step));
  const arrivals = request ? await listArrivals(tx, { request_id: request.id }) : [];
  return arrivals.filter(({ outcome }) => outcome !== 'repeat').map(({ sha256 }) => sha256);
}

async function stepFailures(tx: Tx, runId: string): Promise<string[]> {
  const failures: string[] = [];
  for (const step of ['sync', 'estimate'] as const) {
    const error = (await findRequestByKey(tx, await schedulerId(tx), stepKey(runId, step)))?.error;
    if (error) failures.push(`Its ${step} failed. ${error.message}`);
  }
  return failures;
}

/** The last step of a run: it opens the month, checks it, and tells the owners. It never submits or approves. */
const runClose: Handler<'run-close'> = async (tx, { period }, { requestId, by, at }) => {
  const ledger = await calculateAll(tx);
  await reconcileWhole(tx, period, ledger);
  const view = await latestView(tx, period, ledger);
  const gaps = gapsOf(view);
  const [estimates] = (await findDocuments(tx, await broughtBy(tx, requestId, 'estimate'))).values();
  const run: RunOutcome = {
    period,
    status: statusOf(await loadClose(tx, period), view.digest),
    coverage: coverageOf(view.meters).line,
    documents: (await broughtBy(tx, requestId, 'sync')).length,
    estimated: estimates?.reading.recordCount ?? 0,
    gaps: gaps.meters.map(({ meter }) => meter),
    openItems: unique((await itemParts(tx, period)).map(({ id }) => id)).length,
    warnings: warningsAmong(await checksOf(tx, period, at)).length,
    faults: [
      ...(view.meters.length === 0 ? ['No meter is in scope.'] : []),
      ...(await stepFailures(tx, requestId)),
      ...(await sourceFailures(tx)),
      ...gaps.documents.map(({ name }) => `${name} has not been read.`),
      ...(await controlFailures(tx, period)),
      ...(await listMismatches(tx, period)).map(({ message }) => message),
    ],
  };
  await addRun(tx, { ...run, by, at });
  const text = runSentence(run);
  await raiseNotices(
    tx,
    to(ownersAmong(await listUsers(tx)), { key: `run/${requestId}`, kind: 'run', period, text }),
    at,
  );
  return { period, text };
};

const confirmSites: Handler<'confirm-sites'> = async (tx, _, { by, at }) => {
  const meters = (await currentMeters(tx)).length;
  await addSiteConfirmation(tx, { by, at, meters });
  return { meters };
};

export const scheduleHandlers = { 'set-schedule': setSchedule, 'run-close': runClose, 'confirm-sites': confirmSites };
