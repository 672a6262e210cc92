// A second derivation of a meter's month, to catch a fault in the first or a stored figure that went stale.
// It starts from the quantities as written and goes day by day, so it shares no arithmetic with the calculation.
import { isMetered } from './activity.ts';
import { unique } from './collections.ts';
import { dayNumber, type Period, spanOf } from './days.ts';
import { abs, compare, type Decimal, divide, minus, plus, sum, times } from './decimal.ts';
import type { Factor, FactorBook } from './factor.ts';
import type { Meter } from './meter.ts';
import { asCounted, type Entry, type MeterMonth, type RecordLookup } from './meter-month.ts';
import { nameKey } from './names.ts';
import type { LedgerRecord } from './record.ts';
import { conversionOf } from './units.ts';
import { figure, periodName } from './wording.ts';

const PLACES = 15;
/** Each line is rounded to nine places, so this allows for a thousand of them. */
const TOLERANCE = '0.000001';

interface Accepted {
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

/** Totals by direction and unit, and kg CO2e. */
function derive(
  meter: Meter,
  period: Period,
  accepted: readonly Accepted[],
  factors: FactorBook,
): Map<string, Decimal> {
  const month = spanOf(period);
  const [first, last] = [dayNumber(month.start), dayNumber(month.end)];
  const rates = factors.candidates(meter).filter(({ from, to }) => from <= month.end && to >= month.start);
  const dated = rates.map((factor) => ({ factor, from: dayNumber(factor.from), to: dayNumber(factor.to) }));
  const competes = isMetered(meter.activity) && accepted.length > 1;
  const tallies = new Map(accepted.map((each) => [each, new Map<Factor | undefined, number>()]));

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
      const factor = dated.find(
        ({ factor, from, to }) => factor.per === each.record.unit && from <= day && day <= to,
      )?.factor;
      const tally = tallies.get(each) as Map<Factor | undefined, number>;
      tally.set(factor, (tally.get(factor) ?? 0) + 1);
    }
  }

  const totals = new Map<string, Decimal>();
  for (const [{ record, quantity, first, last }, tally] of tallies) {
    for (const [factor, days] of tally) {
      const share = days === last - first + 1 ? quantity : divide(times(quantity, days), last - first + 1, PLACES);
      add(totals, `${record.unit} ${record.direction}`, share);
      if (factor && record.direction === 'consumed') add(totals, 'kg CO2e', times(share, factor.rate));
    }
  }
  return totals;
}

function add(totals: Map<string, Decimal>, key: string, value: Decimal | null): void {
  if (value === null) return;
  const before = totals.get(key);
  totals.set(key, before ? plus(before, value) : value);
}

function calculated({ lines, summary }: MeterMonth): Map<string, Decimal>[] {
  const [fromLines, reported] = [new Map<string, Decimal>(), new Map<string, Decimal>()];
  for (const { unit, direction, quantity, kgCo2e } of lines) {
    add(fromLines, `${unit} ${direction}`, quantity);
    add(fromLines, 'kg CO2e', kgCo2e);
  }
  for (const { unit, quantity } of summary.consumed) add(reported, `${unit} consumed`, quantity);
  for (const { unit, quantity } of summary.fedIn) add(reported, `${unit} fed-in`, quantity);
  add(reported, 'kg CO2e', summary.kgCo2e);
  return [fromLines, reported];
}

function differences(expected: Map<string, Decimal>, found: Map<string, Decimal>, largestRate: Decimal): string[] {
  return unique([...expected.keys(), ...found.keys()]).flatMap((key) => {
    const [derived, stored] = [expected.get(key) ?? '0', found.get(key) ?? '0'];
    if (derived === stored) return [];
    const allowed = key === 'kg CO2e' ? times(TOLERANCE, plus('1', largestRate)) : TOLERANCE;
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
  ledger: { touching: readonly LedgerRecord[]; recordOf: RecordLookup; factors: FactorBook },
): string[] {
  const entries = month?.entries ?? [];
  const expected = derive(meter, period, acceptedIn(entries, ledger.recordOf), ledger.factors);
  const largestRate = (month?.lines ?? []).reduce(
    (most, { rate }) => (rate && rate !== most && compare(rate, most) > 0 ? rate : most),
    '0',
  );
  const faults = [
    ...faultsOfEntries(entries, ledger.touching, ledger.recordOf),
    ...(month ? calculated(month) : []).flatMap((found) => differences(expected, found, largestRate)),
  ];
  return unique(faults).map((fault) => `${meter.meter}, ${periodName(period)}: ${fault}.`);
}
