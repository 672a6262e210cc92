// Turns a file's lines into records batch by batch, so that a long file is never held whole.
import type { Tally } from '../../../domain/contracts/tally.ts';
import type { ReadRecord } from '../../../domain/records/record.ts';
import { billRecords } from './bills.ts';
import { typicalOf } from './drift.ts';
import { intervalRecords } from './intervals.ts';
import { type Job, type Line, type Measured, measuredIn } from './line.ts';
import { registerRecords } from './registers.ts';
import type { Batch } from './run.ts';

const MAKERS = { bill: billRecords, delivery: billRecords, interval: intervalRecords, register: registerRecords };
const MOST_HELD = 10_000;
/** Beyond these, a sample of the rows shows the typical quantity. */
const MOST_SIZES = 50_000;

export interface Made {
  /** Those that the spool has not taken. */
  records: ReadRecord[];
  /** The first, where the spool has taken them. */
  opening?: ReadRecord[];
  tally: Tally;
  /** Whether each row that cannot count says which days it is about. */
  dated: boolean;
  /** The units as written, and the size of a typical quantity. */
  units: string[];
  typical?: number;
}

/** The rows that can be finished now. A batch's last channel may go on in the next: it waits whole, unless it is long. */
function readyOf(rows: Measured[], last: boolean, job: Job): [ready: Measured[], later: Measured[]] {
  const open = last || job.contract.grain === 'delivery' ? undefined : rows.at(-1)?.channel;
  const own = rows.filter(({ channel }) => channel === open);
  job.unfinished = own.length > MOST_HELD ? open : undefined;
  if (job.unfinished) job.cut.add(job.unfinished);
  const [ready, later] = job.unfinished ? [rows, []] : [rows.filter(({ channel }) => channel !== open), own];
  return [ready.sort(({ line: a }, { line: b }) => a._row - b._row || a._series - b._series), later];
}

/** Notes the days of a row that gives no record, and returns whether it states them. */
function noteDays({ meter, account, start, end, month, span }: Line, tally: Tally): boolean {
  const [first, last] = [start ?? month, end ?? start ?? month].map((day) => day?.slice(0, 10));
  if (!first || !last || span || last < first) return false;
  tally.concern({ meter: meter ?? account ?? '', start: first, end: last });
  return true;
}

export async function recordsOf(batches: AsyncIterable<Batch>, job: Job, tally: Tally): Promise<Made> {
  const { contract, context, fates } = job;
  const made: Made = { records: [], tally, dated: true, units: [] };
  const [units, sizes] = [new Set<string>(), [] as number[]];
  let waiting: Measured[] = [];
  for await (const { lines, last } of batches) {
    const measured = measuredIn(lines, job);
    for (const { line, quantity } of measured) {
      if (line.unit) units.add(line.unit);
      if (contract.grain !== 'register' && (sizes.length < MOST_SIZES || line._row % 97 === 0))
        sizes.push(Number(quantity));
    }
    const [ready, later] = readyOf(waiting.concat(measured), last, job);
    job.waiting = [];
    const records = MAKERS[contract.grain](ready, job);
    waiting = later.concat(job.waiting);
    made.tally.add(records);
    for (const line of lines.concat(ready.map((row) => row.line)))
      if (fates.isFlagged(line._row) && !noteDays(line, made.tally)) made.dated = false;
    for (const record of records) made.records.push(record);
    if (context.spool && !last && made.records.length > (made.opening ? 0 : MOST_HELD)) {
      made.opening ??= made.records;
      context.spool(made.records);
      made.records = [];
    }
  }
  return { ...made, units: [...units], typical: typicalOf(sizes) };
}
