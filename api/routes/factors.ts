import { z } from 'zod';
import { factorChanges } from '../../db/factor-changes.ts';
import { commandSchemas } from '../../domain/commands/index.ts';
import { assignmentSchema } from '../../domain/factor-effects.ts';
import { FACTORS, readFactors } from '../../readers/table/factors.ts';
import { openTable } from '../../readers/table/own-tables.ts';
import { addedSchema, factorChangesSchema, tryFactors } from '../../reports/factor-effects.ts';
import { factorsQuery, factorsSchema, listFactors } from '../../reports/settings.ts';
import { factorTasks, factorTasksSchema } from '../../reports/tasks.ts';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';
import { receiveSettings } from '../uploads.ts';
import { OWNERS } from './settings.ts';

export const factorRoutes: Route[] = [
  route({
    method: 'get',
    path: '/factors',
    summary: 'The current factors',
    permission: 'read-figures',
    query: factorsQuery,
    result: factorsSchema,
    handle: ({ db, query, user }) => db.read((tx) => listFactors(tx, query, user)),
  }),
  route({
    ...OWNERS,
    path: '/factors',
    summary: "Add the organisation's own factors",
    body: commandSchemas['add-factors'].pick({ factors: true }).strict(),
    result: addedSchema,
    handle: (call) => ask(call, ORGANISATION, { type: 'add-factors', input: call.body }),
  }),
  route({
    ...OWNERS,
    path: '/factors/import',
    summary: "Add the organisation's own factors from a table",
    upload: true,
    query: z.object({ dryRun: z.stringbool().optional().describe('Show the effect on every month, and add nothing.') }),
    result: addedSchema,
    async handle(call) {
      const [factors, document] = await receiveSettings(call.request, call.originals, async (content) =>
        readFactors(await openTable(content, FACTORS)),
      );
      if (!call.query.dryRun) return ask(call, ORGANISATION, { type: 'add-factors', input: { factors, document } });
      const { added, effects } = await call.db.read((tx) => tryFactors(tx, factors));
      return { added: added.length, effects };
    },
  }),
  route({
    ...OWNERS,
    path: '/factors/stated',
    summary: "Add a supplier's rate, a residual mix, or the share of CO2 in a shielding gas",
    body: commandSchemas['state-factor'],
    result: addedSchema,
    handle: (call) => ask(call, ORGANISATION, { type: 'state-factor', input: call.body }),
  }),
  route({
    method: 'get',
    path: '/factors/changes',
    summary: 'What each new factor or edition did to every month',
    permission: 'read-figures',
    allSites: true,
    result: factorChangesSchema,
    handle: async ({ db }) => ({ changes: (await db.read(factorChanges)).reverse() }),
  }),
  route({
    method: 'get',
    path: '/factors/tasks',
    summary: 'The provisional factors in use, each with an owner and a due date',
    permission: 'read-figures',
    result: factorTasksSchema,
    handle: async ({ db, user }) => ({ tasks: await db.read((tx) => factorTasks(tx, user)) }),
  }),
  route({
    ...OWNERS,
    path: '/factors/tasks',
    summary: 'Say who must settle a provisional factor, and by when',
    body: assignmentSchema.strict(),
    result: assignmentSchema,
    handle: (call) => ask(call, ORGANISATION, { type: 'assign-factor', input: call.body }),
  }),
];
