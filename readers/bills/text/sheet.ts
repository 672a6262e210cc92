// Words with their positions, gathered into rows and cells. Text layers and OCR both end up here.

/** Measured from the top left of the page, in the page's own units. */
export interface Extent {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export interface Word extends Extent {
  text: string;
}

export interface PageWords {
  number: number;
  width: number;
  height: number;
  words: Word[];
  /** Read from a picture, so any character may be wrong. */
  scanned: boolean;
  /** Where a box lies in the original, as fractions of it, if the page was cut or turned to be read. */
  shown?(box: Extent): Extent;
}

/** Words that stand together on one row. */
export interface Cell extends Extent {
  text: string;
  words: Word[];
}

export interface Line extends Extent {
  page: PageWords;
  cells: Cell[];
}

export const heightOf = ({ top, bottom }: Extent): number => bottom - top;
export const middleOf = ({ top, bottom }: Extent): number => (top + bottom) / 2;
/** Negative when they are apart. */
export const overlapOf = (a: Extent, b: Extent): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

export function around(parts: readonly Extent[]): Extent {
  const all = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { left, right, top, bottom } of parts) {
    all.left = Math.min(all.left, left);
    all.right = Math.max(all.right, right);
    all.top = Math.min(all.top, top);
    all.bottom = Math.max(all.bottom, bottom);
  }
  return all;
}

// Gaps, as parts of the height of the type.
const WITHIN_WORD = 0.1;
const WITHIN_CELL = 0.75;
const WITHIN_LINE = 0.42;

const isLetter = (word: Word | undefined): boolean => word !== undefined && /^\p{L}$/u.test(word.text);

/** Spaced-out type comes letter by letter, and some fonts leave a gap after their widest letters. */
function rejoined(words: readonly Word[]): Word[] {
  const joined: Word[] = [];
  for (const [index, word] of words.entries()) {
    const [earlier, before, next] = [words[index - 2], words[index - 1], words[index + 1]];
    const isSpaced = isLetter(before) && isLetter(word) && (isLetter(earlier) || isLetter(next));
    const isAfterWide =
      /^[MW]$/.test(before?.text ?? '') && /^\p{Ll}{3}/u.test(word.text) && !/\d$/.test(earlier?.text ?? '');
    const last = isSpaced || isAfterWide ? joined.pop() : undefined;
    joined.push(last ? { ...around([last, word]), text: last.text + word.text } : word);
  }
  return joined;
}

function cellsOf(words: Word[]): Cell[] {
  const cells: Word[][] = [];
  for (const word of words.sort((a, b) => a.left - b.left)) {
    const cell = cells.at(-1);
    const last = cell?.at(-1);
    const size = last ? Math.min(heightOf(last), heightOf(word)) : 0;
    // Bold is sometimes made by printing a word twice.
    if (last?.text === word.text && word.left - last.left < size * WITHIN_WORD) continue;
    if (!cell || !last || word.left - last.right > size * WITHIN_CELL) cells.push([word]);
    else if (Math.abs(word.left - last.right) > size * WITHIN_WORD) cell.push(word);
    else cell[cell.length - 1] = { ...around([last, word]), text: last.text + word.text };
  }
  return cells
    .map(rejoined)
    .map((each) => Object.assign(around(each), { words: each, text: each.map(({ text }) => text).join(' ') }));
}

export function linesOf(page: PageWords): Line[] {
  const lines: Word[][] = [];
  for (const word of page.words.toSorted((a, b) => middleOf(a) - middleOf(b))) {
    const line = lines.at(-1);
    const first = line?.[0];
    const near = first && middleOf(word) - middleOf(first) < WITHIN_LINE * Math.min(heightOf(first), heightOf(word));
    if (line && near) line.push(word);
    else lines.push([word]);
  }
  return lines.map((words) => Object.assign(around(words), { page, cells: cellsOf(words) }));
}
