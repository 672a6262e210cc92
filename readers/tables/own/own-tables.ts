import { listed } from '../../../domain/shared/wording.ts';
import { type Content, quoted, Unreadable } from '../../reader.ts';
import {
  allGridsOf,
  dotIsDecimal,
  type Found,
  findHeader,
  hiddenSheetNotes,
  partsOf,
  rowsOf,
  visible,
} from './book.ts';
import { missingColumns, type Shape, unreadColumnNotes } from './columns.ts';
import type { Grid, Row, Table } from './table.ts';

/** A header with most of a table's columns is that table, so that the message can name the ones it lacks. */
export function headerOf(grids: readonly Grid[], shape: Shape<string>): Found | undefined {
  return findHeader(grids, (cells) => {
    const found = shape.required.length - missingColumns(shape, cells).length;
    return found >= shape.required.length * 0.6 ? found : 0;
  });
}

/** Another sheet that looks like this table but has other columns would be left out unnoticed, so it is refused. */
export function ownParts(grids: readonly Grid[], found: Found, shape: Shape<string>): Found[] {
  const parts = partsOf(grids, found);
  const others = grids.filter(
    (grid) => grid.sheet && !parts.some((part) => part.grid === grid) && headerOf([grid], shape),
  );
  if (others.length === 0) return parts;
  const sheets = listed(
    [found.grid, ...others].map(({ sheet }) => quoted(sheet ?? '')),
    9,
  );
  throw new Unreadable(
    `The sheets ${sheets} hold ${shape.title} under different headings. Give them the same ones, or send each on its own.`,
  );
}

export async function openTable(content: Content, shape: Shape<string>): Promise<Table> {
  const all = await allGridsOf(content);
  const grids = visible(all);
  const found = headerOf(grids, shape);
  if (!found)
    throw new Unreadable(
      `No header was found. A ${shape.title} table is a CSV file or workbook with the columns ${shape.required.join(', ')}.`,
    );
  const batches: Row[][] = [];
  for await (const rows of rowsOf(ownParts(grids, found, shape), found.header.cells)) batches.push(rows);
  const rows = batches.flat();
  if (rows.length === 0) throw new Unreadable('The table has a header and no rows.');
  const header = found.header.cells;
  const notes = [...unreadColumnNotes(shape, header), ...hiddenSheetNotes(all)];
  return { header, rows, dotIsDecimal: dotIsDecimal(found.grid), notes };
}
