// When a row's energy was used: dates, times, months, and months or times that stand as columns.

import type { Contract } from '../../../domain/contracts/contract.ts';
import { DAY_MINUTES, dayAt } from '../../../domain/meter-data/clock.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { isMonthHeading, patternOf } from '../contracts/layout.ts';
import { named } from '../contracts/sql.ts';
import { median, type Profiled, shareOf } from './columns.ts';
import type { Sketch } from './sketch.ts';
import { says } from './words.ts';

/** Columns that together hold the quantity. Returns the name of the column that their step makes. */
export function sketchSpread(sketch: Sketch): string | undefined {
  const numeric = sketch.free('number', 'empty');
  const [slots] = groupsOf(
    numeric.filter(({ name }) => /\d/.test(name)),
    ({ name }) => patternOf(name),
  ).filter(({ length }) => length >= 23 && length <= 300);
  const value = sketch.fresh('Quantity');
  if (slots && sketch.free('date', 'timestamp').length > 0) {
    sketch.spread = slots;
    sketch.map.push({
      name: "Add up each day's intervals",
      addUp: { headings: patternOf(slots[0].name), into: value },
    });
    sketch.rest.grain = 'interval';
    return value;
  }
  const year = sketch.find('year', 'number');
  const months = (bare: boolean): Profiled[] => sketch.profile.columns.filter(({ name }) => isMonthHeading(name, bare));
  const bare = months(false).length === 0;
  if (months(bare).length === 0 || (bare && (!year || months(bare).length < 2))) return undefined;
  sketch.spread = months(bare);
  sketch.records.month = sketch.fresh('Month');
  sketch.map.push({
    name: 'Make a row of each month',
    months: { into: sketch.records.month, value, year: bare && year ? sketch.use(year) : undefined },
  });
  if (bare && year) sketch.whose.push(year);
  sketch.rest.grain = 'bill';
  return value;
}

/** A time of day that is given as "00:00-00:30", or as the number of the hour or half hour. */
function codedTime(sketch: Sketch): string | undefined {
  const range = sketch
    .free('text', 'time')
    .find((column) => shareOf(column, (value) => /^\d\d?:\d\d ?(-|to) ?\d\d?:\d\d$/.test(value)) > 0.9);
  if (range) {
    sketch.when.push(range);
    return sketch.derive(
      'Take the start of each interval',
      'Start time',
      `as_time(regexp_extract(${named(sketch.use(range, 'text'))}, '^\\d+:\\d+'))`,
    );
  }
  const hour = sketch.find('hour', 'number');
  const numbers = [...(hour?.values.keys() ?? [])].map(Number);
  const perDay = [24, 48, 96].find((count) => Math.abs(numbers.length - count) <= count / 24);
  if (!hour || !perDay || !numbers.every(Number.isInteger)) return undefined;
  sketch.when.push({ ...hour, size: (row) => (hour.size(row) * DAY_MINUTES) / perDay });
  const minutes = `(${named(sketch.use(hour))} - ${Math.min(...numbers)})::int * ${DAY_MINUTES / perDay}`;
  return sketch.derive(
    'Turn the number of each interval into its start',
    'Start time',
    `printf('%02d:%02d', (${minutes}) // 60, (${minutes}) % 60)`,
  );
}

function sketchTimes(sketch: Sketch): void {
  const { records } = sketch;
  const coded = codedTime(sketch);
  if (coded) {
    [records.startTime, sketch.rest.stamps] = [coded, 'start'];
    return;
  }
  const times = sketch.free('time');
  const end = times.find(({ name }) => says(name, 'end')) ?? (records.end ? times[1] : undefined);
  const start = times.find((column) => column !== end);
  const first = start ?? end;
  if (!first) return;
  sketch.when.push(first);
  records[records.start ? 'startTime' : 'endTime'] = sketch.use(first);
  if (start && end && records.start) records.endTime = sketch.use(end);
  else if (says(first.name, 'start') || first === end) sketch.rest.stamps = first === end ? 'end' : 'start';
}

