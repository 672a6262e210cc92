// The headings of a table whose header is not one plain row of different names.
import type { Contract } from '../../../domain/contracts/contract.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { type Found, partsOf } from '../own/book.ts';
import { columnKey, type Grid, type Row } from '../own/table.ts';

type Load = Contract['load'];

/** The rows of a header as one. An upper heading stands over the columns to its right, up to the next. */
export function joined(rows: readonly Row[]): string[] {
  const over: string[] = [];
  return Array.from({ length: Math.max(...rows.map(({ cells }) => cells.length)) }, (_, index) => {
    const own = rows.map(({ cells }) => cells[index] ?? '');
    const level = own.findIndex(Boolean);
    if (level < 0) return '';
    over.splice(level, rows.length, ...own.slice(level));
    if (over.length < rows.length) over.unshift(...own.slice(0, rows.length - over.length));
    const heading = unique(over.filter(Boolean)).join(' ');
    // One with nothing under it is a column's whole name, and stands over no other.
    if (!own.at(-1)) over.length = 0;
    return heading;
  });
}

function numbered(headings: readonly string[]): string[] {
  const seen = new Map<string, number>();
  return headings.map((heading, index) => {
    const count = (seen.get(columnKey(heading)) ?? 0) + 1;
    seen.set(columnKey(heading), count);
    if (!heading) return `Column ${index + 1}`;
    return count > 1 && columnKey(heading) ? `${heading} ${count}` : heading;
  });
}

/** The header that ends on this row. */
export function headerAt({ opensWith = [], headings, headerRows }: Load, grid: Grid, row: Row): Row {
  if (headings)
    return opensWith.every((cell, index) => columnKey(row.cells[index] ?? '') === columnKey(cell))
      ? { ...row, cells: headings }
      : row;
  if (!headerRows) return row;
  const rows = grid.top.filter(({ number }) => number <= row.number && number > row.number - headerRows);
  return { ...row, cells: numbered(joined(rows)) };
}

export const writtenHeader = ({ grid, header }: Found): Row =>
  grid.top.find(({ number }) => number === header.number) ?? header;

/** The table, and its continuation on the other sheets. */
export function partsAt(load: Load, grids: readonly Grid[], found: Found): Found[] {
  const keysOf = ({ header }: Found): string => header.cells.map(columnKey).filter(Boolean).sort().join();
  return partsOf(grids, { grid: found.grid, header: writtenHeader(found) })
    .map(({ grid, header }) => ({ grid, header: headerAt(load, grid, header) }))
    .filter((part) => keysOf(part) === keysOf(found));
}
