import type { Knex } from 'knex';
import { createAccountingTables } from './accounting.ts';
import { createConnectionTables } from './connections.ts';
import { createContractTables } from './contracts.ts';
import { createLayoutTables } from './layouts.ts';
import { createLedgerTables } from './ledger.ts';
import { createNoteTables } from './notes.ts';
import { createScheduleTables } from './schedule.ts';
import { createSessionTables } from './sessions.ts';

export interface Migration {
  name: string;
  up(db: Knex): Promise<void>;
}

const FIRST_TABLES = [
  createLedgerTables,
  createSessionTables,
  createNoteTables,
  createAccountingTables,
  createLayoutTables,
  createContractTables,
  createConnectionTables,
  createScheduleTables,
];

async function createFirstTables(db: Knex): Promise<void> {
  for (const create of FIRST_TABLES) await create(db);
}

/** In order. A released migration is never edited. */
const MIGRATIONS: Migration[] = [{ name: '001-first-tables', up: createFirstTables }];

export const MIGRATION_NAMES = MIGRATIONS.map(({ name }) => name);

export const migrationsUpTo = (last?: string): Knex.MigrationSource<Migration> => ({
  getMigrations: async () => (last ? MIGRATIONS.slice(0, MIGRATION_NAMES.indexOf(last) + 1) : MIGRATIONS),
  getMigrationName: ({ name }) => name,
  getMigration: async ({ up }) => ({ up, down: () => Promise.reject(new Error('The ledger only migrates forward.')) }),
});
