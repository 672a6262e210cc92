// The months that an inventory is asked for.
import { monthsIn, parseRange, placeInYear } from '../close/range.ts';
import { type Period, periodSchema, periodsOf } from '../shared/days.ts';
import { Refusal } from '../shared/refusal.ts';
import { periodName } from '../shared/wording.ts';

/** Takes 2026-09, FY2026, FY2026-Q1, or the first and last of up to twelve months. */
export function parseMonths(written: string, yearStart: number): Period[] {
  if (/^FY/i.test(written)) return monthsIn(parseRange(written, yearStart));
  const [first = '', last = first, more] = written.split('..');
  const sound = !more && first <= last && [first, last].every((each) => periodSchema.safeParse(each).success);
  const months = sound ? periodsOf({ start: `${first}-01`, end: `${last}-01` }) : [];
  if (months.length > 0 && months.length <= 12) return months;
  throw new Refusal(
    'invalid',
    `"${written}" is no month, quarter or year. Write 2026-09, FY2026, FY2026-Q1, or up to twelve months as 2025-07..2026-06.`,
  );
}

export function monthsName(months: readonly Period[], yearStart: number): string {
  const [first = '', last = first] = [months[0], months.at(-1)];
  if (first === last) return periodName(first);
  const { year, name } = placeInYear(first, yearStart);
  const span = `${periodName(first)} to ${periodName(last)}`;
  return year === `${first}..${last}` ? `${name} (${span})` : span;
}
