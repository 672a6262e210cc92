import { type Content, Unreadable } from '../reader.ts';
import { missingColumns, type Shape } from './columns.ts';
import { findHeader, type Header, readCsv } from './csv.ts';
import type { Table } from './table.ts';

/** A header with most of a table's columns is that table, so that the message can name the ones it lacks. */
export function headerOf(content: Content, shape: Shape<string>): Header | undefined {
  return findHeader(content, (cells) => {
    const found = shape.required.length - missingColumns(shape, cells).length;
    return found >= shape.required.length * 0.6 ? found : 0;
  });
}

export async function openTable(content: Content, shape: Shape<string>): Promise<Table> {
  const header = headerOf(content, shape);
  if (!header)
    throw new Unreadable(
      `No header was found. A ${shape.title} table is a CSV file with the columns ${shape.required.join(', ')}.`,
    );
  const table = await readCsv(content, header);
  if (table.rows.length === 0) throw new Unreadable('The table has a header and no rows.');
  return table;
}
