// OpenDocument spreadsheets, a row at a time. A cell states its value and type apart from how it is shown.
import { LIMITS } from '../../../domain/shared/limits.ts';
import type { Parts } from '../../zip.ts';
import { type Grid, type Row, TOP_ROWS, tooManyRows } from '../own/table.ts';
import { type Cell, isoDateCell, numberCell } from './cells.ts';
import { type Attributes, attribute, type Listener, parsing } from './parts.ts';
import { addMerge, damagedWorkbook, gridOf, type Merges, MOST_COLUMNS, rowMaker } from './sheet.ts';

const countIn = (attributes: Attributes, name: string): number => Math.max(1, Number(attribute(attributes, name)) || 1);

function cellOf(attributes: Attributes, shown: string): Cell {
  // LibreOffice adds a type of its own, under the same name.
  const type = attributes['office:value-type'] ?? attribute(attributes, 'value-type');
  const value = attribute(attributes, 'value');
  if (attributes['calcext:value-type'] === 'error') return { text: shown || '#ERROR' };
  if (type === 'date') return isoDateCell(attribute(attributes, 'date-value') ?? '');
  if (type === 'boolean') return { text: attribute(attributes, 'boolean-value') ?? shown };
  if (type === 'time') {
    const [, hours, minutes, seconds] =
      /^PT(\d+)H(\d+)M([\d.]+)S$/.exec(attribute(attributes, 'time-value') ?? '') ?? [];
    return numberCell((Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds)) / 86_400, { isDate: true });
  }
  if (type !== 'string' && value && Number.isFinite(Number(value)))
    return numberCell(Number(value), { digits: /^0\d+$/.test(shown) ? shown.length : undefined });
  return { text: attribute(attributes, 'string-value')?.trim() || shown };
}

/** Follows content.xml, and gathers the rows of every sheet. */
class Contents implements Listener {
  readonly sheets: { name: string; hidden: boolean }[] = [];
  /** Each with the times that it is repeated. */
  readonly found: { sheet: number; row: Row; times: number }[] = [];
  readonly #hiddenStyles = new Set<string>();
  #style = '';
  #merges: Merges = new Map();
  #makeRow = rowMaker('', this.#merges);
  #row = { number: 1, times: 0, cells: [] as Cell[], column: 0 };
  #cell: { attributes: Attributes; shown: string } | undefined;
  /** The open elements within a cell. Only its own paragraphs are its text, and not a comment's or a drawing's. */
  readonly #within: string[] = [];

  open(name: string, attributes: Attributes): void {
    if (this.#cell) {
      this.#within.push(name);
      if (['p', 's', 'tab', 'line-break'].includes(name)) this.text(name === 'p' ? '\n' : ' ');
    } else if (name === 'style') this.#style = attribute(attributes, 'name') ?? '';
    else if (name === 'table-properties' && attribute(attributes, 'display') === 'false')
      this.#hiddenStyles.add(this.#style);
    else if (name === 'table') {
      const sheet = attribute(attributes, 'name') ?? '';
      this.sheets.push({ name: sheet, hidden: this.#hiddenStyles.has(attribute(attributes, 'style-name') ?? '') });
      this.#merges = new Map();
      this.#makeRow = rowMaker(sheet, this.#merges);
      this.#row = { number: 1, times: 0, cells: [], column: 0 };
    } else if (name === 'table-row') {
      const number = this.#row.number + this.#row.times;
      this.#row = { number, times: countIn(attributes, 'number-rows-repeated'), cells: [], column: 0 };
    } else if (name === 'table-cell') this.#cell = { attributes, shown: '' };
    // A covered cell may keep what it held before it was merged.
    else if (name === 'covered-table-cell') this.#row.column += countIn(attributes, 'number-columns-repeated');
  }

  text(text: string): void {
    if (this.#cell && this.#within[0] === 'p') this.#cell.shown += text;
  }

  close(name: string): void {
    if (this.#within.pop()) return;
    if (this.#cell) this.#closeCell(this.#cell.attributes, this.#cell.shown.trim());
    if (name !== 'table-row') return;
    const row = this.#makeRow(this.#row.number, this.#row.cells);
    if (row && row.number + this.#row.times > LIMITS.rows + 1) throw tooManyRows();
    if (row) this.found.push({ sheet: this.sheets.length - 1, row, times: this.#row.times });
  }

  #closeCell(attributes: Attributes, shown: string): void {
    const { number, cells, column } = this.#row;
    const cell = cellOf(attributes, shown);
    this.#cell = undefined;
    this.#row.column += countIn(attributes, 'number-columns-repeated');
    if (!cell.text) return;
    if (this.#row.column > MOST_COLUMNS) throw damagedWorkbook();
    for (let at = column; at < this.#row.column; at += 1) cells[at] = cell;
    addMerge(this.#merges, number, column, number + countIn(attributes, 'number-rows-spanned') - 1);
  }
}

const BATCH = 1000;

const copies = (row: Row, from: number, to: number): Row[] =>
  Array.from({ length: Math.max(0, to - from) }, (_, at) => ({ ...row, number: row.number + from + at }));

async function* rowsIn(parts: Parts, wanted: number): AsyncGenerator<Row[]> {
  const contents = new Contents();
  for await (const _ of parsing(parts.text('content.xml'), contents)) {
    let rows: Row[] = [];
    for (const { row, times } of contents.found.splice(0).filter(({ sheet }) => sheet === wanted))
      for (let from = 0; from < times; from += BATCH) {
        if (rows.push(...copies(row, from, Math.min(times, from + BATCH))) < BATCH) continue;
        yield rows;
        rows = [];
      }
    yield rows;
    if (contents.sheets.length > wanted + 1) return;
  }
}

export async function gridsOfOds(parts: Parts): Promise<Grid[]> {
  const contents = new Contents();
  const tops: Row[][] = [];
  for await (const _ of parsing(parts.text('content.xml'), contents))
    for (const { sheet, row, times } of contents.found.splice(0)) {
      const top = tops[sheet] ?? [];
      tops[sheet] = top;
      top.push(...copies(row, 0, Math.min(times, TOP_ROWS - top.length)));
    }
  return Promise.all(
    contents.sheets.map((sheet, at) => gridOf({ ...sheet, rows: () => rowsIn(parts, at) }, tops[at] ?? [])),
  );
}
