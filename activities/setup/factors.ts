import type { Tx } from '../../db/database.ts';
import { addAssignment, addFactorChange } from '../../db/factor-changes.ts';
import { loadLedger } from '../../db/ledger.ts';
import { addFactors, allFactors } from '../../db/settings.ts';
import { listUsers } from '../../db/users.ts';
import { mark } from '../../db/work.ts';
import { withdrawalOf } from '../../domain/emissions/own-factors.ts';
import { factorsStated } from '../../domain/emissions/stated-factors.ts';
import { isBarredFromFactors } from '../../domain/notices/notices.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { type Added, answerTo, type Trial, trialOf, tryFactors } from '../../queries/factor-effects.ts';
import { factorTasks } from '../../queries/tasks.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Asker, Handler } from '../handler.ts';

async function store(tx: Tx, trial: Trial, { requestId, by, at }: Asker): Promise<Added> {
  const { added, meters, days, factors, effects } = trial;
  await addFactors(tx, requestId, added);
  if (effects.length > 0) await addFactorChange(tx, { factors, effects, by, at });
  await mark(tx, 'stale-meter', meters, days);
  return answerTo(trial);
}

export const addOwnFactors: Handler<'add-factors'> = async (tx, { factors }, asker) => {
  await calculateAll(tx);
  return store(tx, await tryFactors(tx, factors), asker);
};

export const withdrawFactor: Handler<'withdraw-factor'> = async (tx, { factor, reason }, asker) => {
  await calculateAll(tx);
  const known = await allFactors(tx);
  const last = withdrawalOf(known, factor, reason);
  const trial = await trialOf(tx, known, [last]);
  return { ...(await store(tx, { ...trial, factors: [`${factor} withdrawn`, ...trial.factors] }, asker)), added: 0 };
};

export const stateFactor: Handler<'state-factor'> = async (tx, stated, asker) =>
  addOwnFactors(tx, { factors: factorsStated(stated, (await loadLedger(tx)).scope, await allFactors(tx)) }, asker);

export const assignFactor: Handler<'assign-factor'> = async (tx, assignment, { by, at }) => {
  const isListed = (await allFactors(tx)).some(
    ({ id, status }) => id === assignment.factor && status === 'provisional',
  );
  // A blend's factor is made when it is used.
  if (!isListed && !(await factorTasks(tx)).some(({ factor }) => factor === assignment.factor))
    throw new Refusal('not-found', `There is no provisional factor ${assignment.factor}.`);
  if (isBarredFromFactors(assignment.owner, await listUsers(tx)))
    throw new Refusal('invalid', `${assignment.owner} may not set factors. Choose an owner or admin of all sites.`);
  await addAssignment(tx, { ...assignment, by, at });
  return assignment;
};
