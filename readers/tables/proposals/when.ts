// When a row's energy was used: its dates and times.

import type { Contract } from '../../../domain/contracts/contract.ts';
import { DAY_MINUTES, dayAt } from '../../../domain/meter-data/clock.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { dayNumber } from '../../../domain/shared/days.ts';
import { type DateOrder, parseDay, splitTime } from '../../dates.ts';
import { quoted } from '../../reader.ts';
import { named } from '../contracts/sql.ts';
import { Convention } from '../own/convention.ts';
import type { Row } from '../own/table.ts';
import { cellOf, median, type Profiled, shareOf } from './columns.ts';
import { hasPeriods, sketchPeriod } from './periods.ts';
import { isReading } from './registers.ts';
import type { Sketch } from './sketch.ts';
import { says } from './words.ts';

/** A time of day that is given as "00:00-00:30", as 1430, or as the number of the hour or half hour. */
function sketchCodedTime(sketch: Sketch): boolean {
  const { records, rest } = sketch;
  const given = sketch.given('time');
  const open = given.length > 0 ? given : sketch.free('text', 'time', 'number');
  const range = open.find(
    (column) => shareOf(column, (value) => /^\d\d?:\d\d ?(-|–|to) ?\d\d?:\d\d$/.test(value)) > 0.9,
  );
  if (range) {
    sketch.when.push(range);
    const sql = `as_time(regexp_extract(${named(sketch.use(range, 'time'))}, '^\\d+:\\d+'))`;
    [records.startTime, rest.stamps] = [sketch.derive('Take the start of each interval', 'Start time', sql), 'start'];
    return true;
  }
  const hour = open.find(({ kind, name }) => kind === 'number' && (given.length > 0 || says(name, 'hour')));
  const numbers = [...(hour?.values.keys() ?? [])].map(Number);
  if (!hour || !numbers.every(Number.isInteger)) return false;
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  if (most >= 2300 && most <= 2400 && numbers.every((number) => number % 100 < 60)) {
    sketch.when.push({ ...hour, size: (row) => Math.floor(hour.size(row) / 100) * 60 + (hour.size(row) % 100) });
    const digits = `lpad(${named(sketch.use(hour, 'time'))}, 4, '0')`;
    records.startTime = sketch.derive(
      'Read the digits as a time',
      'Time',
      `left(${digits}, 2) || ':' || right(${digits}, 2)`,
    );
    return true;
  }
  const perDay = [24, 48, 96].find((count) => Math.abs(numbers.length - count) <= count / 24);
  if (!perDay || least > 1) return false;
  sketch.when.push({ ...hour, size: (row) => ((hour.size(row) - least) * DAY_MINUTES) / perDay });
  const column = sketch.use(hour, 'time', 'number');
  records.interval =
    least === 1 ? column : sketch.derive('Number the intervals from 1', 'Interval', `${named(column)} + 1`);
  rest.intervalMinutes = DAY_MINUTES / perDay;
  return true;
}

function sketchTimes(sketch: Sketch): void {
  const { records } = sketch;
  if (sketchCodedTime(sketch)) return;
  const open = sketch.free('time').filter(({ name }) => !/\b(peak|max\w*|sun(rise|set))\b/i.test(name));
  const times = sketch.given('time').length > 0 ? sketch.given('time') : open;
  const end = times.find(({ name }) => says(name, 'end')) ?? (records.end ? times[1] : undefined);
  const start = times.find((column) => column !== end);
  const first = start ?? end;
  if (!first) return;
  sketch.when.push(first);
  records[records.start ? 'startTime' : 'endTime'] = sketch.use(first, 'time', 'time');
  if (start && end && records.start) records.endTime = sketch.use(end, 'time', 'time');
  else if (says(first.name, 'start') || first === end) sketch.rest.stamps = first === end ? 'end' : 'start';
}

const laterIn = (sketch: Sketch, a: Profiled, b: Profiled): number =>
  median(sketch.profile.rows.slice(0, 500).map((row) => b.size(row) - a.size(row))) ?? 0;

/** Dates that stay the same while another column runs through a meter's times are the range of the export. */
function withoutRange(sketch: Sketch, dates: readonly Profiled[]): Profiled[] {
  const counts = new Map(
    [...dates, ...sketch.free('month')].map((column) => [column, sketch.groups([...sketch.whose, column]).length]),
  );
  const [finest, most = 0] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
  const isRange = (column: Profiled): boolean =>
    finest !== undefined &&
    (counts.get(column) ?? 0) * 3 <= most &&
    Math.abs(laterIn(sketch, column, finest)) < 3660 * DAY_MINUTES;
  sketch.setAside(
    dates.filter(isRange),
    `it spans many rows, and ${quoted(finest?.name ?? '')} gives each row's own time`,
  );
  return dates.filter((column) => !isRange(column));
}

