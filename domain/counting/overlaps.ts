// Metered supplies: two records of equal rank on the same days of one channel are a question.
import { groupsOf, isNonEmpty, unique } from '../shared/collections.ts';
import { hull, intersects, type Span, sameSpan } from '../shared/days.ts';
import { sum } from '../shared/decimal.ts';
import { capitalised } from '../shared/wording.ts';
import {
  Calendar,
  type Candidate,
  type Claim,
  type Context,
  hold,
  isUse,
  keptBoth,
  quantityOf,
  recordsOf,
} from './candidate.ts';
import { daysWon, shareChannel, shareOnlyBoundary } from './displacement.ts';
import { summaryOf } from './summary.ts';

function clash(a: Candidate, b: Candidate): boolean {
  const [one, other] = [a.record, b.record];
  const alike = one.basis === other.basis && one.direction === other.direction && shareChannel(one, other);
  return alike && !shareOnlyBoundary(one, other) && !keptBoth(a, b);
}

const areEqual = (a: readonly Candidate[], b: readonly Candidate[]): boolean =>
  sameSpan(hull(recordsOf(a)), hull(recordsOf(b))) &&
  unique([...a, ...b].map(({ record }) => record.unit)).length === 1 &&
  sum(a.map(quantityOf)) === sum(b.map(quantityOf));

/** Lets each claim's lines in, in order of arrival, unless they clash with one that is in already. */
function admit(claims: readonly Candidate[][], daysOf: (line: Candidate) => Span[], context: Context): Calendar {
  const calendar = new Calendar();
  const meet = (a: Candidate, b: Candidate): boolean =>
    daysOf(a).some((own) => daysOf(b).some((other) => intersects(own, other)));
  for (const lines of claims) {
    const rivals = lines.map((line) =>
      calendar.during(line.record).filter((other) => clash(line, other) && meet(line, other)),
    );
    const held = lines.filter((_, index) => rivals[index]?.length);
    if (isNonEmpty(held)) {
      const others = unique(rivals.flat());
      const equal = areEqual(held, others);
      const relation = equal ? 'has the same days and quantity as' : 'shares days with';
      const message = `${capitalised(summaryOf(held))} for ${held[0].claim.meter.meter} ${relation} ${summaryOf(others)}, which already counts.`;
      const rival = others.every(({ claim }) => claim.identity === held[0].claim.identity) ? 'conflict' : 'overlap';
      hold(context, equal ? 'possible-duplicate' : rival, held, { message }, others);
    }
    for (const line of lines.filter(isUse)) calendar.add(line);
  }
  return calendar;
}

/** Lines of one claim that are alike in this win the same days. */
const rankingOf = ({ record }: Candidate): string =>
  [record.channel, record.direction, record.start, record.end, record.quality, record.incomplete].join();

/** Asks about one meter's overlaps, then gives each day to one source. Claims come in order of arrival. */
export function shareOutDays(claims: readonly Claim[], context: Context): void {
  const linesOf = (quality: string): Candidate[][] =>
    claims.map((claim) => claim.lines.filter((line) => isUse(line) && line.record.quality === quality));
  const calendar = admit(linesOf('actual'), ({ record }) => [record], context);

  // Estimates clash only on days that no actual has taken from them.
  const estimates = linesOf('estimated');
  for (const line of estimates.flat()) line.days = daysWon(line, calendar).days;
  admit(estimates, ({ days }) => days, context);
  for (const line of estimates.flat().filter(isUse)) calendar.add(line);

  for (const { lines } of claims) {
    for (const same of groupsOf(lines.filter(isUse), rankingOf)) {
      const won = daysWon(same[0], calendar);
      for (const line of same) Object.assign(line, won);
    }
  }
}
