import { setImmediate as breathe } from 'node:timers/promises';
import type { Knex } from 'knex';
import { chunks, flatMap } from '../domain/shared/collections.ts';
import type { Tx } from './database.ts';
import { isPostgres, prepared } from './dialects.ts';

export type Value = string | number | null;

const MOST_BINDINGS = 4000;
/** It has no round trip to save, and a long statement costs more to compile than to run. */
const SQLITE_ROWS = 100;

/** Inserts any number of rows. `tail` follows the values, as `on conflict do nothing` does. */
export async function insertAll<T>(
  tx: Tx,
  table: string,
  columns: readonly string[],
  rows: readonly T[],
  valuesOf: (row: T) => Value[],
  tail = '',
): Promise<void> {
  const placeholders = `(${columns.map(() => '?').join(',')})`;
  const head = `insert into ${table} (${columns.map((name) => `"${name}"`).join(',')}) values`;
  let [size, insert]: [number, ((values: Value[]) => unknown)?] = [0];
  let unbroken = 0;
  for (const chunk of chunks(rows, isPostgres(tx) ? Math.floor(MOST_BINDINGS / columns.length) : SQLITE_ROWS)) {
    if (!insert || chunk.length !== size)
      [size, insert] = [chunk.length, await prepared(tx, `${head} ${chunk.map(() => placeholders).join(',')} ${tail}`)];
    await insert(flatMap(chunk, valuesOf));
    // A long transaction must not keep the worker from its heartbeat.
    unbroken += chunk.length;
    if (unbroken < MOST_BINDINGS) continue;
    unbroken = 0;
    await breathe();
  }
}

export async function insertOne(tx: Tx, table: string, row: Record<string, Value>): Promise<number> {
  const [inserted] = await tx(table).insert(row).returning('id');
  return Number(inserted.id);
}

/** Runs a query for any number of keys. */
export async function forAll<Row, Key extends Value = Value>(
  keys: readonly Key[],
  query: (some: Key[]) => PromiseLike<unknown>,
): Promise<Row[]> {
  const results: Row[][] = [];
  for (const some of chunks(keys, MOST_BINDINGS)) results.push((await query(some)) as Row[]);
  return ([] as Row[]).concat(...results);
}

export async function deleteAll(tx: Tx, table: string, column: string, keys: readonly Value[]): Promise<void> {
  await forAll(keys, (some) => tx(table).whereIn(column, some).delete());
}

export async function countOf(query: Knex.QueryBuilder): Promise<number> {
  const [row] = await query.clone().clearSelect().clearOrder().count({ count: '*' });
  return Number(row?.count ?? 0);
}

export const bodiesOf = <T>(rows: readonly { body: string }[]): T[] => rows.map(({ body }) => JSON.parse(body));

/** The bodies of a whole numbered table. */
export const inOrder = async <T>(tx: Tx, table: string): Promise<T[]> =>
  bodiesOf(await tx(table).orderBy('id').select('body'));

/** The distinct values of the first column of an index, found by a step for each and not by reading every row. */
export async function distinctIn(tx: Tx, table: string, column: string): Promise<string[]> {
  const next = (after: string): string => `select min(${column}) from ${table} where ${column} > ${after}`;
  const steps = tx.raw(`${next("''")} union all select (${next('found.name')}) from found where name is not null`);
  return tx.withRecursive('found', ['name'], steps).from('found').whereNotNull('name').pluck('name');
}
