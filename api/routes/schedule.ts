import { z } from 'zod';
import { markRead } from '../../db/notices.ts';
import { scheduleHistory } from '../../db/schedule.ts';
import { currentPolicies } from '../../db/settings.ts';
import { commandSchemas } from '../../domain/commands/index.ts';
import { timeZoneOf } from '../../domain/policy.ts';
import { Refusal } from '../../domain/refusal.ts';
import { lastMonth, scheduleSchema } from '../../domain/schedule.ts';
import { periodName } from '../../domain/wording.ts';
import { pageQuery } from '../../reports/paging.ts';
import { inboxOf, inboxSchema, scheduleViewOf, scheduleViewSchema } from '../../reports/schedule.ts';
import { ORGANISATION, ownWorkflow } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';

const OWNERS = { method: 'post', permission: 'own', allSites: true, command: true } as const;

export const scheduleRoutes: Route[] = [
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
    ...OWNERS,
    path: '/schedule',
    summary: 'Set, pause or resume the schedule. What is left out stays as it is',
    body: commandSchemas['set-schedule'].strict(),
    result: scheduleSchema,
    handle: (call) => ask(call, ORGANISATION, { type: 'set-schedule', input: call.body }),
  }),
  route({
    ...OWNERS,
    path: '/schedule/run',
    summary: 'Run the monthly close now, by default for last month',
    body: commandSchemas['run-close'].partial().strict(),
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
      return ask(call, ownWorkflow('monthlyClose'), { type: 'run-close', input: { period } });
    },
  }),
  route({
    ...OWNERS,
    path: '/meters/confirm',
    summary: 'Confirm that the list of sites and meters is complete',
    result: z.object({ meters: z.number() }),
    handle: (call) => ask(call, ORGANISATION, { type: 'confirm-sites', input: {} }),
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
