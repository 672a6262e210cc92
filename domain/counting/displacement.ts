// Metered supplies: one source a day. An actual displaces an estimate, and a bill displaces meter data.

import type { ReadRecord } from '../records/record.ts';
import { flatMap, groupsOf, type NonEmpty, unique } from '../shared/collections.ts';
import { type Day, daysOf, type Span, union } from '../shared/days.ts';
import { Calendar } from './calendar.ts';
import type { Candidate } from './candidate.ts';

/** Lower is better. A day of meter data with holes in it is worth less than an estimate. */
function rankOf({ basis, quality, incomplete }: ReadRecord): number {
  if (basis === 'bill') return quality === 'actual' ? 0 : 2;
  return quality === 'actual' && !incomplete ? 1 : 3;
}

/** A record with no channel is for the whole meter. */
export const shareChannel = (a: Candidate, b: Candidate): boolean =>
  !a.channel || !b.channel || a.channel === b.channel;

export const compete = (a: Candidate, b: Candidate): boolean =>
  a.record.direction === b.record.direction && (!(a.ownChannel || b.ownChannel) || shareChannel(a, b));

/** Bills often print the day of the reading as the end of one and the start of the next. */
export const shareOnlyBoundary = (a: ReadRecord, b: ReadRecord): boolean =>
  a.start < a.end && b.start < b.end && (a.end === b.start || b.end === a.start);

function replacesEstimate(actual: Candidate, estimate: Candidate): boolean {
  const [a, e] = [actual.record, estimate.record];
  if (a.quality !== 'actual' || e.quality !== 'estimated' || actual.claim === estimate.claim) return false;
  return a.basis === e.basis && shareChannel(actual, estimate) && !(a.invoice && e.invoice && shareOnlyBoundary(a, e));
}

function winnersOn(day: Day, line: Candidate, rivals: readonly Candidate[]): Candidate[] {
  const present = rivals.filter(({ record }) => record.start <= day && day <= record.end);
  const best = present.reduce((a, b) => (rankOf(b.record) < rankOf(a.record) ? b : a), line);
  if (best.record.basis !== line.record.basis)
    return present.filter(({ record }) => record.basis === best.record.basis);
  return present.filter((other) => replacesEstimate(other, line));
}

/** The days on which a line counts among those in the calendar, and the lines that have its other days. */
export function daysWon(line: Candidate, calendar: Calendar): { days: Span[]; displacedBy: Candidate[] } {
  const { start, end } = line.record;
  const others = rankOf(line.record) === 0 ? [] : calendar.during(line.record);
  const rivals = others.filter((other) => other !== line && compete(line, other));
  if (rivals.length === 0) return { days: [{ start, end }], displacedBy: [] };
  const outcomes = daysOf(line.record).map((day) => ({ day, winners: winnersOn(day, line, rivals) }));
  return {
    days: union(outcomes.filter(({ winners }) => winners.length === 0).map(({ day }) => ({ start: day, end: day }))),
    displacedBy: unique(outcomes.flatMap(({ winners }) => winners)),
  };
}

const rankingOf = ({ channel, record }: Candidate): string =>
  `${channel}|${record.direction}|${record.start}|${record.end}|${record.quality}|${record.incomplete}`;

/** The lines of one claim that win and lose the same days, so that the first can stand for them all. */
export const blocksOf = (lines: readonly Candidate[]): NonEmpty<Candidate>[] =>
  flatMap(
    groupsOf(lines, ({ claim }) => claim),
    (own) => groupsOf(own, rankingOf),
  );

/** Notes the bills for a channel that the meter data of their days also has. They leave its other channels alone. */
export function matchChannels(lines: readonly Candidate[]): void {
  const named = lines.filter(({ channel }) => channel);
  const data = new Calendar(named.filter(({ record }) => record.basis === 'meter-data'));
  for (const bill of named.filter(({ record }) => record.basis === 'bill'))
    bill.ownChannel = data.during(bill.record).some(({ channel }) => channel === bill.channel) || undefined;
}

/** Gives each day of one meter to one source. */
export function shareOutDays(lines: readonly Candidate[]): void {
  const [first] = lines;
  const isPeer = ({ record }: Candidate): boolean =>
    record.basis === first?.record.basis && record.quality === first.record.quality;
  if (lines.every(isPeer)) {
    for (const line of lines)
      [line.days, line.displacedBy] = [[{ start: line.record.start, end: line.record.end }], []];
    return;
  }
  const blocks = new Map(blocksOf(lines).map((block) => [block[0], block]));
  const calendar = new Calendar([...blocks.keys()]);
  for (const [head, block] of blocks) {
    const { days, displacedBy } = daysWon(head, calendar);
    const winners = flatMap(displacedBy, (winner) => blocks.get(winner) ?? []);
    for (const line of block) [line.days, line.displacedBy] = [days, winners];
  }
}
