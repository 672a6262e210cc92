// A DuckDB in memory that can reach no file and no network, for one file's steps.
import type { DuckDBConnection } from '@duckdb/node-api';
import { LIMITS, megabytes } from '../../../domain/shared/limits.ts';

/** The contract cannot be carried out on this file. The message says why. */
export class Obstacle extends Error {}

export interface Allowance {
  seconds: number;
  bytes: number;
}

const USUAL: Allowance = { seconds: LIMITS.contractSeconds, bytes: LIMITS.contractMemoryBytes };

export class Sandbox {
  readonly connection: DuckDBConnection;
  readonly #allowance: Allowance;
  #millisecondsLeft: number;

  constructor(connection: DuckDBConnection, allowance: Allowance) {
    this.connection = connection;
    this.#allowance = allowance;
    this.#millisecondsLeft = allowance.seconds * 1000;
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
      const { seconds, bytes } = this.#allowance;
      const [cause = ''] = (error as Error).message.replace(/^Failed to extract statements: /, '').split('\n');
      if (isLate())
        throw new Obstacle(`Step "${step}" was stopped at the limit of ${seconds} seconds for a file's steps.`);
      if (/out of memory/i.test(cause))
        throw new Obstacle(`Step "${step}" needs more than the limit of ${megabytes(bytes)} of memory.`);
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
  const instance = await DuckDBInstance.create(':memory:', {
    threads: '2',
    memory_limit: `${allowance.bytes}B`,
    temp_directory: '',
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
  }
}
