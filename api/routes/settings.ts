import { z } from 'zod';
import { commandSchemas } from '../../domain/commands/index.ts';
import { openTable } from '../../readers/table/own-tables.ts';
import { readScope, SCOPE } from '../../readers/table/scope.ts';
import {
  listMeters,
  listPolicies,
  listSites,
  metersQuery,
  metersSchema,
  policiesSchema,
  sitesQuery,
  sitesSchema,
} from '../../reports/settings.ts';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';
import { receiveSettings } from '../uploads.ts';

export const OWNERS = { method: 'post', permission: 'own', allSites: true, command: true } as const;

export const scopeResult = z.object({ added: z.number(), changed: z.number(), meters: z.number() });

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
    method: 'get',
    path: '/sites',
    summary: 'The sites in scope',
    permission: 'read-figures',
    query: sitesQuery,
    result: sitesSchema,
    handle: ({ db, query, user }) => db.read((tx) => listSites(tx, query, user)),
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
