// The interval values of a 300 record. A year of five-minute data has millions, so they are summed where they stand.
import { type Decimal, decimal, sum } from '../../../domain/shared/decimal.ts';
import { quoted } from '../../reader.ts';
import { BadRow, fieldsOf, isQualityFlag, type NemRow } from './fields.ts';

/** Intervals by their place in the day, from 0, up to but not including `to`. */
export interface IntervalRange {
  from: number;
  to: number;
}

export interface DayValues {
  date: string;
  /** The quality flag and the fields after it. */
  after: string[];
  blanks: number[];
  /** A net channel's values have signs, and are summed for one side of zero at a time. */
  total(ranges: readonly IntervalRange[], side?: 'above' | 'below'): Decimal;
}

const BILLIONTHS = [1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1];
const VALUES_START = '300,YYYYMMDD,'.length;
const [ZERO, POINT] = [48, 46];
/** The sum of the values before each interval, for the row that was scanned last. */
const running = new Float64Array(1441);

/** Whole billionths below 2^53 add exactly. Null for a row with anything but plain values that fit in them. */
function scanned({ text, delimiter }: NemRow, intervals: number): DayValues | null {
  const separator = delimiter.charCodeAt(0);
  if (text.charCodeAt(3) !== separator || text.charCodeAt(VALUES_START - 1) !== separator) return null;
  const { length } = text;
  let at = VALUES_START;
  let total = 0;
  for (let interval = 1; interval <= intervals; interval += 1) {
    const start = at;
    let digits = 0;
    let point = -1;
    for (; at < length; at += 1) {
      const code = text.charCodeAt(at);
      if (code >= ZERO && code <= ZERO + 9) digits = digits * 10 + (code - ZERO);
      else if (code === separator) break;
      else if (code === POINT && point < 0) point = at;
      else return null;
    }
    const places = point < 0 ? 0 : at - point - 1;
    if (at - start <= (point < 0 ? 0 : 1) || places >= BILLIONTHS.length) return null;
    total += digits * (BILLIONTHS[places] as number);
    running[interval] = total;
    at += 1;
  }
  const date = text.slice(4, VALUES_START - 1);
  const after = fieldsOf({ text: text.slice(at), delimiter });
  if (!Number.isSafeInteger(total) || !isQualityFlag(after[0]) || !/^\d+$/.test(date)) return null;
  const between = ({ from, to }: IntervalRange): number => (running[to] as number) - (running[from] as number);
  return {
    date,
    after,
    blanks: [],
    total: (ranges, side) =>
      side === 'below' ? '0' : decimal(`${ranges.reduce((all, range) => all + between(range), 0)}e-9`),
  };
}

function exactly(value: string): Decimal {
  if (!/^(\d{1,15}\.?\d{0,20}|\.\d{1,20})(e-\d\d?)?$/i.test(value))
    throw new BadRow(`cannot read ${quoted(value)} as an interval value`);
  return decimal(value);
}

function split(row: NemRow, intervals: number): DayValues {
  const [, date = '', ...fields] = fieldsOf(row);
  if (!isQualityFlag(fields[intervals])) {
    const flagAt = fields.findIndex(isQualityFlag);
    const found = flagAt < 0 ? fields.length : flagAt;
    throw new BadRow(
      found === intervals
        ? 'the 300 record has no quality flag'
        : `the 300 record holds ${found} values, but its 200 record declares ${1440 / intervals}-minute intervals, which make ${intervals}`,
    );
  }
  return {
    date,
    after: fields.slice(intervals),
    blanks: fields.slice(0, intervals).flatMap((value, at) => (value ? [] : at)),
    total(ranges, side) {
      const values = ranges.flatMap(({ from, to }) => fields.slice(from, to));
      if (!side) return sum(values.map(exactly));
      const own = values.filter((value) => value.startsWith('-') === (side === 'below'));
      return sum(own.map((value) => exactly(value.replace('-', ''))));
    },
  };
}

/** Take its totals before reading the next row. */
export const valuesIn = (row: NemRow, intervals: number): DayValues => scanned(row, intervals) ?? split(row, intervals);
