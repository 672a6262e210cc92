import { setTimeout as sleep } from 'node:timers/promises';
import knex, { type Knex } from 'knex';
import { Refusal } from '../domain/shared/refusal.ts';
import { connectionTo, isPostgres } from './dialects.ts';
import { MIGRATION_NAMES, migrationsUpTo } from './migrations/index.ts';

export type Tx = Knex.Transaction;

const codeOf = (error: unknown): string => String((error as { code?: unknown } | null)?.code ?? '');

const PASSING_CODES =
  /^(SQLITE_(BUSY|LOCKED|FULL|IOERR|CANTOPEN|NOMEM|PROTOCOL)|E(NOSPC|DQUOT|IO|MFILE|NOMEM|CONN|PIPE|TIMEDOUT|HOSTUNREACH|NOTFOUND|AI_AGAIN)|(08|28|40|53|57|58)[\dP]{3}$|25P03|25006)/;
// pg gives a lost connection no code.
const LOST_CONNECTION = /Connection terminated|connection error|not queryable|timeout expired/i;

/** Whether trying again could help: the database or the disk is at fault, not the request. */
export const isTransient = (error: unknown): boolean =>
  !(error instanceof Refusal) &&
  (PASSING_CODES.test(codeOf(error)) || error instanceof knex.KnexTimeoutError || LOST_CONNECTION.test(String(error)));

const WRITE_LOCK = "select pg_advisory_xact_lock(hashtext('closebook'))";

export class Database {
  readonly #knex: Knex;
  #lastWrite: Promise<unknown> = Promise.resolve();

  /** `location` is a PostgreSQL connection string, or the path of a SQLite file. */
  constructor(location: string) {
    this.#knex = connectionTo(location);
  }

  /** Whether workers on other machines can use it too. */
  get isShared(): boolean {
    return isPostgres(this.#knex);
  }

  /** It is one transaction, which a crash undoes, so no lock is ever left behind. */
  async migrate(last?: string): Promise<void> {
    await this.#transact(async (tx) => {
      if (isPostgres(tx)) await tx.raw(WRITE_LOCK);
      const applied = (await tx.schema.hasTable('knex_migrations')) ? await appliedMigrations(tx) : [];
      if (applied.some((name) => !MIGRATION_NAMES.includes(name))) {
        throw new Refusal(
          'unavailable',
          'This database was written by a later release of Closebook. Upgrade to open it.',
        );
      }
      await tx.migrate.latest({ migrationSource: migrationsUpTo(last) });
    });
  }

  /** Sees the ledger as it was at one moment. */
  read<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    return this.#transact(work, isPostgres(this.#knex) ? { isolationLevel: 'repeatable read', readOnly: true } : {});
  }

  /** Writers take turns, so a rule that reads and then writes needs no further lock. */
  write<T>(work: (tx: Tx) => Promise<T>): Promise<T> {
    const locked = async (tx: Tx): Promise<T> => {
      await (isPostgres(tx) ? tx.raw(WRITE_LOCK) : tx('state').where({ key: 'lock' }).update({ value: '' }));
      return work(tx);
    };
    // Waiting here, not in the database, leaves the connections to readers.
    const written = this.#lastWrite.then(() => this.#transact(locked));
    this.#lastWrite = written.catch(() => {});
    return written;
  }

  async #transact<T>(work: (tx: Tx) => Promise<T>, config: Knex.TransactionConfig = {}): Promise<T> {
    for (const deadline = Date.now() + 600_000; ; await sleep(5)) {
      let cause: unknown;
      try {
        return await this.#knex.transaction(async (tx) => {
          try {
            return await work(tx);
          } catch (error) {
            cause = error;
            throw error;
          }
        }, config);
      } catch (last) {
        // A full disk ends the transaction by itself, and the rollback's complaint would hide why.
        const error = cause ?? last;
        if (!codeOf(error).startsWith('SQLITE_BUSY') || Date.now() > deadline) throw error;
      }
    }
  }

  /** Calls back whenever the database has answered a statement. */
  onAnswer(listener: () => void): void {
    this.#knex.on('query-response', listener);
  }

  close(): Promise<void> {
    return this.#knex.destroy();
  }
}

export const appliedMigrations = (tx: Tx): Promise<string[]> => tx('knex_migrations').orderBy('id').pluck('name');
