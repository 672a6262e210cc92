import { z } from 'zod';
import { COMMANDS } from '../../domain/commands.ts';
import { sha256Schema } from '../../domain/shared/fields.ts';
import {
  documentDetailOf,
  documentDetailSchema,
  documentQuery,
  documentsOf,
  documentsQuery,
  documentsSchema,
  importResultSchema,
  requireDocument,
} from '../../queries/documents.ts';
import { openImportsOf, openImportsSchema } from '../../queries/imports.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { receiveFiles } from '../uploads.ts';
import { ownDecisionResult } from './review.ts';

export const documentParams = z.object({ document: sha256Schema });

export const documentRoutes = [
  route({
    method: 'post',
    path: '/imports',
    summary: 'Import files and zips',
    command: 'import',
    upload: true,
    result: importResultSchema,
    handle: async (call) =>
      ask(call, {
        type: 'import',
        input: { source: 'upload', files: await receiveFiles(call.request, call.originals) },
      }),
  }),
  route({
    method: 'get',
    path: '/imports',
    summary: 'The imports that still have documents to read, and that you may cancel',
    permission: 'upload',
    result: openImportsSchema,
    handle: ({ db, user }) => db.read((tx) => openImportsOf(tx, user)),
  }),
  route({
    method: 'post',
    path: '/imports/{id}/cancel',
    summary: 'Stop an import. What it has read stays',
    command: 'cancel-import',
    params: COMMANDS['cancel-import'].input,
    result: z.object({ read: z.number(), text: z.string() }),
    handle: (call) => ask(call, { type: 'cancel-import', input: call.params }),
  }),
  route({
    method: 'get',
    path: '/documents',
    summary: 'Every document once, with its present outcome',
    permission: 'read-evidence',
    query: documentsQuery,
    result: documentsSchema,
    handle: ({ db, query, user }) => db.read((tx) => documentsOf(tx, query, user)),
  }),
  route({
    method: 'get',
    path: '/documents/{document}',
    summary: 'A document with its arrivals and records',
    permission: 'read-evidence',
    params: documentParams,
    query: documentQuery,
    result: documentDetailSchema,
    handle: ({ db, params, query, user }) => db.read((tx) => documentDetailOf(tx, params.document, query, user)),
  }),
  route({
    method: 'get',
    path: '/documents/{document}/original',
    summary: 'The original bytes, as a download',
    permission: 'read-evidence',
    params: documentParams,
    result: 'application/octet-stream',
    async handle({ db, originals, params, response, user }) {
      const { name } = await db.read((tx) => requireDocument(tx, params.document, user));
      const bytes = await originals.read(params.document);
      // Whatever it holds, a browser must save it and never run it.
      response
        .attachment(name)
        .type('application/octet-stream')
        .set('Content-Security-Policy', "sandbox; default-src 'none'")
        .send(bytes);
    },
  }),
  route({
    method: 'post',
    path: '/documents/{document}/withdraw',
    summary: 'Set a document aside: its records stop counting, and if it failed it is no longer a gap',
    command: 'withdraw-document',
    params: documentParams,
    body: COMMANDS['withdraw-document'].input.omit({ document: true }).strict(),
    result: ownDecisionResult,
    handle: (call) => ask(call, { type: 'withdraw-document', input: { ...call.body, ...call.params } }),
  }),
];
