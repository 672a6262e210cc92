// From the time stamps of one channel, as a file writes them, to intervals of local days.
import { groupBy, unique } from '../shared/collections.ts';
import { type Clock, DAY_MINUTES, dayIndex, fixedClock, instantsAt, mayBeClockChange } from './clock.ts';
import { commonest, type Timing, timingAt } from './intervals.ts';

export interface Stamp {
  /** The time as written, in minutes since 1970. */
  wall: number;
  /** Minutes ahead of UTC, where the stamp says. */
  offset?: number;
  /** The length of its interval, where the row says. */
  minutes?: number;
}

export interface Stamping {
  marks: 'start' | 'end';
  minutes?: number;
  /** The clock that stamps without an offset are written in. */
  file?: Clock;
  /** The clock by which days are counted. */
  site?: Clock;
}

const written = ({ wall, offset = 0 }: Stamp): number => wall - offset;

/** The usual distance between stamps, day by day, as a meter can change it. */
function stepsOf(stamps: readonly Stamp[], marks: Stamping['marks']): (stamp: Stamp) => number | undefined {
  const times = unique(stamps.map(written)).sort((a, b) => a - b);
  const gaps = times.slice(1).map((time, index) => time - (times[index] as number));
  const usual = commonest(gaps);
  if (usual === undefined) return () => undefined;
  const steps = new Map<number, number>();
  // A longer step is believed only where it keeps up, as a lone long gap is missing data.
  const isRun = (at: number): boolean =>
    [-2, -1, 0].some((from) => [0, 1, 2].every((i) => gaps[at + from + i] === gaps[at]));
  let step = gaps.find((_, at) => isRun(at)) ?? usual;
  for (const [at, gap] of gaps.entries()) {
    if (isRun(at) && (gap <= 60 || gap === usual)) step = gap;
    steps.set(times[marks === 'start' ? at : at + 1] as number, gap >= DAY_MINUTES - 60 ? step : Math.min(step, gap));
  }
  const first = steps.values().next().value;
  return (stamp) => steps.get(written(stamp)) ?? (marks === 'start' ? step : first);
}

function lengthsOf(stamps: readonly Stamp[], stamping: Stamping): (number | undefined)[] {
  const stated = commonest(stamps.flatMap(({ minutes }) => minutes || []));
  const step = stated || stamping.minutes ? () => stated ?? stamping.minutes : stepsOf(stamps, stamping.marks);
  return stamps.map((stamp) => {
    const { minutes, offset, wall } = stamp;
    if (minutes === undefined || !stated) return step(stamp);
    // An interval across a clock change looks an hour too long or too short.
    const excess = (minutes - stated + DAY_MINUTES) % DAY_MINUTES;
    const shifted = offset === undefined && mayBeClockChange(wall) && (excess === 60 || excess === DAY_MINUTES - 60);
    return shifted ? stated : minutes;
  });
}

/** Whether each stamp is the second pass through the hour that autumn repeats, which follows close on the first. */
function secondPasses(stamps: readonly Stamp[], lengths: readonly (number | undefined)[], clock?: Clock): boolean[] {
  const isTwice = (wall: number): boolean =>
    clock ? [wall, wall - 1].some((time) => instantsAt(time, clock).length > 1) : mayBeClockChange(wall);
  const firstPass = new Map<number, number>();
  const close = stamps.map(({ wall }, at) => {
    const first = firstPass.get(wall);
    const again = first !== undefined && at - first <= 60 / (lengths[at] ?? 60) && (lengths[at] ?? 60) <= 60;
    if (again) firstPass.delete(wall);
    else firstPass.set(wall, at);
    return again;
  });
  // Where rows also come in pairs at other hours, the file repeats itself, and no clock does.
  const stutters = new Set(
    stamps.filter(({ wall }, at) => close[at] && !isTwice(wall)).map(({ wall }) => dayIndex(wall)),
  );
  return stamps.map(({ wall }, at) => Boolean(close[at]) && !stutters.has(dayIndex(wall)));
}

