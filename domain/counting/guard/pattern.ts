// A meter's usual size and channels, month by month. It is small, so it is stored, and a new month is judged against it
// without loading the old ones. Its numbers are rough, and no figure is made from them.
import { groupsOf, unique } from '../../shared/collections.ts';
import { lengthOf, type Period, periodOf, periodsOf, type Span, union } from '../../shared/days.ts';
import type { Unit } from '../../shared/units.ts';
import { type Candidate, isUse, leftOf } from '../candidate.ts';

/** Each list has one place for each month from `first`. */
export interface Pattern {
  first: number;
  /** Of the records that end in the month: a day's use if metered, else all that was delivered. Zero for none. */
  levels: Partial<Record<Unit, number[]>>;
  /** Joined by spaces. Absent for a meter that never names one. */
  channels?: string[];
}

/** In place of the channels, for a month with a figure for the whole meter. */
const WHOLE = '*';
const YEAR = 12;
const ENOUGH_OTHERS = 3;
const [HIGH, LOW, GULF] = [10, 100, 300];

export const monthNumber = (period: Period): number => Number(period.slice(0, 4)) * 12 + Number(period.slice(5, 7)) - 1;

export const isMeasured = (line: Candidate): boolean =>
  isUse(line) && line.record.direction === 'consumed' && line.days.length > 0 && !line.record.incomplete;

const lengthOfAll = (spans: readonly Span[]): number => spans.reduce((days, span) => days + lengthOf(span), 0);

export function levelOf(lines: readonly Candidate[], metered: boolean): number {
  let quantity = 0;
  for (const line of lines) quantity += (Number(leftOf(line)) * lengthOfAll(line.days)) / lengthOf(line.record);
  const days = lines.length === 1 ? (lines[0] as Candidate).days : union(lines.flatMap((line) => line.days));
  const level = metered ? quantity / lengthOfAll(days) : quantity;
  return level > 0 ? Number(level.toPrecision(3)) : 0;
}

/** The pattern of these lines. With `known`, they speak only for its `months`, and the rest stays as it was. */
export function patternOf(
  all: readonly Candidate[],
  metered: boolean,
  known?: { pattern?: Pattern; months: Span },
): Pattern {
  const lines = all.filter(isMeasured);
  const [from, to] = known ? [monthNumber(known.months.start), monthNumber(known.months.end)] : [0, Infinity];
  const old = known?.pattern && Object.keys(known.pattern.levels).length > 0 ? known.pattern : undefined;
  const earliest = lines.reduce((least, { record }) => Math.min(least, monthNumber(record.start)), Infinity);
  const first = Math.min(old?.first ?? Infinity, Math.max(earliest, from));
  if (first === Infinity) return { first: 0, levels: {} };
  const kept = <T>(list: readonly T[] | undefined, none: T): T[] =>
    old && list
      ? Array<T>(old.first - first)
          .fill(none)
          .concat(list)
          .fill(none, Math.max(from - first, 0), Math.max(to - first + 1, 0))
      : [];
  const put = <T>(list: T[], month: number, value: T, none: T): void => {
    if (month < from || month > to) return;
    while (list.length <= month - first) list.push(none);
    list[month - first] = value;
  };

  const levels: Pattern['levels'] = {};
  for (const unit of Object.keys(old?.levels ?? {}) as Unit[]) levels[unit] = kept(old?.levels[unit], 0);
  for (const own of groupsOf(lines, ({ record }) => record.unit)) {
    const list = levels[own[0].record.unit as Unit] ?? [];
    levels[own[0].record.unit as Unit] = list;
    for (const ending of groupsOf(own, ({ record }) => periodOf(record.end)))
      put(list, monthNumber(ending[0].record.end), levelOf(ending, metered), 0);
  }
  if (!metered || !(old?.channels || lines.some(({ channel }) => channel))) return { first, levels };

  const before = Object.values(old?.levels ?? {});
  const wholes = Array.from({ length: Math.max(0, ...before.map(({ length }) => length)) }, (_, index) =>
    before.some((list) => list[index]) ? WHOLE : '',
  );
  const channels = kept(old?.channels ?? wholes, '');
  const named = lines.map((line) => ({ month: monthNumber(line.record.end), name: line.channel || WHOLE }));
  for (const same of groupsOf(named, ({ month }) => month)) {
    const names = unique(same.map(({ name }) => name)).sort();
    put(channels, same[0].month, names.includes(WHOLE) ? WHOLE : names.join(' '), '');
  }
  return { first, levels, channels };
}

