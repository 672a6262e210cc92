// Which references hold records of which invoice. It is derived from the records, and `rebuild` makes it again.
import { groupsOf, unique } from '../domain/shared/collections.ts';
import type { Span } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { listsOf } from './dialects.ts';
import { deleteAll, forAll, insertAll } from './sql.ts';

/** An invoice whose records are not all for the same days, or are not all from one issue of it. */
export interface Tie extends Span {
  number: string;
  source: string;
  /** It was stated more than once, or another document names it. */
  contested: boolean;
}

export type InvoicedRecord = readonly [source: string, start: string, end: string, invoices: string, ...unknown[]];

/** Notes the invoices that these records bear or name, and adds their numbers to `numbers`. */
export async function noteInvoices(
  tx: Tx,
  readingId: number,
  records: readonly InvoicedRecord[],
  numbers: Set<string>,
): Promise<void> {
  const lines: string[][] = [];
  for (const [source, start, end, invoices] of records) {
    const [number, named, revision] = invoices.split(' ');
    if (number) lines.push([number, source, `${readingId} ${revision}`, start, end]);
    if (named) lines.push([named, source, `${readingId} names`, start, end]);
  }
  for (const [number] of lines) numbers.add(number as string);
  const columns = ['number', 'source', 'issue', 'start_day', 'end_day'];
  await insertAll(tx, 'invoice_lines', columns, lines, (line) => line, 'on conflict do nothing');
}

/** Brings the ties of these invoices up to date, and returns them. */
export async function tieInvoices(tx: Tx, numbers: Iterable<string>): Promise<Tie[]> {
  const varies = (column: string): string => `min(${column}) <> max(${column})`;
  const found = await forAll<[string, string, string, number]>([...numbers], (some) =>
    listsOf(
      tx('invoice_lines')
        .whereIn('number', some)
        .groupBy('number')
        .havingRaw(['issue', 'start_day', 'end_day'].map(varies).join(' or '))
        .select('number', tx.raw('min(start_day), max(end_day), count(distinct issue)')),
    ),
  );
  const extents = new Map(found.map(([number, start, end, issues]) => [number, { start, end, contested: issues > 1 }]));
  const holders = await forAll<[string, string]>([...extents.keys()], (some) =>
    listsOf(tx('invoice_lines').whereIn('number', some).distinct('number', 'source')),
  );
  const ties = holders.map(([number, source]) => ({ number, source, ...extents.get(number) }) as Tie);
  await deleteAll(tx, 'invoice_ties', 'number', [...extents.keys()]);
  await insertAll(tx, 'invoice_ties', ['number', 'source', 'first_day', 'last_day', 'contested'], ties, (tie) => [
    tie.number,
    tie.source,
    tie.start,
    tie.end,
    Number(tie.contested),
  ]);
  return ties;
}

async function tiesWhere(tx: Tx, column: string, keys: readonly string[], days?: Span): Promise<Tie[]> {
  const rows = await forAll<[string, string, string, string, number]>(keys, (some) => {
    const query = tx('invoice_ties')
      .whereIn(column, some)
      .select('number', 'source', 'first_day', 'last_day', 'contested');
    return listsOf(days ? query.where('last_day', '>=', days.start).where('first_day', '<=', days.end) : query);
  });
  return rows.map(([number, source, start, end, contested]) => ({
    number,
    source,
    start,
    end,
    contested: contested > 0,
  }));
}

export const tiesOfReferences = (tx: Tx, sources: readonly string[], days?: Span): Promise<Tie[]> =>
  tiesWhere(tx, 'source', sources, days);

/** Every tie of the contested invoices among these, by number. */
export async function contestedAmong(tx: Tx, ties: readonly Tie[]): Promise<Tie[][]> {
  const numbers = unique(ties.filter(({ contested }) => contested).map(({ number }) => number));
  return groupsOf(await tiesWhere(tx, 'number', numbers), ({ number }) => number);
}

export async function forgetInvoices(tx: Tx): Promise<void> {
  for (const table of ['invoice_lines', 'invoice_ties']) await tx(table).delete();
}
