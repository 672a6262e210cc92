import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered } from './columns.ts';

export async function createLayoutTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'templates', (table) => numbered(table, 'body', 'request_id'));
}
