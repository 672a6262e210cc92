import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered } from './columns.ts';

export async function createGroupTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'entity_revisions', (table) => numbered(table, 'entity_key', 'body', 'request_id'));
  await createAppendOnly(db, 'denominators', (table) => numbered(table, 'body'));
}
