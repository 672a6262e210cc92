import { z } from 'zod';
import { Refusal } from '../../domain/shared/refusal.ts';
import { requireDocument } from '../../queries/documents.ts';
import { pageCountOf, pictureOf } from '../../readers/preview/pictures.ts';
import { excerptOf, excerptQuery, excerptSchema } from '../../readers/preview/rows.ts';
import { Content, Unreadable } from '../../readers/reader.ts';
import type { Caller } from '../commands.ts';
import { route } from '../route.ts';
import { documentParams } from './documents.ts';

const position = z.coerce.number().int().min(1).max(10_000_000);

async function show<T>(call: Caller, document: string, work: (content: Content) => Promise<T>): Promise<T> {
  await call.db.read((tx) => requireDocument(tx, document, call.user));
  return work(new Content(await call.originals.read(document))).catch((error) => {
    throw error instanceof Unreadable ? new Refusal('invalid', error.message) : error;
  });
}

export const previewRoutes = [
  route({
    method: 'get',
    path: '/documents/{document}/pages',
    summary: 'How many pages of an original can be shown as pictures',
    permission: 'read-evidence',
    params: documentParams,
    result: z.object({ pages: z.number() }),
    handle: async (call) => ({ pages: await show(call, call.params.document, pageCountOf) }),
  }),
  route({
    method: 'get',
    path: '/documents/{document}/pages/{page}',
    summary: 'A page of a PDF, or a photo, as a picture',
    permission: 'read-evidence',
    params: documentParams.extend({ page: position }),
    result: 'image/png',
    async handle(call) {
      const { document, page } = call.params;
      const picture = await show(call, document, (content) => pictureOf(content, page));
      if (!picture) throw new Refusal('not-found', `The document has no page ${page}.`);
      call.response.type('png').send(picture);
    },
  }),
  route({
    method: 'get',
    path: '/documents/{document}/rows',
    summary: 'Some rows of a CSV file or a workbook, as text',
    permission: 'read-evidence',
    params: documentParams,
    query: excerptQuery,
    result: excerptSchema,
    handle: (call) => show(call, call.params.document, (content) => excerptOf(content, call.query)),
  }),
];
