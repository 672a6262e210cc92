// A second derivation of a meter's month, to catch a fault in the first or a stored figure that went stale.
// It starts from the quantities as written and asks of each day what counts on it, so it shares no arithmetic with the calculation.

import { isMetered, traitsOf } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import type { Direction, LedgerRecord } from '../records/record.ts';
import { flatMap, groupBy } from '../shared/collections.ts';
import {
  crossesPeriods,
  dayNumber,
  lengthOf,
  type Period,
  periodOf,
  periodsOf,
  type Span,
  spanOf,
} from '../shared/days.ts';
import { compare, type Decimal, divide, isNegative, isPositive, minus, plus, sum, times } from '../shared/decimal.ts';
import type { Policies } from '../shared/policy.ts';
import { conversionOf, type Unit, unitSchema } from '../shared/units.ts';
import { agreedMethod, typedSplit } from './allocation.ts';
import type { Certified } from './certificates.ts';
import type { Factor, FactorBook } from './factor.ts';
import { greenPercentOf } from './market.ts';
import { asCounted, channelOf, type Entry, type RecordLookup } from './meter-month.ts';

const PLACES = 15;

export const MARKET = 'kg CO2e (market-based)';

export interface Rules {
  factors: FactorBook;
  policies?: Policies;
  certified?: Certified;
}

interface Accepted extends Days {
  index: number;
  entry: Entry;
  record: LedgerRecord;
  quantity: Decimal;
  /** Shared by the parts of one invoice or one day of a meter file, which add up. */
  claim: number;
  channel: string;
  /** Standalone credits and true-ups neither displace nor are displaced. */
  apart: boolean;
}

export function quantityAsWritten(record: LedgerRecord, entry: Entry): Decimal {
  const conversion = conversionOf(record.original.unit);
  if (entry.restated || !conversion) return entry.restated?.quantity ?? '0';
  const quantity = times(record.original.quantity, conversion.multiply);
  if (record.heatContent && conversion.unit === 'm3') return divide(times(quantity, record.heatContent), '3.6', PLACES);
  return conversion.divide === '1' ? quantity : divide(quantity, conversion.divide, PLACES);
}

export function acceptedIn(entries: readonly Entry[], recordOf: RecordLookup): Accepted[] {
  const credited = groupBy(
    flatMap(entries, (entry) => entry.takes ?? []),
    (taken) => taken.record,
  );
  return entries
    .filter((entry) => !entry.takes && (entry.state === 'accepted' || entry.reason === 'displaced'))
    .map((entry, index) => {
      const stored = recordOf(entry.record);
      const record = asCounted(stored, entry);
      const credits = (credited.get(entry.record) ?? []).map(({ quantity }) => quantity);
      const quantity = sum([quantityAsWritten(stored, entry), ...credits]);
      return {
        index,
        entry,
        record,
        first: dayNumber((entry.only ?? record).start),
        last: dayNumber((entry.only ?? record).end),
        quantity,
        claim: entry.claim ?? entry.record,
        channel: channelOf(record, entry),
        apart: entry.standalone === true,
      };
    });
}

/** Of the records present on a day, those that count on it. */
function countingAmong(present: readonly Accepted[]): Accepted[] {
  if (present.length < 2) return [...present];
  if (!present.some(({ entry }) => entry.ownChannel)) return bestAmong(present);
  return present.filter((each) => bestAmong(present.filter((other) => meet(each, other))).includes(each));
}

const sameChannel = (a: Accepted, b: Accepted): boolean => !a.channel || !b.channel || a.channel === b.channel;
const meet = (a: Accepted, b: Accepted): boolean => !(a.entry.ownChannel || b.entry.ownChannel) || sameChannel(a, b);

function bestAmong(present: readonly Accepted[]): Accepted[] {
  const has = (basis: string, actual: boolean): boolean =>
    present.some(
      ({ record }) => record.basis === basis && (!actual || (record.quality === 'actual' && !record.incomplete)),
    );
  const basis = has('bill', true) || (!has('meter-data', true) && has('bill', false)) ? 'bill' : 'meter-data';
  const sourced = present.filter(({ record }) => record.basis === basis);
  const actuals = sourced.filter(({ record }) => record.quality === 'actual');
  return sourced.filter(
    (each) =>
      each.record.quality === 'actual' ||
      !actuals.some(
        (actual) => actual.claim !== each.claim && sameChannel(actual, each) && displaces(actual.record, each.record),
      ),
  );
}

