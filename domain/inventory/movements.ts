// Where emissions rose or fell most between two months, in words.
import { activityName } from '../meters/activity.ts';
import { groupsOf } from '../shared/collections.ts';
import { abs, compare, type Decimal, divide, isNegative, isPositive, minus, times } from '../shared/decimal.ts';
import { capitalised, figure } from '../shared/wording.ts';
import { totalOf } from './lens.ts';
import type { Row } from './rows.ts';

/** To one place. Null where there is nothing to compare with. */
export const changeInPercent = (now: Decimal | null, before: Decimal | null): Decimal | null =>
  now && before && isPositive(before) ? divide(times(minus(now, before), 100), before, 1) : null;

/** What is too small for one place is not shown as nothing. */
export const tonnesOf = (kg: Decimal): string => `${figure(times(kg, '0.001'), compare(abs(kg), '100') < 0 ? 3 : 1)} t`;

const kgOf = (rows: readonly Row[]): Decimal => totalOf(rows, 'scope1', 'scope2Location') ?? '0';
const moved = (change: Decimal): string => (isNegative(change) ? 'fell' : 'rose');

/** Less than this, in percent, is not worth a clause. */
const SLIGHT = '0.5';

function reasonFor(now: readonly Row[], before: readonly Row[]): string {
  const held = (rows: readonly Row[]): string =>
    rows
      .map(({ meter, chain, extent }) => JSON.stringify([meter, chain, extent]))
      .sort()
      .join();
  if (held(now) !== held(before)) return ' Its meters or their ownership changed.';
  const [is, was] = [totalOf(now, 'energy'), totalOf(before, 'energy')];
  if (!is || !was || !isPositive(is) || !isPositive(was)) return '';
  const changes = [
    ['use', changeInPercent(is, was)],
    ['the emission factor', changeInPercent(times(kgOf(now), was), times(kgOf(before), is))],
  ] as const;
  const clauses = changes.flatMap(([name, change]) =>
    change && compare(abs(change), SLIGHT) >= 0 ? `${name} ${moved(change)} ${figure(abs(change), 1)}%` : [],
  );
  return clauses.length > 0 ? ` ${capitalised(clauses.join(', and '))}.` : '';
}

function sentenceOf(subject: Row, now: readonly Row[], before: readonly Row[]): string {
  const what = `${capitalised(activityName(subject.activity))} at ${subject.site}`;
  const change = minus(kgOf(now), kgOf(before));
  if (before.length === 0) return `${what} was not counted then, and adds ${tonnesOf(change)}.`;
  if (now.length === 0) return `${what} is no longer counted, which takes off ${tonnesOf(abs(change))}.`;
  const estimated = [...now, ...before].some(({ figures }) => figures.estimated) ? ' Some of it is estimated.' : '';
  return `${what} ${moved(change)} by ${tonnesOf(abs(change))}, to ${tonnesOf(kgOf(now))}.${reasonFor(now, before)}${estimated}`;
}

/** By site and activity. One with a gap in either month is left out, since a missing bill would pass for a saving. */
export function largestMovements(now: readonly Row[], before: readonly Row[], most: number): string[] {
  const earlier = new Set(before);
  return groupsOf([...now, ...before], ({ site, activity }) => `${activity} ${site}`)
    .filter((same) => !same.some(({ gap }) => gap))
    .map((same) => {
      const [is, was] = [same.filter((row) => !earlier.has(row)), same.filter((row) => earlier.has(row))];
      return { subject: same[0], is, was, size: abs(minus(kgOf(is), kgOf(was))) };
    })
    .filter(({ size }) => compare(size, '1') >= 0)
    .sort((a, b) => compare(b.size, a.size))
    .slice(0, most)
    .map(({ subject, is, was }) => sentenceOf(subject, is, was));
}
