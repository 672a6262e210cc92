import type { UnreadDocument } from '../domain/close/coverage.ts';
import type { Outcome, Reading } from '../domain/records/reading.ts';
import type { Reach } from '../domain/records/record.ts';
import type { Answers } from '../domain/review/decision.ts';
import type { Person } from '../domain/shared/access.ts';
import type { Tx } from './database.ts';
import { addRecords, type Changes } from './records.ts';
import type { Spool } from './spool.ts';
import { countOf, forAll, insertAll, insertOne } from './sql.ts';

/** A reading without its records. A proposal stays with it, as it does not count. */
export type StoredReading = Omit<Reading, 'records'> & {
  recordCount: number;
  proposal?: Reading['records'];
  proposalCut?: true;
};

/** A held export can have a million records, and its reading is loaded whenever the open items are. */
const MOST_PROPOSED = 2000;

export interface DocumentState {
  sha256: string;
  /** The name under which it first arrived. */
  name: string;
  size: number;
  outcome: Outcome;
  receivedAt: string;
  readingId: number;
  readerSet: string;
  reading: StoredReading;
  /** The decision that skipped or withdrew it. */
  setAsideBy: number | null;
}

export interface Arrival {
  name: string;
  sha256: string;
  source: string;
  /** The mail that it came in, or else the zip. */
  archive: string | null;
  outcome: Outcome | 'repeat';
  at: string;
  sender: Person;
}

export async function addDocument(tx: Tx, sha256: string, size: number): Promise<void> {
  await tx('documents').insert({ sha256, size }).onConflict('sha256').ignore();
}

export function addArrivals(
  tx: Tx,
  requestId: string,
  senderId: number,
  reach: Reach | undefined,
  deliveries: readonly Omit<Arrival, 'sender'>[],
): Promise<void> {
  const own = ['name', 'sha256', 'source', 'archive', 'outcome', 'at'] as const;
  return insertAll(tx, 'deliveries', ['request_id', 'sender_id', 'reach', ...own], deliveries, (delivery) => [
    requestId,
    senderId,
    reach ? JSON.stringify(reach) : null,
    ...own.map((name) => delivery[name]),
  ]);
}

/** Adds to `changes` what its records touch. */
export async function addReading(
  tx: Tx,
  sha256: string,
  { records, ...reading }: Reading,
  readerSet: string,
  at: string,
  changes: Changes,
  spool?: Spool,
): Promise<void> {
  const counts = reading.outcome === 'parsed';
  const stored: StoredReading = {
    ...reading,
    recordCount: counts ? records.length + (spool?.count ?? 0) : 0,
    proposal: counts || records.length === 0 ? undefined : records.slice(0, MOST_PROPOSED),
    proposalCut: (!counts && records.length > MOST_PROPOSED) || undefined,
  };
  const id = await insertOne(tx, 'readings', {
    sha256,
    reader: reading.reader,
    reader_set: readerSet,
    body: JSON.stringify(stored),
    at,
  });
  if (counts) await addRecords(tx, id, records, changes, spool);
}

/** Derives the present state of these documents from their deliveries, readings and the decisions about them. */
export async function refreshDocuments(tx: Tx, hashes: readonly string[], answers: Answers): Promise<void> {
  const setAside = new Map(
    answers.all('set-aside-documents').flatMap(({ id, effect }) => effect.documents.map((sha256) => [sha256, id])),
  );
  const rows = await forAll<{ sha256: string; name: string; delivery: number; reading: number; body: string }>(
    hashes,
    (some) =>
      tx('documents as o')
        .whereIn('o.sha256', some)
        .joinRaw('join deliveries d on d.id = (select min(id) from deliveries where sha256 = o.sha256)')
        .joinRaw('join readings r on r.id = (select max(id) from readings where sha256 = o.sha256)')
        .select('o.sha256', 'd.name', 'r.body', { delivery: 'd.id', reading: 'r.id' }),
  );
  await insertAll(
    tx,
    'document_states',
    ['sha256', 'name', 'delivery_id', 'reading_id', 'outcome', 'set_aside_by'],
    rows,
    ({ sha256, name, delivery, reading, body }) => [
      sha256,
      name,
      delivery,
      reading,
      setAside.has(sha256) ? 'skipped' : JSON.parse(body).outcome,
      setAside.get(sha256) ?? null,
    ],
    'on conflict (sha256) do update set reading_id = excluded.reading_id, outcome = excluded.outcome, set_aside_by = excluded.set_aside_by',
  );
}

