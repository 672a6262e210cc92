import type { Tx } from '../../db/database.ts';
import { listUsers } from '../../db/users.ts';
import { addYearEvent, addYearVersion } from '../../db/years.ts';
import { approvedAmong, checkYearSubmission, nextYearVersion, requireInReview } from '../../domain/close/year.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { ownWorkOf, snapshotsOf } from '../../queries/own-work.ts';
import { loadYear, rangeOf, restatementOf } from '../../queries/years.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Handler } from '../handler.ts';

async function open(tx: Tx, written: string): ReturnType<typeof loadYear> {
  await calculateAll(tx);
  return loadYear(tx, await rangeOf(tx, written));
}

export const submitYear: Handler<'submit-year'> = async (tx, input, { user, by, at }) => {
  const { year, months } = await open(tx, input.year);
  const { stretch, digest } = year;
  checkYearSubmission(year, input.digest);
  const draft = await restatementOf(tx, year, months, user);
  if (input.note && !draft) throw new Refusal('invalid', 'A first version restates nothing, so it takes no note.');
  const restatement = draft && { ...draft, note: input.note ?? draft.note };
  await addYearEvent(tx, stretch, { type: 'submitted', digest, restatement, by, at });
  return { stretch, status: 'in-review', digest };
};

export const returnYear: Handler<'return-year'> = async (tx, { year: written, reason }, { by, at }) => {
  const { year } = await open(tx, written);
  requireInReview(year, 'returned');
  await addYearEvent(tx, year.stretch, { type: 'returned', reason, by, at });
  return { stretch: year.stretch, status: year.last ? 'revising' : 'collecting', digest: year.digest };
};

export const approveYear: Handler<'approve-year'> = async (tx, { year: written, digest }, { user, by, at }) => {
  const { year, months } = await open(tx, written);
  const ownWork = await ownWorkOf(tx, [user], snapshotsOf(tx, approvedAmong(months)));
  const approved = nextYearVersion(year, months, digest, user, await listUsers(tx), { by, at }, ownWork);
  await addYearVersion(tx, approved);
  await addYearEvent(tx, year.stretch, { type: 'approved', by, at });
  const { stretch, version, seal, selfApproved } = approved;
  return { stretch, version, seal, selfApproved };
};
