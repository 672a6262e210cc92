import type { SignOff } from '../domain/close/snapshot.ts';
import type { Assignment, FactorChange } from '../domain/emissions/factor-effects.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

export const factorChanges = (tx: Tx): Promise<FactorChange[]> => inOrder(tx, 'factor_changes');

export async function addFactorChange(tx: Tx, change: FactorChange): Promise<void> {
  await insertOne(tx, 'factor_changes', { body: JSON.stringify(change) });
}

/** The last for each factor. */
export const assignments = async (tx: Tx): Promise<Map<string, Assignment>> =>
  new Map((await inOrder<Assignment>(tx, 'factor_assignments')).map((each) => [each.factor, each]));

export async function addAssignment(tx: Tx, assignment: Assignment & SignOff): Promise<void> {
  await insertOne(tx, 'factor_assignments', { body: JSON.stringify(assignment) });
}
