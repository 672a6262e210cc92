// What is slow to load and seldom changes is kept in memory under a stamp, which its writers renew.
// A stamp is random, so neither a rolled-back transaction nor another database can ever show the same one.
import { randomUUID } from 'node:crypto';
import type { Tx } from './database.ts';
import { getState, setState } from './work.ts';

export type Stamped = 'scope' | 'decisions';

export const restamp = (tx: Tx, name: Stamped): Promise<void> => setState(tx, `stamp|${name}`, randomUUID());

/** Callers share the value, so they must not change it. */
export function keptUntilRestamped<T>(names: readonly Stamped[], load: (tx: Tx) => Promise<T>): (tx: Tx) => Promise<T> {
  let kept: { stamp: string; value: T } | undefined;
  return async (tx) => {
    let stamp = '';
    for (const name of names) stamp += `${(await getState(tx, `stamp|${name}`)) ?? ''}|`;
    if (kept?.stamp === stamp) return kept.value;
    const value = await load(tx);
    kept = { stamp, value };
    return value;
  };
}
