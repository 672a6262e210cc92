// What meter data shows for the days of each bill: the shape for an allocation, and a cross-check on the bill.

import { Calendar } from '../counting/calendar.ts';
import { type Candidate, isUse, quantityOf, recordsOf } from '../counting/candidate.ts';
import { compete, shareChannel } from '../counting/displacement.ts';
import { intersection, intersects, type Period, without } from '../shared/days.ts';
import { sum } from '../shared/decimal.ts';
import { cutAtPeriods, shareByDays, type Weights, weightsAt } from './allocation.ts';

const isReplaced = (line: Candidate, among: readonly Candidate[]): boolean =>
  line.record.quality === 'estimated' &&
  among.some(
    (other) =>
      other.record.quality === 'actual' &&
      other.claim !== line.claim &&
      intersects(other.record, line.record) &&
      shareChannel(other, line),
  );

/** Leaves out a bill unless meter data covers all of its days in full. */
export function meterDataOverBills(lines: readonly Candidate[]): Map<Candidate, Map<Period, Weights>> {
  const found = new Map<Candidate, Map<Period, Weights>>();
  const displaced = lines.filter((line) => line.displacedBy.length > 0 && line.record.basis === 'meter-data');
  if (displaced.length === 0) return found;
  const calendar = new Calendar(displaced.filter(isUse));

  for (const bill of lines.filter((line) => isUse(line) && line.record.basis === 'bill')) {
    const { unit } = bill.record;
    const near = calendar.during(bill.record).filter((line) => compete(bill, line));
    const data = near.filter((line) => !isReplaced(line, near));
    const usable = data.every(({ record }) => record.unit === unit && !record.incomplete);
    if (!usable || without(bill.record, recordsOf(data)).length > 0) continue;
    const months = cutAtPeriods(bill.record);
    const each = months.map(([, days]) =>
      sum(
        data.flatMap((line) => {
          const shared = intersection(line.record, days);
          return shared ? shareByDays(quantityOf(line), line.record, shared) : [];
        }),
      ),
    );
    found.set(bill, new Map(months.map(([period], index) => [period, weightsAt(each, index)])));
  }
  return found;
}
