import { sum } from '../../../domain/shared/decimal.ts';
import { readDocument } from '../../../readers/read.ts';
import { readUnderGiven } from '../../../readers/tables/contracts/given.ts';
import { contractFrom } from '../../../readers/tables/contracts/yaml.ts';

const contextOf = (timeZone) => ({ templates: [], zoneOf: () => timeZone });

export const read = (content, timeZone = undefined) => readDocument(Buffer.from(content), contextOf(timeZone));

export const readUnder = (contract, content, timeZone = undefined) =>
  readUnderGiven({ contract: contractFrom(contract), version: 1 }, Buffer.from(content), contextOf(timeZone));

export const said = ({ problems }) => problems.map(({ message }) => message).join('\n');
export const asked = ({ toConfirm }) => toConfirm.draft.questions.map(({ id }) => id).sort();
export const lines = (...rows) => `${rows.flat().join('\n')}\n`;
export const count = (length, make) => Array.from({ length }, (_, index) => make(index));
export const two = (number) => String(number).padStart(2, '0');

/** Each record as "meter start..end quantity unit", with whatever else is unusual about it. */
export const brief = ({ records }) =>
  records.map((record) =>
    [
      record.meter,
      record.channel,
      record.start === record.end ? record.start : `${record.start}..${record.end}`,
      record.quantity ?? `${record.original.quantity}?`,
      record.unit,
      record.direction !== 'consumed' && record.direction,
      record.quality === 'estimated' && 'estimated',
      record.incomplete && 'incomplete',
    ]
      .filter(Boolean)
      .join(' '),
  );

export const total = ({ records }) =>
  sum(records.filter(({ direction }) => direction === 'consumed').map(({ quantity }) => quantity));

export async function workbook(sheets, change = () => {}) {
  const { default: excel } = await import('exceljs');
  const book = new excel.Workbook();
  for (const [name, rows] of Object.entries(sheets)) book.addWorksheet(name).addRows(rows);
  change(book);
  return Buffer.from(await book.xlsx.writeBuffer());
}
