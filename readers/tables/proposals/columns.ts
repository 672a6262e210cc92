// What is in each column of a table that nobody has described.

import { DAY_MINUTES } from '../../../domain/meter-data/clock.ts';
import { dayNumber } from '../../../domain/shared/days.ts';
import { endsOf, likelierOrder, parseDayOfStamp, parseMonth, splitTime } from '../../dates.ts';
import { parseAmount } from '../../numbers.ts';
import { writtenHeader } from '../contracts/headings.ts';
import { MEASURE } from '../contracts/sql.ts';
import { type Found, rowsOf } from '../own/book.ts';
import { Convention } from '../own/convention.ts';
import { type Row, repeatsHeader } from '../own/table.ts';
import { isRowOfUnits, isUnit, says, unitNamedIn } from './words.ts';

export type Kind = 'empty' | 'text' | 'number' | 'date' | 'month' | 'time' | 'timestamp' | 'period';

export interface Profiled {
  name: string;
  index: number;
  kind: Kind;
  /** How often each value occurs in the whole file, for the first few hundred values. */
  values: Map<string, number>;
  /** A cell as a number, or for a date or time as minutes. NaN if it is neither. */
  size(row: Row): number;
  /** As its heading, or the row under that, gives it. */
  unit?: string;
  /** The column beside it that gives its unit, where several have one each. */
  unitFrom?: Profiled;
  /** Each number has its unit after it. */
  measured?: boolean;
  /** The heading on the last row of the header, before any is joined or numbered. */
  written?: string;
  unnamed?: boolean;
  /** Present on a column that a step makes, and that the file does not have. */
  derived?(row: Row): string;
}

export interface Profile {
  columns: Profiled[];
  /** The first rows of the file. */
  rows: Row[];
  /** Whether those are all its rows. */
  whole: boolean;
}

/** The column that gives each row's sheet, where a table runs over several. */
export const SHEET = 'Sheet name';

