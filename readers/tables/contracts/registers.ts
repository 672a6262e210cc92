// Cumulative readings: what was used between one and the next.

import { clockOf, DAY_MINUTES, dayAt, dayIndex } from '../../../domain/meter-data/clock.ts';
import { advance, rolloverDigits } from '../../../domain/meter-data/registers.ts';
import { type ReadRecord, readRecord, spanFault } from '../../../domain/records/record.ts';
import { groupsOf, isNonEmpty, type NonEmpty } from '../../../domain/shared/collections.ts';
import { addDays } from '../../../domain/shared/days.ts';
import { type Decimal, sum } from '../../../domain/shared/decimal.ts';
import { billRecords } from './bills.ts';
import { BadLine, eachOrFlag, type Job, type Measured, numberIn, stampIn, zoneOf } from './line.ts';

/** `time` orders the readings, and `wall` gives their local day. */
type Read = Measured & { time: number; wall: number };

interface Use {
  from: Read;
  to: Read;
  quantity: Decimal;
}

function useBetween(previous: Decimal, row: Measured, { contract }: Job): Decimal {
  const multiplier = row.line.multiplier && numberIn(row.line.multiplier, 'a multiplier');
  if (multiplier === '0') throw new BadLine('its multiplier is 0');
  const quantity = advance(previous, row.quantity, contract.registerDigits, multiplier);
  if (quantity !== null) return quantity;
  const digits = rolloverDigits(previous, row.quantity);
  const hint = digits
    ? `if it rolled over, give the contract "registerDigits: ${digits}"`
    : 'if the meter was swapped, the contract needs a serial column';
  throw new BadLine(`the reading falls from ${previous} to ${row.quantity}; ${hint}`);
}

function usesOf(reads: NonEmpty<Read>, job: Job): Use[] {
  const { fates } = job;
  const [first, ...later] = reads.sort((a, b) => a.time - b.time || Number(a.quantity) - Number(b.quantity));
  let from = first;
  let fallen: Read | undefined;
  const uses = eachOrFlag(later, fates, (to): Use | undefined => {
    if (to.time === from.time && to.quantity === from.quantity)
      return void fates.set(to.line._row, 'repeated', 'Another row has the same reading');
    // One low reading is a slip, and is passed over. Two in a row are a new count, and the days between stay missing.
    if (fallen && Number(to.quantity) < Number(from.quantity) && Number(to.quantity) >= Number(fallen.quantity))
      from = fallen;
    fallen = to;
    const use = { from, to, quantity: useBetween(from.quantity, to, job) };
    [from, fallen] = [to, undefined];
    fates.set(to.line._row, 'counted');
    return use;
  });
  if (uses.length > 0) fates.set(first.line._row, 'counted');
  else fates.set(first.line._row, 'flagged', 'it is the only reading of its register, and use is the step between two');
  return uses;
}

/** A counter that starts from zero each day: the day's use is its last reading. */
function restartingRecords(reads: NonEmpty<Read>, { fates }: Job): ReadRecord[] {
  reads.sort((a, b) => a.time - b.time);
  // A reading at midnight closes the day before, unless the counter has restarted by then.
  const closes = ({ wall, quantity }: Read, at: number): boolean =>
    wall % DAY_MINUTES === 0 &&
    Number(quantity) >= Number(reads[at - 1]?.quantity ?? 0) &&
    Number(quantity) > Number(reads[at + 1]?.quantity ?? 0);
  const dated = reads.map((read, at) => ({ ...read, day: dayAt(read.wall - Number(closes(read, at))) }));
  return groupsOf(dated, ({ day }) => day).map((own) => {
    let last = own[0];
    eachOrFlag(own, fates, (read) => {
      if (Number(read.quantity) < Number(last.quantity))
        throw new BadLine(`the day's count falls from ${last.quantity} to ${read.quantity}`);
      last = read;
      fates.set(read.line._row, 'counted');
    });
    const { channel, day, wall, quantity, unit, quality, line } = last;
    return readRecord({
      ...channel,
      basis: 'meter-data',
      start: day,
      end: day,
      original: { quantity, unit },
      quality,
      incomplete: dayAt(wall + 60) === day ? true : undefined,
      place: fates.placeOf(line._row),
    });
  });
}

