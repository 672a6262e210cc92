import type { Knex } from 'knex';

export async function createAccountingTables(_db: Knex): Promise<void> {}