const SAMPLE_ROWS = 20_000;
export const MOST_VALUES = 300;
export const BLANK_WORD =
  /^(n\/?a|#n\/a|-+|null|nan|none|not available|not applicable|no data|unavailable|unknown|–|—)$/i;

export const cellOf = (row: Row, column: Pick<Profiled, 'index' | 'derived'> | undefined): string =>
  column?.derived?.(row) ?? row.cells[column?.index ?? -1] ?? '';

/** The number and the unit of a cell such as "1,200 kWh". */
function measureIn(cell: string): [number: string, unit: string] | undefined {
  const [, number, unit] = MEASURE.exec(cell) ?? [];
  return number && unit && isUnit(unit) && !/\d\.\d\d?\.\d/.test(number) ? [number, unit] : undefined;
}

export function kindOfCell(cell: string, heading = ''): Kind {
  if (!cell || BLANK_WORD.test(cell)) return 'empty';
  if (endsOf(cell).every((end) => parseDayOfStamp(end, 'day-first') ?? parseDayOfStamp(end, 'month-first')))
    return 'period';
  const { date, minutes } = splitTime(cell);
  if (!date) return 'time';
  const day = parseDayOfStamp(cell, 'day-first') ?? parseDayOfStamp(cell, 'month-first');
  // A run of digits is more often a number than a date.
  const digits = /^\d+$/.test(date);
  if (day && (!digits || (day > '1990' && day < '2060'))) return minutes === undefined ? 'date' : 'timestamp';
  if (measureIn(cell)) return 'number';
  if (/^\d{4}[-/]\d\d$/.test(cell) && says(heading, 'year') && !says(heading, 'month')) return 'text';
  if (parseMonth(cell) && (/[a-z/-]/i.test(cell) || says(heading, 'month'))) return 'month';
  return (parseAmount(cell, '.') ?? parseAmount(cell, ',')) === null ? 'text' : 'number';
}

function kindOf(cells: readonly string[], heading: string): Kind {
  const kinds = cells.map((cell) => kindOfCell(cell, heading)).filter((kind) => kind !== 'empty');
  const share = (...wanted: Kind[]): number => kinds.filter((kind) => wanted.includes(kind)).length / kinds.length;
  if (kinds.length === 0) return 'empty';
  const coded =
    cells.every((cell) => /^\d*$/.test(cell)) &&
    !says(heading, 'date') &&
    !says(heading, 'start') &&
    !says(heading, 'end');
  if (share('date', 'timestamp') > 0.6 && !coded) return share('timestamp') > 0 ? 'timestamp' : 'date';
  if (share('number', 'date') > 0.6) return 'number';
  return (['month', 'time', 'period'] as const).find((kind) => share(kind) > 0.6) ?? 'text';
}

export function sizerOf(kind: Kind, cells: readonly string[]): (cell: string) => number {
  if (kind === 'number') {
    const numbers = new Convention(['.', ','] as const, parseAmount);
    const bare = (cell: string): string => (/\p{L}/u.test(cell) && measureIn(cell)?.[0]) || cell;
    for (const cell of cells) numbers.learn(bare(cell));
    return (cell) => Number(numbers.read(bare(cell)) ?? numbers.readings(bare(cell))[0] ?? Number.NaN);
  }
  const dates = new Convention(['day-first', 'month-first'] as const, parseDayOfStamp);
  if (kind === 'date' || kind === 'timestamp') for (const cell of cells) dates.learn(splitTime(cell).date);
  const likelier = likelierOrder(cells.slice(0, 2000).map((cell) => splitTime(cell).date));
  return (cell) => {
    const { date, minutes } = splitTime(cell);
    if (kind === 'time') return minutes ?? Number.NaN;
    const day = kind === 'month' ? parseMonth(cell) : (dates.read(date) ?? parseDayOfStamp(date, likelier));
    return day ? dayNumber(day) * DAY_MINUTES + (minutes ?? 0) : Number.NaN;
  };
}

/** Among many values, these are the ones that a contract must know. */
const isMarker = (cell: string): boolean =>
  cell.length < 20 && (BLANK_WORD.test(cell) || /^((grand|sub) ?)?total$/i.test(cell));

export async function profileOf(parts: readonly Found[], found: Found): Promise<Profile> {
  const [{ header }, written] = [found, writtenHeader(found).cells];
  const rows: Row[] = [];
  const values = header.cells.map(() => new Map<string, number>());
  let units: string[] = [];
  for await (const batch of rowsOf(parts, header.cells)) {
    for (const row of batch.filter((each) => !repeatsHeader(each, written))) {
      if (rows.length === 0 && isRowOfUnits(row.cells)) {
        units = row.cells;
        continue;
      }
      if (rows.length < SAMPLE_ROWS) rows.push(row);
      for (const [index, seen] of values.entries()) {
        const cell = row.cells[index];
        if (cell && (seen.size < MOST_VALUES || seen.has(cell) || isMarker(cell)))
          seen.set(cell, (seen.get(cell) ?? 0) + 1);
      }
    }
  }
  const columns = header.cells.map((name, index): Profiled => {
    const filled = rows.map((row) => cellOf(row, { index })).filter(Boolean);
    const spaced = filled.filter((_, at) => at % Math.ceil(filled.length / 150) === 0);
    const kind = kindOf(spaced, name);
    let sizer: ((cell: string) => number) | undefined;
    const sizes = new Map<string, number>();
    const size = (row: Row): number => {
      sizer ??= sizerOf(kind, filled);
      const cell = cellOf(row, { index });
      return sizes.get(cell) ?? (sizes.set(cell, sizer(cell)).get(cell) as number);
    };
    const measures = kind === 'number' ? spaced.flatMap((cell) => measureIn(cell)?.[1] ?? []) : [];
    const measured = measures.length > spaced.length / 2;
    return {
      name,
      measured,
      written: written[index],
      unnamed: !written[index] && name === `Column ${index + 1}`,
      index,
      kind,
      values: values[index] as Map<string, number>,
      size,
      unit:
        (measured ? measures[0] : undefined) ??
        unitNamedIn(name) ??
        unitNamedIn(`(${units[index]?.replace(/[()[\]]/g, '')})`),
    };
  });
  const sheets = new Map(parts.map(({ grid }) => [grid.sheet ?? '', 1]));
  if (sheets.size > 1)
    columns.push({
      name: SHEET,
      index: -1,
      kind: 'text',
      values: sheets,
      size: () => Number.NaN,
      derived: ({ sheet }) => sheet ?? '',
    });
  return {
    rows,
    whole: rows.length < SAMPLE_ROWS,
    // A contract cannot name the others.
    columns: columns.filter(
      ({ name }) => name && name.length <= 200 && !/^_(row|fault|part|value|found|text\d+)$/i.test(name),
    ),
  };
}

/** The share of a column's cells that pass a test. */
export function shareOf({ values }: Profiled, test: (value: string) => boolean): number {
  const counts = [...values];
  const total = (some: typeof counts): number => some.reduce((sum, [, count]) => sum + count, 0);
  return total(counts.filter(([value]) => test(value))) / Math.max(total(counts), 1);
}

export const median = (values: readonly number[]): number | undefined =>
  Float64Array.from(values.filter((value) => !Number.isNaN(value)))
    .sort()
    .find((_, at, all) => at === all.length >> 1);