/** Of a piece of a long register, the readings up to its last days. Those wait for the next piece. */
function finishedOf(reads: NonEmpty<Read>, job: Job): Read[] {
  if (reads[0].channel !== job.unfinished) return reads;
  reads.sort((a, b) => a.time - b.time);
  const lastDay = dayIndex((reads.at(-1) as Read).wall);
  const restarts = Boolean(job.contract.restarts);
  const opens = ({ quantity }: Read, at: number): boolean =>
    !restarts || Number(quantity) < Number(reads[at - 1]?.quantity);
  const at = Math.max(
    reads.findIndex((read, index) => dayIndex(read.wall) >= lastDay - 2 && opens(read, index)),
    0,
  );
  job.waiting = reads.slice(at);
  // The first reading that waits also ends the step before it.
  return at === 0 ? [] : reads.slice(0, restarts ? at : at + 1);
}

function channelRecords(reads: NonEmpty<Read>, job: Job): ReadRecord[] {
  if (job.contract.restarts) return restartingRecords(reads, job);
  const [{ channel }] = reads;
  const uses = groupsOf(reads, ({ line }) => line.serial).flatMap((register) => usesOf(register, job));
  const days = groupsOf(
    uses.sort((a, b) => a.from.time - b.from.time),
    ({ from, to }) => `${dayIndex(from.wall)} ${to.unit}`,
  );
  return eachOrFlag(
    days.map((own) => ({ own, line: (own.at(-1) as Use).to.line })),
    job.fates,
    ({ own, line }) => {
      const [{ from }, { to }] = [own[0], own.at(-1) as Use];
      const printed = { start: dayAt(from.wall), end: dayAt(to.wall) };
      const open = printed.start === printed.end;
      // The day of a reading belongs to the days after it.
      const span = { start: printed.start, end: open ? printed.end : addDays(printed.end, -1) };
      const fault = spanFault(span);
      if (fault) throw new BadLine(fault);
      const late = own.length > 2 && own[0] === uses[0] && from.wall % DAY_MINUTES > 60;
      return readRecord({
        ...channel,
        basis: 'meter-data',
        ...span,
        printed: open ? undefined : printed,
        original: { quantity: sum(own.map(({ quantity }) => quantity)), unit: to.unit },
        quality: own.some((use) => use.to.quality === 'estimated') ? 'estimated' : 'actual',
        incomplete: open || late || undefined,
        revision: to.revision,
        place: { ...job.fates.placeOf(line._row), text: `${from.quantity} to ${to.quantity}` },
      });
    },
  );
}

export function registerRecords(rows: readonly Measured[], job: Job): ReadRecord[] {
  const { contract, context, fates } = job;
  if (contract.records.previousReading) {
    const used = eachOrFlag(rows, fates, (row) => {
      if (!row.line.previousReading) throw new BadLine('it has no previous reading');
      return { ...row, quantity: useBetween(numberIn(row.line.previousReading, 'a reading'), row, job) };
    });
    return billRecords(used, { ...job, unfinished: undefined });
  }
  const stamped = eachOrFlag(rows, fates, (row) => {
    const { start, end, startTime, endTime } = row.line;
    return { ...row, ...stampIn(end ?? start, endTime ?? startTime, 'date') };
  });
  return groupsOf(stamped, ({ channel }) => channel).flatMap((own) => {
    const [{ channel, wall, offset }] = own;
    const zone =
      offset === undefined
        ? undefined
        : (zoneOf(channel, dayAt(wall), job) ?? contract.timeZone ?? (offset === 0 ? context.timeZone : undefined));
    const reads = own.map((row): Read => {
      const time = row.wall - (row.offset ?? 0);
      return { ...row, time, wall: zone ? time + clockOf(zone)(time) : row.wall };
    });
    const finished = finishedOf(reads as NonEmpty<Read>, job);
    return isNonEmpty(finished) ? channelRecords(finished, job) : [];
  });
}
