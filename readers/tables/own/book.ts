// Finding a table in a file, whether that is delimited text or a workbook.
import { LIMITS } from '../../../domain/shared/limits.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { type Content, quoted } from '../../reader.ts';
import { gridsOfText } from './csv.ts';
import { columnKey, type Grid, type Row, tooManyRows } from './table.ts';

const HEADER_WITHIN_ROWS = 50;

export interface Found {
  grid: Grid;
  header: Row;
}

export const isWorkbook = (content: Content): boolean =>
  content.startsWith('PK\x03\x04') || content.startsWith('\xd0\xcf\x11\xe0');

/** With the hidden sheets. */
export const allGridsOf = async (content: Content): Promise<Grid[]> =>
  isWorkbook(content) ? (await import('../workbooks/workbook.ts')).gridsOfWorkbook(content) : gridsOfText(content);

/** A hidden sheet is most often an old copy or a list for a menu, and whoever sent the file did not see it. */
export const visible = (grids: readonly Grid[]): Grid[] => grids.filter(({ hidden }) => !hidden);

export function hiddenSheetNotes(grids: readonly Grid[]): string[] {
  const names = grids.filter(({ hidden, top }) => hidden && top.length > 0).map(({ sheet }) => quoted(sheet ?? ''));
  return names.length > 0 ? [`These sheets are hidden, and were not read: ${listed(names, 9)}.`] : [];
}

export const gridsOf = async (content: Content): Promise<Grid[]> => visible(await allGridsOf(content));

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
  let count = 0;
  for (const part of parts) {
    const own = part.header.cells.map(columnKey);
    const same = own.join() === header.map(columnKey).join();
    const order = header.map((heading) => own.indexOf(columnKey(heading)));
    for await (const rows of part.grid.below(part.header)) {
      count += rows.length;
      if (count > LIMITS.rows) throw tooManyRows();
      yield same ? rows : rows.map((row) => ({ ...row, cells: order.map((index) => row.cells[index] ?? '') }));
    }
  }
}

export const dotIsDecimal = ({ delimiter }: Grid): boolean => delimiter === ',';
