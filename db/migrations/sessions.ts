import type { Knex } from 'knex';

export async function createSessionTables(_db: Knex): Promise<void> {}
