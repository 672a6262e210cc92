import type { Knex } from 'knex';
import { createAppendOnly } from './append-only.ts';
import { numbered, texts } from './columns.ts';

async function createPeopleAndRequests(db: Knex): Promise<void> {
  await db.schema.createTable('users', (table) => {
    numbered(table, 'email', 'name', 'role');
    table.text('sites');
    table.integer('active').notNullable();
    table.unique(['email']);
  });
  await db.schema.createTable('tokens', (table) => {
    numbered(table, 'name', 'hash', 'created_at');
    table.integer('user_id').notNullable().references('users.id');
    table.unique(['hash']);
  });
  await db.schema.createTable('requests', (table) => {
    table.text('id').primary();
    texts(table, 'key', 'type', 'input', 'route', 'status', 'created_at');
    table.integer('user_id').notNullable().references('users.id');
    for (const name of ['result', 'error', 'finished_at']) table.text(name);
    table.unique(['user_id', 'key']);
    table.index(['status']);
  });
}

async function createFacts(db: Knex): Promise<void> {
  await createAppendOnly(db, 'documents', (table) => {
    table.text('sha256').primary();
    table.integer('size').notNullable();
  });
  await createAppendOnly(db, 'deliveries', (table) => {
    numbered(table, 'name', 'source', 'outcome', 'at');
    table.text('sha256').notNullable().references('documents.sha256').index();
    table.text('request_id').notNullable().references('requests.id').index();
    table.integer('sender_id').notNullable().references('users.id');
    table.text('archive');
  });
  await createAppendOnly(db, 'readings', (table) => {
    numbered(table, 'reader', 'reader_set', 'body', 'at');
    table.text('sha256').notNullable().references('documents.sha256').index();
  });
  await createAppendOnly(db, 'records', (table) => {
    numbered(table, 'source', 'start_day', 'end_day', 'body');
    table.integer('reading_id').notNullable().references('readings.id').index();
    table.index(['source']);
  });
  await createAppendOnly(db, 'decisions', (table) => {
    numbered(table, 'item', 'body');
    table.integer('undoes').references('decisions.id').unique();
  });
  await createAppendOnly(db, 'meter_revisions', (table) => {
    numbered(table, 'meter_key', 'request_id');
    // Null takes the meter out of the scope.
    table.text('body');
    table.index(['meter_key']);
  });
  await createAppendOnly(db, 'factors', (table) => numbered(table, 'body', 'request_id'));
  await createAppendOnly(db, 'policies', (table) => numbered(table, 'body'));
}

async function createCloses(db: Knex): Promise<void> {
  await createAppendOnly(db, 'close_events', (table) => {
    numbered(table, 'period', 'body');
    table.index(['period']);
  });
  await createAppendOnly(db, 'snapshots', (table) => numbered(table, 'period', 'basis'));
  await createAppendOnly(db, 'snapshot_meters', (table) => {
    table.integer('snapshot_id').notNullable().references('snapshots.id');
    texts(table, 'meter', 'figures', 'evidence');
    table.primary(['snapshot_id', 'meter']);
  });
  await createAppendOnly(db, 'versions', (table) => {
    texts(table, 'period', 'body');
    table.integer('version').notNullable();
    table.integer('snapshot_id').notNullable().references('snapshots.id');
    table.primary(['period', 'version']);
  });
}

/** What `rebuild` can make again from the facts. */
async function createDerived(db: Knex): Promise<void> {
  await db.schema.createTable('document_states', (table) => {
    table.text('sha256').primary();
    texts(table, 'name', 'outcome');
    for (const name of ['delivery_id', 'reading_id']) table.integer(name).notNullable();
    table.integer('set_aside_by');
    table.index(['outcome']);
  });
  await db.schema.createTable('meter_months', (table) => {
    texts(table, 'period', 'meter', 'summary', 'detail');
    table.primary(['meter', 'period']);
    table.index(['period']);
  });
  await db.schema.createTable('items', (table) => {
    texts(table, 'owner', 'id', 'first_period', 'last_period', 'body');
    table.primary(['owner', 'id']);
    table.index(['id']);
  });
  await db.schema.createTable('mismatches', (table) => texts(table, 'period', 'meter', 'message'));
}

async function createWork(db: Knex): Promise<void> {
  await db.schema.createTable('extractions', (table) => {
    texts(table, 'request_id', 'position', 'sha256', 'body');
    table.primary(['request_id', 'position']);
  });
  await db.schema.createTable('marks', (table) => {
    texts(table, 'kind', 'key');
    table.primary(['kind', 'key']);
  });
  await db.schema.createTable('state', (table) => {
    table.text('key').primary();
    texts(table, 'value');
  });
  await db('state').insert({ key: 'lock', value: '' });
}

export async function createLedgerTables(db: Knex): Promise<void> {
  for (const create of [createPeopleAndRequests, createFacts, createCloses, createDerived, createWork])
    await create(db);
}
