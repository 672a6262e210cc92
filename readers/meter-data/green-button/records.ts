// One meter's streams as records: days for interval data, and bills for longer readings.

import { type Clock, DAY_MINUTES, dayAt } from '../../../domain/meter-data/clock.ts';
import { type Interval, recordsByDirection, sift, timingAt } from '../../../domain/meter-data/intervals.ts';
import { advance } from '../../../domain/meter-data/registers.ts';
import { type Place, type Quality, type ReadRecord, readRecord, spanFault } from '../../../domain/records/record.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { addDays, daysOf } from '../../../domain/shared/days.ts';
import { abs, type Decimal, decimal, isNegative, sum } from '../../../domain/shared/decimal.ts';
import { type Faults, quoted } from '../../reader.ts';
import { isEstimated } from './codes.ts';
import { TARIFF } from './feed.ts';
import { type Measured, rankOf } from './meaning.ts';

export interface Use {
  /** Minutes since 1970. */
  start: number;
  minutes: number;
  quantity: Decimal;
  quality: Quality;
  revision?: string;
  place: Place;
}

const LAST_SECOND = Date.UTC(2100, 0) / 1000;
export const isBill = ({ minutes }: Use): boolean => minutes > 1.5 * DAY_MINUTES;

function stepsOf(totals: readonly Use[], faults: Faults): Use[] {
  const sorted = totals.toSorted((a, b) => a.start - b.start);
  return sorted.slice(1).flatMap((total, at) => {
    const before = sorted[at] as Use;
    const [start, quantity] = [before.start + before.minutes, advance(before.quantity, total.quantity, undefined)];
    if (quantity === null)
      faults.add(`${total.place.path}: the running total falls from ${before.quantity} to ${total.quantity}.`);
    return quantity === null || total.start === before.start
      ? []
      : { ...total, start, minutes: total.start + total.minutes - start, quantity };
  });
}

/** One block may give the same hours once for each time of use or tier. Those are parts, and add up. */
function acrossTariffs(uses: readonly (Use & { tariff?: string })[]): Use[] {
  return groupsOf(uses, ({ start, minutes }) => `${start} ${minutes}`).flatMap((same) => {
    const plain = same.map(({ tariff: _, ...use }) => use);
    const tariffs = new Set(same.map(({ tariff }) => tariff));
    if (same.length === 1 || tariffs.size < same.length || tariffs.has(undefined)) return plain;
    const quality = same.some((use) => use.quality === 'estimated') ? 'estimated' : 'actual';
    return { ...(plain[0] as Use), quantity: sum(same.map(({ quantity }) => quantity)), quality };
  });
}

export function usesOf(stream: Measured, faults: Faults): Use[] {
  const { powerOfTenMultiplier: power = '0', intervalLength, defaultQuality } = stream.type;
  const uses = stream.blocks.flatMap(({ readings, updated = '', values }) => {
    const revision =
      Number.isNaN(Date.parse(updated)) || !/^\d{4}-/.test(updated)
        ? undefined
        : new Date(/T[\d:.]+$/.test(updated) ? `${updated}Z` : updated).toISOString();
    const own = readings.flatMap(({ number, value, tariff, estimated = isEstimated(defaultQuality), ...time }, at) => {
      const place = { path: `IntervalReading ${number}` };
      const seconds = Number(time.duration ?? intervalLength ?? (stream.running ? 0 : Number.NaN));
      // A reading without a time follows on from the start of its block.
      const start = time.start === undefined ? Number(values['interval/start']) + at * seconds : Number(time.start);
      if (value === undefined) return [];
      if (!/^-?\d{1,18}(\.\d{1,12})?$/.test(value) || !/^-?\d\d?$/.test(power))
        faults.add(`${place.path}: cannot read ${quoted(value)} × 10^${power} as a value.`);
      else if (!(start > 0 && start + seconds < LAST_SECOND && seconds >= (stream.running ? 0 : 30)))
        faults.add(`${place.path}: it has no usable start and duration.`);
      else {
        const quality: Quality = estimated ? 'estimated' : 'actual';
        return [
          {
            start: Math.round(start / 60),
            minutes: Math.round(seconds / 60),
            quantity: decimal(`${value}e${power}`),
            quality,
            revision,
            place,
            tariff,
          },
        ];
      }
      return [];
    });
    return acrossTariffs(own);
  });
  // Some feeds label plain use as a running total. A total that keeps falling is none.
  const falls = uses.filter((use, at) => at > 0 && Number(use.quantity) < Number(uses[at - 1]?.quantity)).length;
  if (!stream.running) return uses;
  if (falls <= uses.length / 10) return stepsOf(uses, faults);
  faults.add(
    `Entry ${stream.blocks[0]?.number}: its ReadingType says that the values are running totals, but they keep falling.`,
  );
  return [];
}

