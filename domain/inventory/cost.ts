// What energy cost. A bill's charges follow its quantity, and currencies are never converted or added together.
import { z } from 'zod';
import { isGap } from '../close/coverage.ts';
import type { MeterEvidence } from '../close/snapshot.ts';
import { shareOf } from '../emissions/allocation.ts';
import { asCounted, isConsumed, type Line, lookupIn } from '../emissions/meter-month.ts';
import { compareRevisions, type LedgerRecord } from '../records/record.ts';
import { byText, groupsOf, unique } from '../shared/collections.ts';
import { intersects, type Period } from '../shared/days.ts';
import { abs, type Decimal, divide, isNegative, negate, sum, times } from '../shared/decimal.ts';
import { counted, figure } from '../shared/wording.ts';
import { type Approach, weightOf } from './entities.ts';
import type { Run } from './part.ts';

export const costSchema = z.object({
  currency: z.string().nullable().describe('Null where the source names none.'),
  amount: z.string(),
});
export type Cost = z.infer<typeof costSchema>;

export interface Charged {
  line: Line;
  record: LedgerRecord;
  cost?: Cost;
}

const runOf = ({ summary }: MeterEvidence, line: Line): Run | undefined =>
  summary.part?.runs.find((run) => intersects(run, line));

/** A copy may state a cost that the first lacked, and a reissue may change only the price. */
const lastPriced = (copies: readonly LedgerRecord[]): LedgerRecord | undefined =>
  copies
    .filter(({ cost }) => cost !== undefined)
    .sort((a, b) => compareRevisions(a.revision ?? '0', b.revision ?? '0'))
    .at(-1);

function partOf(stated: Decimal, record: LedgerRecord, line: Line, run: Run | undefined): Decimal {
  const quantity = record.quantity as Decimal;
  // Credit notes often print their amount without a sign.
  const cost = isNegative(quantity) ? negate(abs(stated)) : stated;
  if (quantity !== '0') return divide(times(cost, line.quantity), quantity);
  // Standing charges are due when nothing is used.
  const ours = times(cost, times(run?.share ?? '100', '0.01'));
  if (line.method !== 'end-month') return shareOf(ours, record, line, undefined);
  return shareOf(ours, record, line, { method: line.method, weights: ['0', line.later ? '0' : '1', '1'] });
}

/** Each line of a meter's month, with its record and its part of that record's cost. */
export function chargedLines(evidence: MeterEvidence): Charged[] {
  const stored = lookupIn(evidence.records);
  const entries = new Map(evidence.entries.map((entry) => [entry.record, entry]));
  return evidence.lines.map((line) => {
    const entry = entries.get(line.record);
    const record = entry ? asCounted(stored(line.record), entry) : stored(line.record);
    const { cost, currency = null } = lastPriced([record, ...(entry?.repeats ?? []).map(stored)]) ?? {};
    if (cost === undefined) return { line, record };
    return { line, record, cost: { currency, amount: partOf(cost, record, line, runOf(evidence, line)) } };
  });
}

export const byCurrency = (costs: readonly Cost[]): Cost[] =>
  groupsOf(costs, ({ currency }) => currency ?? '')
    .map((same) => ({ currency: same[0].currency, amount: sum(same.map(({ amount }) => amount)) }))
    .sort(byText(({ currency }) => currency ?? '~'));

export const costGroupingSchema = z.enum(['site', 'activity', 'supplier', 'meter', 'month']);
export type CostGrouping = z.infer<typeof costGroupingSchema>;

/** What one supplier charged for one meter's month. */
export interface CostRow extends Record<CostGrouping, string> {
  costs: Cost[];
  /** False where some of the use has no stated cost, or has not arrived. */
  complete: boolean;
}

const NO_SUPPLIER = 'No supplier named';

/** What was bought, at the part that counts under this approach. Payments for energy fed in are not netted. */
export function costRowsOf(month: Period, evidence: MeterEvidence, approach: Approach): CostRow[] {
  const { meter, summary } = evidence;
  const weight = (run: Run | undefined): Decimal => weightOf(run?.chain ?? [], approach);
  if (summary.part && (summary.part.inside || summary.part.runs.every((run) => weight(run) === '0'))) return [];
  const common = { month, meter: meter.meter, site: meter.site, activity: meter.activity };
  const arrived = !isGap(summary.state) && summary.state !== 'pending';
  const bought = chargedLines(evidence).filter(
    ({ line }) => isConsumed(line) && !line.later && weight(runOf(evidence, line)) !== '0',
  );
  if (bought.length === 0) return arrived ? [] : [{ ...common, supplier: NO_SUPPLIER, costs: [], complete: false }];
  // An export may state one cost for the peak and off-peak quantities of a row.
  const rowOf = ({ record: { document, place, id } }: Charged): string =>
    place.row ? `${document} ${place.sheet} ${place.row}` : String(id);
  const priced = new Set(bought.filter(({ cost }) => cost).map(rowOf));
  return groupsOf(bought, ({ record }) => record.supplier ?? '').map((same) => ({
    ...common,
    supplier: same[0].record.supplier ?? NO_SUPPLIER,
    costs: byCurrency(
      same.flatMap(({ line, cost }) =>
        cost ? { ...cost, amount: times(cost.amount, weight(runOf(evidence, line))) } : [],
      ),
    ),
    complete: arrived && same.every((each) => priced.has(rowOf(each))),
  }));
}

export const spendSchema = z.object({
  costs: z.array(costSchema).describe('One for each currency. Empty where no source states a cost.'),
  complete: z.boolean().describe('False where some use has no stated cost, so that the amounts are too low.'),
  coverage: z.string().describe('Such as "stated in full for 4 of 6 meters".'),
});
export type Spend = z.infer<typeof spendSchema>;

export function spendOf(rows: readonly CostRow[]): Spend {
  const count = (some: readonly CostRow[]): number => unique(some.map(({ meter }) => meter)).length;
  const [all, short] = [count(rows), count(rows.filter(({ complete }) => !complete))];
  return {
    costs: byCurrency(rows.flatMap(({ costs }) => costs)),
    complete: short === 0,
    coverage: `stated in full for ${figure(String(all - short))} of ${counted(all, 'meter')}`,
  };
}
