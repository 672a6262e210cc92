import { createHash } from 'node:crypto';
import type { Tx } from '../../db/database.ts';
import { addReading, findDocuments, unreadDocuments } from '../../db/documents.ts';
import type { Reading } from '../../domain/records/reading.ts';
import { holdsAllOf, replacedReading } from '../../domain/records/whole-copy.ts';
import { READER_SET } from '../../readers/read.ts';

interface Unread {
  size: number;
  reading: Reading;
}

/** The failed files and held exports, any of which a later file may be a whole copy of. */
export class Incomplete {
  readonly #unread = new Map<string, Unread>();

  static async load(tx: Tx): Promise<Incomplete> {
    const incomplete = new Incomplete();
    for (const { sha256, size, reading } of await unreadDocuments(tx))
      incomplete.note(sha256, size, { ...reading, records: reading.proposal ?? [] });
    return incomplete;
  }

  note(sha256: string, size: number, reading: Reading): void {
    if (reading.outcome === 'failed' || (reading.outcome === 'needs-review' && reading.exportFacts))
      this.#unread.set(sha256, { size, reading });
    else this.#unread.delete(sha256);
  }

  /** Those that this file begins with, byte for byte, or has every row of. */
  completedBy(bytes: Buffer, reading: Reading): string[] {
    if (reading.outcome !== 'parsed') return [];
    // A header alone is how any month's file begins.
    const firstRow = bytes.indexOf('\n') + 2;
    const opening = createHash('sha256');
    let hashed = 0;
    const beginsWith = (sha256: string, size: number): boolean => {
      if (size <= firstRow || size >= bytes.length) return false;
      opening.update(bytes.subarray(hashed, size));
      hashed = size;
      return opening.copy().digest('hex') === sha256;
    };
    return [...this.#unread]
      .sort(([, a], [, b]) => a.size - b.size)
      .filter(([sha256, unread]) => beginsWith(sha256, unread.size) || holdsAllOf(reading, unread.reading))
      .map(([sha256]) => sha256);
  }
}

/** `wholeCopies` gives the whole copy of each incomplete file. Returns those that it closed. */
export async function closeIncomplete(tx: Tx, wholeCopies: Map<string, string>, at: string): Promise<string[]> {
  const states = await findDocuments(tx, [...wholeCopies].flat());
  const closed: string[] = [];
  for (const [sha256, copy] of wholeCopies) {
    const [incomplete, whole] = [states.get(sha256), states.get(copy)];
    if (whole?.outcome !== 'parsed' || !(incomplete?.outcome === 'failed' || incomplete?.outcome === 'needs-review'))
      continue;
    await addReading(tx, sha256, replacedReading(incomplete.reading, whole), READER_SET, at, new Map());
    closed.push(sha256);
  }
  return closed;
}
