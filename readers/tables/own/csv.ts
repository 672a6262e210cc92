import { Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { figure } from '../../../domain/shared/wording.ts';
import { type Content, Unreadable } from '../../reader.ts';
import { type Grid, type Row, TOP_ROWS, TOTAL_LABEL } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const BATCH = 5000;
// A heading may run over a few lines inside quotation marks. A stray one in a title must not swallow the header.
const LINE = /((?:(?<=^|[,;\t|\r\n])"(?:[^"]|""){0,200}"(?=[,;\t|\r\n])|[^\r\n])*)(?:\r\n|\n|\r|$)/gy;

const optionsFor = (delimiter: string): Options => ({
  delimiter,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  relax_quotes: true,
  ltrim: delimiter !== '\t',
  max_record_size: LIMITS.rowBytes,
});

/** Takes off the wrapping by which spreadsheets keep a cell as text. */
const tidy = (cell: string): string =>
  (cell.startsWith('="') || cell.startsWith("'") ? cell.replace(/^="(.*)"$|^'(\d+)$/, '$1$2') : cell).trim();

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return (parseAll(line, optionsFor(delimiter))[0] ?? []).map(tidy);
  } catch {
    return [];
  }
}

const tooManyRows = (): Unreadable =>
  new Unreadable(`The file has more than the limit of ${figure(String(LIMITS.rows))} rows. Split it.`);

export function refuseTooManyRows({ bytes }: Content): void {
  const ending = bytes.includes(10) ? 10 : 13;
  let lines = 0;
  for (let at = bytes.indexOf(ending); at >= 0; at = bytes.indexOf(ending, at + 1)) {
    lines += 1;
    if (lines > LIMITS.rows) throw tooManyRows();
  }
}

async function* rowsBelow(content: Content, delimiter: string, header: Row, from: number): AsyncGenerator<Row[]> {
  refuseTooManyRows(content);
  let ended = true;
  async function* body(): AsyncGenerator<string> {
    let skip = from;
    for await (const piece of content.pieces()) {
      if (skip < piece.length) {
        ended = /[\r\n]$/.test(piece);
        yield piece.slice(skip);
      }
      skip = Math.max(skip - piece.length, 0);
    }
  }
  let batch: Row[] = [];
  let number = header.number;
  let narrowest = header.cells.findLastIndex(Boolean) + 1;
  let last: Row | undefined;
  const parser = Readable.from(body()).pipe(parse(optionsFor(delimiter)));
  try {
    for await (const first of parser) {
      // Taking what is ready in one go saves a turn of the event loop for each row.
      for (let cells: string[] | null = first; cells; cells = parser.read()) {
        number += 1;
        const tidied = cells.map(tidy);
        if (!tidied.some(Boolean)) continue;
        if (last && last.cells.length > 1) narrowest = Math.min(narrowest, last.cells.length);
        last = { number, cells: tidied };
        batch.push(last);
      }
      if (batch.length < BATCH) continue;
      yield batch;
      batch = [];
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const causes: Record<string, string> = {
      CSV_QUOTE_NOT_CLOSED: 'a quotation mark is opened and never closed, so the file may be cut off',
      CSV_MAX_RECORD_SIZE: 'it is longer than the limit of 1 MB, or a quotation mark is never closed',
    };
    throw new Unreadable(`Row ${header.number + 1 + Number(error.records)}: ${causes[error.code] ?? error.message}.`);
  }
  if (last?.number === number && !ended && last.cells.length < narrowest && !TOTAL_LABEL.test(last.cells[0] ?? '')) {
    const columns = `${last.cells.length} of ${header.cells.length} columns`;
    throw new Unreadable(`Row ${number} stops after ${columns}, so the file looks cut off.`);
  }
  yield batch;
}

/** The text as each delimiter in it would split it. */
export function gridsOfText(content: Content): Grid[] {
  const lines: { text: string; end: number }[] = [];
  for (const match of content.opening.matchAll(LINE)) {
    if (lines.push({ text: match[1] ?? '', end: match.index + match[0].length }) === TOP_ROWS) break;
  }
  return DELIMITERS.filter((delimiter) => lines.some(({ text }) => text.includes(delimiter))).map((delimiter) => ({
    delimiter,
    top: lines
      .map(({ text }, index) => ({ number: index + 1, cells: cellsOf(text, delimiter) }))
      .filter(({ cells }) => cells.some(Boolean)),
    below: (header) => rowsBelow(content, delimiter, header, lines[header.number - 1]?.end ?? 0),
  }));
}