function chosenDates(sketch: Sketch, dates: readonly Profiled[], single: boolean): (Profiled | undefined)[] {
  const [[start], [end]] = [sketch.given('start'), sketch.given('end')];
  const from = start ?? dates.find(({ name }) => says(name, 'start'));
  const until = end ?? dates.find((column) => column !== from && says(column.name, 'end'));
  const own = dates.find(({ name }) => /trans|deliver|purchase|read/i.test(name));
  const first =
    from ?? (until && dates.find((column) => laterIn(sketch, column, until) > 0)) ?? until ?? own ?? dates[0];
  if (!first || first === until || (single && !end)) return [first];
  // Where the start is named, the end may be just "Date". It is the nearest date after the start that changes with it.
  const following = dates
    .filter((column) => column !== first && laterIn(sketch, first, column) > 0)
    .sort((a, b) => b.values.size - a.values.size);
  return [first, until ?? (from && says(from.name, 'start') ? following[0] : undefined)];
}

/** Dates that could be in either order show it if only one makes them evenly spaced, or makes intervals follow on. */
function orderBySpacing({ profile }: Sketch, column: Profiled, timed: boolean): DateOrder | undefined {
  const texts = unique(profile.rows.map((row) => splitTime(cellOf(row, column)).date)).filter((text) =>
    /\d/.test(text),
  );
  const orders = ['day-first', 'month-first'] as const;
  const gaps = orders.map((order) => {
    const days = unique(texts.map((text) => parseDay(text, order) ?? '')).sort();
    return days.includes('') ? [] : days.slice(1).map((day, at) => dayNumber(day) - dayNumber(days[at] as string));
  });
  const within = (own: number[], least: number, most: number): boolean =>
    own.every((gap) => gap >= least && gap <= most);
  const fits = (own: number[]): boolean => {
    if (timed) return own.length >= 2 && within(own, 1, 1);
    if (says(column.name, 'month')) return own.length >= 2 && within(own, 28, 31);
    return own.length >= 7 && (within(own, 1, 1) || within(own, 25, 36));
  };
  const fitting = orders.filter((_, at) => fits(gaps[at] as number[]));
  return fitting.length === 1 && gaps.every(({ length }) => length > 0) ? fitting[0] : undefined;
}

/** A table writes all its dates one way, so one that is not read can show the order. */
function orderShown({ profile }: Sketch): DateOrder | undefined {
  const dates = new Convention(['day-first', 'month-first'] as const, parseDay);
  for (const { values } of profile.columns.filter(({ kind }) => kind === 'date' || kind === 'timestamp'))
    for (const value of values.keys()) dates.learn(splitTime(value).date);
  return dates.style;
}

/** Returns whether the table says when at all. */
export function sketchDates(sketch: Sketch, delivered: boolean): boolean {
  const { records, rest } = sketch;
  if (records.month ?? records.span) return true;
  const revision = sketch.pick('revision', 'number', 'date', 'timestamp');
  if (
    revision &&
    (revision.kind === 'number' || sketch.pins.has(revision) || sketch.free('date', 'timestamp', 'month').length > 1)
  )
    rest.revision = sketch.use(revision, 'revision', revision.kind === 'number' ? 'number' : 'timestamp');
  const stamps = sketch.free('timestamp');
  if (stamps.some(({ name }) => /local/i.test(name)))
    sketch.setAside(
      stamps.filter(({ name }) => /utc|gmt/i.test(name) && !/local/i.test(name)),
      'the local time is given too',
    );
  const all = sketch.free('date', 'timestamp');
  const isMain = ({ name }: Profiled): boolean => !says(name, 'sideDate') || says(name, 'start') || says(name, 'end');
  const pinned = sketch.given('start', 'end').length > 0;
  const main = pinned ? all.filter(isMain) : withoutRange(sketch, all.filter(isMain));
  if (
    !pinned &&
    (main.length === 0 || sketch.given('period').length > 0) &&
    !rest.grain &&
    (all.length === 0 || hasPeriods(sketch)) &&
    sketchPeriod(sketch)
  )
    return true;
  const [first, second] = chosenDates(sketch, main.length > 0 || pinned ? main : all, delivered || Boolean(rest.grain));
  if (!first) return false;
  const typeOf = ({ kind }: Profiled): 'date' | 'timestamp' =>
    kind === 'timestamp' && !delivered && !rest.grain ? kind : 'date';
  sketch.when.push(first);
  records.start = sketch.use(first, !second && says(first.name, 'end') ? 'end' : 'start', typeOf(first));
  if (second) records.end = sketch.use(second, 'end', typeOf(second));
  const shown = all.length > Number(Boolean(second)) + 1 ? orderShown(sketch) : undefined;
  if (shown) sketch.load.dateOrder = shown;
  if (delivered || rest.grain) return true;

  if (first.kind === 'date' || first.values.size * 2 < sketch.profile.rows.length) sketchTimes(sketch);
  const timed =
    sketch.when.length > 1 || sketch.profile.rows.slice(0, 50).some((row) => first.size(row) % DAY_MINUTES > 0);
  if (sketch.profile.whole) sketch.load.dateOrder ??= orderBySpacing(sketch, first, timed);
  if (!second && first.kind === 'timestamp' && (says(first.name, 'start') || says(first.name, 'end')))
    rest.stamps ??= says(first.name, 'start') ? 'start' : 'end';
  if (/\b(utc|gmt)\b/i.test(sketch.when.map(({ name }) => name.replaceAll('_', ' ')).join(' '))) rest.timeZone = 'UTC';
  if (second) rest.grain = laterIn(sketch, first, second) > DAY_MINUTES + 60 ? 'bill' : 'interval';
  return true;
}

