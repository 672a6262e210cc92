import type { Knex } from 'knex';
import { isPostgres } from '../dialects.ts';

/** Creates a table on which the database itself refuses updates and deletes. */
export async function createAppendOnly(
  db: Knex,
  name: string,
  define: (table: Knex.CreateTableBuilder) => void,
): Promise<void> {
  await db.schema.createTable(name, define);
  if (isPostgres(db)) {
    await db.raw(
      `create or replace function refuse_change() returns trigger language plpgsql as $$ begin raise exception '% is append-only', tg_table_name; end $$`,
    );
    await db.raw(
      `create trigger append_only before update or delete or truncate on ${name} for each statement execute function refuse_change()`,
    );
    return;
  }
  for (const action of ['update', 'delete']) {
    await db.raw(
      `create trigger ${name}_no_${action} before ${action} on ${name} begin select raise(abort, '${name} is append-only'); end`,
    );
  }
}
