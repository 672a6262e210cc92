// A workbook's cells as the text that a person sees, but with dates and numbers in forms that leave no doubt.
import type { Cell, CellValue, Worksheet } from 'exceljs';
import { LIMITS, megabytes } from '../../../domain/shared/limits.ts';
import { type Content, Unreadable } from '../../reader.ts';
import { directoryOf } from '../../zip.ts';
import { type Grid, type Row, TOP_ROWS } from './table.ts';

function numberText(value: number, format = ''): string {
  // A spreadsheet keeps 15 digits, so a longer identifier has lost some.
  if (Math.abs(value) >= 1e15) return value.toExponential().toUpperCase();
  if (Number.isInteger(value))
    return String(value).padStart(/^0+$/.test(format) && value >= 0 ? format.length : 0, '0');
  const text = Math.abs(value) < 1e-6 ? value.toFixed(20) : String(Number(value.toPrecision(15)));
  // 1.234 could be taken for a thousand and more. 1.2340 cannot.
  return /\.\d{3}$/.test(text) ? `${text}0` : text;
}

function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return '#DATE';
  const [day = '', time = ''] = new Date(Math.round(date.getTime() / 1000) * 1000).toISOString().split(/[T.]/);
  if (day < '1904-01-03') return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

function textOf(value: CellValue, format?: string): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') return numberText(value, format);
  if (value instanceof Date) return dateText(value);
  if (typeof value !== 'object') return String(value).trim();
  if ('richText' in value) return textOf(value.richText.map(({ text }) => text).join(''));
  if ('error' in value) return value.error;
  return 'text' in value ? textOf(value.text) : '';
}

function cellText(cell: Cell): string {
  const { master } = cell;
  const value = master.formula ? (master.result ?? '#FORMULA-NOT-CALCULATED') : master.value;
  // A name merged down several rows belongs to each. An amount counts once.
  const isAmount = typeof value === 'number' && !/^00+$/.test(master.numFmt ?? '');
  if (master !== cell && (master.col !== cell.col || isAmount)) return '';
  return textOf(value, master.numFmt);
}

function gridOf(worksheet: Worksheet): Grid {
  const sheet = worksheet.name;
  const rows: Row[] = [];
  worksheet.eachRow((row, number) => {
    const sparse: string[] = [];
    row.eachCell((cell, column) => {
      sparse[column - 1] = cellText(cell);
    });
    const cells = Array.from(sparse, (cell) => cell ?? '');
    if (cells.some(Boolean)) rows.push({ number, sheet, cells });
  });
  return {
    sheet,
    top: rows.slice(0, TOP_ROWS),
    async *below(header) {
      yield rows.filter(({ number }) => number > header.number);
    },
  };
}

export async function gridsOfWorkbook({ bytes }: Content): Promise<Grid[]> {
  const entries = await directoryOf(bytes);
  if (!entries.some(({ fileName }) => fileName === 'xl/workbook.xml'))
    throw new Unreadable('This office file is not an XLSX workbook. Save the table as XLSX or CSV.');
  if (entries.reduce((size, entry) => size + entry.uncompressedSize, 0) > LIMITS.workbookBytes)
    throw new Unreadable(
      `The workbook unzips to more than the limit of ${megabytes(LIMITS.workbookBytes)}. Save it as CSV.`,
    );
  const { default: excel } = await import('exceljs');
  const workbook = new excel.Workbook();
  try {
    // Rules over whole columns would be spread to a million cells each.
    await workbook.xlsx.load(bytes as never, {
      ignoreNodes: ['dataValidations', 'conditionalFormatting', 'drawing', 'picture', 'tableParts', 'extLst'],
    });
  } catch {
    throw new Unreadable('The workbook is damaged, and cannot be opened. Save it again as XLSX or CSV.');
  }
  return workbook.worksheets.map(gridOf);
}
