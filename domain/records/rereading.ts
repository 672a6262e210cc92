// An original may be read again, by a later release or under a mended layout. What a person decided about it stands.

import { referenceOf } from '../meters/scope.ts';
import type { Effect } from '../review/decision.ts';
import { groupBy } from '../shared/collections.ts';
import { sha256 } from '../shared/hash.ts';
import { contentOf } from './content.ts';
import type { LedgerRecord, ReadRecord } from './record.ts';

/** All that bears on a figure. The place, the cost and the wording of a rule do not. */
const statementOf = (record: ReadRecord): string =>
  [
    referenceOf(record),
    record.activity,
    record.basis,
    record.supplier,
    record.account,
    record.invoice,
    record.line,
    record.revision,
    record.adds,
    record.greenPercent,
    contentOf(record),
  ].join('|');

/** Tells whether two readings state the same, in whatever order, without holding either. */
export class Fingerprint {
  value = 0n;

  add(records: readonly ReadRecord[]): this {
    for (const record of records) this.value += BigInt(`0x${sha256(statementOf(record))}`);
    return this;
  }
}

export const CORRECTING = ['amend', 'set-unit', 'set-aside'] as const satisfies Effect['type'][];

/** A record as it was stored, and what a person did to it. */
export interface Corrected {
  record: LedgerRecord;
  by: (typeof CORRECTING)[number];
}

const placeOf = ({ place: { sheet, row, page, path } }: ReadRecord): string => [sheet, row, page, path].join('|');
const dayOf = (record: ReadRecord): string => `${referenceOf(record)}|${record.start}`;

/** A decision reaches its own row, and the same line of an invoice in any other document. */
export const reachOf = (record: LedgerRecord): string =>
  `${record.invoice ? '' : `${record.document}|${placeOf(record)}`}|${statementOf(record)}`;

export const asRead = ({ id: _, document: __, reading: ___, retired: ____, ...record }: LedgerRecord): ReadRecord =>
  record;

const notAmong = <T extends ReadRecord>(records: readonly T[], others: readonly ReadRecord[]): T[] => {
  const known = new Set(others.map(statementOf));
  return records.filter((record) => !known.has(statementOf(record)));
};

/**
 * The new records, with each corrected one left as it was read, so that its decision still reaches it.
 * Null where it is not clear which new record is the corrected one.
 */
export function keepingCorrected(
  before: readonly LedgerRecord[],
  now: readonly ReadRecord[],
  corrected: readonly Corrected[],
): ReadRecord[] | null {
  const [placesBefore, placesNow] = [groupBy(before, placeOf), groupBy(now, placeOf)];
  const [daysBefore, daysNow] = [groupBy(before, dayOf), groupBy(now, dayOf)];
  const statedNow = groupBy(now, statementOf);
  const kept = new Map<ReadRecord, ReadRecord>();
  for (const { record, by } of corrected) {
    const [was, is] = [placesBefore.get(placeOf(record)) ?? [], placesNow.get(placeOf(record)) ?? []];
    const [lost, gained] = [notAmong(was, is), notAmong(is, was)];
    const same = is.find((each) => statementOf(each) === statementOf(record));
    const moved = record.invoice ? statedNow.get(statementOf(record))?.[0] : undefined;
    const heir = same ?? moved ?? (lost.length === gained.length ? gained[lost.indexOf(record)] : undefined);
    if (!heir && by === 'set-aside' && gained.length === 0) continue;
    // A correction may have made up for a neighbour that was counted twice, or missed.
    if (!heir || daysBefore.get(dayOf(record))?.length !== daysNow.get(dayOf(heir))?.length) return null;
    kept.set(heir, asRead(record));
  }
  return now.map((record) => kept.get(record) ?? record);
}
