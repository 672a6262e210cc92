// The five decisions of a close, the same for a month, a quarter, a year and a disclosure.

import { addCloseEvent, closeEvents, loadClose } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { currentPolicies } from '../../db/settings.ts';
import { listUsers } from '../../db/users.ts';
import { mark } from '../../db/work.ts';
import { submittedRanges } from '../../db/years.ts';
import {
  type CloseStep,
  checkApproval,
  checkSubmission,
  decideKeep,
  decideReturn,
  decideRevision,
  type Status,
} from '../../domain/close/close.ts';
import { earlyCaution } from '../../domain/close/range.ts';
import { withChanges } from '../../domain/close/since-submission.ts';
import { isMonth, type Subject, standsOn } from '../../domain/close/subject.ts';
import type { CommandOf } from '../../domain/commands.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { presentMonth } from '../../queries/overview.ts';
import { subjectOf } from '../../queries/years.ts';
import { awaitsSecondOwner } from '../audit/keeping.ts';
import type { Asker, Handler } from '../handler.ts';
import type { Closing } from './closing.ts';
import { openMonth } from './month.ts';
import { openYear } from './year.ts';

export async function open(tx: Tx, written: string, asker: Asker): Promise<Closing> {
  const subject = await subjectOf(tx, written);
  return isMonth(subject) ? openMonth(tx, subject, asker) : openYear(tx, subject, asker);
}

interface Outcome {
  period: Subject;
  /** The same, under the name that the routes of years give it. */
  stretch?: Subject;
  status: Status;
  digest: string;
}

async function outcomeOf(tx: Tx, { close: { period }, digest }: Closing): Promise<Outcome> {
  return { period, ...(!isMonth(period) && { stretch: period }), status: (await loadClose(tx, period)).status, digest };
}

async function record(tx: Tx, closing: Closing, step: CloseStep, { by, at }: Asker): Promise<Outcome> {
  await addCloseEvent(tx, closing.close.period, { ...step, by, at });
  const { period } = closing.close;
  if (step.type === 'approved' && isMonth(period)) {
    const longer = (await submittedRanges(tx)).filter((subject) => standsOn(subject, period));
    await mark(tx, 'moved', longer);
  }
  return outcomeOf(tx, closing);
}

const cautionOf = async (tx: Tx, { close }: Closing, { at }: Asker): Promise<string | null> =>
  earlyCaution(close.period, presentMonth(at, await currentPolicies(tx)));

export async function submit(
  tx: Tx,
  input: CommandOf<'submit'> & { together?: string },
  asker: Asker,
): Promise<Outcome & { gaps: unknown; warnings: unknown[]; caution: string | null }> {
  const closing = await open(tx, input.period, asker);
  const { close, digest } = closing;
  const gaps = checkSubmission(close, await closing.readiness('submit'), input);
  const kept = await closing.submitted(input.note);
  const { reason, together } = input;
  const outcome = await record(tx, closing, { type: 'submitted', digest, gaps, reason, together, ...kept }, asker);
  return { ...outcome, gaps, warnings: kept.warnings ?? [], caution: await cautionOf(tx, closing, asker) };
}

/** Adds to a refusal how the figures differ from the submission that the approver saw. */
async function withDifference(tx: Tx, refusal: Refusal, closing: Closing, seen: string): Promise<Refusal> {
  const { period } = closing.close;
  const submission = (await closeEvents(tx, period)).findLast(
    (event) => event.type === 'submitted' && event.digest === seen,
  );
  if (submission?.type !== 'submitted')
    return new Refusal(refusal.code, `${refusal.message} No submission has that digest.`);
  const where = isMonth(period) ? `explain ${period} --from ${seen}` : `year status ${period}, and explain each month`;
  return withChanges(refusal, await closing.changesSince(submission), `closebook ${where}`);
}

export async function approve(
  tx: Tx,
  { period, digest }: CommandOf<'approve'>,
  asker: Asker,
): Promise<Outcome & { version: number; seal: string; selfApproved: boolean; caution: string | null }> {
  const closing = await open(tx, period, asker);
  const readiness = await closing.readiness('approve');
  try {
    checkApproval(closing.close, readiness, digest, asker.user, await listUsers(tx));
  } catch (error) {
    throw error instanceof Refusal && error.code === 'figures-changed'
      ? await withDifference(tx, error, closing, digest)
      : error;
  }
  const { version, seal, selfApproved } = await closing.seal(readiness);
  const outcome = await record(tx, closing, { type: 'approved', digest, version }, asker);
  return { ...outcome, version, seal, selfApproved, caution: await cautionOf(tx, closing, asker) };
}

export const returnPeriod: Handler<'return'> = async (tx, { period, reason }, asker) => {
  const closing = await open(tx, period, asker);
  return record(tx, closing, decideReturn(closing.close, closing.digest, reason), asker);
};

export const revise: Handler<'revise'> = async (tx, { period, reason }, asker) => {
  const closing = await open(tx, period, asker);
  return record(tx, closing, decideRevision(closing.close, closing.digest, reason), asker);
};

export const keep: Handler<'keep'> = async (tx, input, asker) => {
  const closing = await open(tx, input.period, asker);
  const { close, digest } = closing;
  const step = decideKeep(close, digest, input);
  return (await awaitsSecondOwner(tx, close.period, digest, input.reason, asker))
    ? { ...(await outcomeOf(tx, closing)), awaitsSecondOwner: true }
    : record(tx, closing, step, asker);
};