/** Days as the file writes them. A day's length is taken from its stamps, so a file on a fixed clock reads rightly too. */
function asWritten(
  starts: readonly number[],
  lengths: readonly number[],
  second: readonly boolean[],
  clock?: Clock,
): Timing[] {
  const timings: Timing[] = [];
  for (const [day, places] of groupBy(starts.keys(), (at) => dayIndex(starts[at] as number))) {
    const midnight = day * DAY_MINUTES;
    const minuteOf = (at: number): number => (starts[at] as number) - midnight;
    const repeats = places.filter((at) => second[at]).map(minuteOf);
    const repeatedUntil = repeats.length > 0 ? Math.min(...repeats) + 60 : Number.POSITIVE_INFINITY;
    const hours = new Set(places.map((at) => Math.floor(minuteOf(at) / 60)));
    const isSkipped = (hour: number): boolean =>
      clock
        ? [0, 60].some((late) => instantsAt(midnight + hour * 60 + late, clock).length === 0)
        : mayBeClockChange(midnight + hour * 60);
    const hourly = places.every((at) => (lengths[at] as number) <= 60);
    const skipped = hourly
      ? [1, 2, 3].find((hour) => !hours.has(hour) && hours.has(hour - 1) && hours.has(hour + 1) && isSkipped(hour))
      : undefined;
    const dayMinutes = DAY_MINUTES + (repeats.length > 0 ? 60 : 0) - (skipped === undefined ? 0 : 60);
    for (const at of places) {
      const [minute, length] = [minuteOf(at), lengths[at] as number];
      const from =
        minute +
        (second[at] || minute >= repeatedUntil ? 60 : 0) -
        (skipped !== undefined && minute > skipped * 60 ? 60 : 0);
      timings[at] =
        length >= DAY_MINUTES - 60
          ? { day, from: 0, to: dayMinutes, dayMinutes }
          : { day, from, to: from + length, dayMinutes };
    }
  }
  return timings;
}

/** Days by the offsets that the stamps carry, which change in the course of two days a year. */
function byOwnOffsets(stamps: readonly Stamp[]): Clock {
  const sorted = stamps.toSorted((a, b) => written(a) - written(b));
  const changes = sorted.filter(({ offset }, at) => offset !== sorted[at - 1]?.offset);
  if (changes.length === 1) return fixedClock(changes[0]?.offset ?? 0);
  return (instant) => (changes.findLast((stamp) => written(stamp) <= instant) ?? changes[0])?.offset ?? 0;
}

/** One timing for each stamp, in the file's order, or null if nothing shows how long the intervals are. */
export function timingsOf(stamps: readonly Stamp[], stamping: Stamping): (Timing & { minutes: number })[] | null {
  const known = lengthsOf(stamps, stamping);
  if (known.includes(undefined)) return null;
  const lengths = known as number[];
  const { marks, file, site } = stamping;
  const back = (at: number): number => (marks === 'end' ? (lengths[at] as number) : 0);
  const withLengths = (timings: Timing[]): (Timing & { minutes: number })[] =>
    timings.map((timing, at) => Object.assign(timing, { minutes: lengths[at] as number }));
  const byClock = (instants: number[], clock: Clock): Timing[] =>
    instants.map((instant, at) => {
      const length = lengths[at] as number;
      // A day's total is placed by its middle where it ends at the stamp, as the day may have 23 or 25 hours.
      return timingAt(
        instant - (length >= DAY_MINUTES - 60 ? back(at) - (back(at) ? 60 : 0) : back(at)),
        length,
        clock,
      );
    });

  if (stamps.every(({ offset }) => offset !== undefined))
    return withLengths(byClock(stamps.map(written), site ?? file ?? byOwnOffsets(stamps)));
  const second = secondPasses(stamps, lengths, file ?? site);
  if (file && site && file !== site && lengths.every((length) => length < DAY_MINUTES - 60)) {
    const instants = stamps.map(
      ({ wall }, at) => instantsAt(wall, file).at(second[at] ? -1 : 0) ?? wall - file(wall - DAY_MINUTES),
    );
    return withLengths(byClock(instants, site));
  }
  return withLengths(
    asWritten(
      stamps.map(({ wall }, at) => wall - back(at)),
      lengths,
      second,
      file ?? site,
    ),
  );
}
