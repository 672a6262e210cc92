import { PassThrough } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { Cell, Sheet } from '../domain/audit/pack/sheets.ts';

const excel = async (): Promise<typeof import('exceljs')> => (await import('exceljs')).default;

type Streamed = Omit<Sheet, 'rows'> & { rows: Iterable<Cell[]> | AsyncIterable<Cell[]> };

/** A sheet with more columns than this prints two pages across, and a column this wide wraps its text. */
const [WIDE, PROSE] = [16, 50];

const FONT = { name: 'Calibri', size: 11 };
const LINK = { ...FONT, underline: true, color: { argb: 'FF0B57D0' } };
const HEADING = {
  font: { ...FONT, bold: true },
  fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FFE6E9EE' } },
  alignment: { wrapText: true, vertical: 'top' },
} as const;

export async function writeWorkbook(sheets: readonly Streamed[]): Promise<Buffer> {
  const stream = new PassThrough();
  const written = buffer(stream);
  const workbook = new (await excel()).stream.xlsx.WorkbookWriter({ stream, useStyles: true, useSharedStrings: true });
  workbook.creator = 'Closebook';
  for (const { name, columns, rows } of sheets) {
    const sheet = workbook.addWorksheet(name, {
      views: [{ state: 'frozen', ySplit: 1 }],
      pageSetup: {
        paperSize: 9,
        orientation: 'landscape',
        fitToPage: true,
        fitToWidth: columns.length > WIDE ? 2 : 1,
        fitToHeight: 0,
      },
    });
    sheet.columns = columns.map(([header, width, numFmt]) => ({
      header,
      width,
      style: numFmt ? { numFmt } : width >= PROSE ? { alignment: { wrapText: true, vertical: 'top' } } : undefined,
    }));
    sheet.getRow(1).eachCell((cell, column) => {
      cell.style = {
        ...HEADING,
        alignment: { ...HEADING.alignment, horizontal: columns[column - 1]?.[2] ? 'right' : 'left' },
      };
    });
    let last = 1;
    for await (const cells of rows) {
      const row = sheet.addRow(cells);
      for (const [index, cell] of cells.entries())
        if (cell && typeof cell === 'object' && 'hyperlink' in cell) row.getCell(index + 1).font = LINK;
      row.commit();
      last += 1;
    }
    sheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: last, column: columns.length } };
    sheet.commit();
  }
  await workbook.commit();
  return written;
}
