// Splits a cell into words, numbers, dates and codes. What they mean is decided elsewhere.
import { DAYS, MONTHS, WORDLIKE_MONTHS } from '../../vocabulary/documents.ts';
import { OTHER_UNIT, UNITS } from '../../vocabulary/energy.ts';
import { TIER } from '../../vocabulary/metering.ts';
import { fold } from '../../vocabulary/terms.ts';
import type { Cell, Extent, Line } from './sheet.ts';

export interface Token extends Extent {
  kind: 'word' | 'number' | 'date' | 'code';
  text: string;
  folded: string;
  cell: Cell;
  row: Row;
  /** Its place in the row. */
  index: number;
  /** Of a number: as printed beside it. `days` and `other` are units that measure no supply. */
  unit?: string;
  /** Of a number: a currency or a price per unit stands beside it. */
  money?: 'amount' | 'rate';
  negative?: boolean;
}

export interface Row extends Line {
  tokens: Token[];
  folded: string;
  /** Its place in the document. */
  index: number;
}

const ACCENTS: Record<string, string> = { a: '[aä]', c: '[cç]', e: '[eé]', u: '[uû]' };
const BEFORE_YEAR = String.raw`(?=\.?(?: de)? ?20\d\d|[-/]\d\d)`;
const MONTH = `(?:${MONTHS.flat()
  .sort((a, b) => b.length - a.length)
  .map(
    (name) =>
      name.replace(/[aceu]/g, (letter) => ACCENTS[letter] as string) +
      (WORDLIKE_MONTHS.includes(name) ? BEFORE_YEAR : ''),
  )
  .join('|')})(?!\\p{L})\\.?`;
const YEAR = String.raw`(?:(?:19|20)\d\d|['’]\d\d)(?![\d]|[.,]\d)`;
const DATE = [
  String.raw`(?:19|20)\d\d[-/.]\d\d?[-/.]\d\d?(?!\d)`,
  String.raw`\d\d?(?<mark>[-/.])\d\d?\k<mark>(?:(?:19|20)\d\d|\d\d)(?!\d|[.,]\d{1,2}(?!\d))`,
  String.raw`20\d\d[- ]${MONTH}[- ]\d\d?(?![\d.,]| ?\p{L})`,
  String.raw`\d\d?[-/ ]${MONTH}[-/](?:${YEAR}|\d\d(?![\d.,]| ?${MONTH}))`,
  String.raw`\d\d?(?:st|nd|rd|th|er|\.)?(?: de |[ -])?${MONTH}(?:,?(?: del?)? ?${YEAR}| \d\d(?![\d,.]| ?${MONTH}| days))?`,
  String.raw`${MONTH} ?\d\d?(?:st|nd|rd|th)?(?!\d|[.,]\d{1,3}(?!\d))(?:,? ?${YEAR}|, \d\d(?![\d.,]| days)| [23]\d(?= to | ?[-–] ?${MONTH}))?`,
  String.raw`\d\d?/\d\d?(?![\d/])`,
  String.raw`\d\d\.\d\d\.(?![\d])(?= ?(?:[-–]|bis|$))`,
].join('|');
// Spaces group thousands only in threes. Some printers leave a gap after the decimal point.
const DIGITS = String.raw`\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?(?![\d/-]|[.,]\d)|[\d,]*\. \d{2,}(?![\d.,]|\s?\p{L}{3})|\d+(?:[.,]\d+)*|[.,]\d+`;
const TOKEN = new RegExp(
  String.raw`(?<date>${DATE})|(?<number>${DIGITS})(?![-/]?\d|-\p{L}+\d)|(?<word>n°|[ns]?m³|ft³|x(?=\d+[.,]\d|\d{1,3}\b)|\p{L}+(?![\p{L}\d]|[-/]\d{3}|-\p{L}*\d)|m3|#)|(?<code>[\p{L}\d]+(?:[-/][\p{L}\d]+)*)`,
  'giu',
);
const CURRENCY = String.raw`(?:[$€£₹₱₦¥]|\brs\b\.?|\b(?:inr|eur|euros?|usd|aud|gbp|nzd|cad|chf|rm|aed|php|sgd|zar|lkr|jpy|kes|ksh|ngn|hkd|pkr|sar|qar|thb|idr)\b)`;
const MONEY_BEFORE = new RegExp(`${CURRENCY} ?[-−(]? ?$`, 'i');
const MONEY_AFTER = new RegExp(`^ ?${CURRENCY}(?! ?\\d)`, 'i');
const RATE_AFTER =
  /^ ?(?:[$€£¢]|c€|ct|cents?|eur|euros?|[öø]re|kr|zł|rp\.?|[cp])? ?(?:\/|per\b|pro\b|par\b)|^ ?(?:¢|c€|ct\b|[cp]\b)/i;
