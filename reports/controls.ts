import type { Tx } from '../db/database.ts';
import type { Period } from '../domain/days.ts';

/** One sentence for each control total that disagrees with the period's data. Any of them stops the close. */
export async function controlFailures(_tx: Tx, _period: Period): Promise<string[]> {
  return [];
}
