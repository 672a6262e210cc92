import type { Knex } from 'knex';
import { referenceOf } from '../domain/meters/scope.ts';
import type { LedgerRecord, ReadRecord } from '../domain/records/record.ts';
import { chunks, groupsOf, unique } from '../domain/shared/collections.ts';
import { addDays, LAST_DAY, type Period, periodOf, type Span } from '../domain/shared/days.ts';
import { LIMITS } from '../domain/shared/limits.ts';
import type { Tx } from './database.ts';
import { listsOf } from './dialects.ts';
import { forgetInvoices, noteInvoices, tieInvoices } from './invoices.ts';
import { unpackRecord } from './packing.ts';
import { invoicesOf, type PackedRecord, packed, type Spool } from './spool.ts';
import { distinctIn, forAll, insertAll } from './sql.ts';

type RecordRow = [id: number, reading: number, body: string];

const END_MONTH = 'substr(end_day, 1, 7)';
const RECORDS_AT_ONCE = 20_000;

/** References, each with the days on which its records have changed. */
export type Changes = Map<string, Span>;

export function widen(changes: Changes, key: string, start: string, end: string): void {
  const days = changes.get(key);
  if (!days) changes.set(key, { start, end });
  else {
    if (start < days.start) days.start = start;
    if (end > days.end) days.end = end;
  }
}

/** Stores what is in the spool, and then the rest. Adds them to `changes`, with the invoices that they contest. */
export async function addRecords(
  tx: Tx,
  readingId: number,
  rest: readonly ReadRecord[],
  changes: Changes,
  spool?: Spool,
): Promise<void> {
  const numbers = new Set<string>();
  const store = async (rows: readonly PackedRecord[]): Promise<void> => {
    await insertAll(
      tx,
      'records',
      ['reading_id', 'source', 'start_day', 'end_day', 'body'],
      rows,
      ([source, start, end, , body]) => {
        widen(changes, source, start, end);
        return [readingId, source, start, end, body];
      },
    );
    await noteInvoices(tx, readingId, rows, numbers);
  };
  for await (const rows of spool?.batches() ?? []) await store(rows);
  for (const some of chunks(rest, RECORDS_AT_ONCE)) await store(some.map(packed));
  for (const { source, start, end, contested } of await tieInvoices(tx, numbers))
    if (contested) widen(changes, source, start, end);
}

/** Makes the index of invoices again from every record. */
export async function indexInvoices(tx: Tx): Promise<void> {
  await forgetInvoices(tx);
  const numbers = new Set<string>();
  for (let last = 0; ; ) {
    const rows = await listsOf<RecordRow>(select(tx).where('id', '>', last).orderBy('id').limit(RECORDS_AT_ONCE));
    for (const same of groupsOf(rows, ([, reading]) => reading)) {
      const records = same.map(([id, reading, body]) => unpackRecord(body, id, reading, ''));
      const invoiced = records.map((each) => [referenceOf(each), each.start, each.end, invoicesOf(each)] as const);
      await noteInvoices(tx, same[0][1], invoiced, numbers);
    }
    if (rows.length < RECORDS_AT_ONCE) break;
    last = (rows.at(-1) as RecordRow)[0];
  }
  await tieInvoices(tx, numbers);
}

async function hydrate(tx: Tx, rows: RecordRow[]): Promise<LedgerRecord[]> {
  const readings = await forAll<{
    id: number;
    sha256: string;
    reading_id: number;
    set_aside_by: number | null;
    reach: string | null;
  }>(unique(rows.map((row) => row[1])), (some) =>
    tx('readings as r')
      .join('document_states as s', 's.sha256', 'r.sha256')
      .join('deliveries as d', 'd.id', 's.delivery_id')
      .whereIn('r.id', some)
      .select('r.id', 's.sha256', 's.reading_id', 's.set_aside_by', 'd.reach'),
  );
  const byId = new Map(
    readings.map((reading) => [reading.id, { ...reading, reach: JSON.parse(reading.reach ?? 'null') }]),
  );
  return rows
    .sort((a, b) => a[0] - b[0])
    .map(([id, readingId, body]) => {
      const reading = byId.get(readingId);
      if (!reading) throw new Error(`Record ${id} belongs to a document with no state. Rebuild the figures.`);
      const record = unpackRecord(body, id, readingId, reading.sha256);
      if (reading.set_aside_by !== null) record.retired = 'withdrawn';
      else if (reading.reading_id !== readingId) record.retired = 'reread';
      if (reading.reach) record.reach = reading.reach;
      return record;
    });
}

const select = (tx: Tx) => tx('records').select('id', 'reading_id', 'body');

/** The months in which any record ends, in order. */
export const monthsWithRecords = (tx: Tx): Promise<Period[]> => distinctIn(tx, 'records', END_MONTH);

async function selectDuring(tx: Tx, days: Span | undefined): Promise<() => Knex.QueryBuilder> {
  const [first, last] = days ? [periodOf(days.start), periodOf(addDays(days.end, LIMITS.recordDays))] : ['', LAST_DAY];
  const months = (await monthsWithRecords(tx)).filter((month) => first <= month && month <= last);
  return () => {
    const query = select(tx).whereIn(tx.raw(END_MONTH) as unknown as string, months);
    return days ? query.where('start_day', '<=', days.end).where('end_day', '>=', days.start) : query;
  };
}

/** All of these return records in order of arrival. */
export async function recordsOfReferences(tx: Tx, sources: readonly string[], days?: Span): Promise<LedgerRecord[]> {
  if (sources.length === 0) return [];
  const query = await selectDuring(tx, days);
  return hydrate(tx, await forAll(sources, (some) => listsOf(query().whereIn('source', some))));
}

export const recordsById = async (tx: Tx, ids: readonly number[]): Promise<LedgerRecord[]> =>
  hydrate(tx, await forAll(unique(ids), (some) => listsOf(select(tx).whereIn('id', some))));

export const recordsDuring = async (tx: Tx, days: Span): Promise<LedgerRecord[]> =>
  hydrate(tx, await listsOf((await selectDuring(tx, days))()));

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

/** The days of these references' records, found without reading one. */
export const daysOfReferences = (tx: Tx, sources: readonly string[]): Promise<Span[]> =>
  forAll(sources, (some) => tx('records').whereIn('source', some).distinct({ start: 'start_day', end: 'end_day' }));
