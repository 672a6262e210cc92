// A document as rows of tokens, with the words that stand beside and above each.
import type { Place } from '../../../domain/records/record.ts';
import { fold } from '../../vocabulary/terms.ts';
import { around, type Cell, type Extent, heightOf, linesOf, overlapOf, type PageWords } from './sheet.ts';
import { type Row, rowOf, type Token } from './tokens.ts';

export interface Bill {
  rows: Row[];
  /** Numbers, dates and codes, in reading order. */
  values: Token[];
  folded: string;
  scanned: boolean;
}

export function billOf(pages: readonly PageWords[]): Bill {
  const rows = pages.flatMap(linesOf).map(rowOf);
  for (const row of rows) SIBLINGS.set(row, rows);
  return {
    rows,
    values: rows.flatMap(({ tokens }) => tokens.filter(({ kind }) => kind !== 'word')),
    folded: rows.map(({ folded }) => folded).join(' '),
    scanned: pages.some(({ scanned }) => scanned),
  };
}

const SIBLINGS = new WeakMap<Row, Row[]>();

export function remembered<K extends object, V>(compute: (key: K) => V): (key: K) => V {
  const known = new WeakMap<K, V>();
  return (key) => {
    const found = known.get(key);
    if (found !== undefined || known.has(key)) return found as V;
    const value = compute(key);
    known.set(key, value);
    return value;
  };
}

export const foldedOf = remembered((cell: Cell) => fold(cell.text));
export const wordsOf = (tokens: readonly Token[]): string =>
  tokens
    .filter(({ kind }) => kind === 'word')
    .map(({ folded }) => folded)
    .join(' ');
export const isProse = (cell: Cell): boolean => cell.words.length > 8;

/** The rows of the same page, nearest first, up to so many heights of type above (negative) or below. */
export function rowsBeside({ row, top, bottom }: Token, heights: number): Row[] {
  const [rows, step] = [SIBLINGS.get(row) ?? [], Math.sign(heights)];
  const found: Row[] = [];
  for (let index = row.index + step; rows[index]?.page === row.page; index += step) {
    const other = rows[index] as Row;
    if (Math.abs(other.bottom - bottom) > Math.abs(heights) * (bottom - top)) break;
    found.push(other);
  }
  return found;
}

/** The words just before a value: those of its own cell, or else of the cell to its left. */
export const labelOf = remembered((token: Token): string => {
  const words: Token[] = [];
  for (const before of token.row.tokens.slice(0, token.index).reverse()) {
    if (words.length > 0 && before.cell !== words[0]?.cell) break;
    if (before.kind === 'word') words.unshift(before);
    else if (before.kind !== 'date' && words.length > 0) break;
    else if (before.kind !== 'date' && before.cell === token.cell) return '';
  }
  return wordsOf(words.slice(-6));
});

/** The next few words of its own cell. */
export const wordsAfter = (token: Token): string =>
  wordsOf(token.row.tokens.slice(token.index + 1, token.index + 6).filter(({ cell }) => cell === token.cell));

/** Whether nothing but its label stands before the value. */
export const followsLabel = (token: Token): boolean => token.row.tokens[token.index - 1]?.kind === 'word';

/** The tokens of a value's own row, which on a page of two columns starts after the other column's amount or prose. */
export const leadOf = remembered((token: Token): Token[] => {
  const lead: Token[] = [];
  for (const before of token.row.tokens.slice(0, token.index).reverse()) {
    const worded = lead.some(({ kind }) => kind === 'word');
    const opensCell = before.cell !== (lead[0] ?? token).cell;
    if (worded && opensCell && (before.money === 'amount' || isProse(before.cell))) break;
    lead.unshift(before);
  }
  return lead;
});

export const leadWordsOf = remembered((token: Token): string =>
  leadOf(token)
    .map(({ folded }) => folded)
    .join(' '),
);

const LONGEST_GAP = 8;

const holdsValue = (cell: Cell, row: Row): boolean =>
  row.tokens.some((token) => token.cell === cell && token.kind !== 'word');

/** In a row of headings that are set flush left, the one whose column a figure ends. */
function headingLeftOf(column: Extent, row: Row): Cell | undefined {
  if (row.cells.length < 4 || row.tokens.some(({ kind }) => kind !== 'word')) return undefined;
  const cell = row.cells.findLast(({ right }) => right <= column.left);
  return cell && column.left - cell.right < 1.5 * heightOf(cell) ? cell : undefined;
}

/** The heading of a value's column, with its lines joined, and how many heights of type above the value it ends. */
export const headingOf = remembered((token: Token): { text: string; distance: number } => {
  const size = heightOf(token);
  // The figures of two narrow columns can touch.
  const isShared = token.cell.words.filter(({ text }) => /^\d[\d,]*[.,]\d+$/.test(text)).length > 1;
  const column = token.cell.words.length <= 3 && !isShared ? token.cell : token;
  const parts: string[] = [];
  // A short figure that is set flush right may miss its heading, where the longer ones above it do not.
  let widest: Extent = column;
  let [reached, distance] = [token.top, Infinity];
  for (const row of rowsBeside(token, -70)) {
    if (parts.length > 0 && (reached - row.bottom > size * 0.9 || parts.length === 3)) break;
    const over = (extent: Extent): Cell | undefined => row.cells.find((each) => overlapOf(each, extent) > 0);
    const cell = over(column) ?? over(widest) ?? (parts.length === 0 ? headingLeftOf(column, row) : undefined);
    if (!cell) continue;
    // A long gap in the column is the end of its table.
    if (parts.length === 0 && reached - row.bottom > size * LONGEST_GAP) break;
    if (holdsValue(cell, row) || !/\p{L}/u.test(cell.text)) {
      if (parts.length > 0) break;
      reached = row.top;
      if (cell.words.length === 1 && Math.abs(cell.right - column.right) < size / 2) widest = around([widest, cell]);
      continue;
    }
    // Headings that touch each other make one long cell.
    const words = cell.words.length > 4 ? cell.words.filter((word) => overlapOf(word, column) > -size) : cell.words;
    parts.unshift(fold(words.map(({ text }) => text).join(' ')));
    distance = Math.min(distance, (token.top - row.bottom) / size);
    reached = row.top;
  }
  return { text: parts.join(' '), distance };
});

export const headerOf = (token: Token): string => headingOf(token).text;

const rounded = (fraction: number): number => Math.round(Math.min(1, Math.max(0, fraction)) * 10_000) / 10_000;

export function placeOf(tokens: readonly [Token, ...Token[]]): Required<Pick<Place, 'page' | 'box' | 'text'>> {
  const [{ row }] = tokens;
  const box = around(tokens.filter((token) => token.row === row));
  const { number, width, height, shown } = row.page;
  const { left, right, top, bottom } = shown?.(box) ?? {
    left: box.left / width,
    right: box.right / width,
    top: box.top / height,
    bottom: box.bottom / height,
  };
  return {
    page: number,
    box: [rounded(left), rounded(top), rounded(right - left), rounded(bottom - top)],
    text: [
      ...new Set([...leadOf(tokens[0]), ...tokens].filter((token) => token.row === row).map(({ cell }) => cell.text)),
    ]
      .join(' ')
      .slice(-200),
  };
}
