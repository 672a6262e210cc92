import type { Knex } from 'knex';
import { createFirstTables } from './001-first-tables.ts';
import { createGroupTables } from './002-group.ts';
import { createAuditTables } from './003-audit.ts';
import { createIdentities } from './004-identities.ts';
import { addReadingTries } from './005-reading-tries.ts';
import { joinCloses } from './006-one-close.ts';
import { createIncrementTables } from './007-increments.ts';

export interface Migration {
  name: string;
  up(db: Knex): Promise<void>;
}

/** In order. A released migration is never edited. */
const MIGRATIONS: Migration[] = [
  // A backup names its last migration, so new ones go at the end.
  { name: '001-first-tables', up: createFirstTables },
  { name: '002-group', up: createGroupTables },
  { name: '003-audit', up: createAuditTables },
  { name: '004-identities', up: createIdentities },
  { name: '005-reading-tries', up: addReadingTries },
  { name: '006-one-close', up: joinCloses },
  { name: '007-increments', up: createIncrementTables },
];

export const MIGRATION_NAMES = MIGRATIONS.map(({ name }) => name);

export const migrationsUpTo = (last?: string): Knex.MigrationSource<Migration> => ({
  getMigrations: async () => (last ? MIGRATIONS.slice(0, MIGRATION_NAMES.indexOf(last) + 1) : MIGRATIONS),
  getMigrationName: ({ name }) => name,
  getMigration: async ({ up }) => ({ up, down: () => Promise.reject(new Error('The ledger only migrates forward.')) }),
});
