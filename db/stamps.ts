// What is slow to load and seldom changes is kept in memory under a stamp, which its writers renew.
// A stamp is random, so neither a rolled-back transaction nor another database can ever show the same one.
import { randomUUID } from 'node:crypto';
import type { Tx } from './database.ts';
import { insertAll } from './sql.ts';
import { getState } from './work.ts';

export type Stamped = 'scope' | 'decisions' | 'pricing' | `figures ${string}`;

export const restamp = (tx: Tx, ...names: Stamped[]): Promise<void> =>
  insertAll(
    tx,
    'state',
    ['key', 'value'],
    names,
    (name) => [`stamp|${name}`, randomUUID()],
    'on conflict (key) do update set value = excluded.value',
  );

export const stampOf = async (tx: Tx, name: Stamped): Promise<string> => (await getState(tx, `stamp|${name}`)) ?? '';

/** Callers share the value, so they must not change it. */
export function keptUntilRestamped<T>(names: readonly Stamped[], load: (tx: Tx) => Promise<T>): (tx: Tx) => Promise<T> {
  let kept: { stamp: string; value: T } | undefined;
  return async (tx) => {
    let stamp = '';
    for (const name of names) stamp += `${await stampOf(tx, name)}|`;
    if (kept?.stamp === stamp) return kept.value;
    const value = await load(tx);
    kept = { stamp, value };
    return value;
  };
}
