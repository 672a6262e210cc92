// Quarters and financial years. They are stored by their months, so a change of the year's start renames nothing.
import { addMonths, type Period, periodsOf } from '../shared/days.ts';
import { Refusal } from '../shared/refusal.ts';
import { periodName } from '../shared/wording.ts';
import { isMonth, isSubject, lastMonthOf, profileIn, type Subject } from './subject.ts';

/** Three or twelve months, as `2025-07..2026-06`. */
export type MonthRange = string;

const MONTH = '((?:19|20)\\d\\d-(?:0[1-9]|1[0-2]))';

const from = (first: Period, months: number): MonthRange => `${first}..${addMonths(first, months - 1)}`;

export const monthsIn = (subject: Subject): Period[] =>
  periodsOf({ start: `${subject.slice(0, 7)}-01`, end: `${lastMonthOf(subject)}-01` });

export function rangeName(subject: Subject): string {
  const [profile, end] = [profileIn(subject), periodName(lastMonthOf(subject))];
  if (profile) return `Disclosure (${profile.toUpperCase()}) for the year to ${end}`;
  return `${monthsIn(subject).length === 3 ? 'Quarter' : 'Year'} to ${end}`;
}

export const subjectName = (subject: Subject): string => (isMonth(subject) ? periodName(subject) : rangeName(subject));

/** As it is named inside a sentence. */
export const theSubject = (subject: Subject): string =>
  isMonth(subject) ? periodName(subject) : `the ${rangeName(subject).replace(/^./, (first) => first.toLowerCase())}`;

/** A period may be closed early, as when a site has shut, but never without a word. */
export const earlyCaution = (period: Subject, presentMonth: Period): string | null =>
  lastMonthOf(period) < presentMonth
    ? null
    : `${subjectName(period)} has not ended yet. Whatever is used in its remaining days will move it.`;

/** Any run of months that are closed together, each as itself. */
export const monthsName = (months: string): string =>
  `${periodName(months.slice(0, 7))} to ${periodName(lastMonthOf(months))}`;

const MOST_MONTHS = 120;

export function monthsTogether(written: string): Period[] {
  const isRange = isSubject(written) && !isMonth(written) && !profileIn(written);
  if (!isRange || written.slice(0, 7) > lastMonthOf(written))
    throw new Refusal('invalid', `"${written}" is no range of months. Write the first and last, as 2024-01..2025-12.`);
  const months = monthsIn(written);
  if (months.length > MOST_MONTHS) throw new Refusal('too-large', `At most ${MOST_MONTHS} months are closed at once.`);
  return months;
}

/** A financial year is named for the calendar year in which it ends. */
export function placeInYear(period: Period, yearStart: number): { year: MonthRange; name: string; quarter: number } {
  const into = (Number(period.slice(5)) - yearStart + 12) % 12;
  const year = from(addMonths(period, -into), 12);
  return { year, name: `FY${year.slice(9, 13)}`, quarter: Math.floor(into / 3) + 1 };
}

export const quartersOf = (year: MonthRange): MonthRange[] =>
  [0, 3, 6, 9].map((skip) => from(addMonths(year.slice(0, 7), skip), 3));

/** Takes FY2026, FY2026-Q1, or the first and last month. */
export function parseRange(written: string, yearStart: number): MonthRange {
  const [, year, quarter] = /^FY ?((?:19|20)\d\d)(?:[- ]?Q([1-4]))?$/i.exec(written) ?? [];
  if (year) {
    const whole = placeInYear(`${year}-01`, yearStart).year;
    return quarter ? (quartersOf(whole)[Number(quarter) - 1] as MonthRange) : whole;
  }
  const [, first] = new RegExp(`^${MONTH}\\.\\.${MONTH}$`).exec(written) ?? [];
  if (first && [from(first, 3), from(first, 12)].includes(written)) return written;
  throw new Refusal(
    'invalid',
    `"${written}" is no year or quarter. Write FY2026, FY2026-Q1, or three or twelve months as 2025-07..2026-06.`,
  );
}

/** Takes a month, or what `parseRange` takes, with `@profile` after it for a disclosure. */
export function parseSubject(written: string, yearStart: number): Subject {
  if (isMonth(written)) return written;
  const [, range = '', profile = ''] = /^(.*?)(@[a-z0-9-]+)?$/is.exec(written) ?? [];
  return parseRange(range, yearStart) + profile.toLowerCase();
}
