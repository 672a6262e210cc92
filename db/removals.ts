import type { SignOff } from '../domain/close/snapshot.ts';
import { groupBy, unique } from '../domain/shared/collections.ts';
import type { Removal } from '../domain/sources/removals.ts';
import type { Tx } from './database.ts';
import { bodiesOf, forAll, insertAll } from './sql.ts';

/** Content that has left a source. It becomes removals once what came in its place has been read. */
export interface Departure {
  source: string;
  name: string;
  sha256: string;
  /** What the same file holds now. */
  successor: string | null;
}

export const queueDepartures = (tx: Tx, requestId: string, departures: readonly Departure[]): Promise<void> =>
  insertAll(tx, 'source_departures', ['request_id', 'body'], departures, (each) => [requestId, JSON.stringify(each)]);

export async function takeDepartures(tx: Tx, requestId: string): Promise<Departure[]> {
  const rows = await tx('source_departures').where({ request_id: requestId }).orderBy('id').select('body');
  await tx('source_departures').where({ request_id: requestId }).delete();
  return bodiesOf(rows);
}

export interface ZipMember {
  archive: string;
  sha256: string;
  name: string;
}

/** What came in these zips and mails, however deep, each under the outermost. */
export async function membersOfZips(tx: Tx, hashes: readonly string[]): Promise<ZipMember[]> {
  const members = await forAll<ZipMember>(hashes, (some) =>
    tx('deliveries').whereIn('archive', some).orderBy('id').select('archive', 'sha256', 'name'),
  );
  if (members.length === 0) return [];
  const inner = groupBy(await membersOfZips(tx, unique(members.map(({ sha256 }) => sha256))), ({ archive }) => archive);
  return members.flatMap((member) => [
    member,
    ...(inner.get(member.sha256) ?? []).map((each) => ({ ...each, archive: member.archive })),
  ]);
}

/** Those of these documents that a source holds now, as a file or in a zip. */
export async function presentInSources(tx: Tx, hashes: readonly string[]): Promise<Set<string>> {
  const loose = await forAll<string>(hashes, (some) => tx('source_files').whereIn('sha256', some).pluck('sha256'));
  const zipped = await forAll<string>(hashes, (some) =>
    tx('deliveries as d')
      .join('source_files as f', 'f.sha256', 'd.archive')
      .whereIn('d.sha256', some)
      .pluck('d.sha256'),
  );
  return new Set([...loose, ...zipped]);
}

export const addRemovals = (tx: Tx, removals: readonly Omit<Removal, 'id' | 'kept'>[]): Promise<void> =>
  insertAll(tx, 'removals', ['body'], removals, (each) => [JSON.stringify(each)]);

export async function allRemovals(tx: Tx): Promise<Removal[]> {
  const rows = await tx('removals as r')
    .leftJoin('removals_kept as k', 'k.removal_id', 'r.id')
    .orderBy('r.id')
    .select('r.id', 'r.body', { kept: 'k.removal_id' });
  return rows.map(({ id, body, kept }) => ({ ...JSON.parse(body), id, kept: kept !== null }));
}

export type Keeping = SignOff & { reason: string };

export const keepRemovals = (tx: Tx, ids: readonly number[], keeping: Keeping): Promise<void> =>
  insertAll(tx, 'removals_kept', ['removal_id', 'body'], ids, (id) => [id, JSON.stringify(keeping)]);

/** Newest first. */
export async function keptRemovals(tx: Tx): Promise<(Removal & { keeping: Keeping })[]> {
  const rows = await tx('removals as r')
    .join('removals_kept as k', 'k.removal_id', 'r.id')
    .orderBy('r.id', 'desc')
    .select('r.id', 'r.body', { keeping: 'k.body' });
  return rows.map(({ id, body, keeping }) => ({ ...JSON.parse(body), id, kept: true, keeping: JSON.parse(keeping) }));
}
