import { remembering } from '../../../domain/shared/collections.ts';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { Unreadable } from '../../reader.ts';

/** The rows under a header, whatever kind of file they came from. */
export interface Table {
  header: string[];
  rows: Row[];
  /** Whether a dot can be trusted to be the decimal mark where the numbers themselves do not show it. */
  dotIsDecimal: boolean;
  /** What was left out, such as a hidden sheet. */
  notes?: string[];
}

export interface Row {
  /** As a spreadsheet numbers it. */
  number: number;
  sheet?: string;
  cells: string[];
  /** What shows that a separator in one of its values has moved the rest along. Such a row never counts. */
  shifted?: string;
}

/** One way to see a file as rows: a sheet of a workbook, or text split by one delimiter. */
export interface Grid {
  sheet?: string;
  hidden?: boolean;
  delimiter?: string;
  /** The first rows that hold anything, among which a header is looked for. */
  top: Row[];
  /** The rows that hold anything below one of `top`, some at a time. */
  below(header: Row): AsyncIterable<Row[]>;
}

export const TOP_ROWS = 200;

export const tooManyRows = (): Unreadable =>
  new Unreadable(`The file has more than the limit of ${LIMITS.rows.toLocaleString('en')} rows. Split it.`);

/** Column names match whatever their letter case, spacing and punctuation. */
export const columnKey: (name: string) => string = remembering((name) =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, ''),
);

export const rowName = ({ sheet, number }: Pick<Row, 'sheet' | 'number'>): string =>
  `${sheet ? `Sheet ${sheet}, row` : 'Row'} ${number}`;

export const TOTAL_LABEL = /^((grand|sub) ?)?(totals?|sum|totaal|summe|gesamt|totale)\b/i;

/** A long number as a spreadsheet leaves it once it has dropped its last digits. */
export const DAMAGED_NUMBER = /^\d([.,]\d+)?E\+\d+$/i;

/** Files that were joined together have their header more than once. */
export const repeatsHeader = ({ cells }: Row, header: readonly string[]): boolean =>
  header.every((heading, index) => (cells[index] ?? '').replace('\uFEFF', '') === heading);
