import type { Knex } from 'knex';

export async function createConnectionTables(_db: Knex): Promise<void> {}
