import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered, texts } from './columns.ts';

async function createSourceTables(db: Knex): Promise<void> {
  await db.schema.createTable('source_files', (table) => {
    texts(table, 'source', 'key', 'name', 'stamp', 'sha256');
    table.integer('size').notNullable();
    table.primary(['source', 'key']);
    table.index(['sha256']);
  });
  await db.schema.createTable('source_cursors', (table) => {
    table.text('source').primary();
    texts(table, 'body');
  });
  await db.schema.createTable('source_syncs', (table) => {
    numbered(table, 'request_id', 'source', 'name', 'started_at');
    table.integer('taken').notNullable();
    for (const name of ['outcome', 'finished_at']) table.text(name);
    table.index(['request_id']);
    table.index(['source']);
  });
  await db.schema.createTable('source_departures', (table) => numbered(table, 'request_id', 'body'));
  await createAppendOnly(db, 'removals', (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'removals_kept', (table) => {
    table.integer('removal_id').primary().references('removals.id');
    texts(table, 'body');
  });
}

async function createHandoffTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'handoffs', (table) => {
    numbered(table, 'request_id', 'period', 'body');
    table.unique(['request_id']);
    table.index(['period']);
  });
  await createAppendOnly(db, 'handoff_steps', (table) => {
    numbered(table, 'body');
    table.integer('handoff_id').notNullable().references('handoffs.id').index();
  });
}

export async function createConnectionTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'connections', (table) => {
    numbered(table, 'role', 'key', 'request_id');
    // Null removes it.
    table.text('body');
  });
  await createSourceTables(db);
  await createHandoffTables(db);
}
