import type { Content } from '../../reader.ts';
import { Unreadable } from '../../reader.ts';
import { partsOfZip } from '../../zip.ts';
import type { Grid } from '../own/table.ts';
import { gridsOfOds } from './ods.ts';
import { gridsOfXls } from './xls.ts';
import { gridsOfXlsx } from './xlsx.ts';

/** Every sheet, the hidden ones too. */
export async function gridsOfWorkbook(content: Content): Promise<Grid[]> {
  if (!content.startsWith('PK')) return gridsOfXls(content.bytes);
  const parts = await partsOfZip(content.bytes);
  if (parts.sizeOf('content.xml') === 0) return gridsOfXlsx(parts);
  let type = '';
  for await (const piece of parts.text('mimetype')) type = piece;
  if (type.includes('opendocument.spreadsheet')) return gridsOfOds(parts);
  throw new Unreadable('This office file is not a spreadsheet. Save the table as ODS, XLSX or CSV.');
}

/** The rows of one sheet by the headings in its first row. A formula reads as its stored result. */
export async function rowsByHeading(grid: Grid | undefined): Promise<Record<string, string | undefined>[]> {
  const header = grid?.top[0];
  const found: Record<string, string | undefined>[] = [];
  if (!header) return found;
  for await (const rows of grid.below(header))
    for (const { number, cells } of rows)
      found[number - header.number - 1] = Object.fromEntries(header.cells.map((name, at) => [name, cells[at]]));
  return found;
}
