import { z } from 'zod';
import { factorChanges } from '../../db/factor-changes.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { assignmentSchema } from '../../domain/emissions/factor-effects.ts';
import { addedSchema, answerTo, factorChangesSchema, tryFactors } from '../../queries/factor-effects.ts';
import { factorsQuery, factorsSchema, listFactors } from '../../queries/settings.ts';
import { factorTasks, factorTasksSchema } from '../../queries/tasks.ts';
import { FACTORS, readFactors } from '../../readers/tables/own/factors.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { receiveTable } from '../uploads.ts';

export const factorRoutes = [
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
    method: 'post',
    path: '/factors',
    summary: "Add the organisation's own factors",
    command: 'add-factors',
    body: COMMANDS['add-factors'].input.pick({ factors: true }).strict(),
    result: addedSchema,
    handle: (call) => ask(call, { type: 'add-factors', input: call.body }),
  }),
  route({
    method: 'post',
    path: '/factors/import',
    summary: "Add the organisation's own factors from a table",
    command: 'add-factors',
    upload: true,
    query: z.object({ dryRun: z.stringbool().optional().describe('Show the effect on every month, and add nothing.') }),
    result: addedSchema,
    async handle(call) {
      const { rows: factors, document, notes } = await receiveTable(call, FACTORS, readFactors);
      if (!call.query.dryRun) return ask(call, { type: 'add-factors', input: { factors, document, notes } });
      const trial = answerTo(await call.db.read((tx) => tryFactors(tx, factors)));
      return notes.length > 0 ? { ...trial, notes: [...notes, ...(trial.notes ?? [])] } : trial;
    },
  }),
  route({
    method: 'post',
    path: '/factors/stated',
    summary: "Add a supplier's rate, a residual mix, a share of green power, or the share of CO2 in a shielding gas",
    command: 'state-factor',
    body: COMMANDS['state-factor'].input,
    result: addedSchema,
    handle: (call) => ask(call, { type: 'state-factor', input: call.body }),
  }),
  route({
    method: 'post',
    path: '/factors/withdraw',
    summary: "Withdraw one of the organisation's own factors",
    command: 'withdraw-factor',
    body: COMMANDS['withdraw-factor'].input.strict(),
    result: addedSchema,
    handle: (call) => ask(call, { type: 'withdraw-factor', input: call.body }),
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
    method: 'post',
    path: '/factors/tasks',
    summary: 'Say who must settle a provisional factor, and by when',
    command: 'assign-factor',
    body: assignmentSchema.strict(),
    result: assignmentSchema,
    handle: (call) => ask(call, { type: 'assign-factor', input: call.body }),
  }),
];
