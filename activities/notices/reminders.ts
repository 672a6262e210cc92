import { allQueries } from '../../db/audit-queries.ts';
import { closeEvents, loadClose } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { standingFaults } from '../../db/faults.ts';
import { itemParts } from '../../db/figures.ts';
import { raiseNotices, unbundledNotices } from '../../db/notices.ts';
import { firstRunOf, lastSiteConfirmation, scheduleHistory } from '../../db/schedule.ts';
import { listUsers } from '../../db/users.ts';
import { countStale } from '../../db/work.ts';
import { type Close, noticeFigures } from '../../domain/close/close.ts';
import { USUAL_PACE } from '../../domain/close/schedule.ts';
import { isMonth, type Subject } from '../../domain/close/subject.ts';
import { type Addressed, ownersAmong } from '../../domain/notices/notices.ts';
import { queryReminders } from '../../domain/notices/queries.ts';
import { type Audience, movedNotices, organisationReminders, periodReminders } from '../../domain/notices/reminders.ts';
import { unique } from '../../domain/shared/collections.ts';
import { localDay } from '../../domain/shared/days.ts';
import { changesBetween } from '../../queries/explanation.ts';
import { factorTasks } from '../../queries/tasks.ts';
import { latestView, type View, viewOf } from '../../queries/views.ts';
import { loadYear } from '../../queries/years.ts';
import { startDueRuns } from '../close/monthly-run.ts';
import type { Context } from '../context.ts';

/** How a workflow goes on: for how long to sleep, or null to wait for a signal, and whether to stay at all. */
export interface Watch {
  open: boolean;
  waitMs: number | null;
}

/** How long until each of a period's timers is due. Null is not set. */
export interface Due {
  reminderMs: number | null;
  deadlineMs: number | null;
  lookAgainMs: number | null;
}

const NOTHING_DUE: Due = { reminderMs: null, deadlineMs: null, lookAgainMs: null };
const LOOK_AGAIN_MS = { calculating: 2000, faulty: 600_000 };

async function audienceOf(tx: Tx, now: string): Promise<Audience> {
  return { users: await listUsers(tx), pace: (await scheduleHistory(tx)).at(-1) ?? USUAL_PACE, now };
}

export async function tell({ db, signaller, now }: Context, notices: readonly Addressed[]): Promise<void> {
  if (notices.length > 0) await db.write((tx) => raiseNotices(tx, notices, now()));
  if ((await db.read(unbundledNotices)).length > 0) await signaller.wakeNotices();
}

async function newsOfMove(tx: Tx, close: Close, latest: View, { users }: Audience): Promise<Addressed[]> {
  const [owner] = ownersAmong(users);
  const { status, approval, kept } = close;
  if (!owner || !approval || status !== 'approved' || [approval.digest, kept?.digest].includes(latest.digest))
    return [];
  const changes = await changesBetween(await viewOf(tx, close.period, approval.version), latest, owner);
  return movedNotices(
    close,
    latest.digest,
    changes.map(({ sentence }) => sentence),
    users,
  );
}

async function wentBack(tx: Tx, period: Subject): Promise<string | undefined> {
  const last = (await closeEvents(tx, period)).at(-1);
  if (last?.type === 'returned') return `${last.by?.name} returned it: ${last.reason}`;
  return last?.type === 'figures-changed'
    ? 'Its figures changed during the review, so it must be submitted again.'
    : undefined;
}

async function dueIn(tx: Tx, period: Subject, now: string): Promise<Partial<Due> & { notices: Addressed[] }> {
  const [close, run] = [await loadClose(tx, period), await firstRunOf(tx, period)];
  if (close.status === 'collecting' && !close.submission && !run) return { notices: [] };
  // Half-calculated figures are not news.
  if ((await countStale(tx)) > 0)
    return {
      notices: [],
      lookAgainMs: LOOK_AGAIN_MS[(await standingFaults(tx)).length > 0 ? 'faulty' : 'calculating'],
    };
  const latest = isMonth(period) ? await latestView(tx, period) : undefined;
  if (noticeFigures(close, latest?.digest ?? (await loadYear(tx, period)).year.digest))
    return { notices: [], lookAgainMs: 1 };
  const audience = await audienceOf(tx, now);
  const openItems = unique((await itemParts(tx, period)).map(({ id }) => id)).length;
  const { notices, ...timers } = periodReminders(
    { close, openedAt: run?.at, meters: latest?.meters ?? [], openItems, wentBack: await wentBack(tx, period) },
    audience,
  );
  return { ...timers, notices: [...notices, ...(latest ? await newsOfMove(tx, close, latest, audience) : [])] };
}

/** Raises the notices of a period that are due: reminders, its deadline, and news of its close. */
export async function raisePeriodNotices(context: Context, period: Subject): Promise<Due> {
  const { notices, ...due } = await context.db.read((tx) => dueIn(tx, period, context.now()));
  await tell(context, notices);
  return { ...NOTHING_DUE, ...due };
}

/** Keeps Temporal's Schedule as the database has it, and chases tasks. Nothing happens without a schedule. */
async function watchSchedule(context: Context): Promise<Watch> {
  const { db, signaller, now } = context;
  const history = await db.read(scheduleHistory);
  const schedule = history.at(-1);
  if (!schedule) return { open: false, waitMs: null };
  await signaller.keepSchedule(schedule);
  // This catches up what a Schedule cannot: runs from before Temporal lost its state, or in an hour that clocks skipped.
  await startDueRuns(context, 0);
  const { notices, waitMs } = await db.read(async (tx) => {
    const confirmed = (await lastSiteConfirmation(tx)) ?? history[0] ?? schedule;
    const standing = {
      today: localDay(now(), schedule.timeZone),
      factorTasks: await factorTasks(tx),
      sitesConfirmedOn: localDay(confirmed.at, schedule.timeZone),
    };
    return organisationReminders(standing, await audienceOf(tx, now()));
  });
  await tell(context, notices);
  return { open: true, waitMs };
}

/** Chases what belongs to no period. An auditor's queries are chased with or without a schedule. */
export async function watchOrganisation(context: Context): Promise<Watch> {
  const { db, now } = context;
  const queries = await db.read(async (tx) => queryReminders(await allQueries(tx), await audienceOf(tx, now())));
  await tell(context, queries.notices);
  const waits = [queries, await watchSchedule(context)].flatMap(({ waitMs }) => waitMs ?? []);
  return { open: waits.length > 0, waitMs: waits.length > 0 ? Math.min(...waits) : null };
}
