// What a record says, after normalising, without where or how it was written.
import { coverOf } from '../meter-data/cover.ts';
import { nameKey, numberKey } from '../shared/names.ts';
import type { ReadRecord } from './record.ts';
import { channelKey, invoiceKey } from './spellings.ts';

function said(record: ReadRecord, channel: string, corrects: string): string {
  const { direction, start, end, quality, incomplete = '', original, adds } = record;
  const measure = record.unit ? `${record.quantity} ${record.unit}` : `${original.quantity} ?${nameKey(original.unit)}`;
  const named = adds ? `+${corrects}` : corrects;
  return `${channel}|${direction}|${start}|${end}|${measure}|${quality}|${incomplete}|${coverOf(record)}|${named}`;
}

/** Equal for a record and its repeats. */
export const contentOf = (record: ReadRecord): string =>
  said(record, channelKey(record.channel), invoiceKey(record.corrects));

/** As digests cover it. Approved versions rest on this form, so it never follows a change in how spellings match. */
export const factsOf = (record: ReadRecord): string =>
  `${numberKey(record.invoice ?? '')}|${said(record, nameKey(record.channel ?? ''), numberKey(record.corrects ?? ''))}`;