function displaces(actual: LedgerRecord, estimate: LedgerRecord): boolean {
  const touching =
    actual.start < actual.end &&
    estimate.start < estimate.end &&
    (actual.start === estimate.end || actual.end === estimate.start);
  return !(actual.invoice && estimate.invoice && touching);
}

/** What meter data shows on the days from `first` to `last`. */
function meteredOn(accepted: readonly Accepted[], bill: Accepted, first: number, last: number): Decimal {
  const data = accepted.filter(
    (each) => each.record.basis === 'meter-data' && each.record.direction === bill.record.direction && meet(bill, each),
  );
  let total = '0';
  for (let day = first; day <= last; day += 1) {
    for (const each of countingAmong(data.filter((line) => line.first <= day && day <= line.last)))
      total = plus(total, divide(each.quantity, lengthOf(each.record), PLACES));
  }
  return total;
}

/** A quantity, and the number of days over which it lies evenly. */
function spreadOf(
  each: Accepted,
  accepted: readonly Accepted[],
  meter: Meter,
  period: Period,
  policies: Policies,
): [Decimal, number] {
  const { record, entry, quantity } = each;
  const byDays: [Decimal, number] = [quantity, lengthOf(record)];
  if (entry.cut || !crossesPeriods(record)) return byDays;
  const month = spanOf(period);
  const [first, last] = [Math.max(each.first, dayNumber(month.start)), Math.min(each.last, dayNumber(month.end))];
  const weighted = (part: Decimal, whole: Decimal): [Decimal, number] => [
    divide(times(quantity, part), whole, PLACES),
    last - first + 1,
  ];
  const method = agreedMethod(meter, record, policies);
  const split = typedSplit(meter, record, policies);
  if (split) return weighted(split[periodsOf(record).indexOf(period)] ?? '0', sum(split));
  if (method === 'end-month') return weighted(periodOf(record.end) === period ? '1' : '0', '1');
  // A month sees only its own meter data, so the bill's whole is taken as stored.
  if (method === 'interval-shape' && entry.metered && isPositive(entry.metered[2]))
    return weighted(meteredOn(accepted, each, first, last), entry.metered[2]);
  return byDays;
}

interface Days {
  first: number;
  last: number;
}

type DatedFactor = Days & { factor: Factor };

const factorsIn = (book: FactorBook, meter: Meter, month: Span): DatedFactor[] =>
  book
    .candidates(meter)
    .filter(({ from, to }) => from <= month.end && to >= month.start)
    .map((factor) => ({ factor, first: dayNumber(factor.from), last: dayNumber(factor.to) }));

const factorOn = (day: number, unit: string | null, dated: readonly DatedFactor[]): Factor | undefined =>
  dated.find(({ factor, first, last }) => factor.per === unit && first <= day && day <= last)?.factor;

/** The first day after this one on which any of these starts or has ended. Until then every day is alike. */
function nextChange(day: number, all: readonly Days[], latest: number): number {
  let next = latest;
  for (const { first, last } of all) {
    if (first > day) next = Math.min(next, first);
    else if (last >= day) next = Math.min(next, last + 1);
  }
  return next;
}

/** Days on which a record counts under the same location-based and market-based factors. */
interface Tally {
  located: Factor | undefined;
  contracted: Factor | undefined;
  green: Factor | undefined;
  days: number;
}

