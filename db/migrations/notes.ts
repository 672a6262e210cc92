import type { Knex } from 'knex';

export async function createNoteTables(_db: Knex): Promise<void> {}
