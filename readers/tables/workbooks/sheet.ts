// A sheet of any kind of workbook as a grid.
import { LIMITS } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';
import { type Grid, type Row, TOP_ROWS } from '../own/table.ts';
import type { Cell } from './cells.ts';

export const MOST_COLUMNS = 16_384;

export const damagedWorkbook = (): Unreadable =>
  new Unreadable('The workbook is damaged, and cannot be opened. Save it again as XLSX or CSV.');

/** Cells merged down a column, by their first row and column. */
export type Merges = Map<number, { column: number; lastRow: number }[]>;

export function addMerge(merges: Merges, row: number, column: number, lastRow: number): void {
  if (lastRow > row) merges.set(row, [...(merges.get(row) ?? []), { column, lastRow }]);
}

/** Makes a sheet's rows, which it must be given in order. A name merged down belongs to each row. An amount counts once. */
export function rowMaker(
  sheet: string,
  merges: Merges,
): (number: number, cells: (Cell | undefined)[]) => Row | undefined {
  let carried: { column: number; lastRow: number; text: string }[] = [];
  let size = 0;
  return (number, given) => {
    if (carried.length > 0) carried = carried.filter(({ lastRow }) => lastRow >= number);
    const cells: string[] = [];
    const put = (column: number, text: string): void => {
      while (cells.length < column) cells.push('');
      cells[column] = text;
    };
    for (let column = 0; column < given.length; column += 1)
      if (given[column]?.text) put(column, given[column]?.text ?? '');
    if (cells.length === 0) return undefined;
    for (const { column, text } of carried) put(column, text);
    for (const merge of merges.get(number) ?? []) {
      const cell = given[merge.column];
      if (cell?.text && !cell.isAmount) carried.push({ ...merge, text: cell.text });
    }
    size += cells.length;
    if (size > LIMITS.cells)
      throw new Unreadable(
        `Sheet ${sheet} has more than the limit of ${LIMITS.cells.toLocaleString('en')} cells. Split it.`,
      );
    return { number, sheet, cells };
  };
}

export interface Sheet {
  name: string;
  hidden: boolean;
  /** Reads it from the start each time, so that a long one is never held whole. */
  rows(): AsyncIterable<Row[]> | Iterable<Row[]>;
}

async function topOf(sheet: Sheet): Promise<Row[]> {
  const top: Row[] = [];
  for await (const rows of sheet.rows()) if (top.push(...rows.slice(0, TOP_ROWS)) >= TOP_ROWS) break;
  return top.slice(0, TOP_ROWS);
}

export async function gridOf(sheet: Sheet, known?: Row[]): Promise<Grid> {
  const top = known ?? (await topOf(sheet));
  return {
    sheet: sheet.name,
    hidden: sheet.hidden,
    top,
    async *below(header) {
      for await (const rows of top.length < TOP_ROWS ? [top] : sheet.rows()) {
        yield rows.filter(({ number }) => number > header.number);
      }
    },
  };
}
