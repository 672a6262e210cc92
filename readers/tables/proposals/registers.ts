// Whether a column holds use, or the readings of a register that climbs.
import { DAY_MINUTES, dayIndex } from '../../../domain/meter-data/clock.ts';
import { advance, rolloverDigits } from '../../../domain/meter-data/registers.ts';
import { quoted } from '../../reader.ts';
import { titleText } from '../contracts/layout.ts';
import type { Row } from '../own/table.ts';
import type { Profiled } from './columns.ts';
import type { Sketch } from './sketch.ts';
import { says } from './words.ts';

interface Step {
  from: number;
  to: number;
  minutes: number;
  /** One of the two readings is the first or second of its day. */
  atDawn: boolean;
}

export interface Course {
  kind: 'use' | 'register' | 'restarting';
  /** The other reading of it is possible too. */
  doubtful: boolean;
  falls: Step[];
  /** The largest rise of a named register. */
  most?: number;
}

export const isReading = ({ name }: Profiled): boolean =>
  says(name, 'cumulative') || /\b[12]\.8\.\d\b/.test(name) || (says(name, 'reading') && !says(name, 'quantity'));

function stepsOf(sketch: Sketch, column: Profiled, lines: readonly Row[][]): Step[] {
  return lines.flatMap((rows) => {
    const reads = rows
      .map((row) => ({ value: column.size(row), time: sketch.timeOf(row) }))
      .filter(({ value }) => !Number.isNaN(value));
    return reads.slice(1).map(({ value, time }, at) => {
      const before = reads[at] as (typeof reads)[number];
      const atDawn = dayIndex(before.time - 1) !== dayIndex(time);
      return { from: before.value, to: value, minutes: time - before.time, atDawn };
    });
  });
}

export function courseOf(sketch: Sketch, column: Profiled, lines: readonly Row[][]): Course {
  const steps = stepsOf(sketch, column, lines);
  const [falls, rises] = [steps.filter(({ from, to }) => to < from), steps.filter(({ from, to }) => to > from)];
  const frequent = steps.length > 0 && steps.filter(({ minutes }) => minutes < DAY_MINUTES).length > steps.length / 2;
  const named = isReading(column);
  const daily = /today|daily|heute|vandaag/i.test(column.name);
  const restarts = falls.length > 0 ? falls.every(({ atDawn, from, to }) => atDawn && to < from / 2) : daily;
  if (
    frequent &&
    restarts &&
    rises.length >= 6 * (falls.length + 1) &&
    falls.length >= steps.filter(({ atDawn }) => atDawn).length / 4
  )
    return { kind: 'restarting', doubtful: !daily && !named, falls };

  const slight = rises.filter(({ from, to }) => to < from * 1.5).length >= rises.length * 0.7;
  if (named) {
    const rolled = falls.filter((fall) => digitsOf(fall)).length;
    const most = rises.reduce((largest, { from, to }) => Math.max(largest, to - from), 0);
    const climbs =
      steps.length === 0 ||
      ((rises.length > 0 || steps.length < 10) &&
        falls.length - rolled <= Math.max(lines.length, rises.length / 5) &&
        falls.length - rolled < rises.length + Number(falls.length === rolled) &&
        rolled <= Math.max(lines.length, rises.length / 5));
    return { kind: climbs ? 'register' : 'use', doubtful: !climbs && !(frequent && steps.length >= 20), falls, most };
  }
  const steady = slight && falls.length <= rises.length / 50;
  if (steady && rises.length >= 10 && !sketch.records.span)
    return { kind: 'register', doubtful: rises.length < 20 || sketch.rest.grain === 'bill', falls };
  const creeps = rises.every(({ from, to }) => to < from * 1.1) && !says(column.name, 'quantity');
  return { kind: 'use', doubtful: steady && rises.length >= (creeps ? 3 : 7) && !sketch.records.span, falls };
}

function digitsOf({ from, to }: Step): number | undefined {
  if (!(from < 1e15 && to >= 0)) return undefined;
  const [previous, present] = [from.toFixed(3), to.toFixed(3)];
  const nearlyFull = from >= 990 && advance(previous, present, 3) !== null;
  return rolloverDigits(previous, present) ?? (nearlyFull ? 3 : undefined);
}