function billRecords(stream: Measured, bills: readonly Use[], clock: Clock, faults: Faults): ReadRecord[] {
  // Plain dates are often written as midnight UTC, which local time would move back a day.
  const plain = bills.filter(({ start }) => start % DAY_MINUTES === 0).length * 2 > bills.length;
  const { meter, activity, unit, flow } = stream;
  return bills.flatMap(({ start, minutes, quantity, quality, revision, place }) => {
    // The lengths of bills are an hour out at clock changes, so they are taken in whole days.
    const first = dayAt(start + (plain ? 0 : clock(start)) + 60);
    const span = { start: first, end: addDays(first, Math.round(minutes / DAY_MINUTES) - 1) };
    const fault = spanFault(span);
    if (fault) faults.add(`${place.path}: ${fault}.`);
    const direction =
      flow === 'fed-in' || (flow === 'net' && isNegative(quantity) && activity === 'electricity')
        ? 'fed-in'
        : 'consumed';
    const original = { quantity: direction === 'fed-in' ? abs(quantity) : quantity, unit };
    return fault
      ? []
      : readRecord({ meter, activity, direction, basis: 'bill', ...span, original, quality, revision, place });
  });
}

function intervalRecords(stream: Measured, uses: readonly Use[], clock: Clock, faults: Faults): ReadRecord[] {
  const { meter, activity, unit, flow } = stream;
  const plain = uses.every(({ start, minutes }) => start % DAY_MINUTES === 0 && minutes >= DAY_MINUTES - 60);
  const { kept, clashing } = sift(
    uses.map(
      ({ start, minutes, ...use }): Interval => ({
        ...use,
        unit,
        ...timingAt(start + (minutes >= DAY_MINUTES - 60 ? 60 : 0), minutes, plain ? () => 0 : clock),
      }),
    ),
  );
  for (const [one, other] of clashing)
    faults.add(`${one.place.path} covers the time of ${other.place.path}, with another value.`);
  return recordsByDirection({ meter, activity, direction: flow === 'fed-in' ? flow : 'consumed' }, kept);
}

const PART_NAMES: Record<string, string> = { consumptionTier: 'tier' };

/** The times of use, tiers and phases that a stream is limited to. */
function partsOf({ type, phase }: Measured): [by: string, part: string][] {
  const tariffs = TARIFF.filter((name) => Number(type[name]));
  return [...tariffs.map((name) => [PART_NAMES[name] ?? name, type[name]]), ...(phase ? [['phase', phase]] : [])] as [
    string,
    string,
  ][];
}

/** Streams of one kind are one series, however the feed splits it. */
const kindOf = ([stream, uses]: [Measured, Use[]]): string =>
  [
    stream.flow,
    stream.unit,
    stream.running,
    partsOf(stream),
    uses.every(({ minutes }) => minutes >= DAY_MINUTES - 60) ? 'days' : stream.type.intervalLength,
  ].join();

/** Each day and direction is taken from one kind of stream, so that the same energy given twice counts once. */
export function recordsOfMeter(
  streams: readonly [Measured, Use[]][],
  clock: Clock,
  faults: Faults,
): { records: ReadRecord[]; twice: boolean } {
  const series = groupsOf(streams, kindOf).map((same) => {
    const [[stream]] = same;
    const uses = same.flatMap(([, own]) => own);
    const parts = partsOf(stream);
    const channel = parts.flat().join(' ') || undefined;
    const records = [
      ...billRecords(stream, uses.filter(isBill), clock, faults),
      ...intervalRecords(
        stream,
        uses.filter((use) => !isBill(use)),
        clock,
        faults,
      ),
    ];
    return {
      rank: rankOf(stream) + (channel ? 0.5 : 0),
      records: channel ? records.map((record) => ({ ...record, channel })) : records,
      size: uses.length,
      // Parts add up only where they divide the meter in the same way: phases with phases, and tiers with tiers.
      division: parts.map(([by]) => by).join(),
      isDoubtful: stream.isDoubtful,
    };
  });
  const owners = new Map<string, { series: { division: string }; channel?: string }>();
  const kept = new Set<ReadRecord>();
  series.sort((a, b) => a.rank - b.rank || b.size - a.size);
  for (const whole of [true, false]) {
    for (const own of series) {
      for (const record of own.records.filter(({ incomplete }) => !incomplete === whole)) {
        if (own.isDoubtful) {
          kept.add(record);
          continue;
        }
        const days = daysOf(record).map((day) => `${record.basis} ${record.direction} ${day}`);
        const isFree = (day: string): boolean => {
          const owner = owners.get(day);
          return (
            !owner ||
            owner.series === own ||
            (owner.series.division === own.division && owner.channel !== record.channel)
          );
        };
        if (!days.every(isFree)) continue;
        for (const day of days) if (!owners.has(day)) owners.set(day, { series: own, channel: record.channel });
        kept.add(record);
      }
    }
  }
  // A bill beside the readings of all its days is their summary.
  const isSummary = (record: ReadRecord): boolean =>
    record.basis === 'bill' && daysOf(record).every((day) => owners.has(`meter-data ${record.direction} ${day}`));
  const all = series.flatMap(({ records }) => records);
  const records = all.filter((record) => kept.has(record) && !isSummary(record));
  return { records, twice: records.length < all.length };
}
