import { Readable } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { linesOf } from '../../lines.ts';
import { type Content, Unreadable } from '../../reader.ts';
import { type Grid, type Row, repeatsHeader, TOP_ROWS, TOTAL_LABEL, tooManyRows } from './table.ts';

const DELIMITERS = [',', ';', '\t', '|'];
const BATCH = 2000;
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
  (cell && (cell[0] === '=' || cell[0] === "'") ? cell.replace(/^="(.*)"$|^'(\d+)$/, '$1$2') : cell).trim();

function cellsOf(line: string, delimiter: string): string[] {
  try {
    return (parseAll(line, optionsFor(delimiter))[0] ?? []).map(tidy);
  } catch {
    return [];
  }
}

export function refuseTooManyRows({ bytes }: Content): void {
  const ending = bytes.includes(10) ? 10 : 13;
  let lines = 0;
  for (let at = bytes.indexOf(ending); at >= 0; at = bytes.indexOf(ending, at + 1)) {
    lines += 1;
    if (lines > LIMITS.rows) throw tooManyRows();
  }
}

const tooLong = 'it is longer than the limit of 1 MB, or a quotation mark is never closed';

/** Stops the reading at a row, counted from 0 below the header. */
class BadText extends Error {
  readonly row: number;

  constructor(row: number, cause: string) {
    super(cause);
    this.row = row;
  }
}

async function* parsed(text: AsyncIterable<string>, delimiter: string): AsyncGenerator<string[][]> {
  const parser = Readable.from(text).pipe(parse(optionsFor(delimiter)));
  try {
    for await (const first of parser) {
      // Taking what is ready in one go saves a turn of the event loop for each row.
      const ready: string[][] = [];
      for (let cells: string[] | null = first; cells; cells = parser.read()) ready.push(cells);
      yield ready;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const causes: Record<string, string> = {
      CSV_QUOTE_NOT_CLOSED: 'a quotation mark is opened and never closed, so the file may be cut off',
      CSV_MAX_RECORD_SIZE: tooLong,
    };
    throw new BadText(Number(error.records), causes[error.code] ?? error.message);
  }
}

/** Text with no quotation mark has nothing to parse, and splitting it is several times quicker. */
async function* split(text: AsyncIterable<string>, delimiter: string): AsyncGenerator<string[][]> {
  let count = 0;
  for await (const lines of linesOf(text)) {
    const long = lines.findIndex((line) => line.length > LIMITS.rowBytes);
    if (long >= 0) throw new BadText(count + long, tooLong);
    count += lines.length;
    yield lines.map((line) => line.split(delimiter));
  }
}

const shapeOf = (cell = ''): string => cell.replace(/\d+/g, '9').replace(/\p{L}+/gu, 'a');

/** Gives the test of whether a separator inside a value has moved a row's other cells along. It says what shows it. */
function shiftTest(header: Row, top: readonly Row[], delimiter: string): (cells: string[]) => string | undefined {
  const { length } = header.cells;
  const below = top.filter((row) => row.number > header.number && !repeatsHeader(row, header.cells));
  const whole = below.filter(({ cells }) => cells.length >= length);
  const splits = (cells: string[], at: number): boolean =>
    /^-?[1-9]\d{0,2},\d{3}(\.\d+)?$/.test(`${cells[at]}${delimiter}${cells[at + 1]}`);
  // A writer may end every row with a separator. Otherwise a further cell, even an empty one, shows a shift.
  const usual = header.cells.some((_, at) => whole.every(({ cells }) => splits(cells, at)))
    ? length
    : Math.min(...whole.map(({ cells }) => cells.length));
  // Another may leave off an empty last cell, and a shifted row then fills it.
  const short = below.filter(({ cells }) => cells.length === length - 1);
  const endings = new Set(short.map(({ cells }) => shapeOf(cells.at(-1))).filter(Boolean));
  const endsInNotes = /^(notes?|comments?|remarks?)$/i.test(header.cells.at(-1) ?? '');
  const isPushed = (last = ''): boolean => endings.has(shapeOf(last)) || (endsInNotes && /^[$€£][\d.]+$/.test(last));
  return (cells) => {
    if (cells.length > length && (cells.length > usual || cells.slice(length).some(Boolean)))
      return `which has ${cells.length} cells under ${length} headings`;
    if ((endings.size === 0 && !endsInNotes) || cells.length !== length || !isPushed(cells.at(-1))) return undefined;
    const at = cells.findIndex((_, index) => splits(cells, index));
    return at < 0 ? undefined : `where ${cells[at]},${cells[at + 1]} looks like one number in two cells`;
  };
}

async function* rowsBelow(
  content: Content,
  delimiter: string,
  header: Row,
  top: readonly Row[],
  from: number,
): AsyncGenerator<Row[]> {
  refuseTooManyRows(content);
  let ended = true;
  async function* body(): AsyncGenerator<string> {
    let skip = from;
    for await (const piece of content.pieces()) {
      if (skip < piece.length) {
        ended = piece.endsWith('\n') || piece.endsWith('\r');
        yield piece.slice(skip);
      }
      skip = Math.max(skip - piece.length, 0);
    }
  }
  const shiftIn = shiftTest(header, top, delimiter);
  let batch: Row[] = [];
  let number = header.number;
  let narrowest = header.cells.findLastIndex(Boolean) + 1;
  let last: Row | undefined;
  try {
    // No character takes less than a byte, so the search starts in or before the header.
    for await (const ready of (content.bytes.includes('"', from) ? parsed : split)(body(), delimiter)) {
      for (const cells of ready) {
        number += 1;
        for (let at = 0; at < cells.length; at += 1) cells[at] = tidy(cells[at] as string);
        if (!cells.some(Boolean)) continue;
        if (last && last.cells.length > 1) narrowest = Math.min(narrowest, last.cells.length);
        last = { number, cells, shifted: shiftIn(cells) };
        batch.push(last);
      }
      if (batch.length < BATCH) continue;
      yield batch;
      batch = [];
    }
  } catch (error) {
    throw error instanceof BadText ? new Unreadable(`Row ${header.number + 1 + error.row}: ${error.message}.`) : error;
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
  return DELIMITERS.filter((delimiter) => lines.some(({ text }) => text.includes(delimiter))).map((delimiter) => {
    const top = lines
      .map(({ text }, index) => ({ number: index + 1, cells: cellsOf(text, delimiter) }))
      .filter(({ cells }) => cells.some(Boolean));
    return {
      delimiter,
      top,
      below: (header) => rowsBelow(content, delimiter, header, top, lines[header.number - 1]?.end ?? 0),
    };
  });
}
