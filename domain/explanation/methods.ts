// Records are explained at the old method first, and the change of method after them.

import type { MeterEvidence, SnapshotBasis } from '../close/snapshot.ts';
import { agreedMethod, allocationOf } from '../emissions/allocation.ts';
import type { FactorBook } from '../emissions/factor.ts';
import { linesOn, withoutLaterBills } from '../emissions/lines.ts';
import { asCounted, lookupIn } from '../emissions/meter-month.ts';
import type { LedgerRecord } from '../records/record.ts';
import { unique } from '../shared/collections.ts';
import { crossesPeriods, intersection, type Span, spanOf } from '../shared/days.ts';
import { METHOD_NAMES } from '../shared/terms.ts';

export interface Reallocation {
  /** The later view's records, as the earlier view's policies would have shared them. */
  evidence: MeterEvidence;
  records: LedgerRecord[];
  /** Such as "by days". */
  was: string[];
  is: string[];
}

/** Undefined where no record of the month is shared otherwise than it would have been. */
export function atOldMethod(
  after: MeterEvidence,
  [old, now]: [SnapshotBasis, SnapshotBasis],
  factors: FactorBook,
): Reallocation | undefined {
  const { meter, entries } = after;
  const recordOf = lookupIn(after.records);
  const spanning = entries
    .filter((entry) => entry.state === 'accepted' && !entry.takes && !entry.cut)
    .map((entry) => ({ entry, record: asCounted(recordOf(entry.record), entry) }))
    .filter(({ record }) => crossesPeriods(record))
    .map(({ entry, record }) => {
      const under = ({ policies }: SnapshotBasis) => allocationOf(meter, record, now.period, entry, policies);
      return { record, was: under(agreedMethod(meter, record, old.policies) ? old : now), is: under(now) };
    });
  const changed = spanning.filter(({ was, is }) => JSON.stringify(was) !== JSON.stringify(is));
  if (changed.length === 0) return undefined;

  const redone = new Set(spanning.map(({ record }) => record.id));
  const lines = spanning.flatMap(({ record, was }) => {
    const credits = entries.flatMap((entry) =>
      (entry.takes ?? [])
        .filter((taken) => taken.record === record.id)
        .map(({ quantity }) => ({ record: entry.record, quantity })),
    );
    return linesOn(meter, record, credits, intersection(record, spanOf(now.period)) as Span, was, factors);
  });
  const kept = after.lines.filter((line) => !redone.has(line.takesFrom ?? line.record));
  const names = (side: 'was' | 'is'): string[] =>
    unique(changed.map((each) => METHOD_NAMES[each[side]?.method ?? 'days']));
  return {
    evidence: { ...after, lines: withoutLaterBills([...kept, ...lines]) },
    records: changed.map(({ record }) => record),
    was: names('was'),
    is: names('is'),
  };
}
