// All that differs between SQLite and PostgreSQL, apart from the append-only rule.
import knex, { type Knex } from 'knex';

export const isPostgresUrl = (location: string): boolean => /^postgres(ql)?:\/\//.test(location);
export const isPostgres = (db: Knex): boolean => db.client.dialect === 'postgresql';

const quiet = (): void => {};

const COMMON = {
  // Errors reach logs, so they must not carry the values of a query.
  compileSqlOnError: false,
  acquireConnectionTimeout: 3_600_000,
  // What knex would print also comes back as an error, which is logged once and in our form.
  log: { warn: quiet, error: quiet },
};

const PRAGMAS = [
  'journal_mode = WAL',
  'synchronous = FULL',
  'foreign_keys = ON',
  // Without this, REPLACE would get round the append-only triggers.
  'recursive_triggers = ON',
  'cache_size = -65536',
  // SQLite would wait for another writer by blocking the thread. `Database` waits without.
  'busy_timeout = 5',
];

function sqlite(filename: string): Knex {
  const afterCreate = (connection: { pragma(text: string): unknown }, done: (error?: unknown) => void): void => {
    try {
      for (const pragma of PRAGMAS) connection.pragma(pragma);
      done();
    } catch (error) {
      done(error);
    }
  };
  return knex({
    ...COMMON,
    client: 'better-sqlite3',
    connection: { filename },
    useNullAsDefault: true,
    pool: { min: 1, max: 1, afterCreate },
  });
}

function postgres(connectionString: string): Knex {
  // A process that vanishes in a transaction must not hold the ledger's lock for ever.
  const connection = {
    connectionString,
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
    idle_in_transaction_session_timeout: 600_000,
  };
  return knex({ ...COMMON, client: 'pg', connection, pool: { min: 0, max: 8 } });
}

export const connectionTo = (location: string): Knex =>
  isPostgresUrl(location) ? postgres(location) : sqlite(location);

/** The product's tables in the order in which they were made, which is the order in which they can be filled. */
export async function tableNames(db: Knex): Promise<string[]> {
  const names: string[] = isPostgres(db)
    ? await db('pg_class')
        .whereRaw("relkind = 'r' and relnamespace = current_schema()::regnamespace")
        .orderBy('oid')
        .pluck('relname')
    : await db('sqlite_master').where({ type: 'table' }).orderBy('rowid').pluck('name');
  return names.filter((name) => !/^(sqlite|knex)_/.test(name));
}

/** Every row of a table, a page at a time. Numbered rows come in order, as they may refer to earlier ones. */
export async function* pagesOf(db: Knex, table: string, size: number): AsyncGenerator<Record<string, unknown>[]> {
  if (isPostgres(db)) {
    await db.raw(
      `declare pages no scroll cursor for select * from ?? ${(await db.schema.hasColumn(table, 'id')) ? 'order by id' : ''}`,
      [table],
    );
    const next = async (): Promise<Record<string, unknown>[]> => (await db.raw(`fetch ${size} from pages`)).rows;
    for (let rows = await next(); rows.length > 0; rows = await next()) yield rows;
    await db.raw('close pages');
    return;
  }
  for (let last = 0; ; ) {
    const rows = await db(table)
      .select('*', { row_key: 'rowid' })
      .where('rowid', '>', last)
      .orderBy('rowid')
      .limit(size);
    if (rows.length === 0) return;
    last = rows.at(-1).row_key;
    yield rows.map(({ row_key: _, ...row }) => row);
  }
}

/** After rows were inserted with their own ids. SQLite needs no telling. */
export async function continueNumbering(db: Knex, table: string): Promise<void> {
  if (!isPostgres(db) || !String((await db(table).columnInfo()).id?.defaultValue).startsWith('nextval')) return;
  await db.raw("select setval(pg_get_serial_sequence(?, 'id'), coalesce(max(id), 0) + 1, false) from ??", [
    table,
    table,
  ]);
}
