// Metered supplies: one source a day. An actual displaces an estimate, and a bill displaces meter data.

import type { ReadRecord } from '../records/record.ts';
import { unique } from '../shared/collections.ts';
import { type Day, daysOf, type Span, union } from '../shared/days.ts';
import { nameKey } from '../shared/names.ts';
import type { Calendar, Candidate } from './candidate.ts';

/** Lower is better. A day of meter data with holes in it is worth less than an estimate. */
function rankOf({ basis, quality, incomplete }: ReadRecord): number {
  if (basis === 'bill') return quality === 'actual' ? 0 : 2;
  return quality === 'actual' && !incomplete ? 1 : 3;
}

/** A record with no channel is for the whole meter. */
export const shareChannel = (a: ReadRecord, b: ReadRecord): boolean =>
  !a.channel || !b.channel || nameKey(a.channel) === nameKey(b.channel);

/** Bills often print the day of the reading as the end of one and the start of the next. */
export const shareOnlyBoundary = (a: ReadRecord, b: ReadRecord): boolean =>
  a.start < a.end && b.start < b.end && (a.end === b.start || b.end === a.start);

function replacesEstimate(actual: Candidate, estimate: Candidate): boolean {
  const [a, e] = [actual.record, estimate.record];
  if (a.quality !== 'actual' || e.quality !== 'estimated' || actual.claim === estimate.claim) return false;
  return a.basis === e.basis && shareChannel(a, e) && !(a.invoice && e.invoice && shareOnlyBoundary(a, e));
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
  const { start, end, direction } = line.record;
  const others = rankOf(line.record) === 0 ? [] : calendar.during(line.record);
  const rivals = others.filter((other) => other !== line && other.record.direction === direction);
  if (rivals.length === 0) return { days: [{ start, end }], displacedBy: [] };
  const outcomes = daysOf(line.record).map((day) => ({ day, winners: winnersOn(day, line, rivals) }));
  return {
    days: union(outcomes.filter(({ winners }) => winners.length === 0).map(({ day }) => ({ start: day, end: day }))),
    displacedBy: unique(outcomes.flatMap(({ winners }) => winners)),
  };
}
