import { promisify } from 'node:util';
import { deflateRaw, inflateRaw } from 'node:zlib';
import { referenceOf } from '../domain/meters/scope.ts';
import type { ReadRecord } from '../domain/records/record.ts';
import { invoiceKey } from '../domain/records/spellings.ts';
import { packRecord } from './packing.ts';

/** `invoices` is its number, the number that it names and its revision, with a space between each. */
export type PackedRecord = [source: string, start: string, end: string, invoices: string, body: string];

export const invoicesOf = ({ invoice, corrects, revision = '' }: ReadRecord): string =>
  `${invoiceKey(invoice)} ${invoiceKey(corrects)} ${revision}`;

export const packed = (record: ReadRecord): PackedRecord => [
  referenceOf(record),
  record.start,
  record.end,
  invoicesOf(record),
  packRecord(record),
];

/** Holds a long table's records, packed and compressed, until the whole file has proved readable. */
export class Spool {
  readonly #batches: { sources: string[]; rest: Promise<Buffer> }[] = [];
  readonly #sources = new Map<string, string>();
  count = 0;

  add(records: readonly ReadRecord[]): void {
    const rows = records.map(packed);
    const sources = rows.map(([source]) => {
      if (!this.#sources.has(source)) this.#sources.set(source, source);
      return this.#sources.get(source) ?? source;
    });
    // Days have ten characters, and JSON starts with a bracket and has no line breaks.
    const text = rows.map(([, start, end, invoices, body]) => start + end + invoices + body).join('\n');
    this.#batches.push({ sources, rest: promisify(deflateRaw)(text, { level: 1, chunkSize: 1 << 16 }) });
    this.count += records.length;
  }

  async *batches(): AsyncGenerator<PackedRecord[]> {
    for (const { sources, rest } of this.#batches) {
      const lines = (await promisify(inflateRaw)(await rest, { chunkSize: 1 << 20 })).toString().split('\n');
      yield sources.map((source, index): PackedRecord => {
        const line = lines[index] as string;
        const body = line.indexOf('[');
        return [source, line.slice(0, 10), line.slice(10, 20), line.slice(20, body), line.slice(body)];
      });
    }
  }
}
