// The auditor's work on an approved month, quarter or year.

import { z } from 'zod';
import { allQueries } from '../../db/audit-queries.ts';
import { findDocuments } from '../../db/documents.ts';
import { getSample, samplesOfSeal } from '../../db/samples.ts';
import { cutOffSchema } from '../../domain/audit/cut-off.ts';
import { knownSinceSchema } from '../../domain/audit/known-since.ts';
import { ownWorkSchema } from '../../domain/audit/own-work.ts';
import { keyOf, versionOf } from '../../domain/audit/pack/pack.ts';
import { completenessSchema } from '../../domain/audit/payables.ts';
import { querySchema } from '../../domain/audit/query.ts';
import { drawSample } from '../../domain/audit/sampling/draw.ts';
import { planSchema, sampleSchema } from '../../domain/audit/sampling/sample.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { loadApproved } from '../../exports/pack.ts';
import { approvedSubjects, auditedOf, auditedSchema, cutOffFor, queriesAbout } from '../../queries/audit.ts';
import { changeLogOf, changeLogQuery, changeLogSchema } from '../../queries/change-log.ts';
import { knownSinceOf } from '../../queries/known-since.ts';
import { ownWorkOfApprovers } from '../../queries/own-work.ts';
import { paged, pageQuery, pageSchema } from '../../queries/paging.ts';
import { completenessOf } from '../../queries/payables.ts';
import { subjectOf } from '../../queries/years.ts';
import { openTable } from '../../readers/tables/own/own-tables.ts';
import { PAYABLES, readPayables } from '../../readers/tables/own/payables.ts';
import { ask } from '../commands.ts';
import { route } from '../route.ts';
import { receiveSettings } from '../uploads.ts';

const READ = { method: 'get', permission: 'read-evidence', allSites: true } as const;

const id = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);
const subject = z.string().max(30).describe('2026-09, FY2026, FY2026-Q1, or 2025-07..2026-06.');
const version = id.optional().describe('Without it, the last.');
const OF_VERSION = { params: z.object({ subject }), query: z.object({ version }) };

const receivedSchema = z.object({ sha256: z.string(), name: z.string(), receivedAt: z.string() });

