import type { Knex } from 'knex';
import { texts } from './columns.ts';

export async function createIdentities(db: Knex): Promise<void> {
  await db.schema.createTable('identities', (table) => {
    table.integer('user_id').primary().references('users.id');
    texts(table, 'issuer', 'subject');
    table.unique(['issuer', 'subject']);
  });
}
