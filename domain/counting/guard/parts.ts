// A record that is far smaller than what it displaces is probably not the whole: a true-up, or one channel of several.
import { flatMap, groupsOf, unique } from '../../shared/collections.ts';
import { hull, intersection, lengthOf, periodsOf, type Span, union } from '../../shared/days.ts';
import { capitalised } from '../../shared/wording.ts';
import { Calendar } from '../calendar.ts';
import { acceptedAs, type Candidate, type Context, hold, isUse, quantityOf, recordsOf, totalOf } from '../candidate.ts';
import { dailyRateOf, makeUpWhole } from '../coverage.ts';
import { shareOnlyBoundary } from '../displacement.ts';
import { summaryOf } from '../summary.ts';

const isConsumed = (line: Candidate): boolean => isUse(line) && line.record.direction === 'consumed';

function shareOn(days: readonly Span[], line: Candidate): number {
  const shared = days.flatMap((span) => intersection(span, line.record) ?? []);
  return (Number(quantityOf(line)) * shared.reduce((count, span) => count + lengthOf(span), 0)) / lengthOf(line.record);
}

/** Bills that a person said are a difference. They stand beside all else, and no other rule sees them. */
export function setApartTrueUps(lines: readonly Candidate[]): void {
  for (const line of lines)
    if (line.decisions.length > 0 && acceptedAs(line, 'true-up') === 'add') line.role = 'standalone';
}

export function holdTrueUps(lines: readonly Candidate[], context: Context): void {
  const used = lines.filter(isConsumed);
  const sources = [
    used.filter(({ record, claim }) => record.basis === 'bill' && record.quality === 'estimated' && claim.number),
    used.filter(({ record }) => record.basis === 'meter-data' && record.quality === 'actual'),
  ];
  const actuals = used.filter(({ record }) => record.basis === 'bill' && record.quality === 'actual');
  for (const calendar of sources.filter((some) => some.length > 0).map((some) => new Calendar(some))) {
    for (const bill of groupsOf(actuals.filter(isUse), ({ claim }) => claim)) {
      const [days, channels] = [union(recordsOf(bill)), new Set(bill.map(({ channel }) => channel))];
      const displaced = unique(flatMap(days, (span) => calendar.during(span))).filter(
        ({ record, claim, channel }) =>
          claim !== bill[0].claim &&
          record.unit === bill[0].record.unit &&
          (channels.has('') || channels.has(channel)) &&
          !shareOnlyBoundary(record, { ...record, ...hull(days) }),
      );
      const theirs = displaced.reduce((total, line) => total + shareOn(days, line), 0);
      if (Number(totalOf(bill)) * 4 >= theirs || displaced.length === 0 || acceptedAs(bill[0], 'true-up')) continue;
      const message = `${capitalised(summaryOf(bill))} for ${bill[0].claim.meter.meter} is under a quarter of what it would displace, ${summaryOf(displaced)}. It may be the whole use, or only a difference.`;
      hold(context, 'true-up', bill, { message }, displaced);
    }
  }
}

/** Where channels have displaced a figure for the whole meter that they fall well short of, their days stay open. */
export function markLoneChannels(lines: readonly Candidate[]): void {
  const displaced = lines.filter((line) => isConsumed(line) && line.displacedBy.length > 0);
  const together = (line: Candidate): unknown => (line.record.basis === 'bill' ? line : line.displacedBy[0]?.claim);
  for (const losers of groupsOf(displaced, together)) {
    const winners = unique(flatMap(unique(losers.map((line) => line.displacedBy)), (some) => some));
    const channels = new Set(winners.map(({ channel }) => channel));
    const units = unique([...winners, ...losers].map(({ record }) => record.unit));
    if (channels.has('') || losers.every(({ channel }) => channels.has(channel)) || units.length > 1) continue;
    // Meter data names its channel even where it has only one, so it is doubted only when it is far short.
    const isWhole = winners.some(({ record }) => record.basis === 'meter-data')
      ? dailyRateOf(winners) * 4 >= dailyRateOf(losers)
      : makeUpWhole(winners, losers);
    const days = hull(recordsOf(losers));
    for (const line of isWhole ? [] : winners) {
      const shared = intersection(line.record, days);
      if (shared) line.aloneIn = [...(line.aloneIn ?? []), ...periodsOf(shared)];
    }
  }
}
