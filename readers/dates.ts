import { type Day, dayOf } from '../domain/days.ts';
import { MONTH_NAMES } from '../domain/wording.ts';

export type DateOrder = 'day-first' | 'month-first';

export function monthNumber(name: string): number {
  const word = name.toLowerCase().replace(/\.$/, '');
  return word.length < 3 ? 0 : MONTH_NAMES.findIndex((month) => month.toLowerCase().startsWith(word)) + 1;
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
  const text = written.replace(/\s+/g, ' ').trim().replace(EDGE_OF_DAY, '').replace(WEEKDAY, '');
  const iso = /^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text);
  if (iso) return dayOf(Number(iso[1]), Number(iso[2]), Number(iso[3]));

  const [, first = '', separator, second = '', year = ''] =
    /^(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/.exec(text) ?? [];
  if (separator) {
    const [day, month] = order === 'day-first' || separator === '.' ? [first, second] : [second, first];
    return dayOf(fullYear(year), Number(month), Number(day));
  }
  const named =
    /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- /]?(?<month>[a-z]{3,9}\.?),?[- /]?(?<year>\d{4}|\d\d)$/i.exec(text) ??
    /^(?<month>[a-z]{3,9}\.?)[- ](?<day>\d\d?)(?:st|nd|rd|th)?(?:, ?|[- ])(?<year>\d{4}|\d\d)$/i.exec(text);
  const parts = named?.groups;
  return parts ? dayOf(fullYear(parts.year ?? ''), monthNumber(parts.month ?? ''), Number(parts.day)) : null;
}
