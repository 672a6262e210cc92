import type { Knex } from 'knex';

export async function createContractTables(_db: Knex): Promise<void> {}
