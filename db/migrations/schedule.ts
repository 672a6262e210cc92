import type { Knex } from 'knex';

export async function createScheduleTables(_db: Knex): Promise<void> {}
