import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { channelsInUse, messagesWith, noticesOf } from '../db/notices.ts';
import { lastSiteConfirmation, latestRuns, scheduleHistory } from '../db/schedule.ts';
import { nextRun, scheduleSchema } from '../domain/close/schedule.ts';
import { isReady, NOTICE_KINDS, runSentence } from '../domain/notices/notices.ts';
import { isSiteListDue } from '../domain/notices/reminders.ts';
import { personSchema, type User } from '../domain/shared/access.ts';
import { localDay } from '../domain/shared/days.ts';
import { type PageQuery, pageOf, pageSchema } from './paging.ts';

const REFUSALS_SHOWN_MS = 30 * 86_400_000;

const signOff = { by: personSchema, at: z.string() };

export const scheduleViewSchema = z.object({
  schedule: scheduleSchema.nullable(),
  next: z.object({ at: z.string().describe("On the clock of the schedule's zone."), period: z.string() }).nullable(),
  runs: z
    .array(z.object({ ...signOff, period: z.string(), ready: z.boolean(), documents: z.number(), text: z.string() }))
    .describe('The last 24, newest first.'),
  siteList: z.object({ confirmed: z.object(signOff).nullable(), due: z.boolean() }),
  channels: z.array(z.string()).describe('How notices leave the app: mail, webhook, both or neither.'),
  undelivered: z
    .array(z.object({ channel: z.string(), to: z.string(), at: z.string(), error: z.string(), retrying: z.boolean() }))
    .describe('Up to 20 that are being tried again, and 20 that were refused in the last 30 days.'),
});
export type ScheduleView = z.infer<typeof scheduleViewSchema>;

export async function scheduleViewOf(tx: Tx, now: string): Promise<ScheduleView> {
  const history = await scheduleHistory(tx);
  const schedule = history.at(-1);
  const confirmed = await lastSiteConfirmation(tx);
  const since = confirmed ?? history[0];
  const dayOf = (instant: string): string => localDay(instant, schedule?.timeZone ?? 'UTC');
  const undelivered = async (status: 'waiting' | 'refused'): Promise<ScheduleView['undelivered']> =>
    (await messagesWith(tx, status))
      .filter(({ dueAt }) => status === 'waiting' || Date.parse(now) - Date.parse(dueAt) < REFUSALS_SHOWN_MS)
      .filter(({ error }) => error)
      .slice(-20)
      .map(({ channel, message, error }) => ({
        channel,
        to: message.to.name,
        at: message.notices.at(-1)?.at ?? now,
        error: error ?? '',
        retrying: status === 'waiting',
      }));
  return {
    schedule: schedule ? scheduleSchema.parse(schedule) : null,
    next: schedule ? nextRun(schedule, now) : null,
    runs: (await latestRuns(tx, 24)).map((run) => ({
      by: run.by,
      at: run.at,
      period: run.period,
      ready: isReady(run),
      documents: run.documents,
      text: runSentence(run),
    })),
    siteList: {
      confirmed: confirmed ? { by: confirmed.by, at: confirmed.at } : null,
      due: since !== undefined && isSiteListDue(dayOf(since.at), dayOf(now)),
    },
    channels: await channelsInUse(tx),
    undelivered: [...(await undelivered('waiting')), ...(await undelivered('refused'))],
  };
}

export const inboxSchema = z.object({
  notices: z.array(
    z.object({
      id: z.number(),
      kind: z.enum(NOTICE_KINDS),
      period: z.string().nullable(),
      text: z.string(),
      at: z.string(),
      read: z.boolean(),
    }),
  ),
  unread: z.number(),
  page: pageSchema,
});
export type Inbox = z.infer<typeof inboxSchema>;

export async function inboxOf(tx: Tx, query: PageQuery, user: User): Promise<Inbox> {
  const { notices, total, unread } = await noticesOf(tx, user, query);
  return { notices: notices.map(({ user: _, lacking: __, ...notice }) => notice), unread, page: pageOf(total, query) };
}
