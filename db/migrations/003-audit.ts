import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered } from './columns.ts';

export async function createAuditTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'signing_keys', (table) => numbered(table, 'private_key'));
  for (const name of ['user_changes', 'payables_lists'])
    await createAppendOnly(db, name, (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'keep_proposals', (table) => numbered(table, 'period', 'body'));
  await createAppendOnly(db, 'samples', (table) => numbered(table, 'seal', 'body'));
  await createAppendOnly(db, 'sample_marks', (table) => {
    numbered(table, 'body');
    table.integer('sample_id').notNullable().references('samples.id').index();
  });
  await createAppendOnly(db, 'audit_queries', (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'audit_query_steps', (table) => {
    numbered(table, 'body');
    table.integer('query_id').notNullable().references('audit_queries.id').index();
  });
}
