// Steps that failed in a way that no retry would mend. A fault stands until the same step next works.
import type { Tx } from './database.ts';
import { insertOne } from './sql.ts';

export interface StepFault {
  id: number;
  /** The activity's name. */
  step: string;
  /** The period that it was for, or empty. */
  period: string;
  cause: string;
  at: string;
}

type Place = Pick<StepFault, 'step' | 'period'>;

const COLUMNS = ['id', 'step', 'period', 'cause', 'at'];

export async function clearFault(tx: Tx, place: Place): Promise<void> {
  await tx('faults')
    .where({ ...place, standing: 1 })
    .update({ standing: 0 });
}

export async function addFault(tx: Tx, { step, period, cause, at }: Omit<StepFault, 'id'>): Promise<number> {
  await clearFault(tx, { step, period });
  return insertOne(tx, 'faults', { step, period, cause, at, standing: 1 });
}

export const findFault = (tx: Tx, id: number): Promise<StepFault | undefined> =>
  tx('faults').where({ id }).first(COLUMNS);

export const standingFaults = (tx: Tx, place?: Place): Promise<StepFault[]> =>
  tx('faults')
    .where({ ...place, standing: 1 })
    .orderBy('id')
    .select(COLUMNS);
