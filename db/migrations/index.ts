import type { Knex } from 'knex';
import { ledger } from './ledger.ts';

export interface Migration {
  name: string;
  up(db: Knex): Promise<void>;
}

/** In order. A released migration is never edited. */
const MIGRATIONS: Migration[] = [ledger];

export const migrationSource: Knex.MigrationSource<Migration> = {
  getMigrations: async () => MIGRATIONS,
  getMigrationName: ({ name }) => name,
  getMigration: async ({ up }) => ({ up, down: () => Promise.reject(new Error('The ledger only migrates forward.')) }),
};