function sketchMonth(sketch: Sketch): boolean {
  const [whole] = sketch.free('month');
  const [year, month] = [sketch.find('year', 'number'), sketch.find('month', 'number', 'text')];
  if (whole) {
    sketch.records.month = sketch.use(whole);
    sketch.when.push(whole);
  } else if (year && month) {
    sketch.when.push(year, month);
    sketch.records.month = sketch.derive(
      'Join the month and the year',
      'Period',
      `as_month(${named(sketch.use(month, 'text'))} || ' ' || ${named(sketch.use(year, 'text'))})`,
    );
  } else return false;
  sketch.rest.grain = 'bill';
  return true;
}

/** Returns whether the table says when at all. */
export function sketchDates(sketch: Sketch, delivered: boolean): boolean {
  const { records, rest } = sketch;
  if (records.month) return true;
  const revision = sketch.find('revision', 'number', 'date', 'timestamp');
  if (revision && (revision.kind === 'number' || sketch.free('date', 'timestamp', 'month').length > 1))
    rest.revision = sketch.use(revision);
  const all = sketch.free('date', 'timestamp');
  const isMain = ({ name }: Profiled): boolean => !says(name, 'sideDate') || says(name, 'start') || says(name, 'end');
  if (!all.some(isMain) && sketchMonth(sketch)) return true;
  const dates = all.some(isMain) ? all.filter(isMain) : all;
  const later = (a: Profiled, b: Profiled): number =>
    median(sketch.profile.rows.slice(0, 500).map((row) => b.size(row) - a.size(row))) ?? 0;
  const from = dates.find(({ name }) => says(name, 'start'));
  const until = dates.find((column) => column !== from && says(column.name, 'end'));
  const own = dates.find(({ name }) => /trans|deliver|purchase|read/i.test(name));
  const first = from ?? (until && dates.find((column) => later(column, until) > 0)) ?? until ?? own ?? dates[0];
  if (!first) return false;
  // Where the start is named, the end may be just "Date". It is the nearest date after the start that changes with it.
  const following = dates
    .filter((column) => column !== first && later(first, column) > 0)
    .sort((a, b) => b.values.size - a.values.size);
  const second =
    delivered || rest.grain ? undefined : first === until ? undefined : (until ?? (from ? following[0] : undefined));
  const typeOf = ({ kind }: Profiled): 'date' | 'timestamp' =>
    kind === 'timestamp' && !delivered && !rest.grain ? kind : 'date';
  sketch.when.push(first);
  records.start = sketch.use(first, typeOf(first));
  if (second) records.end = sketch.use(second, typeOf(second));
  if (delivered || rest.grain) return true;

  if (first.kind === 'date' || first.values.size * 2 < sketch.profile.rows.length) sketchTimes(sketch);
  if (!second && first.kind === 'timestamp' && (from ?? until)) rest.stamps ??= from ? 'start' : 'end';
  if (/\b(utc|gmt)\b/i.test(sketch.when.map(({ name }) => name.replaceAll('_', ' ')).join(' '))) rest.timeZone = 'UTC';
  if (second) rest.grain = later(first, second) > DAY_MINUTES + 60 ? 'bill' : 'interval';
  return true;
}

/** With one date a row, the distance between a meter's rows says what a row is. */
export function grainBySpacing(sketch: Sketch): Contract['grain'] {
  const { records } = sketch;
  const lines = sketch.timelines().map((rows) => rows.map((row) => sketch.timeOf(row)));
  const gap = median(
    lines.flatMap((times) => times.slice(1).map((time, at) => time - (times[at] as number))).filter(Boolean),
  );
  const days = sketch.find('days', 'number');
  if (!days && gap !== undefined && gap <= DAY_MINUTES + 60) return 'interval';

  const { start } = records;
  const [date] = sketch.when as [Profiled];
  const onEdge = (shift: number): boolean => lines.flat().every((time) => dayAt(time + shift).endsWith('-01'));
  const isReading = says(date.name, 'reading') || says(date.name, 'end');
  if (days) records.days = sketch.use(days);
  if (days && says(date.name, 'start')) return 'bill';
  records.start = undefined;
  if (!days && (says(date.name, 'month') || onEdge(DAY_MINUTES) || (onEdge(0) && !isReading))) records.month = start;
  else records.end = start;
  return 'bill';
}
