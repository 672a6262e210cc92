// Instants and wall clocks, both as minutes since 1970.
import { type Day, offsetAt } from '../shared/days.ts';

export const DAY_MINUTES = 1440;

/** How many minutes a place's clocks are ahead of UTC at an instant. */
export type Clock = (instant: number) => number;

export const fixedClock =
  (offset: number): Clock =>
  () =>
    offset;

const clocks = new Map<string, Clock>();

export function clockOf(timeZone: string): Clock {
  const known = clocks.get(timeZone);
  if (known) return known;
  const exact = (instant: number): number => offsetAt(instant * 60_000, timeZone);
  // Asking is slow, so it is done once a day, and for each instant only on a day when the clocks change.
  const atMidnight = new Map<number, number>();
  const on = (day: number): number => {
    if (!atMidnight.has(day)) atMidnight.set(day, exact(day * DAY_MINUTES));
    return atMidnight.get(day) as number;
  };
  const clock: Clock = (instant) => {
    const day = Math.floor(instant / DAY_MINUTES);
    return on(day) === on(day + 1) ? on(day) : exact(instant);
  };
  clocks.set(timeZone, clock);
  return clock;
}

/** When a wall clock shows this time: never in the hour that spring skips, and twice in the one that autumn repeats. */
export function instantsAt(wall: number, clock: Clock): number[] {
  const offsets = new Set([clock(wall - DAY_MINUTES), clock(wall + DAY_MINUTES)]);
  return [...offsets].filter((offset) => clock(wall - offset) === offset).map((offset) => wall - offset);
}

export const dayIndex = (wall: number): number => Math.floor(wall / DAY_MINUTES);
export const dayAt = (wall: number): Day => new Date(dayIndex(wall) * 86_400_000).toISOString().slice(0, 10);

/** The instant at which a local day begins. */
export function startOfDay(index: number, clock: Clock): number {
  const midnight = index * DAY_MINUTES;
  return instantsAt(midnight, clock)[0] ?? midnight - clock(midnight - DAY_MINUTES);
}

/** Europe, North America and Australasia all change their clocks early on a Sunday in these months. */
export function mayBeClockChange(wall: number): boolean {
  const date = new Date(wall * 60_000);
  return date.getUTCDay() === 0 && [2, 3, 8, 9, 10].includes(date.getUTCMonth()) && date.getUTCHours() < 4;
}