/** The length of a row that its one date opens or closes, if the heading or the distance between the rows gives it. */
function lengthOf({ name }: Profiled, gapDays: number, onEdge: boolean): string | undefined {
  if (says(name, 'year') || (onEdge && gapDays >= 365 && gapDays <= 366)) return '1 year';
  if (says(name, 'quarter') || (onEdge && gapDays >= 89 && gapDays <= 92)) return '3 month';
  return says(name, 'week') ? '7 day' : undefined;
}

export const READ_BEFORE = 'Begin at the reading before';

/** A log that opens with a reading and no use says when its first period began. */
function sketchReadBefore(sketch: Sketch, date: Profiled): void {
  const opensBlank = ([first]: Row[]): boolean => sketch.quantities.every((column) => first && !cellOf(first, column));
  if (!sketch.timelines().every(opensBlank) || sketch.ties([...sketch.whose, date]).length > 0) return;
  const [day, whose] = [`${named(date.name)}::date`, sketch.whose.map(({ name }) => named(name))];
  const window = `${whose.length > 0 ? `partition by ${whose.join(', ')} ` : ''}order by ${day}`;
  sketch.records.start = sketch.derive(READ_BEFORE, 'Read before', `lag(${day}) over (${window})`);
  sketch.rest.endDates = 'exclusive';
}

/** With one date a row, the distance between a meter's rows says what a row is. */
export function grainBySpacing(sketch: Sketch, delivered: boolean): Contract['grain'] {
  const { records, rest, mapping } = sketch;
  const lines = sketch.timelines().map((rows) => rows.map((row) => sketch.timeOf(row)));
  const gap = median(
    lines.flatMap((times) => times.slice(1).map((time, at) => time - (times[at] as number))).filter(Boolean),
  );
  const [date] = sketch.when as [Profiled];
  const onEdge = (shift: number): boolean => lines.flat().every((time) => dayAt(time + shift).endsWith('-01'));
  if (delivered && (mapping.grain || records.end || !onEdge(0) || date.values.size < 3)) return 'delivery';
  const days = sketch.pick('days', 'number');
  if (mapping.grain === 'interval' || (!mapping.grain && !days && gap !== undefined && gap <= DAY_MINUTES + 60))
    return 'interval';

  const { start } = records;
  // The use beside a reading is that since the reading before.
  const besideReadings =
    !says(date.name, 'start') &&
    sketch.profile.columns.some(
      (column) => column.kind === 'number' && isReading(column) && !sketch.quantities.includes(column),
    );
  const closes = sketch.used.get(date)?.role === 'end' || says(date.name, 'reading') || besideReadings;
  const length = days ? undefined : lengthOf(date, (gap ?? 0) / DAY_MINUTES, onEdge(0) || onEdge(DAY_MINUTES));
  if (length && typeof start === 'string') {
    const day = `${named(start)}::date`;
    if (closes || (onEdge(DAY_MINUTES) && !says(date.name, 'start')))
      [records.start, records.end] = [
        sketch.derive('Find the first day', 'First day', `(${day} + 1 - interval ${length})::date`),
        start,
      ];
    else records.end = sketch.derive('Find the last day', 'Last day', `(${day} + interval ${length})::date - 1`);
    rest.endDates = 'inclusive';
    return 'bill';
  }
  if (days) records.days = sketch.use(days, 'days', 'number');
  if (days && says(date.name, 'start')) return 'bill';
  records.start = undefined;
  if (!days && (says(date.name, 'month') || onEdge(DAY_MINUTES) || (onEdge(0) && !closes))) records.month = start;
  else records.end = start;
  if (besideReadings && !days && records.end) sketchReadBefore(sketch, date);
  return 'bill';
}
