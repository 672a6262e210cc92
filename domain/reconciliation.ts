// A second derivation of a meter's month, to catch a fault in the first or a stored figure that went stale.
// It starts from the quantities as written and goes day by day, so it shares no arithmetic with the calculation.

import { isMetered, traitsOf } from './activity.ts';
import { agreedMethod, typedSplit } from './allocation.ts';
import type { Certified } from './certificates.ts';
import { unique } from './collections.ts';
import { crossesPeriods, dayNumber, type Period, periodOf, periodsOf, spanOf } from './days.ts';
import { abs, compare, type Decimal, divide, isNegative, isPositive, minus, plus, sum, times } from './decimal.ts';
import type { Factor, FactorBook } from './factor.ts';
import { kgCo2eOfPart } from './market.ts';
import type { Meter } from './meter.ts';
import { asCounted, type Entry, type MeterMonth, type RecordLookup } from './meter-month.ts';
import { nameKey } from './names.ts';
import type { Policies } from './policy.ts';
import type { LedgerRecord } from './record.ts';
import { conversionOf } from './units.ts';
import { figure, periodName } from './wording.ts';

const PLACES = 15;
/** Each line is rounded to nine places, so this allows for a thousand of them. */
const TOLERANCE = '0.000001';

const MARKET = 'kg CO2e (market-based)';

interface Rules {
  factors: FactorBook;
  policies?: Policies;
  certified?: Certified;
}

interface Accepted {
  entry: Entry;
  record: LedgerRecord;
  first: number;
  last: number;
  quantity: Decimal;
  /** Shared by the parts of one invoice or one day of a meter file, which add up. */
  claim: number;
  /** Standalone credits neither displace nor are displaced. */
  apart: boolean;
}

function quantityAsWritten(record: LedgerRecord, entry: Entry): Decimal {
  const conversion = conversionOf(record.original.unit);
  if (entry.restated || !conversion) return entry.restated?.quantity ?? '0';
  const quantity = times(record.original.quantity, conversion.multiply);
  if (record.heatContent && conversion.unit === 'm3') return divide(times(quantity, record.heatContent), '3.6', PLACES);
  return conversion.divide === '1' ? quantity : divide(quantity, conversion.divide, PLACES);
}

function acceptedIn(entries: readonly Entry[], recordOf: RecordLookup): Accepted[] {
  const credited = entries.flatMap((entry) => entry.takes ?? []);
  return entries
    .filter((entry) => !entry.takes && (entry.state === 'accepted' || entry.reason === 'displaced'))
    .map((entry) => {
      const stored = recordOf(entry.record);
      const record = asCounted(stored, entry);
      const credits = credited.filter((taken) => taken.record === entry.record).map(({ quantity }) => quantity);
      const quantity = sum([quantityAsWritten(stored, entry), ...credits]);
      return {
        entry,
        record,
        first: dayNumber(record.start),
        last: dayNumber(record.end),
        quantity,
        claim: entry.claim ?? entry.record,
        apart: entry.standalone === true,
      };
    });
}

/** Of the records present on a day, those that count on it. */
function countingAmong(present: readonly Accepted[]): Accepted[] {
  if (present.length < 2) return [...present];
  const has = (basis: string, actual: boolean): boolean =>
    present.some(
      ({ record }) => record.basis === basis && (!actual || (record.quality === 'actual' && !record.incomplete)),
    );
  const basis = has('bill', true) || (!has('meter-data', true) && has('bill', false)) ? 'bill' : 'meter-data';
  const sourced = present.filter(({ record }) => record.basis === basis);
  const actuals = sourced.filter(({ record }) => record.quality === 'actual');
  return sourced.filter(
    ({ record, claim }) =>
      record.quality === 'actual' ||
      !actuals.some((actual) => actual.claim !== claim && displaces(actual.record, record)),
  );
}

function displaces(actual: LedgerRecord, estimate: LedgerRecord): boolean {
  if (actual.channel && estimate.channel && nameKey(actual.channel) !== nameKey(estimate.channel)) return false;
  const touching =
    actual.start < actual.end &&
    estimate.start < estimate.end &&
    (actual.start === estimate.end || actual.end === estimate.start);
  return !(actual.invoice && estimate.invoice && touching);
}

