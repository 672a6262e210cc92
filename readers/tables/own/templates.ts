// The product's own tables, empty, for people to fill in.

import type { Shape } from './columns.ts';
import { ENTITIES } from './entities.ts';
import { FACTORS } from './factors.ts';
import { RECORDS } from './records.ts';
import { SCOPE } from './scope.ts';

export const OWN_TABLES: Record<'records' | 'scope' | 'factors' | 'entities', Shape<string>> = {
  records: RECORDS,
  scope: SCOPE,
  factors: FACTORS,
  entities: ENTITIES,
};

export async function blankTable(
  { title, required, optional, dates, numbers }: Shape<string>,
  format: 'csv' | 'xlsx',
): Promise<Buffer> {
  const headings = [...required, ...optional];
  // The byte-order mark makes Excel open and save it as UTF-8.
  if (format === 'csv') return Buffer.from(`\uFEFF${headings.join(',')}\r\n`);
  const { default: excel } = await import('exceljs');
  const workbook = new excel.Workbook();
  const sheet = workbook.addWorksheet(title, { views: [{ state: 'frozen', ySplit: 1 }] });
  // Columns of text keep leading zeros and long numbers as they are typed.
  const formatOf = (name: string): string =>
    dates.includes(name) ? 'yyyy-mm-dd' : numbers.includes(name) ? 'General' : '@';
  sheet.columns = headings.map((header) => ({ header, width: 16, style: { numFmt: formatOf(header) } }));
  for (const [index] of required.entries()) sheet.getCell(1, index + 1).font = { bold: true };
  return Buffer.from(await workbook.xlsx.writeBuffer());
}
