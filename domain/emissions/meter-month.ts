// One meter in one period: the unit in which figures are calculated, stored, approved and compared.

import { z } from 'zod';
import type { Reason, RecordState } from '../counting/candidate.ts';
import type { Part } from '../inventory/part.ts';
import { isMetered, traitsOf } from '../meters/activity.ts';
import { expectedDays, type Meter } from '../meters/meter.ts';
import { factsOf } from '../records/content.ts';
import type { Direction, LedgerRecord, Quality } from '../records/record.ts';
import { byText, flatMap, groupsOf } from '../shared/collections.ts';
import { hull, lengthOf, type Period, type Span, without } from '../shared/days.ts';
import { type Decimal, sum, sumKnown } from '../shared/decimal.ts';
import { sha256 } from '../shared/hash.ts';
import { nameKey } from '../shared/names.ts';
import { type Unit, unitSchema } from '../shared/units.ts';
import type { Circumstances, Method } from './allocation.ts';
import type { FactorRef } from './factor.ts';
import type { Market } from './market.ts';

export const meterStateSchema = z.enum(['pending', 'failed', 'missing', 'partial', 'estimated', 'zero', 'actual']);
export type MeterState = z.infer<typeof meterStateSchema>;

/** The part of one record that counts on a run of days under one factor. */
export interface Line extends Span {
  record: number;
  /** For a credit: the record that it takes from, whose days it shares. */
  takesFrom?: number;
  direction: Direction;
  quality: Quality;
  quantity: Decimal;
  unit: Unit;
  /** The agreed method, where the record spans periods. */
  method?: Method;
  /** Its quantity goes whole to the later month in which the record ends. */
  later?: true;
  factor: FactorRef | null;
  rate: Decimal | null;
  provisional?: true;
  kgCo2e: Decimal | null;
  /** These two are in no scope. */
  biogenicKg?: Decimal;
  nonKyotoKgCo2e?: Decimal;
  /** As its bill states it. */
  greenPercent?: Decimal;
}

export type Restated = Pick<LedgerRecord, 'start' | 'end' | 'quality' | 'quantity' | 'unit' | 'rule'> & {
  /** A part day that another download has completed. */
  whole?: true;
};

/** What became of a record that touches the period. */
export interface Entry extends Circumstances {
  record: number;
  state: RecordState;
  reason?: Reason;
  /** The first record of its invoice, or of its day in a meter file, where that is another. */
  claim?: number;
  by?: number[];
  repeats?: number[];
  decisions?: number[];
  /** Present where the record counts otherwise than it was stored. */
  restated?: Restated;
  /** For a credit: how much it takes from which record, over all periods. */
  takes?: { record: number; quantity: Decimal }[];
  standalone?: true;
  /** Its channel as it is matched, where that is more than a matter of letter case. Empty for the whole meter. */
  channel?: string;
  /** It competes with meter data for its own channel alone. */
  ownChannel?: true;
  /** It is only a part of the meter, so its days are not covered. */
  alone?: true;
  /** By decision, it counts only on these days. */
  only?: Span;
}

export const amountSchema = z.object({
  unit: unitSchema,
  quantity: z.string(),
  estimated: z.string().describe('The part of the quantity that is estimated.'),
  uncalculated: z.string().nullable().describe('The part that no factor applies to, or null if there is none.'),
});
export type Amount = z.infer<typeof amountSchema>;

export interface Summary {
  state: MeterState;
  consumed: Amount[];
  fedIn: { unit: Unit; quantity: Decimal }[];
  kgCo2e: Decimal | null;
  provisionalKgCo2e: Decimal | null;
  /** These are absent where there is none. */
  generated?: { unit: Unit; quantity: Decimal }[];
  provisionalFactors?: { id: string; kgCo2e: Decimal }[];
  estimatedKgCo2e?: Decimal;
  biogenicKg?: Decimal;
  nonKyotoKgCo2e?: Decimal;
  /** For Scope 2, where the market-based figure is not simply the location-based one. */
  market?: Market;
  /** Present in a view where an entity holds the meter or not all of it is ours. The figures are then our part. */
  part?: Part;
  missingDays: number;
  /** Covers the lines and what their records say, but not which file said it. */
  hash: string;
}

export interface Detail {
  lines: Line[];
  entries: Entry[];
}

export interface MeterMonth extends Detail {
  meter: string;
  period: Period;
  summary: Summary;
}

export const asCounted = (record: LedgerRecord, { restated }: Entry): LedgerRecord =>
  restated ? { ...record, ...restated, ...(restated.whole && { incomplete: undefined }) } : record;
export const channelOf = (record: LedgerRecord, entry: Entry | undefined): string =>
  entry?.channel ?? nameKey(record.channel ?? '');
export const isConsumed = (line: Line): boolean => line.direction === 'consumed';
export const endsHere = (line: Line): boolean => line.method === 'end-month' && !line.later && isConsumed(line);

export type RecordLookup = (id: number) => LedgerRecord;

/** The lines that show a meter's days to be covered. Credits and lone channels do not. */
export function coveringLines({ lines, entries }: Detail): Line[] {
  const apart = entries.filter((entry) => entry.standalone || entry.alone).map((entry) => entry.record);
  const partial = apart.length > 0 ? new Set(apart) : undefined;
  return lines.filter((line) => isConsumed(line) && line.takesFrom === undefined && !partial?.has(line.record));
}

/** Where bills go whole to the month in which they end, the days after the last one are the next month's. */
export const daysDue = (expected: Span, covering: readonly Line[]): Span =>
  covering.some(endsHere) ? { start: expected.start, end: hull(covering).end } : expected;

