import { z } from 'zod';
import { currentTemplates } from '../../db/templates.ts';
import { proposalSchema } from '../../domain/bills/proposal.ts';
import { correctionSchema, templateSchema } from '../../domain/bills/template.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { proposalWith } from '../bill-corrections.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { documentParams } from './documents.ts';

export const billRoutes = [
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
    path: '/templates',
    summary: 'Add a layout template or its next version, and read the documents that it concerns again',
    command: 'add-template',
    body: templateSchema,
    result: z.object({ id: z.string(), version: z.number(), reread: z.number() }),
    handle: (call) => ask(call, { type: 'add-template', input: { template: call.body } }),
  }),
  route({
    method: 'get',
    path: '/templates/{id}',
    summary: 'A template, in the form that another installation can import',
    permission: 'read-evidence',
    params: z.object({ id: z.string() }),
    result: templateSchema,
    async handle({ db, params }) {
      const stored = (await db.read(currentTemplates)).find(({ id }) => id === params.id);
      if (!stored) throw new Refusal('not-found', `There is no template "${params.id}".`);
      const { version: _, ...template } = stored;
      return template;
    },
  }),
  route({
    method: 'post',
    path: '/documents/{document}/proposal',
    summary: 'How a bill reads, with these changes to its template or draft. Stores nothing',
    permission: 'read-evidence',
    params: documentParams,
    body: correctionSchema.pick({ template: true }),
    result: proposalSchema,
    handle: (call) => proposalWith(call, call.params.document, call.body.template),
  }),
  route({
    method: 'post',
    path: '/documents/{document}/overrule',
    summary: 'Read a skipped or failed bill again, and put it to review instead of skipping it',
    command: 'overrule-skip',
    params: documentParams,
    body: COMMANDS['overrule-skip'].input.omit({ document: true }).strict(),
    result: documentParams,
    handle: (call) => ask(call, { type: 'overrule-skip', input: { ...call.body, ...call.params } }),
  }),
];
