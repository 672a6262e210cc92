import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Cell, Sheet } from '../domain/audit/pack/sheets.ts';

const excel = async (): Promise<typeof import('exceljs')> => (await import('exceljs')).default;

type Streamed = Omit<Sheet, 'rows'> & { rows: Iterable<Cell[]> | AsyncIterable<Cell[]> };

export async function writeWorkbook(sheets: readonly Streamed[]): Promise<Buffer> {
  const stream = new PassThrough();
  const written = buffer(stream);
  const workbook = new (await excel()).stream.xlsx.WorkbookWriter({ stream, useStyles: true, useSharedStrings: true });
  workbook.creator = 'Closebook';
  for (const { name, columns, rows } of sheets) {
    const sheet = workbook.addWorksheet(name, { views: [{ state: 'frozen', ySplit: 1 }] });
    sheet.columns = columns.map(([header, width]) => ({ header, width }));
    sheet.getRow(1).font = { bold: true };
    for await (const row of rows) sheet.addRow(row).commit();
    sheet.commit();
  }
  await workbook.commit();
  return written;
}

/** Every sheet's values and formulas, to compare two workbooks by. */
export async function cellsOf(bytes: Buffer): Promise<string> {
  const workbook = new (await excel()).Workbook();
  await workbook.xlsx.load(bytes as never);
  return JSON.stringify(workbook.worksheets.map((sheet) => [sheet.name, sheet.getSheetValues()]));
}
