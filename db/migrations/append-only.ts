import type { Knex } from 'knex';

/** Creates a table on which the database itself refuses updates and deletes. */
export async function createAppendOnly(
  db: Knex,
  name: string,
  define: (table: Knex.CreateTableBuilder) => void,
): Promise<void> {
  await db.schema.createTable(name, define);
  for (const action of ['update', 'delete']) {
    await db.raw(
      `create trigger ${name}_no_${action} before ${action} on ${name} begin select raise(abort, '${name} is append-only'); end`,
    );
  }
}
