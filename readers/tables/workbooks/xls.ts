// Excel 97 to 2003, through SheetJS. A sheet has at most 65,536 rows, so it is read whole.
import type { CellObject, WorkBook } from '@e965/xlsx';
import { LIMITS, megabytes } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';
import type { Grid } from '../own/table.ts';
import { type Cell, formatOf, numberCell } from './cells.ts';
import { addMerge, gridOf, type Merges, rowMaker } from './sheet.ts';

function cellOf(cell: CellObject | undefined, from1904: boolean): Cell | undefined {
  if (cell?.t === 'n') return numberCell(Number(cell.v), formatOf(String(cell.z ?? '')), from1904);
  return cell && { text: cell.t === 'e' ? '#ERROR' : String(cell.v ?? '').trim() };
}

export async function gridsOfXls(bytes: Buffer): Promise<Grid[]> {
  if (bytes.length > LIMITS.xlsBytes)
    throw new Unreadable(
      `The XLS file is larger than the limit of ${megabytes(LIMITS.xlsBytes)}. Save it as XLSX or CSV.`,
    );
  const { read } = await import('@e965/xlsx');
  let book: WorkBook;
  try {
    book = read(bytes, { dense: true, cellNF: true, cellText: false, cellFormula: false, cellHTML: false });
  } catch {
    throw new Unreadable(
      'This office file has a password, is damaged, or is no workbook. Save the table as XLSX or CSV, without a password.',
    );
  }
  const from1904 = Boolean(book.Workbook?.WBProps?.date1904);
  const grids = book.SheetNames.map((name, at) => {
    const sheet = book.Sheets[name];
    const merges: Merges = new Map();
    for (const { s, e } of sheet?.['!merges'] ?? []) addMerge(merges, s.r + 1, s.c, e.r + 1);
    const makeRow = rowMaker(name, merges);
    const rows = ((sheet?.['!data'] ?? []) as CellObject[][]).flatMap(
      (cells, index) =>
        makeRow(
          index + 1,
          cells.map((cell) => cellOf(cell, from1904)),
        ) ?? [],
    );
    return gridOf({ name, hidden: Boolean(book.Workbook?.Sheets?.[at]?.Hidden), rows: () => [rows] });
  });
  return Promise.all(grids);
}
