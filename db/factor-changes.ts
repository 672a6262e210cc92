import type { SignOff } from '../domain/close/snapshot.ts';
import { type Assignment, assignmentSchema, type FactorChange } from '../domain/emissions/factor-effects.ts';
import { signOffSchema } from '../domain/shared/access.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

export const factorChanges = (tx: Tx): Promise<FactorChange[]> => inOrder(tx, 'factor_changes');

export async function addFactorChange(tx: Tx, change: FactorChange): Promise<void> {
  await insertOne(tx, 'factor_changes', { body: JSON.stringify(change) });
}

const storedAssignments = assignmentSchema.extend(signOffSchema.shape).array();

/** The last for each factor. */
export const assignments = async (tx: Tx): Promise<Map<string, Assignment>> =>
  new Map(storedAssignments.parse(await inOrder(tx, 'factor_assignments')).map((each) => [each.factor, each]));

export async function addAssignment(tx: Tx, assignment: Assignment & SignOff): Promise<void> {
  await insertOne(tx, 'factor_assignments', { body: JSON.stringify(assignment) });
}
