import { z } from 'zod';
import { listConnections } from '../db/connections.ts';
import type { Tx } from '../db/database.ts';
import { findDocuments, listArrivals } from '../db/documents.ts';
import { referencesOfDocuments } from '../db/records.ts';
import { allRemovals, keptRemovals, presentInSources } from '../db/removals.ts';
import { lastSync, manifestSize, type Sync, syncsOfRequest, unfinishedSyncs } from '../db/syncs.ts';
import { outcomeSchema, problemsIn } from '../domain/records/reading.ts';
import { may, personSchema, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { intersects, type Period, periodSchema, spanOf } from '../domain/shared/days.ts';
import { sha256Schema } from '../domain/shared/fields.ts';
import { nameKey } from '../domain/shared/names.ts';
import { sourceKindSchema, sourceSettingsSchema } from '../domain/sources/connections.ts';
import { openRemovals, removalMessage } from '../domain/sources/removals.ts';
import { syncOutcomeSchema } from '../domain/sources/sync.ts';
import { visibleDocuments } from './documents.ts';
import { type PageQuery, paged, pageQuery, pageSchema } from './paging.ts';

const syncSchema = syncOutcomeSchema.extend({ source: z.string(), at: z.string() });
export type SyncRow = z.infer<typeof syncSchema>;

const syncRows = (...syncs: (Sync | undefined)[]): SyncRow[] =>
  syncs.flatMap((sync) => (sync?.outcome ? { ...sync.outcome, source: sync.name, at: sync.finishedAt ?? '' } : []));

export const sourcesSchema = z.object({
  sources: z.array(
    z.object({
      name: z.string(),
      kind: sourceKindSchema,
      settings: sourceSettingsSchema.nullable().describe('For admins and auditors.'),
      files: z.number(),
      syncing: z.boolean(),
      lastSync: syncSchema.nullable(),
    }),
  ),
});
export type Sources = z.infer<typeof sourcesSchema>;

export async function listSources(tx: Tx, user: User): Promise<Sources> {
  const sources: Sources['sources'] = [];
  for (const { name, settings } of await listConnections(tx, 'source')) {
    const key = nameKey(name);
    sources.push({
      name,
      kind: settings.kind,
      settings: may(user, 'read-settings') ? settings : null,
      files: await manifestSize(tx, key),
      syncing: (await unfinishedSyncs(tx, key)).length > 0,
      lastSync: syncRows(await lastSync(tx, key))[0] ?? null,
    });
  }
  return { sources };
}

/** One sentence for each source whose last sync failed. */
export async function sourceFailures(tx: Tx): Promise<string[]> {
  const failures: string[] = [];
  for (const { name } of await listConnections(tx, 'source')) {
    const failure = (await lastSync(tx, nameKey(name)))?.outcome?.failure;
    if (failure) failures.push(`The source ${name} failed at its last sync (${failure}).`);
  }
  return failures;
}

const removedFileSchema = z.object({
  id: z.number(),
  source: z.string(),
  name: z.string(),
  document: z.string(),
  change: z.enum(['removed', 'replaced']),
  recordCount: z.number(),
  message: z.string(),
  at: z.string(),
});
export type RemovedFile = z.infer<typeof removedFileSchema>;

/** The open withdraw-or-keep warnings, for all sites. */
export async function removedFiles(tx: Tx): Promise<RemovedFile[]> {
  const all = await allRemovals(tx);
  const hashes = unique(all.flatMap(({ document, repeatedIn }) => [document, repeatedIn ?? document]));
  const documents = await findDocuments(tx, hashes);
  const setAside = new Set(hashes.filter((sha256) => (documents.get(sha256)?.outcome ?? 'skipped') === 'skipped'));
  return openRemovals(all, { present: await presentInSources(tx, hashes), setAside }).map((removal) => {
    const { id, source, name, document, change, at } = removal;
    const { outcome, reading } = documents.get(document) ?? {};
    const message = removalMessage(removal, outcome === 'parsed');
    return { id, source, name, document, change, recordCount: reading?.recordCount ?? 0, message, at };
  });
}

async function visibleTo<T extends { document: string }>(tx: Tx, rows: T[], user: User): Promise<T[]> {
  const visible = await visibleDocuments(tx, unique(rows.map(({ document }) => document)), user);
  return rows.filter(({ document }) => visible.has(document));
}

export const removalsQuery = z.object({
  period: periodSchema.optional().describe('Only files with records in this month.'),
  document: sha256Schema.optional(),
  ...pageQuery,
});
export const removalsSchema = z.object({ removals: z.array(removedFileSchema), page: pageSchema });
export type Removals = z.infer<typeof removalsSchema>;

async function during(tx: Tx, files: RemovedFile[], period: Period): Promise<RemovedFile[]> {
  const spans = await referencesOfDocuments(
    tx,
    files.map(({ document }) => document),
  );
  const touching = new Set(spans.filter((span) => intersects(span, spanOf(period))).map(({ sha256 }) => sha256));
  return files.filter(({ document }) => touching.has(document));
}

export async function listRemovals(tx: Tx, query: z.infer<typeof removalsQuery>, user: User): Promise<Removals> {
  const all = (await removedFiles(tx)).filter(({ document }) => document === (query.document ?? document));
  const chosen = query.period ? await during(tx, all, query.period) : all;
  const [removals, page] = paged(await visibleTo(tx, chosen, user), query);
  return { removals, page };
}

export const keptFilesSchema = z.object({
  kept: z.array(
    removedFileSchema
      .pick({ id: true, source: true, name: true, document: true, at: true })
      .extend({ by: personSchema, reason: z.string() }),
  ),
  page: pageSchema,
});
export type KeptFiles = z.infer<typeof keptFilesSchema>;

export async function listKeptFiles(tx: Tx, query: PageQuery, user: User): Promise<KeptFiles> {
  const [rows, page] = paged(await visibleTo(tx, await keptRemovals(tx), user), query);
  const kept = rows.map(({ id, source, name, document, keeping }) => ({ id, source, name, document, ...keeping }));
  return { kept, page };
}

export const syncResultSchema = z.object({
  syncs: z.array(syncSchema),
  documents: z.array(
    z.object({
      name: z.string(),
      source: z.string(),
      sha256: z.string(),
      outcome: z.enum([...outcomeSchema.options, 'repeat']),
      problems: z.array(z.object({ message: z.string() })),
    }),
  ),
  openRemovals: z.number().describe('How many removed files wait to be withdrawn or kept.'),
});
export type SyncResult = z.infer<typeof syncResultSchema>;

export async function syncResultOf(tx: Tx, requestId: string): Promise<SyncResult> {
  const arrivals = await listArrivals(tx, { request_id: requestId });
  const states = await findDocuments(tx, unique(arrivals.map(({ sha256 }) => sha256)));
  const documents = arrivals.map(({ name, source, sha256, outcome }) => {
    const { setAsideBy = null, reading } = states.get(sha256) ?? {};
    const problems =
      setAsideBy === null
        ? problemsIn(name, outcome === 'repeat' ? [] : (reading?.problems ?? []))
        : [{ message: `${name} was set aside earlier, and does not count until that decision is undone.` }];
    return { name, source, sha256, outcome, problems };
  });
  const syncs = syncRows(...(await syncsOfRequest(tx, requestId)));
  return { syncs, documents, openRemovals: (await removedFiles(tx)).length };
}
