// Interval data becomes one record a local day, or two where part of the day is estimated.

import { type Place, type Quality, type ReadRecord, readRecord, type WrittenRecord } from '../records/record.ts';
import { groupsOf } from '../shared/collections.ts';
import { abs, type Decimal, isNegative, isPositive, sum } from '../shared/decimal.ts';
import { type Clock, DAY_MINUTES, dayAt, dayIndex, startOfDay } from './clock.ts';

/** Energy over some minutes of one local day. */
export interface Interval {
  /** Days since 1970. */
  day: number;
  /** Minutes since the day began. */
  from: number;
  to: number;
  /** 1,380 or 1,500 when the clocks change. */
  dayMinutes: number;
  quantity: Decimal;
  unit: string;
  quality: Quality;
  revision?: string;
  /** Set where the source itself says that some of this time holds no data. */
  gappy?: boolean;
  place: Place;
}

export type Timing = Pick<Interval, 'day' | 'from' | 'to' | 'dayMinutes'>;
export type Part = [from: number, to: number, quantity: Decimal];

/** An incomplete day keeps its intervals, so that another download can supply the rest. */
export interface PartDay extends ReadRecord {
  intervals?: { dayMinutes: number; parts: Part[] };
}

export type Channel = Pick<WrittenRecord, 'meter' | 'account' | 'supplier' | 'activity' | 'channel' | 'direction'>;

/** An interval belongs to the local day on which it starts. */
export function timingAt(instant: number, minutes: number, clock: Clock): Timing {
  const day = dayIndex(instant + clock(instant));
  const begins = startOfDay(day, clock);
  const dayMinutes = startOfDay(day + 1, clock) - begins;
  // A day's total that is stamped at another hour, such as a gas day from 06:00, stands for its date.
  if (minutes >= DAY_MINUTES - 60) return { day, from: 0, to: dayMinutes, dayMinutes };
  return { day, from: instant - begins, to: instant - begins + minutes, dayMinutes };
}

export const minutesIn = (parts: readonly (readonly [number, number, ...unknown[]])[]): number =>
  parts.reduce((minutes, [from, to]) => minutes + to - from, 0);

export interface Sifted<T> {
  kept: T[];
  repeated: T[];
  /** Each covers time that another does, and says something else. */
  clashing: [T, other: T][];
}

const supersedes = (a: Interval, b: Interval): boolean =>
  a.revision && b.revision && a.revision !== b.revision
    ? a.revision.localeCompare(b.revision, 'en', { numeric: true }) > 0
    : a.quality === 'actual' && b.quality === 'estimated';

/** One channel's intervals in order, each stretch of time once. A later revision wins, then an actual over an estimate. */
export function sift<T extends Interval>(intervals: readonly T[]): Sifted<T> {
  const sifted: Sifted<T> = { kept: [], repeated: [], clashing: [] };
  for (const interval of intervals.toSorted((a, b) => a.day - b.day || a.from - b.from || a.to - b.to)) {
    const last = sifted.kept.at(-1);
    if (!last || last.day !== interval.day || last.to <= interval.from) sifted.kept.push(interval);
    else if (last.from !== interval.from || last.to !== interval.to) sifted.clashing.push([interval, last]);
    else if (supersedes(interval, last)) sifted.repeated.push(...sifted.kept.splice(-1, 1, interval));
    else if (supersedes(last, interval) || (last.quantity === interval.quantity && last.unit === interval.unit))
      sifted.repeated.push(interval);
    else sifted.clashing.push([interval, last]);
  }
  return sifted;
}

/** Takes one channel's sifted intervals. */
function dayRecords(channel: Channel, intervals: readonly Interval[]): PartDay[] {
  return groupsOf(intervals, ({ day }) => day).flatMap((all) => {
    const [{ day, dayMinutes, place }] = all;
    const gappy = all.some((interval) => interval.gappy);
    const short = minutesIn(all.map(({ from, to }) => [from, to])) < dayMinutes;
    const date = dayAt(day * DAY_MINUTES);
    // A revision of some hours must not replace a whole day.
    const revisions = short || gappy ? [] : all.flatMap(({ revision }) => revision ?? []);
    return groupsOf(all, ({ quality, unit }) => `${quality} ${unit}`).map((same): PartDay => {
      const record = readRecord({
        ...channel,
        basis: 'meter-data',
        start: date,
        end: date,
        original: { quantity: sum(same.map(({ quantity }) => quantity)), unit: same[0].unit },
        quality: same[0].quality,
        incomplete: short || gappy || undefined,
        revision: revisions.sort((a, b) => a.localeCompare(b, 'en', { numeric: true })).at(-1),
        place,
      });
      if (!short || gappy) return record;
      return {
        ...record,
        intervals: { dayMinutes, parts: same.map(({ from, to, quantity }) => [from, to, quantity]) },
      };
    });
  });
}

/** Negative electricity went to the grid. It is never netted against what was taken at another time. */
export function recordsByDirection(channel: Channel, intervals: readonly Interval[]): PartDay[] {
  const signed = intervals.some(({ quantity }) => isNegative(quantity));
  if (!signed || (channel.activity ?? 'electricity') !== 'electricity') return dayRecords(channel, intervals);
  const part = (direction: Channel['direction'], counts: (quantity: Decimal) => boolean): PartDay[] =>
    dayRecords(
      { ...channel, direction },
      intervals.map((each) => ({ ...each, quantity: counts(each.quantity) ? abs(each.quantity) : '0' })),
    );
  // A series that never rises above zero is the export register alone, and says nothing of what was taken.
  if (channel.direction === 'fed-in' || !intervals.some(({ quantity }) => isPositive(quantity)))
    return part('fed-in', () => true);
  return [...part('consumed', (quantity) => !isNegative(quantity)), ...part('fed-in', isNegative)];
}

/** The commonest value, and of equally common ones the smallest. */
export function commonest(values: readonly number[]): number | undefined {
  return groupsOf(values, (value) => value).sort((a, b) => b.length - a.length || a[0] - b[0])[0]?.[0];
}
