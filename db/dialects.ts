// All that differs between SQLite and PostgreSQL, apart from the append-only rule.
import type Sqlite from 'better-sqlite3';
import knex, { type Knex } from 'knex';

export const isPostgresUrl = (location: string): boolean => /^postgres(ql)?:\/\//.test(location);
export const isPostgres = (db: Pick<Knex, 'client'>): boolean => db.client.dialect === 'postgresql';

const quiet = (): void => {};

const COMMON = {
  // Errors reach logs, so they must not carry the values of a query.
  compileSqlOnError: false,
  acquireConnectionTimeout: 3_600_000,
  // What knex would print also comes back as an error, which is logged once and in our form.
  log: { warn: quiet, error: quiet },
};

const PRAGMAS = [
  // It takes effect on a new file, and saves three writes in four during an import.
  'page_size = 16384',
  'journal_mode = WAL',
  'synchronous = FULL',
  // Batches change the same pages again and again, which are then copied to the file once. The log is still flushed.
  'wal_autocheckpoint = 4000',
  'foreign_keys = ON',
  // Without this, REPLACE would get round the append-only triggers.
  'recursive_triggers = ON',
  'cache_size = -65536',
  'temp_store = MEMORY',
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

const MOST_COMPILED = 300;
const compiled = new WeakMap<Sqlite.Database, Map<string, Sqlite.Statement>>();

/** Runs one statement for many lists of values. SQLite compiles it once, which knex has no way to ask for. */
export async function prepared(db: Knex, sql: string): Promise<(values: unknown[]) => unknown> {
  if (isPostgres(db)) return (values) => db.raw(sql, values as Knex.RawBinding[]);
  const connection: Sqlite.Database = await db.client.acquireConnection();
  const known = compiled.get(connection) ?? new Map<string, Sqlite.Statement>();
  if (known.size === MOST_COMPILED) known.clear();
  const statement = known.get(sql) ?? connection.prepare(sql);
  compiled.set(connection, known.set(sql, statement));
  return (values) => statement.run(values);
}

/** A query's rows as lists, which the drivers make more quickly than objects. */
export async function listsOf<Row extends unknown[]>(query: Knex.QueryBuilder): Promise<Row[]> {
  if (isPostgres(query)) return query.options({ rowMode: 'array' });
  const { sql, bindings } = query.toSQL();
  const connection: Sqlite.Database = await query.client.acquireConnection();
  return connection.prepare(sql).raw().all(bindings) as Row[];
}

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

/**
 * Every row of a table, a page at a time. Numbered rows come in order, as they may refer to earlier ones.
 * SQLite can run no other query until the last page.
 */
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
  const connection: Sqlite.Database = await db.client.acquireConnection();
  let page: Record<string, unknown>[] = [];
  for (const row of connection.prepare(db(table).toString()).iterate()) {
    if (page.push(row as Record<string, unknown>) < size) continue;
    yield page;
    page = [];
  }
  if (page.length > 0) yield page;
}

/** After rows were inserted with their own ids. SQLite needs no telling. */
export async function continueNumbering(db: Knex, table: string): Promise<void> {
  if (!isPostgres(db) || !String((await db(table).columnInfo()).id?.defaultValue).startsWith('nextval')) return;
  await db.raw("select setval(pg_get_serial_sequence(?, 'id'), coalesce(max(id), 0) + 1, false) from ??", [
    table,
    table,
  ]);
}
