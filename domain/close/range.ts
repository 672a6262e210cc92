// Quarters and financial years. They are stored by their months, so a change of the year's start renames nothing.
import { addMonths, type Period, periodsOf } from '../shared/days.ts';
import { Refusal } from '../shared/refusal.ts';
import { periodName } from '../shared/wording.ts';

/** Three or twelve months, as `2025-07..2026-06`. */
export type MonthRange = string;

const MONTH = '((?:19|20)\\d\\d-(?:0[1-9]|1[0-2]))';

const from = (first: Period, months: number): MonthRange => `${first}..${addMonths(first, months - 1)}`;

export const monthsIn = (stretch: MonthRange): Period[] =>
  periodsOf({ start: `${stretch.slice(0, 7)}-01`, end: `${stretch.slice(9)}-01` });

export const rangeName = (stretch: MonthRange): string =>
  `${monthsIn(stretch).length === 3 ? 'Quarter' : 'Year'} to ${periodName(stretch.slice(9))}`;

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
