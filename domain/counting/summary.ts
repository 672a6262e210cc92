import { recordName } from '../records/record.ts';
import { groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { hull } from '../shared/days.ts';
import { sum } from '../shared/decimal.ts';
import { amount, capitalised, listed, spanName } from '../shared/wording.ts';
import { type Candidate, recordsOf } from './candidate.ts';

/** "invoice INV-9 (11,900 kWh, 1 to 30 September 2026)". There must be at least one line. */
export function summaryOf(lines: readonly Candidate[]): string {
  const records = recordsOf(lines);
  const amounts = groupsOf(records, (record) => record.unit ?? record.original.unit).map((same) =>
    amount(
      sum(same.map((record) => record.quantity ?? record.original.quantity)),
      same[0].unit ?? same[0].original.unit,
    ),
  );
  return `${listed(unique(records.map(recordName)))} (${amounts.join(' and ')}, ${spanName(hull(records))})`;
}

/** How a question begins: what these lines are, and their meter. */
export const openingFor = (lines: NonEmpty<Candidate>): string =>
  `${capitalised(summaryOf(lines))} for ${lines[0].claim.meter.meter}`;
