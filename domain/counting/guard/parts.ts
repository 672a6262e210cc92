// A record that is far smaller than what it displaces is probably not the whole: a true-up, or one channel of several.
import { flatMap, groupsOf, unique } from '../../shared/collections.ts';
import { hull, intersection, lengthOf, periodOf, periodsOf, type Span, union } from '../../shared/days.ts';
import { Calendar } from '../calendar.ts';
import {
  acceptedAs,
  type Candidate,
  type Context,
  hold,
  isUse,
  keptBoth,
  quantityOf,
  recordsOf,
} from '../candidate.ts';
import { dailyRateOf, makeUpWhole } from '../coverage.ts';
import { shareOnlyBoundary } from '../displacement.ts';
import { openingFor, summaryOf } from '../summary.ts';

const isConsumed = (line: Candidate): boolean => isUse(line) && line.record.direction === 'consumed';

const KWH_IN_M3 = 11;
const sizeOf = (line: Candidate): number => Number(quantityOf(line)) * (line.record.unit === 'm3' ? KWH_IN_M3 : 1);

function shareOn(days: readonly Span[], line: Candidate): number {
  const shared = days.flatMap((span) => intersection(span, line.record) ?? []);
  return (sizeOf(line) * shared.reduce((count, span) => count + lengthOf(span), 0)) / lengthOf(line.record);
}

/** Bills that a person said are a difference. They stand beside all else, and no other rule sees them. */
export function setApartTrueUps(lines: readonly Candidate[]): void {
  for (const line of lines)
    if (line.decisions.length > 0 && acceptedAs(line, 'true-up') === 'add') line.role = 'standalone';
}

export function holdTrueUps(lines: readonly Candidate[], context: Context): void {
  const used = lines.filter(isConsumed);
  const sources = [
    used.filter(
      ({ record, claim }) =>
        record.basis === 'bill' && record.quality === 'estimated' && (claim.number || record.supplier),
    ),
    used.filter(({ record }) => record.basis === 'meter-data' && record.quality === 'actual'),
  ];
  const actuals = used.filter(({ record }) => record.basis === 'bill' && record.quality === 'actual');
  for (const calendar of sources.filter((some) => some.length > 0).map((some) => new Calendar(some))) {
    for (const bill of groupsOf(actuals.filter(isUse), ({ claim }) => claim)) {
      const [days, channels] = [union(recordsOf(bill)), new Set(bill.map(({ channel }) => channel))];
      const displaced = unique(flatMap(days, (span) => calendar.during(span))).filter(
        ({ record, claim, channel }) =>
          claim !== bill[0].claim &&
          (channels.has('') || channels.has(channel) || (!channel && channels.size > 1)) &&
          !shareOnlyBoundary(record, { ...record, ...hull(days) }),
      );
      const theirs = displaced.reduce((total, line) => total + shareOn(days, line), 0);
      const own = bill.reduce((total, line) => total + sizeOf(line), 0);
      if (own * 4 >= theirs || displaced.length === 0 || acceptedAs(bill[0], 'true-up')) continue;
      const message = `${openingFor(bill)} is under a quarter of what it would displace, ${summaryOf(displaced)}. It may be the whole use, or only a difference.`;
      hold(context, 'true-up', bill, { message }, displaced);
    }
  }
}

/** A bill that was given only its last date would take one day from an estimate, and add to the rest. */
export function holdUndatedBills(lines: readonly Candidate[], context: Context): void {
  const bills = lines.filter((line) => isConsumed(line) && line.record.basis === 'bill');
  const ofOneDay = bills.filter(({ record }) => record.quality === 'actual' && record.start === record.end);
  if (ofOneDay.length === 0) return;
  const estimates = new Calendar(bills.filter(({ record }) => record.quality === 'estimated' && lengthOf(record) > 20));
  for (const line of ofOneDay) {
    const whole = estimates
      .during(line.record)
      .filter((other) => sizeOf(line) * 2 > sizeOf(other) && !keptBoth(line, other));
    if (whole.length === 0) continue;
    const message = `${openingFor([line])} is dated on one day, but is about the size of ${summaryOf(whole)}. It may be the bill for all those days.`;
    hold(context, 'overlap', [line], { message }, whole);
  }
}

/** Where one channel's meter data stops during a month while another's goes on, the rest of the month is only a part. */
export function markStoppedChannels(lines: readonly Candidate[]): void {
  const data = lines.filter((line) => line.channel && line.record.basis === 'meter-data' && isConsumed(line));
  for (const month of groupsOf(data, ({ record }) => periodOf(record.end))) {
    const runs = groupsOf(month, ({ channel }) => channel).map((own) => hull(recordsOf(own)));
    const [stopped = ''] = runs.map(({ end }) => end).sort();
    // A channel that begins later has taken over, as after a meter swap.
    if (runs.some(({ start }) => start >= stopped)) continue;
    for (const line of month.filter(({ record }) => record.start > stopped))
      line.aloneIn = [...(line.aloneIn ?? []), periodOf(line.record.end)];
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