const MINUS_BEFORE = /(?:^|[^\p{L}\d%)] ?|\p{L} )[-−–](?:[$€£] ?)?$|^[-−–] ?[$€£]? ?$/u;
const MINUS_AFTER = /^ ?[$€£]? ?CR\b|^-(?: |$)/i;

/** As in the Dutch "3500 MJ Utrecht". */
const POSTCODE_AND_TOWN = /^ ?[A-Z]{2} \p{Lu}[\p{L} -]+$/u;

const unitOpening = (folded: string): string | undefined =>
  UNITS.find(({ terms }) => terms.opening(folded))?.unit ??
  (DAYS.opening(folded) ? 'days' : OTHER_UNIT.opening(folded) && 'other');

function traitsOf(before: string, after: string): Pick<Token, 'unit' | 'money' | 'negative'> {
  const negative =
    MINUS_BEFORE.test(before) || MINUS_AFTER.test(after) || (/\([$€£]?$/.test(before) && after[0] === ')');
  if (RATE_AFTER.test(after)) return { money: 'rate', negative };
  if (MONEY_BEFORE.test(before) || MONEY_AFTER.test(after)) return { money: 'amount', negative };
  if (/^ ?[%°]/.test(after)) return { unit: 'other', negative };
  if (!/^ ?\p{L}/u.test(after) || (!before.trim() && POSTCODE_AND_TOWN.test(after))) return { negative };
  // "kWh/day" is an average and "MJ/m3" a heat content.
  return { unit: /^ ?[\p{L}\d³]+ ?\/ ?\p{L}/u.test(after) ? 'other' : unitOpening(fold(after.slice(0, 24))), negative };
}

function extentOf(cell: Cell, from: number, to: number): Extent {
  const edges = { left: cell.left, right: cell.right, top: cell.top, bottom: cell.bottom };
  let start = 0;
  for (const { text, left, right } of cell.words) {
    const at = (offset: number): number => left + ((right - left) * (offset - start)) / text.length;
    if (from >= start && from < start + text.length) edges.left = at(from);
    if (to > start && to <= start + text.length) edges.right = at(to);
    start += text.length + 1;
  }
  return edges;
}

function addTokens(cell: Cell, row: Row): void {
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(cell.text); match; match = TOKEN.exec(cell.text)) {
    const { date, number, word } = match.groups ?? {};
    let kind: Token['kind'] = date ? 'date' : number ? 'number' : word ? 'word' : 'code';
    let [text] = match;
    const last = row.tokens.at(-1);
    // "Tier 1 500 kWh" is two numbers.
    if (number && /^\d /.test(text) && last?.cell === cell && TIER.in(last.folded)) text = text.slice(0, 1);
    const rest = (): string => cell.text.slice(match.index + text.length);
    let traits: ReturnType<typeof traitsOf> = number
      ? traitsOf(cell.text.slice(Math.max(0, match.index - 8), match.index), rest())
      : {};
    if (
      number &&
      /^\p{L}/u.test(rest()) &&
      !traits.unit &&
      !traits.money &&
      !/^(?:CR|[xAE])(?!\p{L}|\d{3})/u.test(rest())
    ) {
      [kind, traits] = ['code', {}];
      text += /^[\p{L}\d-]*/u.exec(rest())?.[0];
    }
    TOKEN.lastIndex = match.index + text.length;
    const { left, right, top, bottom } = extentOf(cell, match.index, TOKEN.lastIndex);
    const { unit, money, negative } = traits;
    // Spelt out, so that all tokens have one shape. Spreading made every later rule slower.
    row.tokens.push({
      left,
      right,
      top,
      bottom,
      unit,
      money,
      negative,
      kind,
      text,
      folded: fold(text),
      cell,
      row,
      index: row.tokens.length,
    });
  }
}

export function rowOf(line: Line, index: number): Row {
  const { left, right, top, bottom, page, cells } = line;
  const row: Row = { left, right, top, bottom, page, cells, index, tokens: [], folded: '' };
  for (const cell of line.cells) addTokens(cell, row);
  row.folded = row.tokens.map(({ folded }) => folded).join(' ');
  for (const token of row.tokens) {
    // A unit or a currency may have a column of its own.
    const next = token.kind === 'number' && !token.unit && !token.money ? row.tokens[token.index + 1] : undefined;
    const isSerial = token.index === 0 && /^\d{7,}$/.test(token.text);
    if (next && !isSerial && next.cell !== token.cell && next.cell.words.length === 1 && !next.cell.text.includes('/'))
      token.unit = unitOpening(fold(next.cell.text));
  }
  return row;
}
