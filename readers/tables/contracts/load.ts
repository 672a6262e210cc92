// The load layer: a file's rows go into DuckDB as text, and the forms of its dates and numbers are noted on the way.

import { setImmediate as breathe } from 'node:timers/promises';
import { type Contract, columnsOf } from '../../../domain/contracts/contract.ts';
import type { Day } from '../../../domain/shared/days.ts';
import type { Decimal } from '../../../domain/shared/decimal.ts';
import { type DateOrder, endsOf, parseDay, splitTime } from '../../dates.ts';
import { type DecimalMark, parseAmount } from '../../numbers.ts';
import { type Found, rowsOf } from '../own/book.ts';
import { Convention } from '../own/convention.ts';
import { type Row, repeatsHeader, TOTAL_LABEL } from '../own/table.ts';
import { isRowOfUnits } from '../proposals/words.ts';
import type { Fates } from './fates.ts';
import { writtenHeader } from './headings.ts';
import { isLone, type Layout, layoutAt, titlesOf } from './layout.ts';
import type { Sandbox } from './sandbox.ts';
import { MEASURE, named } from './sql.ts';

export interface Loaded {
  dates: Convention<DateOrder, Day>;
  numbers: Convention<DecimalMark, Decimal>;
  /** The first dates of the first date column, in the file's order. */
  firstDates: Set<string>;
  /** The first cell that is not in the encoding. */
  garbled?: string;
  /** The last cell of the file is a number with fewer decimals than all those above it. */
  clipped?: string;
}

const decimalsIn = (cell = ''): number => /[.,](\d*)$/.exec(cell)?.[1]?.length ?? 0;

/** Whether a row is part of the page and no data: the header or a title again, a lone note, or a total. */
function notDataTest(layout: Layout, dated: readonly number[]): (row: Row) => boolean {
  const titles = [...titlesOf(layout), writtenHeader(layout)];
  const wide = layout.header.cells.filter(Boolean).length > 2;
  return (row) => {
    if (repeatsHeader(row, layout.header.cells)) return true;
    if (row.number === layout.header.number + 1 && isRowOfUnits(row.cells)) return true;
    if (dated.some((index) => /\d/.test(row.cells[index] ?? '')))
      return titles.some(({ cells }) => repeatsHeader(row, cells));
    const filled = row.cells.filter(Boolean);
    const label = filled[0] ?? '';
    // Without a date column, "Total Fitness" may be a site.
    const isTotal =
      dated.length > 0
        ? label.split(' ').some((word) => TOTAL_LABEL.test(word)) || TOTAL_LABEL.test(label)
        : label.replace(TOTAL_LABEL, '').replace(/\W/g, '') === '';
    return (
      isTotal ||
      (wide && filled.length === 1 && /\p{L}{3}.* /u.test(label)) ||
      titles.some(({ cells }) => repeatsHeader(row, cells))
    );
  };
}

async function* rowsWithConstants(
  contract: Contract,
  { header }: Layout,
  parts: readonly Found[],
): AsyncGenerator<[Row[], (string | undefined)[]]> {
  for (const part of parts) {
    const values = Object.values(layoutAt(contract, part).constants);
    for await (const rows of rowsOf([part], header.cells)) yield [rows, values];
  }
}

export async function load(
  sandbox: Sandbox,
  contract: Contract,
  layout: Layout,
  parts: readonly Found[],
  fates: Fates,
): Promise<Loaded> {
  const { columns, spread, constants, header } = layout;
  const placed = [...columns, ...spread];
  const names = [...placed.map(({ name }) => name), ...Object.keys(constants)];
  await sandbox.rows(
    `create table step_0 (_row integer, _fault varchar, _not_data boolean, ${names.map((name) => `${named(name)} varchar`).join(', ')})`,
    'Load',
  );

  const ofType = (...types: string[]): number[] =>
    columnsOf(contract).flatMap(({ type }, at) =>
      types.includes(type) && (columns[at]?.index ?? -1) >= 0 ? (columns[at]?.index as number) : [],
    );
  const [dated, numeric] = [ofType('date', 'timestamp'), [...ofType('number'), ...spread.map(({ index }) => index)]];
  const isNotData = notDataTest(layout, [...dated, ...ofType('month', 'period')]);
  const [periods, measures] = [ofType('period'), ofType('measure')];
  const loaded: Loaded = {
    firstDates: new Set(),
    dates: new Convention(['day-first', 'month-first'], parseDay),
    numbers: new Convention(['.', ','], parseAmount),
  };
  const width = header.cells.length;
  const section = Object.keys(constants).indexOf(contract.load.sectionAs ?? '');
  const decimals: number[] = [];
  let last: Row | undefined;
  const appender = await sandbox.connection.createAppender('step_0');
  const append = (text: string | undefined): void => (text ? appender.appendVarchar(text) : appender.appendNull());
  try {
    for await (const [rows, values] of rowsWithConstants(contract, layout, parts)) {
      for (const row of rows) {
        const { cells } = row;
        const opens = section >= 0 && isLone(row) && /\p{L}/u.test(cells[0] ?? '');
        if (opens) values[section] = cells[0];
        const notData = opens || isNotData(row);
        const id = fates.admit(row);
        appender.appendInteger(id);
        append(row.shifted);
        appender.appendBoolean(notData);
        for (const { index } of placed) append(cells[index]);
        for (const value of values) append(value);
        appender.endRow();
        if (id % 5000 === 0) await breathe();
        if (notData || row.shifted) continue;
        const stamps = dated.map((index) => cells[index] ?? '');
        for (const index of periods) stamps.push(...endsOf(cells[index] ?? ''));
        for (const stamp of stamps) loaded.dates.learn(splitTime(stamp).date);
        if (loaded.firstDates.size < 200) loaded.firstDates.add(splitTime(stamps[0] ?? '').date);
        for (const index of numeric) loaded.numbers.learn(cells[index] ?? '');
        for (const index of measures) loaded.numbers.learn(MEASURE.exec(cells[index] ?? '')?.[1] ?? '');
        loaded.garbled ??= placed.map(({ index }) => cells[index]).find((cell) => cell?.includes('\uFFFD'));
        if (last && !decimals.includes(decimalsIn(last.cells[width - 1])))
          decimals.push(decimalsIn(last.cells[width - 1]));
        last = row;
      }
    }
  } finally {
    appender.closeSync();
  }
  const end = last?.cells[width - 1];
  if (numeric.includes(width - 1) && decimals.length === 1 && decimalsIn(end) < (decimals[0] ?? 0))
    loaded.clipped = end ?? '';
  return loaded;
}
