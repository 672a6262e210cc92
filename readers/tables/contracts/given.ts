import type { ContractVersion } from '../../../domain/contracts/contract.ts';
import type { Reading } from '../../../domain/records/reading.ts';
import { failedReading, requireReal } from '../../read.ts';
import { Content, type ReadContext, Unreadable } from '../../reader.ts';
import { gridsOf } from '../own/book.ts';
import { matchesOf } from './match.ts';
import { blockedReading, readUnder } from './reading.ts';

/** Reads a file under this contract and no other, as a trial of it. */
export async function readUnderGiven(stored: ContractVersion, bytes: Buffer, context: ReadContext): Promise<Reading> {
  const content = new Content(bytes);
  try {
    if (bytes.length === 0) throw new Unreadable('The file is empty.');
    const [match] = await matchesOf([stored], { content, grids: await gridsOf(content) });
    if (match) {
      const reading = await readUnder(stored, match.layout, match.opened, context);
      if (reading.outcome === 'parsed') requireReal(reading.records);
      return reading;
    }
    return blockedReading(
      stored,
      `No row near the top of the file has the contract's columns: ${Object.keys(stored.contract.columns).join(', ')}.`,
    );
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return failedReading('table', error);
  }
}
