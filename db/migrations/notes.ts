import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered } from './columns.ts';

export async function createNoteTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'notes', (table) => {
    numbered(table, 'period', 'body');
    table.index(['period']);
  });
}
