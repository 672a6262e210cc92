// XLSX (ECMA-376), a row at a time. The libraries that stream it lose merged cells, and the others hold it whole.
import { posix } from 'node:path';
import { LIMITS, megabytes } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';
import type { Parts } from '../../zip.ts';
import type { Grid, Row } from '../own/table.ts';
import { type Cell, type Format, formatOf, isoDateCell, NOT_CALCULATED, numberCell } from './cells.ts';
import { attribute, isTrue, type Listener, parse, parsing } from './parts.ts';
import { addMerge, damagedWorkbook, gridOf, type Merges, MOST_COLUMNS, rowMaker } from './sheet.ts';
import { Texts } from './texts.ts';

interface Book {
  strings: Texts;
  formats: Format[];
  from1904: boolean;
  /** Set by programs that write formulas without working them out, and give 0 as their results. */
  awaitsCalculation: boolean;
}

/** The parts that one refers to, by id. */
async function relationsOf(parts: Parts, from: string): Promise<Map<string, { type: string; path: string }>> {
  const folder = posix.dirname(`/${from}`);
  const relations = new Map<string, { type: string; path: string }>();
  await parse(parts.text(posix.join(folder, '_rels', `${posix.basename(from)}.rels`).slice(1)), {
    open(_, { Id, Type = '', Target = '' }) {
      if (Id) relations.set(Id, { type: posix.basename(Type), path: posix.resolve(folder, Target).slice(1) });
    },
  });
  return relations;
}

const unescaped = (text: string): string =>
  (text.includes('_x')
    ? text.replace(/_x([\dA-F]{4})_/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    : text
  ).trim();

/** Gathers the text of values and of rich text, without the phonetic guides of Japanese. */
class Gathered {
  #text = '';
  #inside = false;
  #inGuide = false;

  note(name: string, opens: boolean): void {
    if (name === 'v' || name === 't') this.#inside = opens && !this.#inGuide;
    else if (name === 'rPh') this.#inGuide = opens;
  }

  add = (text: string): void => {
    if (this.#inside) this.#text += text;
  };

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }
}

async function stringsIn(parts: Parts, path: string): Promise<Texts> {
  if (parts.sizeOf(path) > LIMITS.fileBytes)
    throw new Unreadable(
      `The workbook's text comes to more than the limit of ${megabytes(LIMITS.fileBytes)}. Split it.`,
    );
  const [strings, gathered] = [new Texts(), new Gathered()];
  await parse(parts.text(path), {
    open: (name) => gathered.note(name, true),
    text: gathered.add,
    close: (name) => (name === 'si' ? strings.push(unescaped(gathered.take())) : gathered.note(name, false)),
  });
  return strings;
}

/** The built-in formats for dates and times, with the East Asian and Thai ones. */
const DATE_FORMATS = /^(1[4-9]|2[0-27-9]|3[0-6]|4[5-7]|5[0-8]|7[1-9]|8[01])$/;

async function formatsIn(parts: Parts, path: string): Promise<Format[]> {
  const [own, formats] = [new Map<string, Format>(), [] as Format[]];
  let list = '';
  await parse(parts.text(path), {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (['numFmts', 'cellXfs', 'cellStyleXfs', 'dxfs'].includes(name)) list = name;
      else if (name === 'numFmt' && list === 'numFmts') own.set(numFmtId, formatOf(formatCode));
      else if (name === 'xf' && list === 'cellXfs')
        formats.push(own.get(numFmtId) ?? { isDate: DATE_FORMATS.test(numFmtId) });
    },
  });
  return formats;
}

/** From 0, for a reference such as AB12. */
function columnOf(reference: string): number {
  let column = 0;
  for (let at = 0; reference.charCodeAt(at) >= 65; at += 1) column = column * 26 + (reference.charCodeAt(at) & 31);
  return column - 1;
}

