// NEM12: a day of intervals for one channel becomes one record, or two where part of it is estimated.
import { type Decimal, decimal, sum } from '../../domain/decimal.ts';
import { type Direction, type Quality, type SourceRecord, sourceRecord } from '../../domain/record.ts';
import { quoted } from '../reader.ts';
import { BadRow, dayIn, isQualityFlag, mayBeEnergy, type NemRow, qualityIn, revisionIn } from './fields.ts';

export interface Channel {
  meter: string;
  suffix: string;
  unit: string;
  intervals: number;
  /** Null where the channel is not the site's energy: reactive, or a check meter's copy. */
  direction: Direction | null;
}

// The format speaks from the grid's side: it "exports" (E) what the site consumes.
const DIRECTIONS: Record<string, Direction> = { E: 'consumed', B: 'fed-in' };

export function channelIn({ fields }: NemRow): Channel {
  const [, meter, , , written = '', , , unit = '', minutes = ''] = fields;
  const suffix = written.toUpperCase();
  if (!meter || !suffix) throw new BadRow('the 200 record names no NMI or no suffix');
  const intervals = 1440 / Number(minutes);
  if (!/^\d+$/.test(minutes) || !Number.isInteger(intervals))
    throw new BadRow(`${quoted(minutes)} is not an interval length in minutes`);
  return { meter, suffix, unit, intervals, direction: (mayBeEnergy(unit) && DIRECTIONS[suffix.charAt(0)]) || null };
}

const BILLIONTHS = [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1];

/** A short value as a whole number of billionths, or NaN for any other text. */
function billionths(value: string): number {
  let [digits, point] = [0, -1];
  for (let at = 0; at < value.length; at += 1) {
    const digit = value.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) digits = digits * 10 + digit;
    else if (digit === -2 && point < 0 && value.length > 1) point = at;
    else return Number.NaN;
  }
  return digits * (BILLIONTHS[point < 0 ? 0 : value.length - point - 1] ?? Number.NaN);
}

/** An exact sum. Whole numbers below 2^53 add exactly, which is quick, and nearly every day fits in them. */
function total(values: readonly string[]): Decimal {
  let quick = 0;
  for (const value of values) quick += billionths(value);
  if (Number.isSafeInteger(quick)) return decimal(`${quick}e-9`);
  const bad = values.find((value) => !/^(\d{1,15}\.?\d{0,20}|\.\d{1,20})$/.test(value));
  if (bad !== undefined) throw new BadRow(`cannot read ${quoted(bad)} as an interval value`);
  return sum(values.map(decimal));
}

function qualitiesOf(flag: string, events: readonly NemRow[], count: number): (Quality | null)[] {
  if (!/^v/i.test(flag)) return new Array(count).fill(qualityIn(flag));
  const qualities: (Quality | null)[] = [];
  for (const { fields } of events.toSorted((a, b) => Number(a.fields[1]) - Number(b.fields[1]))) {
    const [first, last] = [Number(fields[1]), Number(fields[2])];
    if (first !== qualities.length + 1 || !Number.isInteger(last) || last < first || last > count) {
      throw new BadRow(`its 400 records do not cover intervals 1 to ${count} exactly once`);
    }
    qualities.push(...new Array(last - first + 1).fill(qualityIn(fields[3])));
  }
  if (qualities.length !== count) throw new BadRow(`its 400 records do not cover intervals 1 to ${count} exactly once`);
  return qualities;
}

/** `events` are the 400 records that follow the 300. */
export function recordsOfDay(channel: Channel, { number, fields }: NemRow, events: readonly NemRow[]): SourceRecord[] {
  const { meter, suffix, unit, intervals, direction } = channel;
  const day = dayIn(fields[1]);
  const flag = fields[intervals + 2] ?? '';
  if (!isQualityFlag(flag)) {
    const flagAt = fields.findIndex((field, index) => index > 1 && isQualityFlag(field));
    const found = (flagAt < 0 ? fields.length : flagAt) - 2;
    const expected = `its 200 record declares ${1440 / intervals}-minute intervals, which make ${intervals}`;
    throw new BadRow(
      found === intervals
        ? 'the 300 record has no quality flag'
        : `the 300 record holds ${found} values, but ${expected}`,
    );
  }
  if (!direction) return [];

  const values = fields.slice(2, intervals + 2);
  const qualities = qualitiesOf(flag, events, intervals).map((quality, index) => (values[index] ? quality : null));
  return (['actual', 'estimated'] as const)
    .filter((quality) => qualities.includes(quality))
    .map((quality) =>
      sourceRecord({
        meter,
        activity: 'electricity',
        channel: suffix,
        direction,
        basis: 'meter-data',
        start: day,
        end: day,
        original: { quantity: total(values.filter((_, index) => qualities[index] === quality)), unit },
        quality,
        incomplete: qualities.includes(null) || undefined,
        revision: revisionIn(fields[intervals + 5]),
        place: { row: number },
      }),
    );
}
