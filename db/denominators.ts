import type { SignOff } from '../domain/close/snapshot.ts';
import { type Denominator, standingOf } from '../domain/inventory/denominators.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

export const standingDenominators = async (tx: Tx): Promise<(Denominator & SignOff)[]> =>
  standingOf(await inOrder<Denominator & SignOff>(tx, 'denominators'));

export async function addDenominator(tx: Tx, denominator: Denominator & SignOff): Promise<void> {
  await insertOne(tx, 'denominators', { body: JSON.stringify(denominator) });
}
