import type { Content, Reader } from '../reader.ts';
import { missingColumns, type Shape } from './columns.ts';
import { FACTORS } from './factors.ts';
import { headerOf, openTable } from './own-tables.ts';
import { RECORDS, readRecords } from './records.ts';
import { SCOPE } from './scope.ts';

function isWhole(content: Content, shape: Shape<string>): boolean {
  const header = headerOf(content, shape);
  return header !== undefined && missingColumns(shape, header.cells).length === 0;
}

/** Any text is taken for a table, so that the message can say what a table needs. */
export const tableReader: Reader = {
  id: 'table@1',
  recognises: (content) => !content.opening.slice(0, 1000).includes('\0'),
  async read(content) {
    const settings = isWhole(content, RECORDS) ? undefined : [SCOPE, FACTORS].find((shape) => isWhole(content, shape));
    if (settings) {
      const message = `This is a ${settings.title} table, which holds no consumption. Load it with "${settings.title} import".`;
      return { outcome: 'skipped', kind: `${settings.title}-table`, records: [], problems: [{ message }] };
    }
    return { outcome: 'parsed', kind: 'records-table', ...readRecords(await openTable(content, RECORDS)) };
  },
};