/** Returns the columns of present readings. */
export function sketchRegister(sketch: Sketch, columns: Profiled[], courses: readonly Course[]): Profiled[] {
  const { records, rest } = sketch;
  rest.grain = 'register';
  if (courses.length > 0 && courses.every(({ kind }) => kind === 'restarting')) rest.restarts = 'daily';
  else if (courses.some(({ kind }) => kind === 'restarting'))
    sketch.doubt('restarts', 'quantity', 'Some counters restart each day and some do not. All are read as running on.');
  const fall = rest.restarts ? undefined : courses.flatMap(({ falls }) => falls).find(digitsOf);
  if (fall) rest.registerDigits = digitsOf(fall);
  // A meter that was swapped when nearly full looks the same, but for the size of the step.
  const isLeap = ({ from, to }: Step): boolean =>
    courses.every(({ most }) => most && 10 ** (rest.registerDigits ?? 0) - from + to > most * 1.5);
  if (fall && (rest.registerDigits === 3 || isLeap(fall)))
    sketch.doubt(
      'rollover',
      'quantity',
      `The reading falls from ${fall.from} to ${fall.to}, and is taken to roll over.`,
    );
  const multiplier = sketch.pick('multiplier', 'number');
  if (multiplier) records.multiplier = sketch.use(multiplier, 'multiplier', 'number');

  const previous =
    sketch.given('previous-reading')[0] ??
    (columns.length > 1 ? columns.find(({ name }) => says(name, 'previous')) : undefined);
  const serial = sketch.pick('serial', 'text', 'number');
  if (serial && !previous) records.serial = sketch.use(serial, 'serial');
  if (previous) {
    records.previousReading = sketch.use(previous, 'previous-reading', 'number');
    if (!records.end && !records.month) [records.end, records.start] = [records.start, undefined];
    if (records.start) rest.endDates = 'exclusive';
  } else if (records.month) {
    [records.start, records.month] = [records.month, undefined];
    sketch.doubt('read-on', 'dates', "Each month's reading is taken to be from its first day.");
  }
  const present = columns.filter((column) => column !== previous);
  if (previous && present.length > 1)
    sketch.doubt('readings', 'quantity', `Of the readings, only ${quoted(present[0]?.name ?? '')} is read.`);
  return previous ? present.slice(0, 1) : present;
}

/** Periods as columns may hold readings too, if a label says so or every row climbs. */
export function sketchSpreadReadings(sketch: Sketch): void {
  const { records, rest, spread, profile, mapping } = sketch;
  if (rest.grain !== 'bill' || mapping.grain === 'bill') return;
  const lines = profile.rows.map((row) => spread.map((column) => column.size(row)).filter((size) => size > 0));
  const steps = lines.flatMap((sizes) => sizes.slice(1).map((size, at) => size / (sizes[at] as number)));
  const climbs = steps.length > 0 && steps.filter((step) => step >= 1).length >= steps.length * 0.95;
  const labels = [titleText(sketch.titles), profile.rows[0]?.sheet ?? '', spread[0]?.name ?? ''];
  const isNamed = labels.some(
    (label) => says(label, 'cumulative') || (says(label, 'reading') && !says(label, 'quantity')),
  );
  const creeps =
    climbs && spread.length > 5 && steps.filter((step) => step > 1 && step < 1.5).length >= steps.length * 0.7;
  if (!isNamed && !creeps) return;
  const areDays = spread.every(({ name }) => /^\d{4}-\d\d-\d\d$/.test(name));
  if (!isNamed || !climbs || !(records.month ?? areDays)) {
    sketch.doubt('readings', 'quantity', 'The columns are read as use, and not as meter readings.');
    return;
  }
  if (!areDays) sketch.doubt('read-on', 'dates', "Each month's reading is taken to be from its first day.");
  records.start = areDays ? sketch.derive('Take the day of each reading', 'Read on', '_part::date') : records.month;
  [records.month, records.span, rest.grain] = [undefined, undefined, 'register'];
}
