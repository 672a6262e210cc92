import { tzOffset } from '@date-fns/tz/tzOffset';
import { z } from 'zod';
import { flatMap, remembering, unique } from './collections.ts';

/** A plain date, `YYYY-MM-DD`. Days sort as text. */
export type Day = string;
/** A calendar month, `YYYY-MM`. */
export type Period = string;

/** The days from `start` to `end`, both covered. */
export interface Span {
  start: Day;
  end: Day;
}

export const daySchema = z.iso.date();
export const periodSchema = z.string().regex(/^(19|20)\d\d-(0[1-9]|1[0-2])$/, 'must be a month such as 2026-09');
export const LAST_DAY: Day = '9999-12-31';

const DAY_MS = 86_400_000;
const pad = (value: number): string => String(value).padStart(2, '0');

// UTC serves only as a calendar here: no day is ever taken from an instant.
export const dayNumber: (day: Day) => number = remembering(
  (day) => Date.UTC(Number(day.slice(0, 4)), Number(day.slice(5, 7)) - 1, Number(day.slice(8, 10))) / DAY_MS,
);
const dayAt = remembering((number: number): Day => new Date(number * DAY_MS).toISOString().slice(0, 10));
export const addDays = (day: Day, days: number): Day => dayAt(dayNumber(day) + days);
const daysInMonth = (year: number, month: number): number => new Date(Date.UTC(year, month, 0)).getUTCDate();

/** The day with these parts, or null where the calendar has none. */
export function dayOf(year: number, month: number, day: number): Day | null {
  const exists = year >= 1900 && year <= 9999 && month >= 1 && month <= 12 && day >= 1;
  return exists && day <= daysInMonth(year, month) ? `${year}-${pad(month)}-${pad(day)}` : null;
}

export const lengthOf = (span: Span): number => dayNumber(span.end) - dayNumber(span.start) + 1;
export const periodOf: (day: Day) => Period = remembering((day) => day.slice(0, 7));
export const intersects = (a: Span, b: Span): boolean => a.start <= b.end && b.start <= a.end;
export const sameSpan = (a: Span, b: Span): boolean => a.start === b.start && a.end === b.end;
export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;
export const crossesPeriods = (span: Span): boolean => periodOf(span.start) !== periodOf(span.end);

export function addMonths(period: Period, months: number): Period {
  const index = Number(period.slice(0, 4)) * 12 + Number(period.slice(5, 7)) - 1 + months;
  return `${Math.floor(index / 12)}-${pad((index % 12) + 1)}`;
}

export const spanOf: (period: Period) => Readonly<Span> = remembering((period) =>
  Object.freeze({
    start: `${period}-01`,
    end: `${period}-${daysInMonth(Number(period.slice(0, 4)), Number(period.slice(5)))}`,
  }),
);

export function periodsOf(span: Span): Period[] {
  const last = periodOf(span.end);
  const periods = [periodOf(span.start)];
  for (let period = periodOf(span.start); period < last; periods.push(period)) period = addMonths(period, 1);
  return periods;
}

export const periodsOfAll = (spans: readonly Span[]): Period[] => unique(flatMap(spans, periodsOf)).sort();
export const daysOf = (span: Span): Day[] => Array.from({ length: lengthOf(span) }, (_, i) => addDays(span.start, i));

export function intersection(a: Span, b: Span): Span | null {
  if (!intersects(a, b)) return null;
  return { start: a.start > b.start ? a.start : b.start, end: a.end < b.end ? a.end : b.end };
}

/** The shortest span that holds all of these. There must be at least one. */
export function hull(spans: readonly Span[]): Span {
  const { start, end } = spans.reduce((a, b) => ({
    start: a.start < b.start ? a.start : b.start,
    end: a.end > b.end ? a.end : b.end,
  }));
  return { start, end };
}

/** The same days as the fewest spans, in order. */
export function union(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => (a.start < b.start ? -1 : 1))) {
    const last = merged.at(-1);
    if (!last || dayNumber(start) > dayNumber(last.end) + 1) merged.push({ start, end });
    else if (end > last.end) last.end = end;
  }
  return merged;
}

/** The days of `span` that none of `holes` covers. */
export function without(span: Span, holes: readonly Span[]): Span[] {
  if (holes.some((hole) => contains(hole, span))) return [];
  const left: Span[] = [];
  let start = span.start;
  for (const hole of union(holes.filter((each) => intersects(each, span)))) {
    if (hole.start > start) left.push({ start, end: addDays(hole.start, -1) });
    if (hole.end >= span.end) return left;
    start = addDays(hole.end, 1);
  }
  return [...left, { start, end: span.end }];
}

/** How many minutes a time zone's clocks are ahead of UTC at an instant. */
export const offsetAt = (milliseconds: number, timeZone: string): number =>
  Math.trunc(tzOffset(timeZone, new Date(milliseconds)));

/** What a time zone's clocks show at an instant, such as "2026-10-03 06:00:00". */
export function wallClock(instant: string, timeZone: string): string {
  const at = Date.parse(instant);
  return new Date(at + offsetAt(at, timeZone) * 60_000).toISOString().slice(0, 19).replace('T', ' ');
}

/** The day on which an instant falls in a time zone. */
export const localDay = (instant: string, timeZone: string): Day => wallClock(instant, timeZone).slice(0, 10);

export function isTimeZone(name: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone: name }));
  } catch {
    return false;
  }
}