/** What meter data shows on the days from `first` to `last`. */
function meteredOn(accepted: readonly Accepted[], direction: string, first: number, last: number): Decimal {
  const data = accepted.filter(({ record }) => record.basis === 'meter-data' && record.direction === direction);
  let total = '0';
  for (let day = first; day <= last; day += 1) {
    for (const each of countingAmong(data.filter((line) => line.first <= day && day <= line.last)))
      total = plus(total, divide(each.quantity, each.last - each.first + 1, PLACES));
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
  const byDays: [Decimal, number] = [quantity, each.last - each.first + 1];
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
    return weighted(meteredOn(accepted, record.direction, first, last), entry.metered[2]);
  return byDays;
}

type Tally = Map<Factor | undefined, number>;
const count = (tally: Tally, factor: Factor | undefined): unknown => tally.set(factor, (tally.get(factor) ?? 0) + 1);

function factorsByDay(
  meter: Meter,
  period: Period,
  book: FactorBook,
): (day: number, unit: string | null) => Factor | undefined {
  const month = spanOf(period);
  const dated = book
    .candidates(meter)
    .filter(({ from, to }) => from <= month.end && to >= month.start)
    .map((factor) => ({ factor, from: dayNumber(factor.from), to: dayNumber(factor.to) }));
  return (day, unit) => dated.find(({ factor, from, to }) => factor.per === unit && from <= day && day <= to)?.factor;
}

/** Everything at its rate, less what the certificates take off, from the lowest rate up. */
function marketBased(used: Map<Factor | undefined, Decimal>, certified: Decimal): Decimal {
  const loads = [...used]
    .map(([factor, kWh]) => ({ rate: factor?.rate ?? '0', kWh: times(kWh, minus('1', factor?.renewableShare ?? '0')) }))
    .sort((a, b) => compare(a.rate, b.rate));
  let total = sum(loads.map(({ rate, kWh }) => times(kWh, rate)));
  if (isNegative(certified)) return minus(total, times(certified, loads.at(-1)?.rate ?? '0'));
  let left = certified;
  for (const { rate, kWh } of loads.filter((load) => isPositive(load.kWh))) {
    const offset = compare(left, kWh) < 0 ? left : kWh;
    [total, left] = [minus(total, times(offset, rate)), minus(left, offset)];
  }
  return total;
}

/** Totals by direction and unit, and kg CO2e. */
function derive(meter: Meter, period: Period, accepted: readonly Accepted[], rules: Rules): Map<string, Decimal> {
  const month = spanOf(period);
  const [first, last] = [dayNumber(month.start), dayNumber(month.end)];
  const [located, contracted] = [
    factorsByDay(meter, period, rules.factors),
    factorsByDay(meter, period, rules.factors.market),
  ];
  const competes = isMetered(meter.activity) && accepted.length > 1;
  const purchased = traitsOf(meter.activity).scope === 2;
  const tallies = new Map(accepted.map((each): [Accepted, [Tally, Tally]] => [each, [new Map(), new Map()]]));

  for (let day = first; day <= last; day += 1) {
    const present = accepted.filter((each) => each.first <= day && day <= each.last);
    const rivals = (direction: string): Accepted[] =>
      present.filter(({ record, apart }) => !apart && record.direction === direction);
    const counting = competes
      ? [
          ...countingAmong(rivals('consumed')),
          ...countingAmong(rivals('fed-in')),
          ...present.filter(({ apart }) => apart),
        ]
      : present;
    for (const each of counting) {
      const [byLocation, byMarket] = tallies.get(each) as [Tally, Tally];
      const factor = located(day, each.record.unit);
      count(byLocation, factor);
      if (purchased && each.record.direction === 'consumed')
        count(byMarket, contracted(day, each.record.unit) ?? factor);
    }
  }

  const totals = new Map<string, Decimal>();
  const bought = new Map<Factor | undefined, Decimal>();
  for (const [each, [byLocation, byMarket]] of tallies) {
    const { unit, direction } = each.record;
    const [quantity, length] = spreadOf(each, accepted, meter, period, rules.policies ?? {});
    const shareOn = (days: number): Decimal =>
      days === length ? quantity : divide(times(quantity, days), length, PLACES);
    for (const [factor, days] of byLocation) {
      const share = shareOn(days);
      add(totals, `${unit} ${direction}`, share);
      if (factor && direction === 'consumed') add(totals, 'kg CO2e', times(share, factor.rate));
    }
    for (const [factor, days] of byMarket) add(bought, factor, shareOn(days));
  }
  if (purchased) totals.set(MARKET, marketBased(bought, rules.certified?.of(meter, period) ?? '0'));
  return totals;
}

function add<Key>(totals: Map<Key, Decimal>, key: Key, value: Decimal | null): void {
  if (value === null) return;
  const before = totals.get(key);
  totals.set(key, before ? plus(before, value) : value);
}

function calculated(meter: Meter, { lines, summary }: MeterMonth): Map<string, Decimal>[] {
  const [fromLines, reported] = [new Map<string, Decimal>(), new Map<string, Decimal>()];
  for (const { unit, direction, quantity, kgCo2e } of lines) {
    add(fromLines, `${unit} ${direction}`, quantity);
    add(fromLines, 'kg CO2e', kgCo2e);
  }
  for (const { unit, quantity } of summary.consumed) add(reported, `${unit} consumed`, quantity);
  for (const { unit, quantity } of summary.fedIn) add(reported, `${unit} fed-in`, quantity);
  add(reported, 'kg CO2e', summary.kgCo2e);
  if (traitsOf(meter.activity).scope === 2) {
    for (const kgCo2e of summary.market?.parts.map(kgCo2eOfPart) ?? [summary.kgCo2e]) add(fromLines, MARKET, kgCo2e);
    add(reported, MARKET, (summary.market ?? summary).kgCo2e);
  }
  return [fromLines, reported];
}

function differences(expected: Map<string, Decimal>, found: Map<string, Decimal>, largestRate: Decimal): string[] {
  return unique([...expected.keys(), ...found.keys()]).flatMap((key) => {
    const [derived, stored] = [expected.get(key) ?? '0', found.get(key) ?? '0'];
    if (derived === stored) return [];
    const allowed = key.startsWith('kg CO2e') ? times(TOLERANCE, plus('1', largestRate)) : TOLERANCE;
    if (compare(abs(minus(derived, stored)), allowed) <= 0) return [];
    return `the calculation gives ${figure(stored, 6)} ${key}, but the accepted records give ${figure(derived, 6)}`;
  });
}

function faultsOfEntries(
  entries: readonly Entry[],
  inLedger: readonly LedgerRecord[],
  recordOf: RecordLookup,
): string[] {
  const listed = new Set(entries.flatMap((entry) => [entry.record, ...(entry.repeats ?? [])]));
  // A credit is listed in its invoice's period, not its own.
  const lost = inLedger.filter((record) => !listed.has(record.id) && !record.retired && !record.corrects);
  const miscredited = entries.filter((entry) => {
    if (!entry.takes) return false;
    const taken = sum(entry.takes.map(({ quantity }) => quantity));
    return compare(abs(minus(taken, quantityAsWritten(recordOf(entry.record), entry))), TOLERANCE) > 0;
  });
  return [
    ...lost.map(({ id }) => `record ${id} is in the ledger, but is neither counted nor set aside`),
    ...miscredited.map(({ record }) => `credit ${record} is not applied for its own amount`),
  ];
}

/** What is wrong with a stored month, given the ledger's records for that meter and period. Empty when all is well. */
export function mismatchesOf(
  meter: Meter,
  period: Period,
  month: MeterMonth | undefined,
  ledger: Rules & { touching: readonly LedgerRecord[]; recordOf: RecordLookup },
): string[] {
  const entries = month?.entries ?? [];
  const expected = derive(meter, period, acceptedIn(entries, ledger.recordOf), ledger);
  const largestRate = [...(month?.lines ?? []), ...(month?.summary.market?.parts ?? [])].reduce(
    (most, { rate }) => (rate && rate !== most && compare(rate, most) > 0 ? rate : most),
    '0',
  );
  const faults = [
    ...faultsOfEntries(entries, ledger.touching, ledger.recordOf),
    ...(month ? calculated(meter, month) : []).flatMap((found) => differences(expected, found, largestRate)),
  ];
  return unique(faults).map((fault) => `${meter.meter}, ${periodName(period)}: ${fault}.`);
}
