// Dates that a table holds in another shape. A step makes a plain column of each, which is then read like any other.
import { DAY_MINUTES } from '../../../domain/meter-data/clock.ts';
import { endsOf } from '../../dates.ts';
import { named } from '../contracts/sql.ts';
import type { Row } from '../own/table.ts';
import { cellOf, kindOfCell, type Profiled, shareOf, sizerOf } from './columns.ts';
import type { Sketch } from './sketch.ts';
import { says } from './words.ts';

function addColumn(sketch: Sketch, step: string, name: string, sql: string, derived: (row: Row) => string): Profiled {
  const cells = sketch.profile.rows.map(derived);
  const kind = cells.some((cell) => kindOfCell(cell) === 'timestamp') ? 'timestamp' : 'date';
  const size = sizerOf(kind, cells);
  const values = new Map(cells.slice(0, 300).map((cell) => [cell, 1]));
  const column: Profiled = {
    name: sketch.derive(step, name, sql),
    index: -1,
    kind,
    values,
    derived,
    size: (row) => size(derived(row)),
  };
  sketch.profile.columns.push(column);
  return column;
}

const UNIX_EPOCH_AS_SERIAL = 25_569;
const instant = (ms: number): string => (Number.isNaN(ms) ? '' : new Date(ms).toISOString());

/** By what its cells look like: the step's name, its SQL, and the same in JavaScript. */
const NUMBERED: [RegExp, string, (column: string) => string, (cell: string) => string][] = [
  [
    /^[12]\d{9}(\d{3})?$/,
    'Count from 1970',
    (column) => `epoch_ms(try_cast(rpad(${column}, 13, '0') as bigint))::varchar || '+00:00'`,
    (cell) => instant(Number(cell.padEnd(13, '0'))),
  ],
  [
    /^20\d\d[01]\d[0-3]\d[0-2]\d[0-5]\d(\d\d)?$/,
    'Read the digits as a date and time',
    (column) => `try_strptime(left(${column}, 12), '%Y%m%d%H%M')::varchar`,
    (cell) => cell.replace(/^(....)(..)(..)(..)(..).*/, '$1-$2-$3 $4:$5'),
  ],
  [
    /^[345]\d{4}$/,
    'Count days as a spreadsheet does',
    (column) => `(date '1899-12-30' + try_cast(${column} as int))::varchar`,
    (cell) => instant((Number(cell) - UNIX_EPOCH_AS_SERIAL) * DAY_MINUTES * 60_000).slice(0, 10),
  ],
];

function sketchNumbered(sketch: Sketch, column: Profiled): void {
  const [pattern, step, sql, read] =
    NUMBERED.find(([each]) => shareOf(column, (value) => each.test(value)) > 0.9) ?? [];
  if (!pattern || !step || !sql || !read) return;
  const derived = (row: Row): string => (pattern.test(cellOf(row, column)) ? read(cellOf(row, column)) : '');
  const pinned = sketch.pins.get(column);
  const source = named(sketch.use(column, pinned ?? (says(column.name, 'end') ? 'end' : 'start')));
  const made = addColumn(sketch, step, `${column.name} as a date`, sql(source), derived);
  if (pinned) sketch.pins.set(made, pinned);
  sketch.pins.delete(column);
}

function sketchParts(sketch: Sketch): void {
  const exactly = (pattern: RegExp): Profiled | undefined =>
    sketch.free('number').find(({ name }) => pattern.test(name));
  const [year, month, day] = [
    sketch.find('year', 'number'),
    sketch.find('month', 'number'),
    exactly(/^(day|dag|tag|jour|d[ií]a)$/i),
  ];
  if (!year || !month || !day) return;
  const parts = [year, month, day];
  const sql = `as_date(concat_ws('-', ${parts.map((part) => named(sketch.use(part, 'start'))).join(', ')}))`;
  addColumn(sketch, 'Join the year, month and day', 'Date', sql, (row) =>
    parts.map((part) => cellOf(row, part)).join('-'),
  );
}

export function sketchCodedDates(sketch: Sketch): void {
  const hasOwn = sketch.free('date', 'timestamp').some(({ name }) => !says(name, 'sideDate'));
  const period = [...sketch.given('period', 'start'), ...sketch.free('period')].find(({ kind }) => kind === 'period');
  for (const column of sketch.given('start', 'end')) if (column.kind === 'number') sketchNumbered(sketch, column);
  if (
    period &&
    (sketch.pins.delete(period) ||
      !(sketch.find('start', 'date', 'timestamp') && sketch.find('end', 'date', 'timestamp')))
  ) {
    const column = named(sketch.use(period, 'period', 'period'));
    for (const [at, name] of ['Start', 'End'].entries())
      addColumn(
        sketch,
        `Take the ${name.toLowerCase()} of the period`,
        name,
        `split_part(${column}, '/', ${at + 1})`,
        (row) => endsOf(cellOf(row, period))[at] ?? '',
      );
  } else if (!hasOwn && sketch.given('start', 'end', 'period').length === 0) {
    const isWhen = ({ name }: Profiled): boolean =>
      /time|date|datum|epoch|unix|^ts$/i.test(name) ||
      (['date', 'start', 'end'] as const).some((meaning) => says(name, meaning) && !says(name, 'reading'));
    for (const column of sketch.free('number').filter(isWhen)) sketchNumbered(sketch, column);
    sketchParts(sketch);
  }
}
