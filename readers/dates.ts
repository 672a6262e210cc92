import { type Day, dayOf } from '../domain/shared/days.ts';
import { MONTH_NAMES } from '../domain/shared/wording.ts';
import { MONTHS } from './vocabulary/documents.ts';

export type DateOrder = 'day-first' | 'month-first';

const plain = (text: string): string => (/[^ -~]/.test(text) ? text.normalize('NFD').replace(/\p{M}/gu, '') : text);

export function monthNumber(name: string): number {
  const word = plain(name).toLowerCase().replace(/\.$/, '');
  const english = word.length < 3 ? 0 : MONTH_NAMES.findIndex((month) => month.toLowerCase().startsWith(word)) + 1;
  return english || MONTHS.findIndex((names) => names.includes(word)) + 1;
}

/** Two digits are read as spreadsheets read them, give or take: 70 and above are in the last century. */
const fullYear = (year: string): number =>
  year.length === 4 ? Number(year) : Number(year) + (Number(year) < 70 ? 2000 : 1900);

// The start or the last second of a day, as spreadsheets add to dates. Any other time of day could move the date.
const EDGE_OF_DAY =
  /[T ]+(?:(?:0?0:00(?::00(?:\.0+)?)?|23:59(?::59(?:\.9+)?)?)(?: ?Z|[+-]\d\d:?\d\d)?|12:00(?::00)? ?AM)$/i;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;

/** The day that the text means, or null. The order matters only for dates such as 03/04/2026. */
export function parseDay(written: string, order: DateOrder): Day | null {
  const text = plain(written).replace(/\s+/g, ' ').trim().replace(EDGE_OF_DAY, '').replace(WEEKDAY, '');
  const iso = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (iso) return dayOf(Number(iso[1]), Number(iso[2]), Number(iso[3]));

  const [, first = '', separator, second = '', year = ''] =
    /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/.exec(text) ?? [];
  if (separator) {
    const [day, month] = order === 'day-first' || separator === '.' ? [first, second] : [second, first];
    return dayOf(fullYear(year), Number(month), Number(day));
  }
  const named =
    /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?<month>[a-z]{3,10}\.?),?[- /]?(?<year>\d{4}|\d\d)$/i.exec(text) ??
    /^(?<month>[a-z]{3,10}\.?)[- ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[- ])(?<year>\d{4}|\d\d)$/i.exec(text);
  const parts = named?.groups;
  return parts ? dayOf(fullYear(parts.year ?? ''), monthNumber(parts.month ?? ''), Number(parts.day)) : null;
}

/** The first day of the month that text such as "Jan 2026", "Jan-26" or "2026-01" means, or null. */
export function parseMonth(written: string): Day | null {
  const text = plain(written).trim();
  const parts = (
    /^(?<year>\d{4})[-/. ]?(?<month>\d\d)(?:-01)?$/.exec(text) ??
    /^(?<month>\d\d?)[-/. ](?<year>\d{4})$/.exec(text) ??
    /^(?<month>[a-z]{3,10})\.?[-/' ]*(?<year>\d{4}|\d\d)$/i.exec(text) ??
    /^(?<year>\d{4})[-/ ](?<month>[a-z]{3,10})$/i.exec(text)
  )?.groups;
  const month = parts?.month ?? '';
  return parts ? dayOf(fullYear(parts.year ?? ''), Number(month) || monthNumber(month), 1) : null;
}

/** A time of day at the end of a text, with any offset from UTC. A zone's name leaves it local time. DuckDB is given the same pattern. */
export const TIME_PATTERN = String.raw`(?:^|[T ,]+)(\d\d?):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([AP]M)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?:[ECMP][SD]T|A[ECW][SD]T|NZ[SD]T|[CEW]ES?T|BST)?$`;
const TIME = new RegExp(TIME_PATTERN, 'i');

/** The text before its time of day, and that time in minutes. */
export function splitTime(text: string): { date: string; minutes?: number; offset?: string } {
  const match = TIME.exec(text);
  if (!match) return { date: text };
  const [, hours, minutes, , half, offset] = match;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours);
  return { date: text.slice(0, match.index), minutes: hour * 60 + Number(minutes), offset };
}

/** The date in a text that may also give a time. */
export const parseDayOfStamp = (text: string, order: DateOrder): Day | null => parseDay(splitTime(text).date, order);

/** What stands between the two ends of a period that is written in one cell. DuckDB is given the same pattern. */
export const JOINT_PATTERN = String.raw`\s+(?:-|–|to|through|bis|au|al|tot|t/m)\s+`;
const JOINT = new RegExp(JOINT_PATTERN, 'i');

export function endsOf(period: string): [string, string] {
  const [start = '', end = ''] = period.replaceAll('\xa0', ' ').split(JOINT);
  return [start, end];
}

/** For a preview of dates that could be either: the order that makes them firsts of months, or keeps them in sequence. */
export function likelierOrder(dates: readonly string[]): DateOrder {
  const disorder = (order: DateOrder): number => {
    const days = [...new Set(dates)].flatMap((text) => parseDay(text, order) ?? []);
    const falls = days.filter((day, at) => day < (days[at - 1] ?? '')).length;
    return days.every((day) => day.endsWith('-01')) ? -1 : Math.min(falls, days.length - 1 - falls);
  };
  return disorder('month-first') < disorder('day-first') ? 'month-first' : 'day-first';
}
