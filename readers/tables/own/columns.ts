// Typed access to the columns of one of the product's own tables.
import { unique } from '../../../domain/shared/collections.ts';
import type { Day } from '../../../domain/shared/days.ts';
import type { Decimal } from '../../../domain/shared/decimal.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { type DateOrder, parseDay } from '../../dates.ts';
import { type DecimalMark, parseAmount, parseFigure } from '../../numbers.ts';
import { type Faults, quoted, Unreadable } from '../../reader.ts';
import { Convention } from './convention.ts';
import { columnKey, DAMAGED_NUMBER, type Row, repeatsHeader, rowName, type Table } from './table.ts';

export interface Shape<Name extends string> {
  title: string;
  required: readonly Name[];
  optional: readonly Name[];
  dates: readonly Name[];
  numbers: readonly Name[];
  /** Other headings that people give a column. */
  synonyms?: Partial<Record<Name, readonly string[]>>;
}

/** Says nothing of the order of day and month in other dates. */
const YEAR_FIRST = /^\d{4}-\d\d-\d\d$/;

/** A cell that cannot be read. It spoils its row, and the other rows are still checked. */
export class BadCell extends Error {}

export function nameOf<Name extends string>(shape: Shape<Name>, heading: string): Name | undefined {
  const key = columnKey(heading);
  return [...shape.required, ...shape.optional].find((name) =>
    [name, ...(shape.synonyms?.[name] ?? [])].some((each) => columnKey(each) === key),
  );
}

export const missingColumns = <Name extends string>(shape: Shape<Name>, header: readonly string[]): Name[] =>
  shape.required.filter((name) => !header.some((heading) => nameOf(shape, heading) === name));

export function unreadColumnNotes<Name extends string>(shape: Shape<Name>, header: readonly string[]): string[] {
  const unread = header.filter((heading) => heading && !nameOf(shape, heading));
  return unread.length > 0 ? [`These columns were not read: ${listed(unread.map(quoted), 9)}.`] : [];
}

export class Columns<Name extends string> {
  readonly #shape: Shape<Name>;
  readonly #table: Table;
  readonly #index = new Map<Name, number>();
  readonly #dates = new Convention<DateOrder, Day>(['day-first', 'month-first'], parseDay);
  readonly #numbers = new Convention<DecimalMark, Decimal>(['.', ','], parseFigure, { remembers: false });
  /** The first row whose reading depended on each convention. */
  readonly #trusted = new Map<{ settled: boolean }, Row>();
  /** Headings that the table has no use for. */
  readonly ignored: string[] = [];

