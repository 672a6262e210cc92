// A file's checks under its contract, beside those of the file before.
import { z } from 'zod';
import { controlTotals, documentBefore, documentsUnder } from '../db/contracts.ts';
import type { Tx } from '../db/database.ts';
import { type DocumentState, findDocuments } from '../db/documents.ts';
import { recordsOfReading } from '../db/records.ts';
import { currentMeters } from '../db/settings.ts';
import { categoryChanges } from '../domain/contracts/categories.ts';
import { controlCheckSchema, differenceSchema, differencesBetween } from '../domain/contracts/control.ts';
import {
  categoryChangeSchema,
  type ExportFacts,
  exportSummarySchema,
  summaryOf,
} from '../domain/contracts/export-file.ts';
import { outcomeSchema } from '../domain/records/reading.ts';
import type { ReadRecord } from '../domain/records/record.ts';
import { unique } from '../domain/shared/collections.ts';
import { type Period, periodsOf } from '../domain/shared/days.ts';
import { accountKey, nameKey } from '../domain/shared/names.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { controlChecks } from './controls.ts';
import { type PageQuery, paged, pageSchema } from './paging.ts';

const MOST_PERIODS = 24;

const fileSchema = z.object({
  name: z.string(),
  sha256: z.string(),
  outcome: outcomeSchema,
  receivedAt: z.string(),
  checks: exportSummarySchema.nullable(),
});
export type ExportFile = z.infer<typeof fileSchema>;

const fileOf = ({ name, sha256, outcome, receivedAt, reading }: DocumentState): ExportFile => ({
  name,
  sha256,
  outcome,
  receivedAt,
  checks: reading.exportFacts ? summaryOf(reading.exportFacts) : null,
});

const periodsIn = (facts: Pick<ExportFacts, 'firstDay' | 'lastDay'> | null | undefined): Period[] =>
  facts?.firstDay && facts.lastDay ? periodsOf({ start: facts.firstDay, end: facts.lastDay }).slice(-MOST_PERIODS) : [];

export async function previousOf(
  tx: Tx,
  sha256: string,
  facts: ExportFacts | undefined,
): Promise<DocumentState | undefined> {
  const before = facts && (await documentBefore(tx, facts.contract, sha256));
  return before ? (await findDocuments(tx, [before])).get(before) : undefined;
}

const checkedFileSchema = fileSchema.extend({ controls: z.array(controlCheckSchema) });

export const exportReportSchema = checkedFileSchema.extend({
  previous: checkedFileSchema.nullable(),
  categories: z.array(categoryChangeSchema),
});
export type ExportReport = z.infer<typeof exportReportSchema>;

export async function exportReportOf(tx: Tx, state: DocumentState): Promise<ExportReport> {
  const facts = state.reading.exportFacts;
  if (!facts && state.reading.toConfirm?.kind !== 'contract')
    throw new Refusal('not-found', `${state.name} was not read under a contract.`);
  const previous = await previousOf(tx, state.sha256, facts);
  const withControls = async (each: DocumentState): Promise<z.infer<typeof checkedFileSchema>> => ({
    ...fileOf(each),
    controls: facts ? await controlChecks(tx, facts.contract, periodsIn(each.reading.exportFacts)) : [],
  });
  return {
    ...(await withControls(state)),
    previous: previous ? await withControls(previous) : null,
    categories: facts && previous?.reading.exportFacts ? categoryChanges(facts, previous.reading.exportFacts) : [],
  };
}

export const diffSchema = z.object({
  previous: z.string().nullable().describe('The name of the file before.'),
  counts: z.object({ added: z.number(), removed: z.number(), changed: z.number(), unchanged: z.number() }),
  partial: z.boolean().describe('A held file keeps only its first records, so only those are compared.'),
  differences: z.array(differenceSchema),
  page: pageSchema,
});
export type Diff = z.infer<typeof diffSchema>;

export async function diffOf(tx: Tx, state: DocumentState, query: PageQuery): Promise<Diff> {
  const previous = await previousOf(tx, state.sha256, state.reading.exportFacts);
  const recordsOf = async ({ reading, readingId }: DocumentState): Promise<ReadRecord[]> =>
    reading.proposal ?? recordsOfReading(tx, readingId, 0, Math.max(reading.recordCount, 1));
  const { differences: all, unchanged } = previous
    ? differencesBetween(await recordsOf(previous), await recordsOf(state))
    : { differences: [], unchanged: 0 };
  const partial = Boolean(state.reading.proposalCut);
  const known = partial ? all.filter(({ change }) => change !== 'removed') : all;
  const count = (change: string): number => known.filter((each) => each.change === change).length;
  const [differences, page] = paged(known, query);
  return {
    previous: previous?.name ?? null,
    counts: { added: count('added'), removed: count('removed'), changed: count('changed'), unchanged },
    partial,
    differences,
    page,
  };
}

export const contractFilesSchema = z.object({
  files: z.array(fileSchema).describe('The latest 50.'),
  controls: z.array(controlCheckSchema),
});

export async function contractFilesOf(tx: Tx, id: string): Promise<z.infer<typeof contractFilesSchema>> {
  const hashes = (await documentsUnder(tx, id)).slice(0, 50).map(({ sha256 }) => sha256);
  const states = await findDocuments(tx, hashes);
  const files = hashes.map((sha256) => fileOf(states.get(sha256) as DocumentState));
  const covered = unique(files.flatMap(({ checks }) => periodsIn(checks)))
    .sort()
    .slice(-MOST_PERIODS);
  const given = (await controlTotals(tx, { contract: id })).map(({ period }) => period);
  return {
    files,
    controls: await controlChecks(
      tx,
      id,
      unique([...covered, ...given])
        .sort()
        .reverse(),
    ),
  };
}

/** Whether the scope has a meter, or an account, by a name. A proposal finds its column of meters by it. */
export async function scopeNames(tx: Tx): Promise<(name: string, as: 'meter' | 'account') => boolean> {
  const meters = await currentMeters(tx);
  const names = new Set(
    meters.flatMap(({ meter, aliases }) => [meter, ...aliases.map(({ name }) => name)]).map(nameKey),
  );
  const accounts = new Set(meters.flatMap(({ account }) => (account ? accountKey(account) : [])));
  return (name, as) => (as === 'meter' ? names.has(nameKey(name)) : accounts.has(accountKey(name)));
}
