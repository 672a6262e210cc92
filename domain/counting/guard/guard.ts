// Behind the rules stands the guard. It looks only at what is about to count, and asks where that cannot be true.
import { isMetered, traitsOf } from '../../meters/activity.ts';
import type { Meter } from '../../meters/meter.ts';
import { groupsOf, isNonEmpty } from '../../shared/collections.ts';
import { periodsOf, type Span } from '../../shared/days.ts';
import { unitNames } from '../../shared/units.ts';
import { capitalised, figure } from '../../shared/wording.ts';
import { acceptedAs, type Candidate, type Context, hold } from '../candidate.ts';
import { summaryOf } from '../summary.ts';
import { holdOverlappingActuals, holdOverlappingEstimates } from './overlaps.ts';
import { holdTrueUps, holdUndatedBills, markLoneChannels, markStoppedChannels, setApartTrueUps } from './parts.ts';
import {
  isBeyond,
  isMeasured,
  levelOf,
  monthNumber,
  monthsLackingChannels,
  type Outlier,
  outliersOf,
  type Pattern,
} from './pattern.ts';

export { holdDeliveries } from './deliveries.ts';
export { holdBrokenDials } from './dials.ts';
export { holdOutlivedAnswers } from './outlived.ts';
export { countOnce } from './totals.ts';
export { markLoneChannels, markStoppedChannels, setApartTrueUps };

/** For the lines of one metered supply, in order of arrival, before its days are shared out. */
export function holdSecondSources(lines: readonly Candidate[], context: Context): void {
  holdOverlappingActuals(lines, context);
  holdTrueUps(lines, context);
  holdUndatedBills(lines, context);
  holdOverlappingEstimates(lines, context);
}

/** The few lines of a statement that are the cause, as where an odometer was typed for litres. Else all of it. */
function straysOf(lines: Candidate[], outlier: Outlier): Candidate[] {
  const strays = new Set(lines.filter((line) => isBeyond(levelOf([line], false), outlier)));
  const rest = lines.filter((line) => !strays.has(line));
  const areFew = strays.size > 0 && strays.size * 2 <= rest.length && levelOf(rest, false) <= outlier.usual * 2;
  return areFew ? [...strays] : lines;
}

/** Among these months, or all. Returns whether it held anything. */
export function holdImplausible(
  meter: Meter,
  lines: readonly Candidate[],
  pattern: Pattern,
  months: Span | undefined,
  context: Context,
): boolean {
  const metered = isMetered(meter.activity);
  const asked = context.items.length;
  for (const outlier of outliersOf(pattern, metered, months)) {
    const { month, unit, high, usual } = outlier;
    const ending = lines.filter(
      (line) => isMeasured(line) && line.record.unit === unit && monthNumber(line.record.end) === month,
    );
    const causes = groupsOf(ending, ({ claim }) => claim).filter((own) => isBeyond(levelOf(own, metered), outlier));
    const isAccepted = (line: Candidate): boolean => acceptedAs(line, 'implausible') !== undefined;
    // Where no one record is the cause, they all are.
    const suspects =
      causes.length > 0
        ? causes.flatMap((own) => (metered ? own : straysOf(own, outlier)))
        : ending.some(isAccepted)
          ? []
          : ending;
    const held = suspects.filter((line) => !isAccepted(line));
    if (!isNonEmpty(held)) continue;
    const level = levelOf(ending, metered);
    const times = figure(String(Math.round(high ? level / usual : usual / level)), 0);
    const size = high ? `about ${times} times the highest` : `about ${times} times smaller than the lowest`;
    hold(context, 'implausible', held, {
      message: `${capitalised(summaryOf(held))} makes the month of ${meter.meter} ${size} of its usual months. Check the unit and the decimal point.`,
      suggestions: unitNames(traitsOf(meter.activity).units),
    });
  }
  return context.items.length > asked;
}

/** A month without a channel that the meter usually has is only a part of the meter. */
export function markLackingChannels(lines: readonly Candidate[], pattern: Pattern): void {
  const lacking = new Set(monthsLackingChannels(pattern));
  for (const line of lacking.size > 0 ? lines.filter(isMeasured) : [])
    if (lacking.has(monthNumber(line.record.end))) line.aloneIn = [...(line.aloneIn ?? []), ...periodsOf(line.record)];
}
