// A fact table as CSV, XLSX or Parquet.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Cell } from '../domain/audit/pack/sheets.ts';
import { type ColumnType, FACT_TABLES, type FactTable, type Value } from '../domain/inventory/facts.ts';
import { round } from '../domain/shared/decimal.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { writeWorkbook } from './workbook.ts';

type Rows = AsyncIterable<Value[]>;

const SHEET_ROWS = 1_048_575;
const PARQUET_PLACES = 18;
const LINES_A_PIECE = 5000;

const columnsOf = (table: FactTable): [string, ColumnType][] => Object.entries(FACT_TABLES[table]);
const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

async function csvOf(
  table: FactTable,
  rows: Rows,
  cellOf: (value: string, type: ColumnType) => string,
): Promise<Buffer> {
  const columns = columnsOf(table);
  const pieces: Buffer[] = [];
  let lines = [`${columns.map(([name]) => name).join(',')}\r\n`];
  for await (const row of rows) {
    lines.push(`${columns.map(([, type], i) => (row[i] === null ? '' : cellOf(String(row[i]), type))).join(',')}\r\n`);
    if (lines.length < LINES_A_PIECE) continue;
    pieces.push(Buffer.from(lines.join('')));
    lines = [];
  }
  return Buffer.concat([...pieces, Buffer.from(lines.join(''))]);
}

/** A spreadsheet runs text that begins like a formula, even in quotes, unless an apostrophe goes first. */
async function csv(table: FactTable, rows: Rows): Promise<Buffer> {
  const body = await csvOf(table, rows, (value, type) =>
    type === 'text' ? quoted(value.replace(/^(?=[=+\-@\t\r])/, "'")) : value,
  );
  return Buffer.concat([Buffer.from('\ufeff'), body]);
}

function xlsx(table: FactTable, rows: Rows): Promise<Buffer> {
  const columns = columnsOf(table);
  async function* cells(): AsyncGenerator<Cell[]> {
    let count = 0;
    for await (const row of rows) {
      if (++count > SHEET_ROWS)
        throw new Refusal(
          'too-large',
          'A sheet holds about a million rows. Ask for fewer months, or for CSV or Parquet.',
        );
      yield row.map((value, i) => {
        const type = value === null ? 'text' : columns[i]?.[1];
        return (type === 'decimal' ? Number(value) : type === 'date' ? new Date(`${value}T00:00:00Z`) : value) as Cell;
      });
    }
  }
  return writeWorkbook([{ name: table, columns: columns.map(([name]) => [name, 16]), rows: cells() }]);
}

const SQL_TYPES: Record<ColumnType, string> = {
  text: 'VARCHAR',
  decimal: `DECIMAL(38,${PARQUET_PLACES})`,
  integer: 'INTEGER',
  date: 'DATE',
  boolean: 'BOOLEAN',
};

async function parquet(table: FactTable, rows: Rows): Promise<Buffer> {
  const { DuckDBInstance } = await import('@duckdb/node-api');
  const folder = await mkdtemp(join(tmpdir(), 'closebook-facts-'));
  const [from, to] = [join(folder, 'rows.csv'), join(folder, 'rows.parquet')];
  const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;
  const instance = await DuckDBInstance.create(':memory:', {
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    threads: '1',
  });
  try {
    await writeFile(
      from,
      await csvOf(table, rows, (value, type) => (type === 'decimal' ? round(value, PARQUET_PLACES) : quoted(value))),
    );
    const columns = columnsOf(table).map(([name, type]) => `${literal(name)}: ${literal(SQL_TYPES[type])}`);
    const connection = await instance.connect();
    await connection
      .run(
        `copy (from read_csv(${literal(from)}, auto_detect = false, header = true, quote = '"', escape = '"', columns = {${columns.join(', ')}})) to ${literal(to)} (format parquet)`,
      )
      .finally(() => connection.closeSync());
    return await readFile(to);
  } finally {
    instance.closeSync();
    await rm(folder, { recursive: true, force: true });
  }
}

export const FORMATS = {
  csv: { type: 'text/csv; charset=utf-8', write: csv },
  xlsx: { type: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet', write: xlsx },
  parquet: { type: 'application/vnd.apache.parquet', write: parquet },
};
export type Format = keyof typeof FORMATS;
