import type { LedgerRecord, ReadRecord } from '../domain/records/record.ts';
import { unique } from '../domain/shared/collections.ts';
import type { Span } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { listsOf } from './dialects.ts';
import { unpackRecord } from './packing.ts';
import { type PackedRecord, packed, type Spool } from './spool.ts';
import { forAll, insertAll } from './sql.ts';

type RecordRow = [id: number, reading: number, body: string];

/** Stores what is in the spool, and then the rest. Returns their sources. */
export async function addRecords(
  tx: Tx,
  readingId: number,
  rest: readonly ReadRecord[],
  spool?: Spool,
): Promise<string[]> {
  const sources = new Set<string>();
  const store = <T>(rows: readonly T[], pack: (row: T) => PackedRecord): Promise<void> =>
    insertAll(tx, 'records', ['reading_id', 'source', 'start_day', 'end_day', 'body'], rows, (row) => {
      const [source, start, end, body] = pack(row);
      sources.add(source);
      return [readingId, source, start, end, body];
    });
  for await (const rows of spool?.batches() ?? []) await store(rows, (row) => row);
  await store(rest, packed);
  return [...sources];
}

async function hydrate(tx: Tx, rows: RecordRow[]): Promise<LedgerRecord[]> {
  const readings = await forAll<{ id: number; sha256: string; reading_id: number; set_aside_by: number | null }>(
    unique(rows.map((row) => row[1])),
    (some) =>
      tx('readings as r')
        .join('document_states as s', 's.sha256', 'r.sha256')
        .whereIn('r.id', some)
        .select('r.id', 's.sha256', 's.reading_id', 's.set_aside_by'),
  );
  const byId = new Map(readings.map((reading) => [reading.id, reading]));
  return rows
    .sort((a, b) => a[0] - b[0])
    .map(([id, readingId, body]) => {
      const reading = byId.get(readingId);
      if (!reading) throw new Error(`Record ${id} belongs to a document with no state. Rebuild the figures.`);
      const record = unpackRecord(body, id, readingId, reading.sha256);
      if (reading.set_aside_by !== null) record.retired = 'withdrawn';
      else if (reading.reading_id !== readingId) record.retired = 'reread';
      return record;
    });
}

const select = (tx: Tx) => tx('records').select('id', 'reading_id', 'body');

/** All of these return records in order of arrival. */
export const recordsOfReferences = async (tx: Tx, sources: readonly string[]): Promise<LedgerRecord[]> =>
  hydrate(tx, await forAll(sources, (some) => listsOf(select(tx).whereIn('source', some))));

export const recordsById = async (tx: Tx, ids: readonly number[]): Promise<LedgerRecord[]> =>
  hydrate(tx, await forAll(unique(ids), (some) => listsOf(select(tx).whereIn('id', some))));

export const recordsDuring = async (tx: Tx, { start, end }: Span): Promise<LedgerRecord[]> =>
  hydrate(tx, await listsOf(select(tx).where('start_day', '<=', end).where('end_day', '>=', start)));

export const recordsOfReading = async (
  tx: Tx,
  readingId: number,
  offset: number,
  limit: number,
): Promise<LedgerRecord[]> =>
  hydrate(tx, await listsOf(select(tx).where({ reading_id: readingId }).orderBy('id').offset(offset).limit(limit)));

export interface DocumentReference extends Span {
  sha256: string;
  source: string;
}

/** Whose records these documents hold, in any of their readings, and for which days. */
export const referencesOfDocuments = (tx: Tx, hashes: readonly string[]): Promise<DocumentReference[]> =>
  forAll(hashes, (some) =>
    tx('records')
      .join('readings', 'readings.id', 'records.reading_id')
      .whereIn('sha256', some)
      .groupBy('sha256', 'source')
      .select('sha256', 'source')
      .min({ start: 'start_day' })
      .max({ end: 'end_day' }),
  );

export const allReferences = (tx: Tx): Promise<string[]> => tx('records').distinct().pluck('source');
