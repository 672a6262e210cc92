import { z } from 'zod';
import { markRead } from '../../db/notices.ts';
import { scheduleHistory } from '../../db/schedule.ts';
import { currentPolicies } from '../../db/settings.ts';
import { lastMonth, scheduleSchema } from '../../domain/close/schedule.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { timeZoneOf } from '../../domain/shared/policy.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { periodName } from '../../domain/shared/wording.ts';
import { pageQuery } from '../../queries/paging.ts';
import { inboxOf, inboxSchema, scheduleViewOf, scheduleViewSchema } from '../../queries/schedule.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';

export const scheduleRoutes = [
  route({
    method: 'get',
    path: '/schedule',
    summary: 'The monthly schedule, with its last and next runs',
    permission: 'read-figures',
    allSites: true,
    result: scheduleViewSchema,
    handle: ({ db, now }) => db.read((tx) => scheduleViewOf(tx, now())),
  }),
  route({
    method: 'post',
    path: '/schedule',
    summary: 'Set, pause or resume the schedule. What is left out stays as it is',
    command: 'set-schedule',
    body: COMMANDS['set-schedule'].input.strict(),
    result: scheduleSchema,
    handle: (call) => ask(call, { type: 'set-schedule', input: call.body }),
  }),
  route({
    method: 'post',
    path: '/schedule/run',
    summary: 'Run the monthly close now, by default for last month',
    command: 'run-close',
    body: COMMANDS['run-close'].input.partial().strict(),
    result: z.object({ period: z.string(), text: z.string() }),
    async handle(call) {
      const zone = await call.db.read(
        async (tx) => (await scheduleHistory(tx)).at(-1)?.timeZone ?? timeZoneOf(await currentPolicies(tx)),
      );
      const latest = lastMonth(call.now(), zone);
      const { period = latest } = call.body;
      // A run would estimate, and chase people for, days that have not happened.
      if (period > latest)
        throw new Refusal('invalid', `${periodName(period)} has not ended yet, so it cannot be run.`);
      return ask(call, { type: 'run-close', input: { period } });
    },
  }),
  route({
    method: 'post',
    path: '/meters/confirm',
    summary: 'Confirm that the list of sites and meters is complete',
    command: 'confirm-sites',
    result: z.object({ meters: z.number() }),
    handle: (call) => ask(call, { type: 'confirm-sites', input: {} }),
  }),
  route({
    method: 'get',
    path: '/notices',
    summary: 'Your notices, newest first',
    permission: 'read-figures',
    query: z.object(pageQuery),
    result: inboxSchema,
    handle: ({ db, query, user }) => db.read((tx) => inboxOf(tx, query, user)),
  }),
  route({
    method: 'post',
    path: '/notices/read',
    summary: 'Mark your notices as read, up to this one',
    permission: 'read-figures',
    body: z.strictObject({ upTo: z.int32() }),
    result: z.object({ read: z.number() }),
    handle: async ({ db, body, user, now }) => ({
      read: await db.write((tx) => markRead(tx, user.id, body.upTo, now())),
    }),
  }),
];
