// A DuckDB in memory that can reach no file and no network, for one file's steps.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { LIMITS, megabytes } from '../../../domain/shared/limits.ts';

/** The contract cannot be carried out on this file. The message says why. */
export class Obstacle extends Error {}

export interface Allowance {
  seconds: number;
  bytes: number;
  /** Room on disk for the tables that do not fit in `bytes`. */
  diskBytes?: number;
}

const USUAL: Allowance = { seconds: LIMITS.contractSeconds, bytes: LIMITS.contractMemoryBytes };

const LONG_FILE_BYTES = 4_000_000;

/** A long file gets more time, and keeps most of its tables on disk. */
export const allowanceFor = (fileBytes: number): Allowance =>
  fileBytes < LONG_FILE_BYTES
    ? USUAL
    : { seconds: USUAL.seconds * 10, bytes: USUAL.bytes * 0.16, diskBytes: USUAL.bytes * 5 };

export class Sandbox {
  readonly connection: DuckDBConnection;
  readonly #allowance: Allowance;
  #millisecondsLeft: number;

  constructor(connection: DuckDBConnection, allowance: Allowance) {
    this.connection = connection;
    this.#allowance = allowance;
    this.#millisecondsLeft = allowance.seconds * 1000;
  }

  /** The rows of one of Closebook's own queries, some at a time. */
  async *stream(sql: string): AsyncGenerator<unknown[][]> {
    yield* (await this.connection.stream(sql)).yieldRowsJs();
  }

  /** Runs one statement. `step` names it in any message. */
  async rows(sql: string, step: string): Promise<unknown[][]> {
    const started = Date.now();
    const isLate = (): boolean => Date.now() - started >= this.#millisecondsLeft;
    const watch = setInterval(() => isLate() && this.connection.interrupt(), 100);
    try {
      if ((await this.connection.extractStatements(sql)).count !== 1)
        throw new Error('It must be one SELECT statement');
      return (await this.connection.runAndReadAll(sql)).getRowsJS();
    } catch (error) {
      const { seconds, bytes, diskBytes } = this.#allowance;
      const [cause = ''] = (error as Error).message.replace(/^Failed to extract statements: /, '').split('\n');
      if (isLate())
        throw new Obstacle(`Step "${step}" was stopped at the limit of ${seconds} seconds for a file's steps.`);
      if (/out of memory/i.test(cause))
        throw new Obstacle(
          `Step "${step}" needs more than the limit of ${megabytes(bytes)} of memory${diskBytes ? ` and ${megabytes(diskBytes)} of disk` : ''}.`,
        );
      if (/^Permission Error/.test(cause))
        throw new Obstacle(`Step "${step}" tries to reach a file or the network, which no step may.`);
      throw new Obstacle(
        `Step "${step}" cannot run: ${cause
          .replace(/^\w+ Error: /, '')
          .replace(/[.!]$/, '')
          .slice(0, 300)}.`,
      );
    } finally {
      clearInterval(watch);
      this.#millisecondsLeft -= Date.now() - started;
    }
  }
}

export async function inSandbox<T>(work: (sandbox: Sandbox) => Promise<T>, allowance = USUAL): Promise<T> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const folder = allowance.diskBytes ? await mkdtemp(join(tmpdir(), 'closebook-steps-')) : '';
  const instance = await DuckDBInstance.create(':memory:', {
    // With one thread, even a step that states no order gives the same rows on every run.
    threads: '1',
    memory_limit: `${allowance.bytes}B`,
    temp_directory: folder,
    max_temp_directory_size: `${allowance.diskBytes ?? 0}B`,
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
  });
  const connection = await instance.connect();
  try {
    await connection.run("set TimeZone = 'UTC'; set enable_external_access = false; set lock_configuration = true");
    return await work(new Sandbox(connection, allowance));
  } finally {
    connection.closeSync();
    instance.closeSync();
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
