import type { Knex } from 'knex';
import { texts } from './columns.ts';

export async function createSessionTables(db: Knex): Promise<void> {
  await db.schema.createTable('passwords', (table) => {
    table.integer('user_id').primary().references('users.id');
    texts(table, 'hash');
  });
  await db.schema.createTable('sessions', (table) => {
    table.text('hash').primary();
    table.integer('user_id').notNullable().references('users.id');
    texts(table, 'expires_at');
  });
  await db.schema.createTable('sign_in_links', (table) => {
    table.text('hash').primary();
    table.integer('user_id').notNullable().references('users.id');
    texts(table, 'purpose', 'expires_at');
  });
  await db.schema.createTable('sign_in_attempts', (table) => {
    texts(table, 'email', 'address', 'expires_at');
  });
}
