// A document under its contract: checks, differences, SQL, and trying out a change before it is confirmed.
import { z } from 'zod';
import { currentPolicies } from '../../db/settings.ts';
import type { ContractDraft } from '../../domain/contracts/export-file.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { requireDocument } from '../../queries/documents.ts';
import { diffOf, diffSchema, exportReportOf, exportReportSchema, scopeNames } from '../../queries/export-files.ts';
import { pageQuery } from '../../queries/paging.ts';
import { scriptOf } from '../../readers/tables/contracts/steps.ts';
import { yamlOf } from '../../readers/tables/contracts/yaml.ts';
import {
  holdSchema,
  type Preview,
  previewOf,
  previewSchema,
  trialSchema,
} from '../../readers/tables/proposals/preview.ts';
import { route } from '../route.ts';
import { documentParams } from './documents.ts';

const checksSchema = exportReportSchema.extend({
  proposal: holdSchema
    .extend({ id: z.string(), yaml: z.string(), basedOn: z.number().nullable() })
    .nullable()
    .describe('For a held file: what confirming it saves.'),
});
export type Checks = z.infer<typeof checksSchema>;

// These show other files of the same contract, which may be of any site.
const EVIDENCE = { method: 'get', permission: 'read-evidence', allSites: true, params: documentParams } as const;

export const exportFileRoutes = [
  route({
    ...EVIDENCE,
    path: '/documents/{document}/checks',
    summary: "An export's checks beside those of the file before, its steps, and any proposed contract",
    result: checksSchema,
    handle: ({ db, params, user }) =>
      db.read(async (tx): Promise<Checks> => {
        const state = await requireDocument(tx, params.document, user);
        const report = await exportReportOf(tx, state);
        if (state.outcome !== 'needs-review' || !state.reading.toConfirm) return { ...report, proposal: null };
        const { contract, ...rest } = state.reading.toConfirm.draft as ContractDraft;
        return { ...report, proposal: { ...rest, id: contract.id, yaml: yamlOf(contract) } };
      }),
  }),
  route({
    ...EVIDENCE,
    path: '/documents/{document}/diff',
    summary: "How an export's records differ, by key, from those of the file before",
    query: z.object(pageQuery),
    result: diffSchema,
    handle: ({ db, params, query, user }) =>
      db.read(async (tx) => diffOf(tx, await requireDocument(tx, params.document, user), query)),
  }),
  route({
    ...EVIDENCE,
    path: '/documents/{document}/sql',
    summary: 'The steps that read an export, as a script for DuckDB',
    result: 'application/sql',
    async handle({ db, params, response, user }) {
      const { name, reading } = await db.read((tx) => requireDocument(tx, params.document, user));
      if (!reading.exportFacts) throw new Refusal('not-found', `${name} was not read under a contract.`);
      const { contract, steps, forms } = reading.exportFacts;
      response.attachment(`${contract}.sql`).type('application/sql').send(scriptOf(steps, forms));
    },
  }),
  route({
    method: 'post',
    path: '/documents/{document}/contract-preview',
    summary: 'What a held export would give under this mapping, these answers or this contract. Nothing is stored',
    permission: 'review',
    allSites: true,
    params: documentParams,
    body: trialSchema,
    result: previewSchema,
    async handle({ db, originals, params, body, user }): Promise<Preview> {
      const [{ name, reading: held }, policies, inScope] = await db.read(
        async (tx) =>
          [await requireDocument(tx, params.document, user), await currentPolicies(tx), await scopeNames(tx)] as const,
      );
      if (held.toConfirm?.kind !== 'contract') throw new Refusal('invalid', `${name} is not waiting for a contract.`);
      return previewOf(held.toConfirm.draft as ContractDraft, body, await originals.read(params.document), {
        templates: [],
        timeZone: policies['time-zone'],
        zoneOf: (record) =>
          held.zones?.find((used) => used.meter === record.meter && used.account === record.account)?.timeZone,
        inScope,
      });
    },
  }),
];
