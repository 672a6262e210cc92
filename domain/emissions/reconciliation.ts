// Sets a meter's calculated month against its second derivation, and against the records that touch it.
import { traitsOf } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord } from '../records/record.ts';
import { flatMap, unique } from '../shared/collections.ts';
import type { Period } from '../shared/days.ts';
import { abs, compare, type Decimal, minus, plus, sum, times } from '../shared/decimal.ts';
import { figure, periodName } from '../shared/wording.ts';
import { kgCo2eOfPart } from './market.ts';
import type { Entry, MeterMonth, RecordLookup } from './meter-month.ts';

import {
  acceptedIn,
  add,
  derive,
  LOCATION,
  MARKET,
  MEASURES,
  quantityAsWritten,
  type Rules,
  type Totals,
} from './second-derivation.ts';

/** Each line is rounded to nine places, so this allows for a thousand of them. */
const TOLERANCE = '0.000001';

function calculated(meter: Meter, { lines, summary }: MeterMonth): Totals[] {
  const [fromLines, reported]: [Totals, Totals] = [[], []];
  for (const { unit, direction, quantity, kgCo2e } of lines) {
    add(fromLines, MEASURES[unit][direction], quantity);
    add(fromLines, LOCATION, kgCo2e);
  }
  for (const { unit, quantity } of summary.consumed) add(reported, MEASURES[unit].consumed, quantity);
  for (const { unit, quantity } of summary.fedIn) add(reported, MEASURES[unit]['fed-in'], quantity);
  for (const { unit, quantity } of summary.generated ?? []) add(reported, MEASURES[unit].generated, quantity);
  add(reported, LOCATION, summary.kgCo2e);
  if (traitsOf(meter.activity).scope === 2) {
    for (const kgCo2e of summary.market?.parts.map(kgCo2eOfPart) ?? [summary.kgCo2e]) add(fromLines, MARKET, kgCo2e);
    add(reported, MARKET, (summary.market ?? summary).kgCo2e);
  }
  return [fromLines, reported];
}

/** A rounded quantity is off by as much again in emissions as its rate is large. */
function allowance(measure: string, { lines, summary }: MeterMonth): Decimal {
  if (!measure.startsWith(LOCATION)) return TOLERANCE;
  const rates = [...lines, ...(summary.market?.parts ?? [])].map(({ rate }) => rate ?? '0');
  return times(
    TOLERANCE,
    plus(
      '1',
      rates.reduce((most, rate) => (compare(rate, most) > 0 ? rate : most), '0'),
    ),
  );
}

const figureIn = (totals: Totals, measure: string): Decimal => totals.find((each) => each[0] === measure)?.[1] ?? '0';

function differences(expected: Totals, found: Totals, month: MeterMonth): string[] {
  return flatMap([...expected, ...found], ([measure]) => {
    const [derived, stored] = [figureIn(expected, measure), figureIn(found, measure)];
    if (derived === stored || compare(abs(minus(derived, stored)), allowance(measure, month)) <= 0) return [];
    return [
      `the calculation gives ${figure(stored, 6)} ${measure}, but the accepted records give ${figure(derived, 6)}`,
    ];
  });
}

function faultsOfEntries(
  entries: readonly Entry[],
  inLedger: readonly LedgerRecord[],
  recordOf: RecordLookup,
): string[] {
  const listed = new Set(flatMap(entries, ({ record, repeats }) => (repeats ? [record, ...repeats] : [record])));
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

/** What is wrong with a stored month, given the ledger's records that touch it. Empty when all is well. */
export function mismatchesOf(
  meter: Meter,
  period: Period,
  month: MeterMonth | undefined,
  touching: readonly LedgerRecord[],
  ledger: Rules & { recordOf: RecordLookup },
): string[] {
  const faults = faultsOfEntries(month?.entries ?? [], touching, ledger.recordOf);
  if (month) {
    const expected = derive(meter, period, acceptedIn(month.entries, ledger.recordOf), ledger);
    for (const found of calculated(meter, month)) faults.push(...differences(expected, found, month));
  }
  return unique(faults).map((fault) => `${meter.meter}, ${periodName(period)}: ${fault}.`);
}
