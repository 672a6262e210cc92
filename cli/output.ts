import type { Lines } from './define.ts';

/** Suppliers' text must not be able to steer the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]|[\u202a-\u202e\u2066-\u2069]/gu, ' ');

const flatten = (lines: Lines): string[] =>
  lines.flatMap((line) => (Array.isArray(line) ? flatten(line) : typeof line === 'string' ? line : []));

export function printResult(result: string | Lines, json: boolean): void {
  const text = typeof result === 'string' ? result : flatten(result).join('\n');
  process.stdout.write(`${json ? text : printable(text)}\n`);
}

export function printFailure(error: { code: string; message: string }, json: boolean): void {
  if (json) printResult(JSON.stringify({ error }, null, 2), json);
  else process.stderr.write(`${printable(error.message)}\n`);
}

export const say = (message: string): void => void process.stderr.write(`${printable(message)}\n`);

/** One line that rewrites itself on a terminal, and an occasional line elsewhere. */
export class Progress {
  #shown = '';
  #at = 0;

  show(text: string): void {
    if (text === this.#shown || (!process.stderr.isTTY && Date.now() - this.#at < 5000)) return;
    [this.#shown, this.#at] = [text, Date.now()];
    process.stderr.write(process.stderr.isTTY ? `\r\x1b[K${text}…` : `${text}…\n`);
  }

  end(): void {
    if (this.#shown && process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  }
}

/** Columns whose heading ends in ">" are set to the right, as figures are. */
export function table(headings: readonly string[], rows: readonly (readonly string[])[]): string[] {
  const all = [
    headings.map((heading) => heading.replace(/>$/, '')),
    ...rows.map((row) => row.map((cell) => cell.replaceAll('\n', ' '))),
  ];
  const widths = headings.map((_, column) => all.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const set = (cell: string, column: number): string =>
    headings[column]?.endsWith('>') ? cell.padStart(widths[column] ?? 0) : cell.padEnd(widths[column] ?? 0);
  return all.map((row) => row.map(set).join('  ').trimEnd());
}

/** What stands in a table for a figure that is not known. It is never 0. */
export const UNKNOWN = '–';
