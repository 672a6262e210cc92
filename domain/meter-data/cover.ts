import type { ReadRecord } from '../records/record.ts';
import { minutesIn, type PartDay } from './intervals.ts';

/** Which minutes of its day a record holds, so that two halves with equal totals are not taken for repeats. */
export function coverOf(record: ReadRecord): string {
  const parts = (record as PartDay).intervals?.parts;
  return parts ? `@${parts[0]?.[0]}-${parts.at(-1)?.[1]}/${minutesIn(parts)}` : '';
}
