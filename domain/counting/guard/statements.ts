// A statement or a monthly invoice may list, or add up, deliveries that have come under numbers of their own.
import { flatMap, groupBy, groupsOf, unique } from '../../shared/collections.ts';
import { periodOf, spanOf } from '../../shared/days.ts';
import { times } from '../../shared/decimal.ts';
import { type Candidate, type Context, hold, isUse, keptBoth, quantityOf, totalOf } from '../candidate.ts';
import { openingFor, summaryOf } from '../summary.ts';
import { hasDecimals, isRound } from './sizes.ts';

/** On a busier day, two fills of the same size are chance. */
const FEW_IN_A_DAY = 10;

/** Two dockets for one day and quantity are two loads. A docket and a statement's line are probably one. */
export function holdListedAgain(lines: readonly Candidate[], context: Context): void {
  const numbered = lines.filter(({ claim }) => claim.number);
  if (!numbered.some(({ claim }) => claim.lines.length > 1)) return;
  const overDays = new Set(
    numbered.filter(({ claim, record }) => record.start !== claim.lines[0]?.record.start).map(({ claim }) => claim),
  );
  const found = new Map<Candidate, Candidate>();
  for (const day of groupsOf(numbered, ({ record }) => `${record.start}|${record.end}|${record.direction}`)) {
    for (const [first, ...later] of groupsOf(day, quantityOf)) {
      const isTwin = (line: Candidate): boolean => {
        const sizes = [first, line].map(({ claim }) => claim.lines.length);
        // Two invoices that each list one day's goods may be the same order, placed twice.
        const isStatement = overDays.has(first.claim) || overDays.has(line.claim);
        const isTelling =
          Math.min(...sizes) === 1 ? !isRound(line) : isStatement && hasDecimals(line) && day.length <= FEW_IN_A_DAY;
        return (
          line.claim.number !== first.claim.number && Math.max(...sizes) > 1 && isTelling && !keptBoth(line, first)
        );
      };
      for (const line of later.filter(isTwin)) found.set(line, first);
    }
  }
  for (const own of groupsOf(found.keys(), ({ claim }) => claim)) {
    const twins = unique(flatMap(own, (line) => [found.get(line) as Candidate]));
    const message = `${openingFor(own)} has the dates and quantities of ${summaryOf(twins)}, which already counts.`;
    hold(context, 'possible-duplicate', own, { message }, twins);
  }
}

/** One figure on a month's last day that is the sum of its other deliveries, or of those of one document. */
export function holdMonthTotals(lines: readonly Candidate[], context: Context): void {
  const days = lines.filter(({ record }) => record.start === record.end);
  for (const month of groupsOf(days, ({ record }) => `${periodOf(record.end)}|${record.unit}|${record.direction}`)) {
    const { end } = spanOf(periodOf(month[0].record.end));
    const last = month.filter(({ record, claim }) => record.end === end && claim.lines.length === 1);
    if (last.length === 0 || month.length < 3) continue;
    const sets = [month, ...groupsOf(month, ({ record }) => record.document)];
    const byTotal = groupBy(sets, totalOf);
    for (const line of last) {
      const quantity = quantityOf(line);
      const beside = (byTotal.get(quantity) ?? []).filter((set) => !set.includes(line));
      const around = (byTotal.get(times(quantity, 2)) ?? []).filter((set) => set.includes(line));
      const parts = [...beside, ...around]
        .map((set) => set.filter((other) => other !== line))
        .find(
          (set) => set.length > 1 && set.every(isUse) && !set.every(isRound) && !keptBoth(line, set[0] as Candidate),
        );
      if (!parts) continue;
      const message = `${openingFor([line])} is the sum of ${summaryOf(parts)}, and may be their total.`;
      hold(context, 'possible-duplicate', [line], { message }, parts);
    }
  }
}
