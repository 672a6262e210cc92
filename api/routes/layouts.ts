import { z } from 'zod';
import { currentTemplates } from '../../db/templates.ts';
import { templateSchema } from '../../domain/template.ts';
import { ORGANISATION } from '../../workflows/names.ts';
import { ask } from '../commands.ts';
import { type Route, route } from '../route.ts';

export const layoutRoutes: Route[] = [
  route({
    method: 'get',
    path: '/templates',
    summary: 'The current version of each layout template',
    permission: 'read-evidence',
    result: z.object({ templates: z.array(templateSchema.safeExtend({ version: z.number() })) }),
    handle: async ({ db }) => ({ templates: await db.read(currentTemplates) }),
  }),
  route({
    method: 'post',
    allSites: true,
    command: true,
    permission: 'review',
    path: '/templates',
    summary: 'Add a layout template or its next version, and read the documents that it concerns again',
    body: templateSchema,
    result: z.object({ id: z.string(), version: z.number(), reread: z.number() }),
    handle: (call) => ask(call, ORGANISATION, { type: 'add-template', input: { template: call.body } }),
  }),
];
