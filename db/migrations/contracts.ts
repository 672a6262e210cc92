import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered, texts } from './columns.ts';

export async function createContractTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'contract_events', (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'control_totals', (table) => numbered(table, 'contract', 'period', 'body'));
  await db.schema.createTable('document_zones', (table) => {
    texts(table, 'sha256', 'body');
    table.primary(['sha256']);
  });
}