/** Days with no figure: for the meter at all, or for a channel that has one both before and after them. */
function missingDays(
  expected: Span,
  lines: readonly Line[],
  entries: readonly Entry[],
  recordOf: RecordLookup,
): number {
  const whole = lines.filter((line) => !recordOf(line.record).incomplete);
  const named = lines.filter((line) => recordOf(line.record).channel);
  const entryOf = new Map(named.length > 0 ? entries.map((entry) => [entry.record, entry]) : []);
  const channelOfLine = (line: Line): string => channelOf(recordOf(line.record), entryOf.get(line.record));
  const holes = flatMap(groupsOf(named.filter(channelOfLine), channelOfLine), (own) => {
    const { basis } = recordOf(own[0].record);
    const gaps = without(
      hull(own),
      own.filter((line) => !recordOf(line.record).incomplete),
    );
    const standsIn = (line: Line): boolean => channelOfLine(line) === '' || recordOf(line.record).basis !== basis;
    return flatMap(gaps, (gap) => without(gap, whole.filter(standsIn)));
  });
  const uncovered = without(expected, whole).concat(holes);
  if (uncovered.length === 0) return 0;
  const covered = without(expected, uncovered);
  return covered.reduce((days, span) => days - lengthOf(span), lengthOf(expected));
}

function amountsOf(lines: readonly Line[]): Amount[] {
  const quantities = (some: readonly Line[]): Decimal[] => some.map((line) => line.quantity);
  return groupsOf(lines, (line) => line.unit)
    .map((same) => ({
      unit: same[0].unit,
      quantity: sum(quantities(same)),
      estimated: sum(quantities(same.filter((line) => line.quality === 'estimated'))),
      uncalculated: sumKnown(quantities(same.filter((line) => line.kgCo2e === null))),
    }))
    .sort(byText(({ unit }) => unit));
}

const byFactor = (lines: readonly Line[]): { id: string; kgCo2e: Decimal }[] =>
  groupsOf(lines, (line) => line.factor?.id)
    .map((same) => ({ id: same[0].factor?.id ?? '', kgCo2e: sum(same.map((line) => line.kgCo2e ?? '0')) }))
    .sort(byText(({ id }) => id));

function hashOfLines(lines: readonly Line[], recordOf: RecordLookup, market: Market | undefined): string {
  const facts = lines.map(({ record, start, end, quantity, method, factor, rate, provisional, kgCo2e }) =>
    [
      factsOf(recordOf(record)),
      start,
      end,
      quantity,
      method,
      factor?.id,
      factor?.version,
      rate,
      provisional,
      kgCo2e,
    ].join('|'),
  );
  return sha256(facts.sort().join('\n') + (market ? JSON.stringify(market) : ''));
}

/** `recordOf` gives records as they are counted. The `failed` state is laid over this when a report is read. */
export function summarise(
  meter: Meter,
  period: Period,
  detail: Detail,
  pending: boolean,
  recordOf: RecordLookup,
  market?: Market,
): Summary {
  const { lines } = detail;
  const consumed = lines.filter(isConsumed);
  const covering = coveringLines(detail);
  const expected = expectedDays(meter, period);
  const metered = isMetered(meter.activity);
  const quiet = !metered && meter.occasional && consumed.length === 0 && !pending;
  const amounts = quiet
    ? [{ unit: traitsOf(meter.activity).units[0], quantity: '0', estimated: '0', uncalculated: null }]
    : amountsOf(consumed);
  const missing =
    metered && expected ? missingDays(daysDue(expected, covering), covering, detail.entries, recordOf) : 0;
  const provisional = consumed.filter((line) => line.provisional);
  const total = (figureOf: (line: Line) => Decimal | null | undefined): Decimal | undefined =>
    sumKnown(consumed.map((line) => figureOf(line) ?? null)) ?? undefined;

  const flowing = (direction: Direction): Summary['fedIn'] =>
    amountsOf(lines.filter((line) => line.direction === direction)).map(({ unit, quantity }) => ({ unit, quantity }));
  const generated = flowing('generated');
  const state = (): MeterState => {
    if (pending) return 'pending';
    if (amounts.length === 0) return 'missing';
    if (missing > 0) return 'partial';
    if (consumed.some((line) => line.quality === 'estimated')) return 'estimated';
    return amounts.every(({ quantity }) => quantity === '0') ? 'zero' : 'actual';
  };
  return {
    state: state(),
    consumed: amounts,
    fedIn: flowing('fed-in'),
    generated: generated.length > 0 ? generated : undefined,
    kgCo2e: quiet ? '0' : sumKnown(consumed.map((line) => line.kgCo2e)),
    provisionalKgCo2e: sumKnown(provisional.map((line) => line.kgCo2e)),
    provisionalFactors: provisional.length > 0 ? byFactor(provisional) : undefined,
    estimatedKgCo2e: total((line) => (line.quality === 'estimated' ? line.kgCo2e : null)),
    biogenicKg: total((line) => line.biogenicKg),
    nonKyotoKgCo2e: total((line) => line.nonKyotoKgCo2e),
    market,
    missingDays: missing,
    hash: hashOfLines(lines, recordOf, market),
  };
}

export function lookupIn(records: Iterable<LedgerRecord>): RecordLookup {
  const byId = new Map<number, LedgerRecord>();
  for (const record of records) byId.set(record.id, record);
  return (id) => {
    const record = byId.get(id);
    if (!record) throw new Error(`Record ${id} is named by a figure but was not loaded.`);
    return record;
  };
}

/** For a meter that no record touches. */
export const emptySummary = (meter: Meter, period: Period): Summary =>
  summarise(meter, period, { lines: [], entries: [] }, false, lookupIn([]));
