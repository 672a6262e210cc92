import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import { pageQuery } from '../../queries/paging.ts';
import {
  keptFilesSchema,
  listKeptFiles,
  listRemovals,
  listSources,
  removalsQuery,
  removalsSchema,
  sourcesSchema,
  syncResultSchema,
} from '../../queries/sources.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';

export const sourceRoutes = [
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
    method: 'post',
    path: '/sources',
    summary: 'Add a source, or replace its settings',
    command: 'set-source',
    body: COMMANDS['set-source'].input.strict(),
    result: COMMANDS['set-source'].input.omit({ replace: true }),
    handle: (call) => ask(call, { type: 'set-source', input: call.body }),
  }),
  route({
    method: 'delete',
    path: '/sources/{name}',
    summary: 'Remove a source. Its documents keep counting',
    command: 'remove-source',
    params: COMMANDS['remove-source'].input,
    result: COMMANDS['remove-source'].input,
    handle: (call) => ask(call, { type: 'remove-source', input: call.params }),
  }),
  route({
    method: 'post',
    path: '/syncs',
    summary: 'Fetch and read what is new in the sources',
    command: 'sync-sources',
    body: COMMANDS['sync-sources'].input.strict(),
    result: syncResultSchema,
    handle: (call) => ask(call, { type: 'sync-sources', input: call.body }),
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
    command: 'answer-removals',
    body: COMMANDS['answer-removals'].input.strict(),
    result: z.object({ answered: z.array(z.number()), items: z.array(z.string()).describe('What `undo` takes.') }),
    handle: (call) => ask(call, { type: 'answer-removals', input: call.body }),
  }),
];
