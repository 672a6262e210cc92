import { z } from 'zod';
import { commandSchemas } from '../../domain/commands/index.ts';
import { pageQuery } from '../../reports/paging.ts';
import {
  keptFilesSchema,
  listKeptFiles,
  listRemovals,
  listSources,
  removalsQuery,
  removalsSchema,
  sourcesSchema,
  syncResultSchema,
} from '../../reports/sources.ts';
import { ORGANISATION, ownWorkflow } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';

export const ADMINS = { permission: 'administer', allSites: true, command: true } as const;

export const sourceRoutes: Route[] = [
  route({
    method: 'get',
    path: '/sources',
    summary: 'The sources, each with its last sync',
    permission: 'read-evidence',
    allSites: true,
    result: sourcesSchema,
    handle: ({ db, user }) => db.read((tx) => listSources(tx, user)),
  }),
  route({
    ...ADMINS,
    method: 'post',
    path: '/sources',
    summary: 'Add a source, or replace its settings',
    body: commandSchemas['set-source'].strict(),
    result: commandSchemas['set-source'].omit({ replace: true }),
    handle: (call) => ask(call, ORGANISATION, { type: 'set-source', input: call.body }),
  }),
  route({
    ...ADMINS,
    method: 'delete',
    path: '/sources/{name}',
    summary: 'Remove a source. Its documents keep counting',
    params: commandSchemas['remove-source'],
    result: commandSchemas['remove-source'],
    handle: (call) => ask(call, ORGANISATION, { type: 'remove-source', input: call.params }),
  }),
  route({
    method: 'post',
    path: '/syncs',
    summary: 'Fetch and read what is new in the sources',
    permission: 'upload',
    allSites: true,
    command: true,
    body: commandSchemas['sync-sources'].strict(),
    result: syncResultSchema,
    handle: (call) => ask(call, ownWorkflow('syncSources'), { type: 'sync-sources', input: call.body }),
  }),
  route({
    method: 'get',
    path: '/removals',
    summary: 'Files that have left their source, and wait to be withdrawn or kept',
    permission: 'read-evidence',
    query: removalsQuery,
    result: removalsSchema,
    handle: ({ db, query, user }) => db.read((tx) => listRemovals(tx, query, user)),
  }),
  route({
    method: 'get',
    path: '/removals/kept',
    summary: 'Removed files that were kept, with who said so and why',
    permission: 'read-evidence',
    query: z.object(pageQuery),
    result: keptFilesSchema,
    handle: ({ db, query, user }) => db.read((tx) => listKeptFiles(tx, query, user)),
  }),
  route({
    method: 'post',
    path: '/removals/answers',
    summary: 'Withdraw or keep the documents of removed files',
    permission: 'review',
    command: true,
    body: commandSchemas['answer-removals'].strict(),
    result: z.object({ answered: z.array(z.number()), items: z.array(z.string()).describe('What `undo` takes.') }),
    handle: (call) => ask(call, ORGANISATION, { type: 'answer-removals', input: call.body }),
  }),
];
