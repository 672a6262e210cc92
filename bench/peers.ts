// What the product is measured against. Each gives its seconds, or null if it is not installed.
import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { DuckDBInstance } from '@duckdb/node-api';
import { mustEqual, seconds } from './measure.ts';

async function run(cwd: string, command: string, ...args: string[]): Promise<number | null> {
  try {
    return await seconds(() => promisify(execFile)(command, args, { cwd, maxBuffer: 2 ** 28 }));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null;
    throw error;
  }
}

const TYPES: Record<string, string> = { start: 'date', end: 'date', quantity: 'number', line: 'integer' };

/** Validates types and the key, and stores nothing. An invalid file makes it exit with 1, which throws. */
export function frictionless(file: string, columns: readonly string[], primaryKey: string[]): Promise<number | null> {
  const fields = columns.map((name) => ({ name, type: TYPES[name] ?? 'string' }));
  writeFileSync(join(dirname(file), 'schema.json'), JSON.stringify({ fields, primaryKey }));
  return run(dirname(file), 'frictionless', 'validate', basename(file), '--schema', 'schema.json');
}

export async function pdftotext(folder: string): Promise<number | null> {
  if ((await run(folder, 'pdftotext', '-v')) === null) return null;
  return run(folder, 'sh', '-ec', 'for bill in *.pdf; do pdftotext -layout "$bill" -; done');
}

/** Runs the statements in memory. The last must give the total. */
export function duckdb(statements: string, total: string): Promise<number> {
  return seconds(async () => {
    const instance = await DuckDBInstance.create(':memory:');
    const connection = await instance.connect();
    const [[found] = []] = (await connection.runAndReadAll(statements)).getRows();
    connection.closeSync();
    instance.closeSync();
    mustEqual(
      "DuckDB's total",
      String(found)
        .replace(/(\.\d*?)0+$/, '$1')
        .replace(/\.$/, ''),
      total,
    );
  });
}

export const sqlText = (text: string): string => `'${text.replaceAll("'", "''")}'`;
