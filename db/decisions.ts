import type { SignOff } from '../domain/close/snapshot.ts';
import { presentDecision } from '../domain/meters/present-names.ts';
import { Answers, type Decision, type NewDecision } from '../domain/review/decision.ts';
import type { Person } from '../domain/shared/access.ts';
import type { Tx } from './database.ts';
import { currentNames } from './settings.ts';
import { insertOne } from './sql.ts';
import { keptUntilRestamped, restamp } from './stamps.ts';

export type Undoing = SignOff & { reason: string };
export type DecisionHistory = Decision & { undone: Undoing | null };

export async function addDecision(tx: Tx, decision: NewDecision, by: Person, at: string): Promise<Decision> {
  await restamp(tx, 'decisions');
  const id = await insertOne(tx, 'decisions', { item: decision.item, body: JSON.stringify({ ...decision, by, at }) });
  return { ...decision, id, by, at };
}

export async function undoDecision(tx: Tx, decision: Decision, undoing: Undoing): Promise<void> {
  await restamp(tx, 'decisions');
  await insertOne(tx, 'decisions', { item: decision.item, undoes: decision.id, body: JSON.stringify(undoing) });
}

/** Every decision ever made, oldest first. */
export async function decisionHistory(tx: Tx): Promise<DecisionHistory[]> {
  const rows = await tx('decisions as d')
    .leftJoin('decisions as u', 'u.undoes', 'd.id')
    .whereNull('d.undoes')
    .orderBy('d.id')
    .select('d.id', 'd.body', { undone: 'u.body' });
  const names = await currentNames(tx);
  return rows.map(({ id, body, undone }) =>
    presentDecision({ ...JSON.parse(body), id, undone: JSON.parse(undone ?? 'null') }, names),
  );
}

export const standingDecisions = async (tx: Tx): Promise<Decision[]> =>
  (await decisionHistory(tx)).filter(({ undone }) => !undone).map(({ undone: _, ...decision }) => decision);

export const loadAnswers: (tx: Tx) => Promise<Answers> = keptUntilRestamped(
  ['scope', 'decisions'],
  async (tx) => new Answers(await standingDecisions(tx)),
);
