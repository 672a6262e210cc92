// A file that came cut off or with holes needs no answer once a whole copy of it counts.
import { referenceOf } from '../meters/scope.ts';
import { groupBy } from '../shared/collections.ts';
import type { Reading } from './reading.ts';
import type { ReadRecord } from './record.ts';

const rowOf = (record: ReadRecord): string =>
  [referenceOf(record), record.activity, record.channel, record.direction, record.invoice, record.start].join('|');

/** Whether an export that counts has every row and day of a held one, under the same contract. */
export function holdsAllOf(whole: Reading, held: Pick<Reading, 'records' | 'concerns' | 'exportFacts'>): boolean {
  const { concerns, exportFacts } = held;
  if (!concerns || !exportFacts || !whole.exportFacts || held.records.length === 0) return false;
  if (exportFacts.contract !== whole.exportFacts.contract || whole.exportFacts.rows < exportFacts.rows) return false;
  const [rows, meters] = [
    groupBy(whole.records, rowOf),
    groupBy(whole.records, ({ meter, account }) => meter ?? account ?? ''),
  ];
  return (
    [...groupBy(held.records, rowOf)].every(([row, same]) => (rows.get(row)?.length ?? 0) >= same.length) &&
    concerns.every(({ meter, start, end }) => {
      const own = meters.get(meter) ?? [];
      return own.some((record) => record.start <= start) && own.some((record) => record.end >= end);
    })
  );
}

/** A failure's cause stays, since the import that brought the file reports it. */
export const replacedReading = (
  { reader, outcome, problems }: Omit<Reading, 'records'>,
  whole: { sha256: string; name: string },
): Reading => ({
  reader,
  outcome: 'skipped',
  kind: 'incomplete-copy',
  records: [],
  problems: [
    ...(outcome === 'failed' ? problems : []),
    { message: `A whole copy arrived as ${whole.name}, and counts instead.` },
  ],
  wholeCopy: whole.sha256,
});
