// NEM12: a day of intervals for one channel becomes one record, or two where part of it is estimated.
import type { Direction, Quality, ReadRecord } from '../../../domain/records/record.ts';
import type { Decimal } from '../../../domain/shared/decimal.ts';
import { normalise } from '../../../domain/shared/units.ts';
import { quoted } from '../../reader.ts';
import { BadRow, dayIn, fieldsOf, mayBeEnergy, type NemRow, qualityIn, revisionIn } from './fields.ts';
import { type Meaning, meaningOf } from './suffixes.ts';
import { type IntervalRange, valuesIn } from './values.ts';

export interface Channel {
  meter: string;
  suffix: string;
  unit: string;
  intervals: number;
  /** Or why it is not read. */
  meaning: Meaning | string;
}

export function channelIn(row: NemRow): Channel {
  const [, meter, , , written = '', , , unit = '', minutes = ''] = fieldsOf(row);
  const suffix = written.toUpperCase();
  if (!meter || !suffix) throw new BadRow('the 200 record names no NMI or no suffix');
  const intervals = 1440 / Number(minutes);
  if (!/^\d+$/.test(minutes) || !Number.isInteger(intervals))
    throw new BadRow(`${quoted(minutes)} is not an interval length in minutes`);
  const meaning = mayBeEnergy(unit) ? meaningOf(suffix) : unit;
  // The unit then names the suffix, so that a reviewer is asked.
  const isUnknown = typeof meaning !== 'string' && meaning.stream === 'unknown';
  return { meter, suffix, unit: isUnknown ? `${unit} with suffix ${suffix}` : unit, intervals, meaning };
}

interface Flagged extends IntervalRange {
  /** Null where the intervals hold no data. */
  quality: Quality | null;
}

function rangesOf(flag: string, events: readonly NemRow[], count: number): Flagged[] {
  if (!/^v/i.test(flag)) return [{ from: 0, to: count, quality: qualityIn(flag) }];
  const ranges = events
    .map(fieldsOf)
    .map(([, first, last, own]) => ({ from: Number(first) - 1, to: Number(last), quality: qualityIn(own) }))
    .sort((a, b) => a.from - b.from);
  const follow = ranges.every(
    ({ from, to }, at) => from === (ranges[at - 1]?.to ?? 0) && Number.isInteger(to) && to > from,
  );
  if (!follow || ranges.at(-1)?.to !== count)
    throw new BadRow(`its 400 records do not cover intervals 1 to ${count} exactly once`);
  return ranges;
}

function withBlanks(ranges: Flagged[], blanks: readonly number[]): Flagged[] {
  if (blanks.length === 0) return ranges;
  const blank = new Set(blanks);
  return ranges.flatMap(({ from, to, quality }) =>
    Array.from({ length: to - from }, (_, n) => ({
      from: from + n,
      to: from + n + 1,
      quality: blank.has(from + n) ? null : quality,
    })),
  );
}

/** `events` are the 400 records that follow the 300. */
export function recordsOfDay(channel: Channel, row: NemRow, events: readonly NemRow[]): ReadRecord[] {
  const { meter, unit, intervals, meaning } = channel;
  const { date, after, blanks, total } = valuesIn(row, intervals);
  const day = dayIn(date);
  if (typeof meaning === 'string') return [];

  const ranges = withBlanks(rangesOf(after[0] ?? '', events, intervals), blanks);
  const recordOf = (quality: Quality, direction: Direction, quantity: Decimal): ReadRecord => {
    const measure = normalise(quantity, unit);
    // One literal, as copying a record costs more than reading its values.
    return {
      meter,
      activity: 'electricity',
      channel: meaning.name,
      direction,
      basis: 'meter-data',
      start: day,
      end: day,
      original: { quantity, unit },
      quality,
      incomplete: ranges.some((range) => !range.quality) || undefined,
      revision: revisionIn(after[3]),
      place: { row: row.number },
      quantity: measure?.quantity ?? null,
      unit: measure?.unit ?? null,
      rule: measure?.rule ?? null,
    };
  };
  const records: ReadRecord[] = [];
  for (const quality of ['actual', 'estimated'] as const) {
    const own = ranges.filter((range) => range.quality === quality);
    if (own.length === 0) continue;
    records.push(recordOf(quality, meaning.direction, total(own, meaning.stream === 'net' ? 'above' : undefined)));
    if (meaning.stream === 'net') records.push(recordOf(quality, 'fed-in', total(own, 'below')));
  }
  return records;
}
