import type { Tx } from '../../db/database.ts';
import { addYearVersion } from '../../db/years.ts';
import { rangeName } from '../../domain/close/range.ts';
import { requireCurrentNote } from '../../domain/close/restatement.ts';
import type { Subject } from '../../domain/close/subject.ts';
import { monthsChangedSince, nextYearVersion, readinessOfYear } from '../../domain/close/year.ts';
import type { Change } from '../../domain/explanation/change.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { changesBetween } from '../../queries/explanation.ts';
import { ownWorkOf, snapshotsOf } from '../../queries/own-work.ts';
import { viewOf } from '../../queries/views.ts';
import { loadYear, restatementOf } from '../../queries/years.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Asker } from '../handler.ts';
import type { Closing } from './closing.ts';
import { currentClose } from './periods.ts';

/** A quarter, a year or a disclosure. */
export async function openYear(tx: Tx, subject: Subject, { user, by, at }: Asker): Promise<Closing> {
  await calculateAll(tx);
  const { year, months } = await loadYear(tx, subject);
  return {
    close: await currentClose(tx, subject, year.digest, at),
    digest: year.digest,
    readiness: async () => readinessOfYear(year),

    async submitted(note) {
      if (year.last?.digest === year.digest)
        throw new Refusal(
          'wrong-status',
          `${rangeName(subject)} is as it was approved. Revise one of its months first.`,
        );
      const draft = await restatementOf(tx, year, months, user);
      if (note && !draft) throw new Refusal('invalid', 'A first version restates nothing, so it takes no note.');
      const restatement = draft && { ...draft, note: note ?? draft.note };
      if (restatement) requireCurrentNote(restatement);
      return { months: year.months, restatement };
    },

    async changesSince(submission) {
      const changes: Change[][] = [];
      for (const { period, from, to } of monthsChangedSince(submission.months ?? [], year.months))
        if (from)
          changes.push(await changesBetween(await viewOf(tx, period, from), await viewOf(tx, period, to), user));
      return changes.flat();
    },

    async seal() {
      const version = nextYearVersion(year, { by, at }, await ownWorkOf(tx, [user], snapshotsOf(tx, year.months)));
      // 0.1.0 took any note, and its reviews may still be open.
      if (version.restatement) requireCurrentNote(version.restatement);
      await addYearVersion(tx, version);
      return version;
    },
  };
}
