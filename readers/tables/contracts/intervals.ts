// Interval data: rows become intervals, and those become days.

import { ASK } from '../../../domain/contracts/questions.ts';
import { clockOf, DAY_MINUTES, dayAt, dayIndex, mayBeClockChange } from '../../../domain/meter-data/clock.ts';
import { type Interval, recordsByDirection, sift, type Timing } from '../../../domain/meter-data/intervals.ts';
import { type Stamp, type Stamping, timingsOf } from '../../../domain/meter-data/stamps.ts';
import type { ReadRecord } from '../../../domain/records/record.ts';
import { groupsOf, type NonEmpty } from '../../../domain/shared/collections.ts';
import { divide, isNegative, times } from '../../../domain/shared/decimal.ts';
import { BadLine, eachOrFlag, type Job, type Line, type Measured, stampIn, zoneOf } from './line.ts';
import { Obstacle } from './sandbox.ts';

type Stamped = Measured & { stamp: Stamp & { timed: boolean } };

/** Mean power over an interval is energy, once it is multiplied by the interval's length. */
export const energyUnitOf = (power: string): string | undefined =>
  ({ w: 'Wh', kw: 'kWh', mw: 'MWh' })[power.toLowerCase()];

function stampOf(line: Line): Stamped['stamp'] {
  if (!line.start) return stampIn(line.end, line.endTime, 'date');
  if (!line.startTime && line.endTime && !line.end && line.start.length <= 10)
    throw new BadLine('it has no start time');
  const stamp = stampIn(line.start, line.startTime, 'date');
  if (!stamp.timed || !(line.end ?? line.endTime)) return stamp;
  const end = stampIn(line.end ?? line.start, line.endTime, 'end');
  const minutes = end.wall - (end.offset ?? 0) - (stamp.wall - (end.offset === undefined ? 0 : (stamp.offset ?? 0)));
  // 00:00 to 00:14 names the last minute of a quarter of an hour.
  const whole = minutes + Number(minutes % 5 === 4 || minutes % 5 === -1);
  return { ...stamp, minutes: whole > 0 ? whole : whole + DAY_MINUTES };
}

/** A file that runs from midnight stamps the starts of its intervals, and one that runs to midnight their ends. */
function marksShown(channels: readonly Stamped[][], byOneEdge: boolean): Stamping['marks'] | undefined {
  const votes = channels.flatMap((rows) => {
    const walls = rows.map(({ stamp }) => stamp.wall).sort((a, b) => a - b);
    const [opens, closes] = [walls[0], walls.at(-1)].map((wall = 1) => wall % DAY_MINUTES === 0);
    const step = Math.min(
      ...walls
        .slice(1, 50)
        .map((wall, at) => wall - (walls[at] as number))
        .filter(Boolean),
    );
    const starts = [opens, ((walls.at(-1) as number) + step) % DAY_MINUTES === 0].filter(Boolean).length;
    const ends = [closes, ((walls[0] as number) - step) % DAY_MINUTES === 0].filter(Boolean).length;
    if (starts === 2 || (byOneEdge && starts > ends && walls.length * step > DAY_MINUTES)) return 'start' as const;
    return ends === 2 || (byOneEdge && ends > starts && walls.length * step > DAY_MINUTES) ? ('end' as const) : [];
  });
  return new Set(votes).size === 1 ? votes[0] : undefined;
}

function marksOf(channels: readonly NonEmpty<Stamped>[], { contract, verdicts, cut }: Job): Stamping['marks'] {
  const { line } = channels[0]?.[0] ?? {};
  const timed = channels.filter((rows) => rows.some(({ stamp }) => stamp.wall % DAY_MINUTES !== 0));
  if (timed.length === 0 || !line) return contract.stamps ?? 'start';
  if (!line.start) return 'end';
  if (line.end ?? line.endTime) return 'start';
  // A file in UTC can begin at any hour of the site's day, so its edges show nothing against the contract.
  const { stamps } = verdicts.amended;
  // One edge of a download that stops at any hour is enough to propose by, and too little to overrule a contract.
  const shown = marksShown(
    timed.filter(([{ channel }]) => !cut.has(channel)),
    !stamps,
  );
  if (stamps && shown && shown !== stamps && !contract.timeZone && timed[0]?.[0].stamp.offset !== 0) {
    verdicts.amend(
      `The contract says that times mark the ${stamps} of each interval, but this file's first and last times show that they mark the ${shown}.`,
      () => ({ stamps: shown }),
    );
    return shown;
  }
  if (!stamps && shown) verdicts.amended = { ...verdicts.amended, stamps: shown };
  else if (!stamps) verdicts.ask(ASK.stamps([line.start, line.startTime].filter(Boolean).join(' ')));
  return stamps ?? shown ?? 'start';
}

/** For a row that adds up a day's columns: how many intervals make a day, and whether some are blank. */
function slotsOf({ line, stamp }: Stamped): { minutes: number; gappy: boolean } | undefined {
  if (line._slots === undefined) return undefined;
  const perDay = [288, 144, 96, 48, 24].find(
    (count) => count <= Number(line._slots) && Number(line._slots) <= (count * 25) / 24,
  );
  if (!perDay) throw new Obstacle(`The file has ${line._slots} columns of intervals, which do not make a day.`);
  const springDay = Number(line._filled) === (perDay * 23) / 24 && mayBeClockChange(stamp.wall);
  return { minutes: DAY_MINUTES / perDay, gappy: Number(line._filled) < perDay && !springDay };
}

