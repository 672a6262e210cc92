import { Readable } from 'node:stream';
import { setImmediate as breathe } from 'node:timers/promises';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { LIMITS } from '../../domain/limits.ts';
import { figure } from '../../domain/wording.ts';
import { type Content, Unreadable } from '../reader.ts';
import type { Row, Table } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const HEADER_WITHIN_LINES = 50;
const SLICE = 1 << 20;

const optionsFor = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: delimiter !== '\t',
  max_record_size: LIMITS.rowBytes,
});

export interface Header {
  delimiter: string;
  /** How many lines stand above it. */
  above: number;
  cells: string[];
}

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return (parseAll(line, optionsFor(delimiter))[0] ?? []).map(tidy);
  } catch {
    return [];
  }
}

/** Takes off the wrapping by which spreadsheets keep a cell as text. */
const tidy = (cell: string): string => (cell.startsWith('="') ? cell.replace(/^="(.*)"$/, '$1') : cell).trim();

/** The line near the top that scores best as a header under any delimiter. A score of zero is none. */
export function findHeader(content: Content, score: (cells: string[]) => number): Header | undefined {
  const lines = content.opening.split(/\r\n|\n|\r/, HEADER_WITHIN_LINES);
  const headers = lines.flatMap((line, above) =>
    DELIMITERS.filter((delimiter) => line.includes(delimiter)).map((delimiter) => {
      const cells = cellsOf(line, delimiter);
      return { delimiter, above, cells, score: score(cells) };
    }),
  );
  return headers.filter((header) => header.score > 0).sort((a, b) => b.score - a.score)[0];
}

export function refuseTooManyRows(text: string): void {
  const ending = text.includes('\n') ? '\n' : '\r';
  let lines = 0;
  for (let at = text.indexOf(ending); at >= 0; at = text.indexOf(ending, at + 1)) lines += 1;
  if (lines > LIMITS.rows)
    throw new Unreadable(`The file has more than the limit of ${figure(String(LIMITS.rows))} rows. Split it.`);
}

async function* slicesOf(bytes: Buffer): AsyncGenerator<Buffer> {
  for (let at = 0; at < bytes.length; at += SLICE) {
    yield bytes.subarray(at, at + SLICE);
    // A long file must not keep the worker from its heartbeat.
    await breathe();
  }
}

export async function readCsv(content: Content, header: Header): Promise<Table> {
  const { text } = content;
  refuseTooManyRows(text);
  const top = new RegExp(`^(?:[^\\r\\n]*(?:\\r\\n|\\n|\\r|$)){${header.above + 1}}`).exec(text)?.[0] ?? '';
  const rows: Row[] = [];
  let number = header.above + 1;
  try {
    for await (const cells of Readable.from(slicesOf(Buffer.from(text.slice(top.length)))).pipe(
      parse(optionsFor(header.delimiter)),
    )) {
      number += 1;
      const tidied = (cells as string[]).map(tidy);
      if (tidied.some(Boolean)) rows.push({ number, cells: tidied });
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'a quotation mark is opened and never closed' : error.message;
    throw new Unreadable(`Row ${header.above + 2 + Number(error.records)}: ${cause}.`);
  }
  const last = rows.at(-1);
  if (
    last?.number === number &&
    last.cells.length > 1 &&
    last.cells.length < header.cells.findLastIndex(Boolean) + 1 &&
    !/[\r\n]$/.test(text)
  ) {
    throw new Unreadable(
      `Row ${number} stops after ${last.cells.length} of ${header.cells.length} columns, so the file looks cut off.`,
    );
  }
  return { header: header.cells, rows, dotIsDecimal: header.delimiter === ',' };
}
