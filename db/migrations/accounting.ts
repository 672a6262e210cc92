import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered, texts } from './columns.ts';

export async function createAccountingTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'certificate_claims', (table) => {
    numbered(table, 'body');
    table.integer('withdraws').references('certificate_claims.id').unique();
  });
  await createAppendOnly(db, 'factor_changes', (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'factor_assignments', (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'year_events', (table) => numbered(table, 'months', 'body'));
  await createAppendOnly(db, 'year_versions', (table) => {
    texts(table, 'months', 'body');
    table.integer('version').notNullable();
    table.primary(['months', 'version']);
  });
  await db.schema.createTable('fact_links', (table) => {
    numbered(table, 'name', 'hash', 'created_at');
    table.integer('user_id').notNullable().references('users.id');
    table.unique(['hash']);
  });
}
