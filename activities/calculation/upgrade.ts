import type { Tx } from '../../db/database.ts';
import { addFactorChange } from '../../db/factor-changes.ts';
import { allFactors } from '../../db/settings.ts';
import { effectsOf } from '../../queries/factor-effects.ts';

/** Records what a release's built-in factors do to the stored figures. Call it before they are marked stale. */
export async function noteNewFactors(tx: Tx, at: string): Promise<void> {
  const change = await effectsOf(tx, await allFactors(tx));
  if (change.effects.length > 0) await addFactorChange(tx, { ...change, by: null, at });
}
