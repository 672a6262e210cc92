// Work that is owed. It is noted in the same transaction as its cause, so a crash can only delay it.
import { unique } from '../domain/shared/collections.ts';
import { LAST_DAY, type Span } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { listsOf } from './dialects.ts';
import { countOf, forAll, insertAll } from './sql.ts';

/** Meters to calculate again, references whose records may match no meter, and periods to tell that their figures moved. */
export type MarkKind = 'stale-meter' | 'stale-source' | 'moved';

export const EVERY_PERIOD = '*';
export const ALL_DAYS: Span = { start: '', end: LAST_DAY };

export interface Mark extends Span {
  key: string;
  /** Rises each time that it is marked, so that work done from an earlier state can be told. */
  turn: number;
}

export const lastTurn = async (tx: Tx): Promise<number> => Number((await getState(tx, 'turn')) ?? 0);

const WIDEN = `on conflict (kind, key) do update set turn = excluded.turn,
  first_day = case when excluded.first_day < marks.first_day then excluded.first_day else marks.first_day end,
  last_day = case when excluded.last_day > marks.last_day then excluded.last_day else marks.last_day end`;

/** Marks each key for some days. */
export async function markDays(tx: Tx, kind: MarkKind, days: ReadonlyMap<string, Span>): Promise<void> {
  if (days.size === 0) return;
  const turn = (await lastTurn(tx)) + 1;
  await setState(tx, 'turn', String(turn));
  const columns = ['kind', 'key', 'turn', 'first_day', 'last_day'];
  await insertAll(tx, 'marks', columns, [...days], ([key, { start, end }]) => [kind, key, turn, start, end], WIDEN);
}

export const mark = (tx: Tx, kind: MarkKind, keys: Iterable<string>, days = ALL_DAYS): Promise<void> =>
  markDays(tx, kind, new Map(Array.from(keys, (key) => [key, days])));

/** Those with these keys or with any, that were marked after a turn. */
export async function marksOf(tx: Tx, kind: MarkKind, keys?: readonly string[], after = -1): Promise<Mark[]> {
  type Row = [string, number, string, string];
  const query = () =>
    tx('marks').where({ kind }).where('turn', '>', after).orderBy('key').select('key', 'turn', 'first_day', 'last_day');
  const rows = await (keys
    ? forAll<Row>(keys, (some) => listsOf(query().whereIn('key', some)))
    : listsOf<Row>(query()));
  return rows.map(([key, turn, start, end]) => ({ key, turn, start, end }));
}

export const marked = async (tx: Tx, kind: MarkKind, after?: number): Promise<string[]> =>
  (await marksOf(tx, kind, undefined, after)).map(({ key }) => key);

export async function unmark(tx: Tx, kind: MarkKind, keys: readonly string[]): Promise<void> {
  await forAll(keys, (some) => tx('marks').where({ kind }).whereIn('key', some).delete());
}

export const countMarks = (tx: Tx, ...kinds: MarkKind[]): Promise<number> =>
  countOf(tx('marks').whereIn('kind', kinds));
export const countStale = (tx: Tx): Promise<number> => countMarks(tx, 'stale-meter', 'stale-source');

/** A document to read. Without a delivery, it is one that is read again. */
export interface Extraction {
  /** Sorts a batch, and a zip's members where the zip stood. */
  position: string;
  sha256: string;
  delivery?: { name: string; size: number; source: string; archive?: string; depth?: number };
  /** It is read again because the readers have changed, and not because a person asked. */
  forRelease?: true;
  /** 1 once a chunk with it in was begun and not finished, and one more for each reading of it that never ended. */
  tries?: number;
}

export const positionAt = (index: number, parent = ''): string => `${parent}${String(index).padStart(7, '0')}`;

export const queueExtractions = (tx: Tx, requestId: string, extractions: readonly Extraction[]): Promise<void> =>
  insertAll(tx, 'extractions', ['request_id', 'position', 'sha256', 'body'], extractions, (each) => [
    requestId,
    each.position,
    each.sha256,
    JSON.stringify(each),
  ]);

export async function queueRereading(
  tx: Tx,
  requestId: string,
  documents: readonly string[],
  why: Pick<Extraction, 'forRelease'> = {},
): Promise<void> {
  const queued = new Set(await tx('extractions').where({ request_id: requestId }).pluck('sha256'));
  const fresh = unique(documents).filter((sha256) => !queued.has(sha256));
  await queueExtractions(
    tx,
    requestId,
    fresh.map((sha256, index) => ({ position: positionAt(queued.size + index), sha256, ...why })),
  );
}

export async function nextExtractions(tx: Tx, requestId: string, most: number): Promise<Extraction[]> {
  const rows = await tx('extractions')
    .where({ request_id: requestId })
    .orderBy('position')
    .limit(most)
    .select('body', 'tries');
  return rows.map(({ body, tries }) => ({ ...JSON.parse(body), tries }));
}

export async function setTries(tx: Tx, requestId: string, these: readonly Extraction[], tries: number): Promise<void> {
  const positions = these.map(({ position }) => position);
  await tx('extractions').where({ request_id: requestId }).whereIn('position', positions).update({ tries });
}

/** Returns the positions that no other attempt has taken already. */
export async function takeExtractions(tx: Tx, requestId: string, positions: string[]): Promise<Set<string>> {
  const these = tx('extractions').where({ request_id: requestId }).whereIn('position', positions);
  const waiting = await these.clone().pluck('position');
  await these.delete();
  return new Set(waiting);
}

export const countExtractions = (tx: Tx, requestId?: string): Promise<number> =>
  countOf(tx('extractions').where(requestId ? { request_id: requestId } : {}));

export const getState = async (tx: Tx, key: string): Promise<string | undefined> =>
  (await tx('state').where({ key }).first('value'))?.value;

export async function setState(tx: Tx, key: string, value: string): Promise<void> {
  await tx('state').insert({ key, value }).onConflict('key').merge();
}
