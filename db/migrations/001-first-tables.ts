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

async function createLedgerTables(db: Knex): Promise<void> {
  for (const create of [createPeopleAndRequests, createFacts, createCloses, createDerived, createWork])
    await create(db);
}

async function createSessionTables(db: Knex): Promise<void> {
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

async function createNoteTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'notes', (table) => {
    numbered(table, 'period', 'body');
    table.index(['period']);
  });
}

async function createFactorAndYearTables(db: Knex): Promise<void> {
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

async function createLayoutTables(db: Knex): Promise<void> {
  for (const name of ['templates', 'rulings', 'retractions'])
    await createAppendOnly(db, name, (table) => numbered(table, 'body', 'request_id'));
}

async function createContractTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'contract_events', (table) => numbered(table, 'body'));
  await createAppendOnly(db, 'control_totals', (table) => numbered(table, 'contract', 'period', 'body'));
  await db.schema.createTable('document_zones', (table) => {
    texts(table, 'sha256', 'body');
    table.primary(['sha256']);
  });
}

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

async function createConnectionTables(db: Knex): Promise<void> {
  await createAppendOnly(db, 'connections', (table) => {
    numbered(table, 'role', 'key', 'request_id');
    // Null removes it.
    table.text('body');
  });
  await createSourceTables(db);
  await createHandoffTables(db);
}

async function createScheduleTables(db: Knex): Promise<void> {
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

const FIRST_TABLES = [
  createLedgerTables,
  createSessionTables,
  createNoteTables,
  createFactorAndYearTables,
  createLayoutTables,
  createContractTables,
  createConnectionTables,
  createScheduleTables,
];

export async function createFirstTables(db: Knex): Promise<void> {
  for (const create of FIRST_TABLES) await create(db);
}
