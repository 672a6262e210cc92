import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered } from './columns.ts';

export async function createLayoutTables(db: Knex): Promise<void> {
  for (const name of ['templates', 'rulings', 'retractions'])
    await createAppendOnly(db, name, (table) => numbered(table, 'body', 'request_id'));
}
