import type { Knex } from 'knex';

export async function addReadingTries(db: Knex): Promise<void> {
  await db.schema.alterTable('extractions', (table) => table.integer('tries').notNullable().defaultTo(0));
}
