import type { SignOff } from '../domain/close/snapshot.ts';
import { type Denominator, denominatorSchema, standingOf } from '../domain/inventory/denominators.ts';
import { signOffSchema } from '../domain/shared/access.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

const storedSchema = denominatorSchema.required({ unit: true, kind: true }).extend(signOffSchema.shape).array();

export const standingDenominators = async (tx: Tx): Promise<(Denominator & SignOff)[]> =>
  standingOf(storedSchema.parse(await inOrder(tx, 'denominators')));

export async function addDenominator(tx: Tx, denominator: Denominator & SignOff): Promise<void> {
  await insertOne(tx, 'denominators', { body: JSON.stringify(denominator) });
}
