import { z } from 'zod';
import { type ScheduleChange, scheduleSchema } from '../domain/close/schedule.ts';
import type { SignOff } from '../domain/close/snapshot.ts';
import type { RunOutcome } from '../domain/notices/notices.ts';
import { personSchema } from '../domain/shared/access.ts';
import type { Period } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { bodiesOf, inOrder, insertOne } from './sql.ts';
import { addUser, findUserByEmail } from './users.ts';

export type Run = RunOutcome & SignOff;

const changesSchema = z.array(scheduleSchema.extend({ by: personSchema, at: z.string() }));

export const scheduleHistory = async (tx: Tx): Promise<ScheduleChange[]> =>
  changesSchema.parse(await inOrder(tx, 'schedules'));
export const addSchedule = (tx: Tx, change: ScheduleChange): Promise<number> =>
  insertOne(tx, 'schedules', { body: JSON.stringify(change) });

export const addRun = (tx: Tx, run: Run): Promise<number> =>
  insertOne(tx, 'runs', { period: run.period, body: JSON.stringify(run) });
export const latestRuns = async (tx: Tx, most: number): Promise<Run[]> =>
  bodiesOf(await tx('runs').orderBy('id', 'desc').limit(most).select('body'));
export const firstRunOf = async (tx: Tx, period: Period): Promise<Run | undefined> =>
  bodiesOf<Run>(await tx('runs').where({ period }).orderBy('id').limit(1).select('body'))[0];
export const periodsRun = (tx: Tx): Promise<Period[]> => tx('runs').distinct().pluck('period');

export const lastSiteConfirmation = async (tx: Tx): Promise<SignOff | undefined> =>
  (await inOrder<SignOff>(tx, 'site_confirmations')).at(-1);
export const addSiteConfirmation = (tx: Tx, confirmation: SignOff & { meters: number }): Promise<number> =>
  insertOne(tx, 'site_confirmations', { body: JSON.stringify(confirmation) });

export const SCHEDULER = { email: 'schedule@localhost', name: 'The scheduled close' };

/** In whose name the monthly run acts. As a contributor it can neither submit nor approve. */
export async function schedulerId(tx: Tx): Promise<number> {
  const user =
    (await findUserByEmail(tx, SCHEDULER.email)) ??
    (await addUser(tx, { ...SCHEDULER, role: 'contributor', sites: null, active: true }));
  return user.id;
}
