import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { noteServerAddress } from '../../db/notices.ts';
import { plus, sum } from '../../domain/shared/decimal.ts';
import { FORMATS } from '../../exports/fact-files.ts';
import { factRows } from '../../exports/facts.ts';
import type { Book } from '../support/book.ts';
import { AUG, billFor, SEP } from './accounting.ts';
import { busyBook, FORMULA_SITE } from './busy-book.ts';

let book: Book;
beforeAll(async () => {
  book = await busyBook();
  await book.import(billFor('SILENT', SEP, 100));
});
afterAll(() => book.dispose());

const file = (table, format, query = {}, who = 'owner') =>
  FORMATS[format].write(table, factRows(book.context.db, table, query, book.users[who]));
const rows = async (table, ...rest) => parse(await file(table, 'csv', ...rest), { columns: true, bom: true });
const total = (all, column) => sum(all.map((row) => row[column] || '0'));

test.each([
  [{ period: SEP }, undefined, 'latest '],
  [{ period: SEP, view: 'approved' }, 2, 'approved 2'],
  [{ period: SEP, version: 1 }, 1, 'approved 1'],
])('the facts for %j add up to the report exactly, and say which view they are', async (query, version, stamp) => {
  const [facts, { emissions }] = [await rows('facts', query), await book.report(SEP, version)];
  expect(total(facts, 'kg_co2e')).toBe(plus(emissions.scope1, emissions.scope2Location));
  expect(total(facts, 'kg_co2e_market')).toBe(plus(emissions.scope1, emissions.scope2Market));
  expect(new Set(facts.map(({ view, version }) => `${view} ${version}`))).toEqual(new Set([stamp]));
});

test.each(['lines', 'days'])('the %s of each meter add up to its facts exactly', async (table) => {
  const [facts, finer] = [await rows('facts'), await rows(table)];
  for (const { period, meter, direction } of facts) {
    const own = (all) =>
      all.filter((row) => row.period === period && row.meter === meter && row.direction === direction);
    for (const column of ['quantity', 'kg_co2e']) expect(total(own(finer), column)).toBe(total(own(facts), column));
  }
});

test('a day leads to its invoice line, and that to its document', async () => {
  await book.context.db.write((tx) => noteServerAddress(tx, 'https://closebook.example'));
  const [lines, days] = [await rows('lines'), await rows('days')];
  expect(new Set(lines.map(({ line }) => line)).size).toBe(lines.length);
  const [day, ...others] = days.filter((row) => row.meter === 'WH' && row.day === '2026-09-05');
  expect([day.quantity, day.spread, others]).toEqual(['77.7', 'true', []]);
  const { id, document } = (await book.trace(SEP, 'WH')).find(({ invoice }) => invoice === 'B');
  expect(lines.find(({ line }) => line === day.line)).toMatchObject({
    invoice: 'B',
    quantity: '777',
    document: document.name,
    link: `https://closebook.example/documents/${document.sha256}?record=${id}`,
  });
});

test('a missing meter has a row with no figure, and every key is in its dimension once', async () => {
  const facts = await rows('facts');
  expect(facts.find(({ meter, period }) => meter === 'SILENT' && period === AUG)).toMatchObject({
    state: 'missing',
    quantity: '',
    kg_co2e: '',
  });
  for (const [table, key] of Object.entries({ dates: 'date', sites: 'site', meters: 'meter', factors: 'factor' })) {
    const keys = (await rows(table)).map((row) => row[key]);
    expect(new Set(keys).size).toBe(keys.length);
    expect(facts.filter((row) => row[key] && !keys.includes(row[key]))).toEqual([]);
  }
});

test('text that begins with = stays text in every format', async () => {
  expect((await rows('sites')).map(({ site }) => site)).toContain(`'${FORMULA_SITE}`);
  const [sheet] = (await new ExcelJS.Workbook().xlsx.load(await file('sites', 'xlsx'))).worksheets;
  expect(sheet.getColumn('B').values).toContain(FORMULA_SITE);

  const path = join(book.folder, 'facts.parquet');
  writeFileSync(path, await file('facts', 'parquet', { period: SEP }));
  const connection = await (await DuckDBInstance.create()).connect();
  const read = await connection.runAndReadAll(
    'select site, typeof(date), typeof(quantity), quantity::double from read_parquet($1) where meter = $2',
    [path, 'UK'],
  );
  expect(read.getRows()).toEqual([[FORMULA_SITE, 'DATE', 'DECIMAL(38,18)', 4321]]);
});

test('a user who has some sites gets only those', async () => {
  await book.addUser('local', 'viewer', ['GAS']);
  for (const table of ['facts', 'lines', 'days', 'sites', 'meters'])
    expect(new Set((await rows(table, {}, 'local')).map(({ site }) => site))).toEqual(new Set(['GAS']));
});