  constructor(shape: Shape<Name>, table: Table) {
    this.#shape = shape;
    this.#table = table;
    const missing = missingColumns(shape, table.header);
    if (missing.length > 0) {
      throw new Unreadable(
        `The header has no column ${listed(missing.map(quoted), 9)}. A ${shape.title} table needs ${shape.required.join(', ')}.`,
      );
    }
    table.header.forEach((heading, index) => {
      const name = nameOf(shape, heading);
      if (name && this.#index.has(name))
        throw new Unreadable(`The header has more than one column for ${quoted(name)}. Keep one.`);
      if (name) this.#index.set(name, index);
      else if (heading) this.ignored.push(heading);
    });
    for (const row of table.rows) this.learn(row);
  }

  /** Notes how the row writes dates and numbers. */
  learn(row: Row): void {
    for (const name of this.#shape.dates) {
      const text = this.cell(row, name);
      if (!YEAR_FIRST.test(text)) this.#dates.learn(text);
    }
    for (const name of this.#shape.numbers) this.#numbers.learn(this.cell(row, name));
  }

  /** Whether the rows so far show how each of them is to be read. */
  get settled(): boolean {
    return this.#dates.settled && this.#numbers.settled;
  }

  /** Rows that were read on the word of others, which the file has since contradicted. */
  get contradicted(): Row[] {
    return unique([...this.#trusted].filter(([{ settled }]) => !settled).map(([, row]) => row));
  }

  #read<Style extends string, Value>(
    convention: Convention<Style, Value>,
    text: string,
    row: Row,
  ): Value | null | undefined {
    if (convention.doubtful && !this.#trusted.has(convention)) {
      const [first, second] = convention.readings(text);
      if (first !== null && second !== null && first !== second) this.#trusted.set(convention, row);
    }
    return convention.read(text);
  }

  has(name: Name): boolean {
    return this.#index.has(name);
  }

  indexOf(name: Name): number {
    return this.#index.get(name) ?? -1;
  }

  cell(row: Row, name: Name): string {
    // Reading outside a list is many times slower than asking first.
    const index = this.#index.get(name);
    return index === undefined ? '' : (row.cells[index] ?? '');
  }

  bad(name: Name, cause: string): BadCell {
    return new BadCell(`column ${quoted(this.#table.header[this.#index.get(name) ?? -1] ?? name)}: ${cause}`);
  }

  text(row: Row, name: Name): string | undefined {
    const text = this.cell(row, name);
    if (!text) return undefined;
    if (text.includes('\uFFFD'))
      throw this.bad(name, `${quoted(text)} is not in the UTF-8 encoding. Save the file as "CSV UTF-8".`);
    if (text.includes('\0')) throw this.bad(name, 'it holds a NUL character, so the file looks damaged.');
    if (text.length > 1000) throw this.bad(name, 'it is longer than the limit of 1,000 characters.');
    return text;
  }

  /** A name or number that must stay exactly as issued. */
  identifier(row: Row, name: Name): string | undefined {
    const text = this.text(row, name);
    if (text && DAMAGED_NUMBER.test(text))
      throw this.bad(name, `a spreadsheet has rounded ${quoted(text)}. Format the column as text and enter it again.`);
    return text;
  }

  required<T>(name: Name, value: T | undefined): T {
    if (value === undefined) throw this.bad(name, 'it is empty.');
    return value;
  }

  day(row: Row, name: Name): Day | undefined {
    const text = this.text(row, name);
    if (!text) return undefined;
    const day = this.#read(this.#dates, text, row);
    if (day === null) throw this.bad(name, `cannot read ${quoted(text)} as a date. Write it as YYYY-MM-DD.`);
    if (day) return day;
    throw this.bad(
      name,
      `${quoted(text)} could be ${this.#dates.readings(text).join(' or ')}, and the file does not show which. Write it as YYYY-MM-DD.`,
    );
  }

  number(row: Row, name: Name): Decimal | undefined {
    const text = this.text(row, name);
    if (!text) return undefined;
    const value = this.#read(this.#numbers, text, row);
    if (value === null && DAMAGED_NUMBER.test(text))
      throw this.bad(name, `${quoted(text)} may have lost digits. Write the number in full.`);
    if (value === null) throw this.bad(name, `cannot read ${quoted(text)} as a number.`);
    if (value) return value;
    const [byDot, byComma] = this.#numbers.readings(text);
    if (byDot && this.#table.dotIsDecimal && this.#numbers.shown.size === 0 && text.includes('.')) return byDot;
    throw this.bad(
      name,
      `${quoted(text)} could be ${byDot} or ${byComma}, and the file does not show which. Write numbers with a decimal point and no thousands marks, in a comma-separated file.`,
    );
  }

  /** Null where it is no number, or could be two. It follows the file's decimal mark, and teaches nothing about it. */
  money(text: string): Decimal | null {
    const [byDot, byComma] = [parseAmount(text, '.'), parseAmount(text, ',')];
    if (byDot === null || byComma === null || byDot === byComma) return byDot ?? byComma;
    const mark = this.#numbers.style ?? (this.#table.dotIsDecimal ? '.' : undefined);
    return mark ? parseAmount(text, mark) : null;
  }

  /** One of a set of words, each with the spellings that mean it. */
  choice<T extends string>(row: Row, name: Name, words: Record<T, readonly string[]>): T | undefined {
    const text = this.text(row, name);
    if (!text) return undefined;
    const names = Object.keys(words) as T[];
    const chosen =
      names.find((word) => word === text) ??
      names.find((word) => [word, ...words[word]].some((each) => columnKey(each) === columnKey(text)));
    if (chosen) return chosen;
    throw this.bad(name, `${quoted(text)} is not one of ${names.join(', ')}.`);
  }

  /** Reads a row, or notes why it cannot be read. A header that recurs is passed over. */
  attempt<T>(row: Row, faults: Faults, read: (row: Row) => T | undefined): T | undefined {
    const { header } = this.#table;
    if (repeatsHeader(row, header)) return undefined;
    try {
      const wide = row.sheet === undefined && row.cells.length > header.length;
      if (row.shifted || (wide && this.#splitsNumber(row))) {
        faults.concernsAnything();
        throw new BadCell(
          `${row.shifted ?? `which has ${row.cells.length} cells under ${header.length} headings`}: a value with a separator in it needs quotation marks.`,
        );
      }
      return read(row);
    } catch (error) {
      if (!(error instanceof BadCell)) throw error;
      faults.add(`${rowName(row)}, ${error.message}`);
      return undefined;
    }
  }

  map<T>(faults: Faults, read: (row: Row) => T | undefined): T[] {
    return this.#table.rows.map((row) => this.attempt(row, faults, read)).filter((value) => value !== undefined);
  }

  /** An unquoted "11,900" shifts its row along, even where the cell that is pushed off the end is empty. */
  #splitsNumber(row: Row): boolean {
    return this.#shape.numbers.some((name) => /^\d+(\.\d+)?$/.test(row.cells[(this.#index.get(name) ?? -2) + 1] ?? ''));
  }
}
