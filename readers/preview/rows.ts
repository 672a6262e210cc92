// Some rows of a table, numbered by the same code that reads it, so that a record's place finds its row.
import { z } from 'zod';
import { isMail, mailIn } from '../mail/reader.ts';
import { type Content, Unreadable } from '../reader.ts';
import { allGridsOf, isWorkbook } from '../tables/own/book.ts';
import type { Grid, Row } from '../tables/own/table.ts';

const MOST_CELLS = 300;
const LONGEST_CELL = 300;

export const excerptQuery = z.object({
  sheet: z.string().max(200).optional().describe('By default, the first that holds anything.'),
  from: z.coerce.number().int().min(1).default(1).describe('A row number, as a spreadsheet shows it.'),
  limit: z.coerce.number().int().min(1).max(200).default(20),
});

const rowSchema = z.object({ number: z.number(), cells: z.array(z.string()) });
export const excerptSchema = z.object({
  sheets: z.array(z.string()),
  sheet: z.string().nullable(),
  header: rowSchema.nullable().describe('The row that looks like the headings.'),
  rows: z.array(rowSchema).describe('Empty rows are left out. There are none if the document is no table.'),
  more: z.boolean(),
});
export type Excerpt = z.infer<typeof excerptSchema>;

const filled = ({ cells }: Row): number => cells.filter(Boolean).length;

/** The right delimiter gives many rows one width. Of two that do, as with decimal commas, it gives the greater. */
function regularity({ top }: Grid): number {
  const widths = top.map(({ cells }) => cells.length).filter((width) => width > 1);
  return Math.max(0, ...widths.map((width) => widths.filter((other) => other === width).length * 1000 + width));
}

function headerOf({ top }: Grid): Row | undefined {
  const widest = Math.max(...top.map(filled));
  const first = top.find((row) => filled(row) > widest / 2);
  return first?.cells.some((cell) => /^[\d.,-]+$/.test(cell)) ? undefined : first;
}

async function rowsFrom(grid: Grid, start: Row, from: number, count: number): Promise<Row[]> {
  const wanted = (rows: readonly Row[]): Row[] => rows.filter(({ number }) => number >= from);
  const rows = wanted(grid.top.filter(({ number }) => number <= start.number));
  try {
    for await (const batch of grid.below(start)) {
      rows.push(...wanted(batch).slice(0, count));
      if (rows.length >= count) break;
    }
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    // A damaged file is the one that people most want to see.
    return (rows.length > 1 ? rows : wanted(grid.top)).slice(0, count);
  }
  return rows.slice(0, count);
}

const shown = ({ number, cells }: Row): Excerpt['rows'][number] => ({
  number,
  cells: cells
    .slice(0, MOST_CELLS)
    .map((cell) => (cell.length > LONGEST_CELL ? `${cell.slice(0, LONGEST_CELL)}…` : cell)),
});

const isTable = (content: Content): boolean =>
  isWorkbook(content) || !/^\s*[<{%]|\0/.test(content.opening.slice(0, 1000));

/** A mail is shown as plain text, a line to a row, so that nothing in it runs or is fetched. */
async function linesOfMail(content: Content, { from, limit }: z.infer<typeof excerptQuery>): Promise<Excerpt> {
  const mail = await mailIn(content).catch(() => undefined);
  const lines = mail ? [`From: ${mail.from}`, `Subject: ${mail.subject}`, ...mail.text.split('\n')] : [];
  const rows = lines
    .filter((line) => line.trim())
    .map((line, index) => ({ number: index + 1, cells: [line.trim()] }))
    .slice(from - 1);
  return { sheets: [], sheet: null, header: null, rows: rows.slice(0, limit).map(shown), more: rows.length > limit };
}

export async function excerptOf(content: Content, query: z.infer<typeof excerptQuery>): Promise<Excerpt> {
  if (isMail(content)) return linesOfMail(content, query);
  const grids = isTable(content) ? (await allGridsOf(content)).filter(({ top }) => top.length > 0) : [];
  const sheets = grids.flatMap(({ sheet }) => sheet ?? []);
  const grid =
    sheets.length > 0
      ? grids.find(({ sheet }) => sheet === (query.sheet ?? sheet))
      : grids.sort((a, b) => regularity(b) - regularity(a))[0];
  if (!grid) return { sheets, sheet: null, header: null, rows: [], more: false };
  const header = headerOf(grid);
  const rows = await rowsFrom(grid, header ?? (grid.top[0] as Row), query.from, query.limit + 1);
  return {
    sheets,
    sheet: grid.sheet ?? null,
    header: header ? shown(header) : null,
    rows: rows.slice(0, query.limit).map(shown),
    more: rows.length > query.limit,
  };
}