export const auditWorkRoutes = [
  route({
    ...READ,
    path: '/change-log',
    summary: 'Who changed people, meters, factors, policies, templates, contracts and decisions, when and why',
    query: changeLogQuery,
    result: changeLogSchema,
    handle: ({ db, query }) => db.read((tx) => changeLogOf(tx, query)),
  }),
  route({
    ...READ,
    path: '/audit',
    summary: 'What has been approved: years and quarters, then months, newest first',
    result: z.object({ subjects: z.array(auditedSchema.pick({ subject: true, name: true, version: true })) }),
    handle: async ({ db }) => ({ subjects: await db.read(approvedSubjects) }),
  }),
  route({
    ...READ,
    ...OF_VERSION,
    path: '/audit/{subject}',
    summary: 'The approved version that an audit is of',
    result: auditedSchema,
    handle: ({ db, params, query }) => db.read((tx) => auditedOf(tx, params.subject, query.version)),
  }),
  route({
    ...READ,
    ...OF_VERSION,
    path: '/audit/{subject}/known-since',
    summary: 'All that is known since its months were approved, gross and net, against the materiality threshold',
    result: knownSinceSchema,
    handle: ({ db, params, query, now }) =>
      db.read(async (tx) => knownSinceOf(tx, (await auditedOf(tx, params.subject, query.version)).months, now())),
  }),
  route({
    ...READ,
    path: '/audit/{subject}/own-work',
    summary: 'What those who could approve it have done to its latest figures themselves',
    params: z.object({ subject: subject.describe('A month, quarter or year, or any range of months.') }),
    result: z.object({ ownWork: z.array(ownWorkSchema) }),
    handle: ({ db, params }) => db.read(async (tx) => ({ ownWork: await ownWorkOfApprovers(tx, params.subject) })),
  }),
  route({
    ...READ,
    path: '/audit/{subject}/cut-off',
    summary: 'The records that span its start or its end',
    params: OF_VERSION.params,
    query: z.object({ version, ...pageQuery }),
    result: z.object({ records: z.array(cutOffSchema), page: pageSchema }),
    async handle({ db, params, query }) {
      const all = await db.read(async (tx) => cutOffFor(tx, await auditedOf(tx, params.subject, query.version)));
      const [records, page] = paged(all, query);
      return { records, page };
    },
  }),
  route({
    ...READ,
    path: '/audit/{subject}/payables',
    summary: 'Its last list of payables against the ledger: which invoices were paid and never arrived',
    params: OF_VERSION.params,
    result: z.object({ completeness: completenessSchema.nullable() }),
    handle: ({ db, params }) =>
      db.read(async (tx) => ({
        completeness: (await completenessOf(tx, await subjectOf(tx, params.subject))) ?? null,
      })),
  }),
  route({
    method: 'post',
    path: '/audit/{subject}/payables',
    summary:
      'Bring in a table of the energy invoices that were paid. It takes the place of the last, and changes no figure',
    command: 'import-payables',
    upload: true,
    params: OF_VERSION.params,
    result: z.object({ rows: z.number() }),
    async handle(call) {
      const [payables, document] = await receiveSettings(call.request, call.originals, async (content) =>
        readPayables(await openTable(content, PAYABLES)),
      );
      return ask(call, { type: 'import-payables', input: { ...call.params, payables, document } });
    },
  }),
  route({
    ...READ,
    ...OF_VERSION,
    path: '/audit/{subject}/samples',
    summary: 'Every sample that has been drawn from this version',
    result: z.object({ samples: z.array(sampleSchema) }),
    handle: ({ db, params, query }) =>
      db.read(async (tx) => ({
        samples: await samplesOfSeal(tx, (await auditedOf(tx, params.subject, query.version)).seal ?? ''),
      })),
  }),
  route({
    method: 'post',
    path: '/audit/{subject}/samples',
    summary: 'Draw a monetary-unit sample by emissions, seeded by the seal and a number',
    command: 'draw-sample',
    params: OF_VERSION.params,
    body: planSchema.extend({ version }).strict(),
    result: z.object({ sample: z.number() }),
    async handle(call) {
      const { version: number, ...plan } = call.body;
      // Approved versions never move, so a year is read and drawn from here, and holds up no writer.
      const approved = await loadApproved(call.db, call.params.subject, number);
      const { seal, version } = versionOf(approved);
      const input = { subject: keyOf(approved), version, draw: drawSample(approved.months, seal, plan) };
      return ask(call, { type: 'draw-sample', input });
    },
  }),
  route({
    ...READ,
    path: '/samples/{sample}',
    summary: 'A sample with its marks, and once all are made its projected error and upper limit',
    params: z.object({ sample: id }),
    result: sampleSchema.extend({ documents: z.array(receivedSchema) }),
    handle: ({ db, params }) =>
      db.read(async (tx) => {
        const sample = await getSample(tx, params.sample);
        const documents = await findDocuments(
          tx,
          sample.items.map(({ document }) => document),
        );
        return {
          ...sample,
          documents: [...documents.values()].map(({ sha256, name, receivedAt }) => ({ sha256, name, receivedAt })),
        };
      }),
  }),
  route({
    method: 'post',
    path: '/samples/{sample}/marks',
    summary: 'Mark an item as agreed, or give its right quantity. It changes no figure',
    command: 'mark-sample',
    params: z.object({ sample: id }),
    body: COMMANDS['mark-sample'].input.omit({ sample: true }).strict(),
    result: z.object({ sample: z.number(), item: z.number() }),
    handle: (call) => ask(call, { type: 'mark-sample', input: { ...call.body, ...call.params } }),
  }),
  route({
    ...READ,
    path: '/queries',
    summary: "The auditor's queries, newest first",
    query: z.object({ subject: subject.optional(), ...pageQuery }),
    result: z.object({ queries: z.array(querySchema), page: pageSchema }),
    async handle({ db, query }) {
      const all = await db.read(async (tx) =>
        query.subject ? queriesAbout(tx, await subjectOf(tx, query.subject)) : allQueries(tx),
      );
      const [queries, page] = paged(all.reverse(), query);
      return { queries, page };
    },
  }),
  route({
    method: 'post',
    path: '/queries',
    summary: 'Raise a query on a period, a meter or a record. It changes no figure',
    command: 'raise-query',
    body: COMMANDS['raise-query'].input.strict(),
    result: querySchema,
    handle: (call) => ask(call, { type: 'raise-query', input: call.body }),
  }),
  route({
    method: 'post',
    path: '/queries/{query}/replies',
    summary: 'Answer a query or, as the auditor, ask further',
    command: 'reply-to-query',
    params: z.object({ query: id }),
    body: COMMANDS['reply-to-query'].input.omit({ query: true }).strict(),
    result: querySchema,
    handle: (call) => ask(call, { type: 'reply-to-query', input: { ...call.body, ...call.params } }),
  }),
  route({
    method: 'post',
    path: '/queries/{query}/close',
    summary: 'Close a query, as resolved or with a finding',
    command: 'close-query',
    params: z.object({ query: id }),
    body: COMMANDS['close-query'].input.omit({ query: true }).strict(),
    result: querySchema,
    handle: (call) => ask(call, { type: 'close-query', input: { ...call.body, ...call.params } }),
  }),
];