function talliesOf(meter: Meter, period: Period, accepted: readonly Accepted[], book: FactorBook): Tally[][] {
  const month = spanOf(period);
  const [grid, market] = [factorsIn(book, meter, month), factorsIn(book.market, meter, month)];
  const greens = factorsIn(book.green, meter, month);
  const competes = isMetered(meter.activity) && accepted.length > 1;
  const tallies = accepted.map((): Tally[] => []);
  const after = dayNumber(month.end) + 1;

  for (let day = dayNumber(month.start), next = day; day < after; day = next) {
    next = nextChange(day, accepted, nextChange(day, grid, nextChange(day, market, nextChange(day, greens, after))));
    const present = accepted.filter((each) => each.first <= day && day <= each.last);
    const rivals = (direction: string): Accepted[] =>
      present.filter(({ record, apart }) => !apart && record.direction === direction);
    const counting = competes
      ? [
          ...countingAmong(rivals('consumed')),
          ...countingAmong(rivals('fed-in')),
          ...countingAmong(rivals('generated')),
          ...present.filter(({ apart }) => apart),
        ]
      : present;
    for (const { record, index } of counting) {
      const located = factorOn(day, record.unit, grid);
      const contracted = factorOn(day, record.unit, market) ?? located;
      const green = factorOn(day, record.unit, greens);
      const own = tallies[index] as Tally[];
      const last = own.at(-1);
      if (last && last.located === located && last.contracted === contracted && last.green === green)
        last.days += next - day;
      else own.push({ located, contracted, green, days: next - day });
    }
  }
  return tallies;
}

/** Everything at its rate, less what the certificates take off, from the lowest rate up. */
function marketBased(used: readonly [Factor | undefined, Decimal][], certified: Decimal): Decimal {
  const loads = used
    .map(([factor, kWh]) => ({
      rate: factor?.rate ?? '0',
      kWh,
    }))
    .sort((a, b) => compare(a.rate, b.rate));
  let total = sum(loads.map(({ rate, kWh }) => times(kWh, rate)));
  if (certified === '0') return total;
  if (isNegative(certified)) return minus(total, times(certified, loads.at(-1)?.rate ?? '0'));
  let left = certified;
  for (const { rate, kWh } of loads.filter((load) => isPositive(load.kWh))) {
    const offset = compare(left, kWh) < 0 ? left : kWh;
    [total, left] = [minus(total, times(offset, rate)), minus(left, offset)];
  }
  return total;
}

/** Figures by what they measure, such as "kWh consumed". A month has three or four, so a list does. */
export type Totals = [measure: string, value: Decimal][];

export const LOCATION = 'kg CO2e';
export const MEASURES = Object.fromEntries(
  unitSchema.options.map((unit) => [
    unit,
    { consumed: `${unit} consumed`, 'fed-in': `${unit} fed-in`, generated: `${unit} generated` },
  ]),
) as Record<Unit, Record<Direction, string>>;

export function add<Key>(totals: [Key, Decimal][], key: Key, value: Decimal | null): void {
  if (value === null) return;
  const before = totals.find((each) => each[0] === key);
  if (before) before[1] = plus(before[1], value);
  else totals.push([key, value]);
}

export function derive(meter: Meter, period: Period, accepted: readonly Accepted[], rules: Rules): Totals {
  const tallies = talliesOf(meter, period, accepted, rules.factors);
  const totals: Totals = [];
  const bought: [Factor | undefined, Decimal][] = [];
  for (const each of accepted) {
    const { unit, direction } = each.record;
    const [quantity, length] = spreadOf(each, accepted, meter, period, rules.policies ?? {});
    for (const { located, contracted, green, days } of tallies[each.index] as Tally[]) {
      const share = days === length ? quantity : divide(times(quantity, days), length, PLACES);
      add(totals, MEASURES[unit as Unit]?.[direction] ?? 'of no clear unit', share);
      if (direction !== 'consumed') continue;
      if (located) add(totals, LOCATION, times(share, located.rate));
      const stated = greenPercentOf(meter, each.record);
      const [byLaw = '0', chosen = '0'] = [
        contracted?.renewableShare,
        stated ? times(stated, '0.01') : green?.renewableShare,
      ];
      add(bought, contracted, times(share, minus('1', compare(chosen, byLaw) > 0 ? chosen : byLaw)));
    }
  }
  if (traitsOf(meter.activity).scope === 2)
    add(totals, MARKET, marketBased(bought, rules.certified?.of(meter, period) ?? '0'));
  return totals;
}
