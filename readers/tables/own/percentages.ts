import type { Decimal } from '../../../domain/shared/decimal.ts';
import { parseFigure } from '../../numbers.ts';
import { quoted } from '../../reader.ts';
import type { Columns } from './columns.ts';
import type { Row, Table } from './table.ts';

/** A percentage has no thousands, so a comma in it is a decimal mark. */
const percentIn = (text: string): Decimal | null => parseFigure(text.replace(/\s*%$/, '').replace(',', '.'), '.');

/**
 * Reads a column of percentages. A spreadsheet keeps 50% as 0.5 and 100% as 1, so a figure below 1 needs its sign,
 * and so does 1 itself unless the column has higher ones. Other text is returned as it is.
 */
export function percentagesIn<Name extends string>(
  columns: Columns<Name>,
  table: Table,
  name: Name,
): (row: Row) => string | undefined {
  const at = columns.indexOf(name);
  const inHundredths = table.rows.some(({ cells }) => Number(percentIn(cells[at] ?? '')) > 1);
  return (row) => {
    const text = columns.text(row, name);
    const percent = text && percentIn(text);
    if (!text || !percent) return text;
    const size = Number(percent);
    if (text.endsWith('%') || size <= 0 || size > 1 || (size === 1 && inHundredths)) return percent;
    const other = Number((size * 100).toPrecision(12));
    throw columns.bad(
      name,
      `${quoted(text)} could be ${percent}% or ${other}%. Write ${other}, or "${percent}%" as text.`,
    );
  };
}
