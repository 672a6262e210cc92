// Each source's manifest, and its syncs. Sources are named here by `nameKey`.
import { nameKey } from '../domain/shared/names.ts';
import type { ManifestEntry, SyncOutcome } from '../domain/sources/sync.ts';
import type { Tx } from './database.ts';
import { countOf, forAll, insertAll } from './sql.ts';

export const manifestOf = (tx: Tx, source: string): Promise<ManifestEntry[]> =>
  tx('source_files').where({ source }).orderBy('key').select('key', 'name', 'size', 'stamp', 'sha256');

export const manifestSize = (tx: Tx, source: string): Promise<number> => countOf(tx('source_files').where({ source }));

export const putInManifest = (tx: Tx, source: string, entries: readonly ManifestEntry[]): Promise<void> =>
  insertAll(
    tx,
    'source_files',
    ['source', 'key', 'name', 'size', 'stamp', 'sha256'],
    entries,
    ({ key, name, size, stamp, sha256 }) => [source, key, name, size, stamp, sha256],
    'on conflict (source, key) do update set name = excluded.name, size = excluded.size, stamp = excluded.stamp, sha256 = excluded.sha256',
  );

export async function takeFromManifest(tx: Tx, source: string, entries: readonly ManifestEntry[]): Promise<void> {
  await forAll(
    entries.map(({ key }) => key),
    (some) => tx('source_files').where({ source }).whereIn('key', some).delete(),
  );
}

export const cursorOf = async (tx: Tx, source: string): Promise<string | undefined> =>
  (await tx('source_cursors').where({ source }).first('body'))?.body;

export async function setCursor(tx: Tx, source: string, body: string | undefined): Promise<void> {
  await tx('source_cursors').where({ source }).delete();
  if (body !== undefined) await tx('source_cursors').insert({ source, body });
}

export async function forgetSource(tx: Tx, source: string): Promise<void> {
  await tx('source_files').where({ source }).delete();
  await setCursor(tx, source, undefined);
  await tx('source_syncs').where({ source }).whereNotNull('outcome').delete();
}

export interface Sync {
  id: number;
  requestId: string;
  source: string;
  name: string;
  startedAt: string;
  /** How many files it has queued for reading, over all its attempts. */
  taken: number;
  finishedAt: string | null;
  outcome: SyncOutcome | null;
}

async function syncsWhere(tx: Tx, where: Record<string, string | number | null>): Promise<Sync[]> {
  const rows = await tx('source_syncs').where(where).orderBy('id').select('id', 'source', 'name', 'taken', 'outcome', {
    requestId: 'request_id',
    startedAt: 'started_at',
    finishedAt: 'finished_at',
  });
  return rows.map((row) => ({ ...row, outcome: JSON.parse(row.outcome ?? 'null') }));
}

export const syncsOfRequest = (tx: Tx, requestId: string): Promise<Sync[]> => syncsWhere(tx, { request_id: requestId });

export const unfinishedSyncs = (tx: Tx, source: string): Promise<Sync[]> => syncsWhere(tx, { source, outcome: null });

export async function lastSync(tx: Tx, source: string): Promise<Sync | undefined> {
  const last = await tx('source_syncs').where({ source }).whereNotNull('outcome').orderBy('id', 'desc').first('id');
  return last && (await syncsWhere(tx, { id: last.id }))[0];
}

export async function queueSync(tx: Tx, requestId: string, name: string, at: string): Promise<void> {
  await tx('source_syncs').insert({ request_id: requestId, source: nameKey(name), name, started_at: at, taken: 0 });
}

export async function countTaken(tx: Tx, { id }: Sync, more: number): Promise<void> {
  await tx('source_syncs').where({ id }).increment('taken', more);
}

export async function finishSync(tx: Tx, { id }: Sync, outcome: SyncOutcome, at: string): Promise<void> {
  await tx('source_syncs')
    .where({ id, outcome: null })
    .update({ outcome: JSON.stringify(outcome), finished_at: at });
}
