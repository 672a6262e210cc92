// Finding a table in a file, whether that is delimited text or a workbook.
import { type Content, Unreadable } from '../../reader.ts';
import { gridsOfText } from './csv.ts';
import { columnKey, type Grid, type Row } from './table.ts';
import { gridsOfWorkbook } from './xlsx.ts';

const HEADER_WITHIN_ROWS = 50;

export interface Found {
  grid: Grid;
  header: Row;
}

export const isWorkbook = (content: Content): boolean => content.startsWith('PK\x03\x04');
export const isOldWorkbook = (content: Content): boolean => content.startsWith('\xd0\xcf\x11\xe0');

export async function gridsOf(content: Content): Promise<Grid[]> {
  if (isOldWorkbook(content))
    throw new Unreadable(
      'This is an XLS file, or an office file with a password. Save it as XLSX or CSV, without one.',
    );
  return isWorkbook(content) ? gridsOfWorkbook(content) : gridsOfText(content);
}

/** The row near the top that scores best as a header, and of equals the first. A score of zero is none. */
export function findHeader(grids: readonly Grid[], score: (cells: string[]) => number): Found | undefined {
  return grids
    .flatMap((grid) =>
      grid.top.slice(0, HEADER_WITHIN_ROWS).map((header) => ({ grid, header, score: score(header.cells) })),
    )
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)[0];
}

const headingsOf = (cells: readonly string[]): string => cells.map(columnKey).filter(Boolean).sort().join();

/** The table, and its continuation on every other sheet that has the same headings. */
export function partsOf(grids: readonly Grid[], found: Found): Found[] {
  if (found.grid.sheet === undefined) return [found];
  const headings = headingsOf(found.header.cells);
  return grids.flatMap((grid) => findHeader([grid], (cells) => Number(headingsOf(cells) === headings)) ?? []);
}

/** The rows of all the parts, with their cells in the order of this header. */
export async function* rowsOf(parts: readonly Found[], header: readonly string[]): AsyncGenerator<Row[]> {
  for (const part of parts) {
    const own = part.header.cells.map(columnKey);
    const same = own.join() === header.map(columnKey).join();
    const order = header.map((heading) => own.indexOf(columnKey(heading)));
    for await (const rows of part.grid.below(part.header))
      yield same ? rows : rows.map((row) => ({ ...row, cells: order.map((index) => row.cells[index] ?? '') }));
  }
}

export const dotIsDecimal = ({ delimiter }: Grid): boolean => delimiter === ',';
