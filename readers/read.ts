import { concernsOfProposal, type Reading } from '../domain/records/reading.ts';
import { type ReadRecord, recordFault } from '../domain/records/record.ts';
import { billReader } from './bills/pdf/reader.ts';
import { clutterReader } from './clutter.ts';
import { entryReader } from './entry.ts';
import { mailReader } from './mail/reader.ts';
import { greenButtonReader } from './meter-data/green-button/reader.ts';
import { nemReader } from './meter-data/nem/reader.ts';
import { Content, type ReadContext, type Reader, Unreadable } from './reader.ts';
import { tableReader } from './tables/own/reader.ts';
import { rowName } from './tables/own/table.ts';

/** The first that recognises a document reads it. */
const READERS: readonly Reader[] = [
  clutterReader,
  entryReader,
  mailReader,
  billReader,
  greenButtonReader,
  nemReader,
  tableReader,
];

/** Changes when any reader does, which is when the stored originals are read again. */
export const READER_SET = READERS.map(({ id }) => id).join(' ');

export function failedReading(reader: string, error: Unreadable): Reading {
  const problems = error.messages.map((message) => ({ message }));
  return { reader, outcome: 'failed', kind: 'unknown', records: [], problems, concerns: error.concerns };
}

/** Returns the records, unless one of them lies far outside real life. */
export function requireReal(records: readonly ReadRecord[]): readonly ReadRecord[] {
  for (const record of records) {
    const fault = recordFault(record);
    if (!fault) continue;
    const { sheet, row, page, path } = record.place;
    const place = row ? rowName({ sheet, number: row }) : (path ?? `Page ${page ?? 1}`);
    throw new Unreadable(`${place} cannot count: ${fault}.`);
  }
  return records;
}

/** Never throws: whatever goes wrong with one document is that document's outcome. */
export async function readDocument(bytes: Buffer, context: ReadContext): Promise<Reading> {
  const content = new Content(bytes);
  let reader: Reader | undefined;
  try {
    if (bytes.length === 0) throw new Unreadable('The file is empty.');
    reader = READERS.find((each) => each.recognises(content));
    if (!reader) throw new Unreadable('This is not a kind of file that Closebook reads. docs/formats.md lists them.');
    const spool: ReadContext['spool'] = context.spool && ((records) => context.spool?.(requireReal(records)));
    const reading = { reader: reader.id, ...(await reader.read(content, { ...context, spool })) };
    // A proposal counts nothing, and its reviewer may correct it.
    if (reading.outcome === 'parsed') requireReal(reading.records);
    return { ...reading, concerns: reading.concerns ?? concernsOfProposal(reading) };
  } catch (error) {
    const known =
      error instanceof Unreadable ? error : new Unreadable(`The reader stopped unexpectedly: ${String(error)}`);
    return failedReading(reader?.id ?? 'none', known);
  }
}
