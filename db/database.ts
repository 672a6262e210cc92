import { setTimeout as sleep } from 'node:timers/promises';
import knex, { type Knex } from 'knex';
import { migrationSource } from './migrations/index.ts';

export type Tx = Knex.Transaction;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '');

/** Whether trying again could help: the database or the disk is at fault, not the request. */
export const isTransient = (error: unknown): boolean =>
  /^(SQLITE_(BUSY|LOCKED|FULL|IOERR|CANTOPEN|NOMEM|PROTOCOL)|ENOSPC|EIO|EMFILE|ENOMEM)/.test(codeOf(error)) ||
  error instanceof knex.KnexTimeoutError;

export class Database {
  readonly #knex: Knex;

  constructor(filename: string) {
    this.#knex = knex({
      client: 'better-sqlite3',
      connection: { filename },
      useNullAsDefault: true,
      // Errors reach logs, so they must not carry the values of a query.
      compileSqlOnError: false,
      acquireConnectionTimeout: 3_600_000,
      pool: {
        min: 1,
        max: 1,
        afterCreate(connection: { pragma(text: string): unknown }, done: () => void): void {
          const settings = [
            'journal_mode = WAL',
            'synchronous = FULL',
            'foreign_keys = ON',
            'recursive_triggers = ON',
            'cache_size = -65536',
          ];
          for (const setting of settings) connection.pragma(setting);
          // SQLite would wait for another writer by blocking the thread. `write` waits without.
          connection.pragma('busy_timeout = 5');
          done();
        },
      },
    } as Knex.Config);
  }

  async migrate(): Promise<void> {
    // Its one transaction is undone by a crash, so no lock is ever left behind.
    await this.#knex.transaction((tx) => tx.migrate.latest({ migrationSource }));
  }

  /** Sees the ledger as it was at one moment. */
  read<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    return this.#patiently(() => this.#knex.transaction(work));
  }

  /** Writers take turns, so a rule that reads and then writes needs no further lock. */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    return this.#patiently(() =>
      this.#knex.transaction(async (tx) => {
        await tx('state').where({ key: 'lock' }).update({ value: '' });
        return work(tx);
      }),
    );
  }

  async #patiently<T>(attempt: () => Promise<T>): Promise<T> {
    for (const deadline = Date.now() + 600_000; ; await sleep(5)) {
      try {
        return await attempt();
      } catch (error) {
        if (!codeOf(error).startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      }
    }
  }

  close(): Promise<void> {
    return this.#knex.destroy();
  }
}