/** A month that is far from a meter's others, and the level beyond which a record is the cause. */
export interface Outlier {
  month: number;
  unit: Unit;
  high: boolean;
  /** The nearest of the usual months. */
  usual: number;
}

/** Two months with one slip of the unit hide each other, but both lie across a gulf from the greater number. */
function acrossGulf(
  level: number,
  others: readonly number[],
  metered: boolean,
): Omit<Outlier, 'month' | 'unit'> | undefined {
  const sorted = [...others, level].sort((a, b) => a - b);
  const above = sorted.findIndex((each, index) => index > 0 && each > GULF * (sorted[index - 1] as number));
  if (above < 0) return undefined;
  const high = level >= (sorted[above] as number);
  const usual = high ? above : sorted.length - above;
  if (usual < ENOUGH_OTHERS || usual * 2 <= sorted.length || !(high || metered)) return undefined;
  return { high, usual: sorted[high ? above - 1 : above] as number };
}

function outlierAt(
  list: readonly number[],
  index: number,
  metered: boolean,
): Omit<Outlier, 'month' | 'unit'> | undefined {
  const level = list[index] as number;
  const others: number[] = [];
  let [lowest, highest] = [Infinity, 0];
  for (let at = Math.max(index - YEAR, 0); at <= index + YEAR && at < list.length; at += 1) {
    const other = list[at] as number;
    if (at === index || other === 0) continue;
    others.push(other);
    if (other < lowest) lowest = other;
    if (other > highest) highest = other;
  }
  if (others.length < ENOUGH_OTHERS) return undefined;
  if (level > HIGH * highest) return { high: true, usual: highest };
  if (metered && level * LOW < lowest) return { high: false, usual: lowest };
  return Math.max(highest, level) > GULF * Math.min(lowest, level) ? acrossGulf(level, others, metered) : undefined;
}

/** Among the months within `reach` of these, or among all. */
export function outliersOf({ first, levels }: Pattern, metered: boolean, months?: Span, reach = 0): Outlier[] {
  const [from, to] = months ? [monthNumber(months.start) - reach, monthNumber(months.end) + reach] : [0, Infinity];
  const outliers: Outlier[] = [];
  for (const [unit, list] of Object.entries(levels) as [Unit, number[]][]) {
    for (let index = Math.max(from - first, 0); index <= to - first && index < list.length; index += 1) {
      const far = list[index] ? outlierAt(list, index, metered) : undefined;
      if (far) outliers.push({ month: first + index, unit, ...far });
    }
  }
  return outliers;
}

export const isBeyond = (level: number, { high, usual }: Outlier): boolean =>
  high ? level > HIGH * usual : level > 0 && level * LOW < usual;

/** These come and go with the season or the size of the bill. */
const OCCASIONAL = /step|tier|block|band|season|summer|winter|spring|autumn|fall|critical|event|holiday|\d\d/;
const MONTHS_BACK = 3;

/** The months that have only some of the channels that the meter had just before. */
export function monthsLackingChannels({ first, levels, channels = [] }: Pattern): number[] {
  const levelAt = (index: number): number => Math.max(...Object.values(levels).map((list) => list[index] ?? 0));
  return channels.flatMap((joined, index) => {
    const before = channels.slice(Math.max(index - MONTHS_BACK, 0), index).filter(Boolean);
    if (!joined || joined === WHOLE || before.every((earlier) => earlier === joined)) return [];
    const own = joined.split(' ');
    const had = before.map((earlier) => earlier.split(' '));
    const isUsual = (name: string): boolean => had.filter((names) => names.includes(name)).length * 2 > had.length;
    const usual = unique(had.flat()).filter(isUsual);
    const lacks = usual.includes(WHOLE)
      ? own.length === 1 && levelAt(index) * 4 < Math.max(...[1, 2, 3].map((back) => levelAt(index - back)))
      : own.every(isUsual) && usual.some((name) => !own.includes(name) && !OCCASIONAL.test(name));
    return lacks ? first + index : [];
  });
}

/** All that the pattern says about the months outside these, to tell whether a change reaches them. */
export function findingsOutside(pattern: Pattern | undefined, metered: boolean, months: Span): string {
  if (!pattern) return '';
  const inside = new Set(periodsOf(months).map(monthNumber));
  const outliers = outliersOf(pattern, metered, months, YEAR).filter(({ month }) => !inside.has(month));
  const lacking = monthsLackingChannels(pattern).filter((month) => !inside.has(month));
  return [...outliers.map((outlier) => JSON.stringify(outlier)).sort(), ...lacking].join();
}
