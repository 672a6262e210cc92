import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import {
  listMeters,
  listPolicies,
  listSites,
  metersQuery,
  metersSchema,
  policiesSchema,
  sitesQuery,
  sitesSchema,
} from '../../queries/settings.ts';
import { readScope, SCOPE } from '../../readers/tables/own/scope.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { receiveTable } from '../uploads.ts';
import { meterRoutes } from './meters.ts';

export const scopeResult = z.object({
  added: z.number(),
  changed: z.number(),
  meters: z.number(),
  changes: z.array(z.string()).optional().describe('Present where a site was renamed or a meter moved.'),
  notes: z.array(z.string()).optional().describe('The columns and sheets of a table that were not read.'),
});

export const settingsRoutes = [
  ...meterRoutes,
  route({
    method: 'get',
    path: '/meters',
    summary: 'The scope',
    permission: 'read-figures',
    query: metersQuery,
    result: metersSchema,
    handle: ({ db, query, user }) => db.read((tx) => listMeters(tx, query, user)),
  }),
  route({
    method: 'get',
    path: '/sites',
    summary: 'The sites in scope',
    permission: 'read-figures',
    query: sitesQuery,
    result: sitesSchema,
    handle: ({ db, query, user }) => db.read((tx) => listSites(tx, query, user)),
  }),
  route({
    method: 'post',
    path: '/meters',
    summary: 'Add or change meters. Those left out stay as they are',
    command: 'change-scope',
    body: COMMANDS['change-scope'].input.pick({ meters: true, move: true }).strict(),
    result: scopeResult,
    handle: (call) => ask(call, { type: 'change-scope', input: call.body }),
  }),
  route({
    method: 'post',
    path: '/meters/import',
    summary: 'Add or change meters from a scope table',
    command: 'change-scope',
    upload: true,
    query: z.object({ move: z.stringbool().optional().describe('Lets a row take a meter to another site.') }),
    result: scopeResult,
    async handle(call) {
      const { rows: meters, document, notes } = await receiveTable(call, SCOPE, readScope);
      return ask(call, { type: 'change-scope', input: { meters, document, notes, move: call.query.move } });
    },
  }),
  route({
    method: 'get',
    path: '/policies',
    summary: 'What the organisation has agreed',
    permission: 'read-figures',
    result: policiesSchema,
    handle: ({ db, user }) => db.read((tx) => listPolicies(tx, user)),
  }),
  route({
    method: 'post',
    path: '/policies',
    summary: 'Set a policy',
    command: 'set-policy',
    body: COMMANDS['set-policy'].input.strict(),
    result: z.object({ name: z.string(), value: z.string() }),
    handle: (call) => ask(call, { type: 'set-policy', input: call.body }),
  }),
];