/** They stand below the rows, so they are looked for first. A search is many times quicker than parsing. */
async function mergesIn(parts: Parts, path: string): Promise<Merges> {
  const merges: Merges = new Map();
  let rest = '';
  for await (const piece of parts.text(path)) {
    const text = rest + piece;
    const whole = text.lastIndexOf('>') + 1;
    rest = text.slice(whole).slice(-200);
    if (!text.includes('mergeCell')) continue;
    const found = text.slice(0, whole).matchAll(/<(?:\w+:)?mergeCell\s+ref=["']([A-Z]+)(\d+):[A-Z]+(\d+)/g);
    for (const [, column = '', row, lastRow] of found) addMerge(merges, Number(row), columnOf(column), Number(lastRow));
  }
  return merges;
}

function cellOf(value: string, type: string, style: number, hasFormula: boolean, book: Book): Cell {
  if (type === 's' && value) return { text: book.strings.at(Number(value)) ?? '#REF!' };
  if (type === 'd' && value) return isoDateCell(value);
  if (type === 'b' && value) return { text: String(isTrue(value)) };
  if (type !== 'n') return { text: unescaped(value) };
  if (hasFormula && (value === '' || (value === '0' && book.awaitsCalculation))) return { text: NOT_CALCULATED };
  const number = Number(value);
  return value.trim() && Number.isFinite(number)
    ? numberCell(number, book.formats[style], book.from1904)
    : { text: value.trim() };
}

async function* rowsIn(
  pieces: AsyncIterable<string>,
  makeRow: ReturnType<typeof rowMaker>,
  book: Book,
): AsyncGenerator<Row[]> {
  const [rows, gathered] = [[] as Row[], new Gathered()];
  let cells: Cell[] | undefined;
  let [number, column, type, style, hasFormula] = [0, -1, 'n', 0, false];
  const listener: Listener = {
    open(name, attributes) {
      if (name === 'c') {
        column = attributes.r ? columnOf(attributes.r) : column + 1;
        type = attributes.t ?? 'n';
        style = Number(attributes.s ?? 0);
        hasFormula = false;
      } else if (name === 'row') [cells, number, column] = [[], Number(attributes.r ?? number + 1), -1];
      else if (name === 'f') hasFormula = true;
      else if (cells) gathered.note(name, true);
    },
    text: gathered.add,
    close(name) {
      if (!cells) return;
      if (name === 'c') {
        if (column < 0 || column >= MOST_COLUMNS || !Number.isInteger(number)) throw damagedWorkbook();
        const cell = cellOf(gathered.take(), type, style, hasFormula, book);
        if (cell.text) cells[column] = cell;
      } else if (name === 'row') {
        const row = makeRow(number, cells);
        if (row) rows.push(row);
        cells = undefined;
      } else gathered.note(name, false);
    },
  };
  for await (const _ of parsing(pieces, listener)) if (rows.length > 0) yield rows.splice(0);
}

export async function gridsOfXlsx(parts: Parts): Promise<Grid[]> {
  const main = [...(await relationsOf(parts, '')).values()].find(({ type }) => type === 'officeDocument')?.path ?? '';
  if (!/(^|\/)workbook[^/]*\.xml$/i.test(main))
    throw new Unreadable('This office file is not a workbook that Closebook reads. Save the table as XLSX or CSV.');
  const relations = await relationsOf(parts, main);
  const book: Book = { strings: new Texts(), formats: [], from1904: false, awaitsCalculation: false };
  for (const { type, path } of relations.values()) {
    if (type === 'sharedStrings') book.strings = await stringsIn(parts, path);
    if (type === 'styles') book.formats = await formatsIn(parts, path);
  }
  const sheets: { name: string; hidden: boolean; path: string }[] = [];
  await parse(parts.text(main), {
    open(name, attributes) {
      if (name === 'workbookPr') book.from1904 ||= isTrue(attributes.date1904);
      if (name === 'calcPr') book.awaitsCalculation = isTrue(attributes.fullCalcOnLoad);
      if (name !== 'sheet') return;
      const target = relations.get(attribute(attributes, 'id') ?? '');
      if (!target) throw damagedWorkbook();
      const hidden = (attributes.state ?? 'visible') !== 'visible';
      if (target.type === 'worksheet') sheets.push({ name: attributes.name ?? '', hidden, path: target.path });
    },
  });
  if (new Set(sheets.map(({ path }) => path)).size < sheets.length) throw damagedWorkbook();
  const grids: Grid[] = [];
  for (const { name, hidden, path } of sheets) {
    const merges = await mergesIn(parts, path);
    grids.push(await gridOf({ name, hidden, rows: () => rowsIn(parts.text(path), rowMaker(name, merges), book) }));
  }
  return grids;
}