/** Intervals that are numbered from 1 through the day. When the clocks change, a day has an hour's worth more or fewer. */
function numberedTimings(rows: readonly Stamped[], minutes: number): ((Timing & { minutes: number }) | undefined)[] {
  const timings = new Map<Stamped, Timing & { minutes: number }>();
  for (const own of groupsOf(rows, ({ stamp }) => dayIndex(stamp.wall))) {
    const day = dayIndex(own[0].stamp.wall);
    const numbers = [...new Set(own.map(({ line }) => Number(line.interval)))].sort((a, b) => a - b);
    const changes = mayBeClockChange(day * DAY_MINUTES);
    const long = changes && (numbers.at(-1) ?? 0) * minutes > DAY_MINUTES;
    const short = changes && !long && numbers.length * minutes === DAY_MINUTES - 60;
    const dayMinutes = DAY_MINUTES + (Number(long) - Number(short)) * 60;
    for (const row of own) {
      const number = Number(row.line.interval);
      const from = (short ? numbers.indexOf(number) : number - 1) * minutes;
      if (from >= 0 && from < dayMinutes) timings.set(row, { day, from, to: from + minutes, dayMinutes, minutes });
    }
  }
  return rows.map((row) => timings.get(row));
}

function channelRecords(rows: NonEmpty<Stamped>, marks: Stamping['marks'], job: Job): ReadRecord[] {
  const { contract, context, fates, verdicts } = job;
  const [{ channel, stamp: first }] = rows;
  // Newest first is common, and the repeated hour of autumn is told apart by its order.
  if (first.wall > (rows.at(-1) as Stamped).stamp.wall) rows.reverse();
  const daily = rows.every(({ stamp }) => stamp.wall % DAY_MINUTES === 0 && (!stamp.timed || !stamp.minutes));
  // A day that is stamped 24:00 is the day that it closes.
  const closes = ({ line }: Stamped): boolean =>
    /(^| )24:00/.test(line.startTime ?? line.start ?? '') && marks !== 'end';
  const stamps = rows.map(
    (row): Stamp => (daily ? { wall: row.stamp.wall - (closes(row) ? DAY_MINUTES : 0) } : row.stamp),
  );
  const inUtc = stamps.every(({ offset }) => offset === 0);
  const meterZone = daily ? undefined : zoneOf(channel, dayAt(first.wall), job);
  const site =
    meterZone ??
    (inUtc || contract.timeZone === 'UTC'
      ? contract.timeZone === 'UTC' || !contract.timeZone
        ? context.timeZone
        : contract.timeZone
      : undefined);
  if (inUtc && !site && !contract.timeZone) verdicts.ask(ASK.timeZone());
  const timings = contract.records.interval
    ? numberedTimings(rows, contract.intervalMinutes ?? 60)
    : timingsOf(stamps, {
        marks,
        minutes: daily ? DAY_MINUTES : contract.intervalMinutes,
        file: contract.timeZone ? clockOf(contract.timeZone) : undefined,
        site: site ? clockOf(site) : undefined,
      });
  // The last days of a piece may go on in the next.
  const lastDay = rows.reduce((day, { stamp }) => Math.max(day, dayIndex(stamp.wall)), 0);
  const waits = (at: number): boolean => channel === job.unfinished && (timings?.[at]?.day ?? 0) >= lastDay - 2;
  if (channel === job.unfinished) job.waiting = rows.filter((_, at) => waits(at));
  const placed = eachOrFlag(
    rows.map((row, at) => ({ ...row, timing: timings?.[at] })).filter((_, at) => !waits(at)),
    fates,
    (row): Interval & { id: number } => {
      const { timing, line, quality, revision } = row;
      if (!timing && contract.records.interval) throw new BadLine(`its day has no interval ${Number(line.interval)}`);
      if (!timing) throw new BadLine('it is the only time for its meter, so nothing shows how long its interval is');
      if (timing.minutes > DAY_MINUTES + 60)
        throw new BadLine(
          `its interval is ${Math.round(timing.minutes / DAY_MINUTES)} days long, so it is a bill and no interval`,
        );
      const [energy, slots] = [energyUnitOf(row.unit), slotsOf(row)];
      const quantity = energy ? divide(times(row.quantity, slots?.minutes ?? timing.minutes), 60, 12) : row.quantity;
      return {
        ...timing,
        id: line._row,
        // An inverter draws a little at night, which is no generation.
        quantity: channel.direction === 'generated' && isNegative(quantity) ? '0' : quantity,
        unit: energy ?? row.unit,
        quality,
        revision,
        gappy: slots?.gappy,
        place: fates.placeOf(line._row),
      };
    },
  );
  const { kept, repeated, clashing } = sift(placed);
  for (const { id } of kept) fates.set(id, 'counted');
  for (const { id } of repeated) fates.set(id, 'repeated', 'Another row has the same interval');
  for (const [{ id }, other] of clashing)
    fates.set(id, 'flagged', `it covers the time of ${fates.nameOf(other.id).toLowerCase()}, with another value`);
  return recordsByDirection(channel, kept);
}

export function intervalRecords(rows: readonly Measured[], job: Job): ReadRecord[] {
  const stamped = eachOrFlag(rows, job.fates, (row): Stamped => Object.assign(row, { stamp: stampOf(row.line) }));
  const channels = groupsOf(stamped, ({ channel }) => channel);
  const marks = marksOf(channels, job);
  const gaps = channels.flatMap((own) =>
    own.slice(1, 50).map(({ stamp }, at) => Math.abs(stamp.wall - (own[at] as Stamped).stamp.wall)),
  );
  if (gaps.length > 0 && gaps.every((gap) => gap >= 7 * DAY_MINUTES))
    job.verdicts.find(
      'The grain may have changed: the rows are a week or more apart, and each is read as one day at most.',
    );
  return channels.flatMap((own) => channelRecords(own, marks, job));
}