const states = (tx: Tx) =>
  tx('document_states as s')
    .join('documents as o', 'o.sha256', 's.sha256')
    .join('deliveries as d', 'd.id', 's.delivery_id')
    .join('readings as r', 'r.id', 's.reading_id')
    .select('s.sha256', 's.name', 'o.size', 's.outcome', {
      receivedAt: 'd.at',
      readingId: 'r.id',
      readerSet: 'r.reader_set',
      reading: 'r.body',
      setAsideBy: 's.set_aside_by',
    });

type StateRow = Omit<DocumentState, 'reading'> & { reading: string };

function stateOf(row: StateRow): DocumentState {
  // Readings are never rewritten, and release 0.1.0 stored two of their fields under other names.
  const { lesson, delivery, ...reading } = JSON.parse(row.reading);
  if (lesson) reading.toConfirm = { kind: lesson.teaches, draft: lesson.draft };
  if (delivery) reading.exportFacts = delivery;
  return { ...row, reading };
}

export async function findDocuments(tx: Tx, hashes: readonly string[]): Promise<Map<string, DocumentState>> {
  const rows = await forAll<StateRow>(hashes, (some) => states(tx).whereIn('s.sha256', some));
  return new Map(rows.map((row) => [row.sha256, stateOf(row)]));
}

export async function listDocuments(
  tx: Tx,
  filter: { outcome?: Outcome; offset: number; limit: number },
): Promise<{ documents: DocumentState[]; total: number }> {
  const query = states(tx).where(filter.outcome ? { 's.outcome': filter.outcome } : {});
  const total = await countOf(query);
  return {
    documents: (await query.orderBy('s.delivery_id', 'desc').offset(filter.offset).limit(filter.limit)).map(stateOf),
    total,
  };
}

/** Held or failed, and not set aside. */
export const unreadDocuments = async (tx: Tx): Promise<DocumentState[]> =>
  (await states(tx).whereIn('s.outcome', ['failed', 'needs-review']).orderBy('s.delivery_id')).map(stateOf);

export const asUnread = ({ sha256, name, outcome, reading }: DocumentState): UnreadDocument => ({
  sha256,
  name,
  outcome,
  concerns: reading.concerns,
});

export const documentsReadBy = (tx: Tx, readerPrefix: string): Promise<string[]> =>
  tx('document_states as s')
    .join('readings as r', 'r.id', 's.reading_id')
    .whereRaw('substr(r.reader, 1, ?) = ?', [readerPrefix.length, readerPrefix])
    .orderBy('s.delivery_id')
    .pluck('s.sha256');

export const documentsNotReadBy = (tx: Tx, readerSet: string): Promise<string[]> =>
  tx('document_states as s')
    .join('readings as r', 'r.id', 's.reading_id')
    .whereNot('r.reader_set', readerSet)
    .orderBy('s.delivery_id')
    .pluck('s.sha256');

export const allDocuments = (tx: Tx): Promise<string[]> => tx('documents').pluck('sha256');

export const documentsOfRequest = (tx: Tx, requestId: string): Promise<number> =>
  countOf(tx('deliveries').where({ request_id: requestId }));

export async function listArrivals(tx: Tx, where: { sha256: string } | { request_id: string }): Promise<Arrival[]> {
  const rows = await tx('deliveries as d')
    .join('users as u', 'u.id', 'd.sender_id')
    .where(where)
    .orderBy('d.id')
    .select('d.name', 'd.sha256', 'd.source', 'd.archive', 'd.outcome', 'd.at', 'u.id', 'u.email', {
      sender: 'u.name',
    });
  return rows.map(({ id, email, sender, ...delivery }) => ({ ...delivery, sender: { id, email, name: sender } }));
}

/** Not what a sync fetched at their request, which they never had in hand. */
export const documentsSentBy = (tx: Tx, userId: number): Promise<string[]> =>
  tx('deliveries')
    .where({ sender_id: userId })
    .whereNotIn('request_id', tx('source_syncs').select('request_id'))
    .distinct()
    .pluck('sha256');
