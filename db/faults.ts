// Steps that failed in a way that no retry would mend. A fault stands until the same step next works.
import { mergeItems } from '../domain/review/item.ts';
import type { Tx } from './database.ts';
import { itemPartsOfKind } from './figures.ts';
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

export type Failure = Pick<StepFault, 'step'> & { message: string };

/** All that is failing now: steps, and supplies that cannot be calculated. */
export async function presentFailures(tx: Tx): Promise<Failure[]> {
  const steps = (await standingFaults(tx)).map(({ step, period, cause, at }) => ({
    step,
    message: `The step ${step}${period && ` for ${period}`} failed at ${at}, and has not worked since: ${cause}`,
  }));
  const supplies = mergeItems(await itemPartsOfKind(tx, 'not-calculated'));
  return [...steps, ...supplies.map(({ message }) => ({ step: 'calculateSupply', message }))];
}
