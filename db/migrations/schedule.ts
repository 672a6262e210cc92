import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered, texts } from './columns.ts';

export async function createScheduleTables(db: Knex): Promise<void> {
  for (const name of ['schedules', 'site_confirmations'])
    await createAppendOnly(db, name, (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'runs', (table) => numbered(table, 'period', 'body'));
  await db.schema.createTable('notices', (table) => {
    numbered(table, 'key', 'body', 'at');
    table.integer('user_id').notNullable().references('users.id');
    table.text('read_at');
    table.integer('bundled').notNullable().index();
    table.unique(['user_id', 'key']);
  });
  await db.schema.createTable('digests', (table) => {
    table.text('id').primary();
    texts(table, 'channel', 'body', 'status', 'due_at');
    table.integer('attempts').notNullable();
    table.text('error');
    table.index(['status']);
  });
}
