import { z } from 'zod';
import { commandSchemas } from '../../domain/commands/index.ts';
import { FACTORS, readFactors } from '../../readers/table/factors.ts';
import { openTable } from '../../readers/table/own-tables.ts';
import { readScope, SCOPE } from '../../readers/table/scope.ts';
import {
  factorsQuery,
  factorsSchema,
  listFactors,
  listMeters,
  listPolicies,
  metersQuery,
  metersSchema,
  policiesSchema,
} from '../../reports/settings.ts';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';
import { receiveSettings } from '../uploads.ts';

const OWNERS = { method: 'post', permission: 'own', allSites: true, command: true } as const;

export const scopeResult = z.object({ added: z.number(), changed: z.number(), meters: z.number() });
const factorsResult = z.object({ added: z.number() });

export const settingsRoutes: Route[] = [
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
    ...OWNERS,
    path: '/meters',
    summary: 'Add or change meters. Those left out stay as they are',
    body: commandSchemas['change-scope'].pick({ meters: true }).strict(),
    result: scopeResult,
    handle: (call) => ask(call, ORGANISATION, { type: 'change-scope', input: call.body }),
  }),
  route({
    ...OWNERS,
    path: '/meters/import',
    summary: 'Add or change meters from a scope table',
    upload: true,
    result: scopeResult,
    async handle(call) {
      const [meters, document] = await receiveSettings(call.request, call.originals, async (content) =>
        readScope(await openTable(content, SCOPE)),
      );
      return ask(call, ORGANISATION, { type: 'change-scope', input: { meters, document } });
    },
  }),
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
    result: factorsResult,
    handle: (call) => ask(call, ORGANISATION, { type: 'add-factors', input: call.body }),
  }),
  route({
    ...OWNERS,
    path: '/factors/import',
    summary: "Add the organisation's own factors from a table",
    upload: true,
    result: factorsResult,
    async handle(call) {
      const [factors, document] = await receiveSettings(call.request, call.originals, async (content) =>
        readFactors(await openTable(content, FACTORS)),
      );
      return ask(call, ORGANISATION, { type: 'add-factors', input: { factors, document } });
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
    ...OWNERS,
    path: '/policies',
    summary: 'Set a policy',
    body: commandSchemas['set-policy'].strict(),
    result: z.object({ name: z.string(), value: z.string() }),
    handle: (call) => ask(call, ORGANISATION, { type: 'set-policy', input: call.body }),
  }),
];
