import type { Tx } from '../db/database.ts';
import { monthsOfMeters } from '../db/figures.ts';
import { recordsById } from '../db/records.ts';
import type { DialReading } from '../domain/records/dial.ts';

/** The typed readings of a meter that count as they were typed. */
export async function dialReadingsOf(tx: Tx, meter: string): Promise<DialReading[]> {
  const entries = (await monthsOfMeters(tx, [meter])).flatMap((month) => month.entries);
  const standing = entries.filter(({ state, restated }) => state === 'accepted' && !restated);
  const records = await recordsById(
    tx,
    standing.map(({ record }) => record),
  );
  return records.flatMap(({ start, end, dial, original: { unit } }) => (dial ? { start, end, dial, unit } : []));
}
