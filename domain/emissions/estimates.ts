// Estimates for the days that a meter has no figure for, and how earlier ones turned out.

import { z } from 'zod';
import type { MeterEvidence } from '../close/snapshot.ts';
import { isMetered } from '../meters/activity.ts';
import { expectedDays } from '../meters/meter.ts';
import type { TypedEntry } from '../records/entry.ts';
import { recordName } from '../records/record.ts';
import { groupsOf } from '../shared/collections.ts';
import { intersection, lengthOf, type Period, type Span, spanOf, union, without } from '../shared/days.ts';
import { type Decimal, isNegative, minus, portion, round, sum, times } from '../shared/decimal.ts';
import { ESTIMATE_NAMES } from '../shared/terms.ts';
import { amount, counted, listed, periodName } from '../shared/wording.ts';
import { shareByDays } from './allocation.ts';
import { asCounted, coveringLines, daysDue, isConsumed, lookupIn } from './meter-month.ts';
import { dailyUse, type History, lastYear, recentMonths, type Usage, usageOf } from './usage.ts';

export const estimateMethodSchema = z.enum(['recent-average', 'last-year', 'typed']);
export type EstimateMethod = z.infer<typeof estimateMethodSchema>;

export type Wanted = { method: 'recent-average' | 'last-year' } | { method: 'typed'; quantity: Decimal; unit: string };

export interface Estimate {
  records: TypedEntry['records'];
  /** Why there are none. */
  obstacle?: string;
}

export function gapsIn(evidence: MeterEvidence, period: Period): Span[] {
  const recordOf = lookupIn(evidence.records);
  const entries = new Map(evidence.entries.map((entry) => [entry.record, entry]));
  const covering = coveringLines(evidence);
  const whole = covering.filter(({ record }) => {
    const entry = entries.get(record);
    return !(entry ? asCounted(recordOf(record), entry) : recordOf(record)).incomplete;
  });
  const expected = expectedDays(evidence.meter, period);
  return expected ? without(daysDue(expected, covering), whole) : [];
}

function basisOf(evidence: MeterEvidence, period: Period, history: History, method: EstimateMethod): Usage[] {
  const { meter, summary, records } = evidence;
  if (method === 'last-year') return lastYear(meter, period, history);
  const recent = recentMonths(meter, period, history);
  // A new meter has only the days of this month to go by.
  const sound =
    summary.consumed.every(({ estimated }) => estimated === '0') && !records.some(({ incomplete }) => incomplete);
  const own = sound ? usageOf(meter, period, summary) : undefined;
  return recent.length > 0 || !own ? recent : [own];
}

/** Each run of missing days becomes one record, which an actual later displaces day by day. */
export function estimateGaps(evidence: MeterEvidence, period: Period, history: History, wanted: Wanted): Estimate {
  const none = (obstacle: string): Estimate => ({ records: [], obstacle });
  if (!isMetered(evidence.meter.activity))
    return none(
      'Deliveries are not estimated, since a late one would count as well. Enter it, or declare the month nil.',
    );
  const gaps = gapsIn(evidence, period);
  if (gaps.length === 0) return none('Every day has a figure. Import the channel or the file that is missing.');
  const common = { meter: evidence.meter.meter, quality: 'estimated' as const, method: wanted.method };

  if (wanted.method === 'typed') {
    const all = gaps.reduce((days, gap) => days + lengthOf(gap), 0);
    const working = `A typed figure: ${amount(wanted.quantity, wanted.unit)} for ${counted(all, 'missing day')}`;
    let reached = 0;
    const records = gaps.map((gap) => {
      reached += lengthOf(gap);
      const quantity = portion(wanted.quantity, reached - lengthOf(gap), reached, all);
      return {
        ...common,
        ...gap,
        quantity,
        unit: wanted.unit,
        working,
        inputs: { quantity: wanted.quantity, days: all },
      };
    });
    return { records };
  }

  const months = basisOf(evidence, period, history, wanted.method);
  const unit = months[0]?.unit;
  if (!unit || isNegative(dailyUse(months)))
    return none(
      `It has no actual figure for ${wanted.method === 'last-year' ? 'this month last year' : 'any of the last twelve months'}.`,
    );
  const daily = dailyUse(months);
  const from = `${amount(daily, unit)} a day in ${listed(months.map((month) => periodName(month.period)))}`;
  const records = gaps.map((gap) => {
    const exact = times(daily, lengthOf(gap));
    return {
      ...common,
      ...gap,
      quantity: round(exact, Number(exact) < 100 ? 2 : 0),
      unit,
      working: `By ${ESTIMATE_NAMES[wanted.method]}: ${counted(lengthOf(gap), 'day')} × ${from}`,
      inputs: { daily, months },
    };
  });
  return { records };
}

export interface Outcome extends Span {
  /** How the estimate was made, or whose it was. */
  how: string;
  unit: string;
  estimated: Decimal;
  actual: Decimal;
  /** Positive where the estimate was too high. */
  difference: Decimal;
}

/** Each estimate of the month beside the actual figures that took its days. */
export function outcomesOf(
  { lines, entries, records }: Omit<MeterEvidence, 'meter' | 'summary'>,
  period: Period,
): Outcome[] {
  const recordOf = lookupIn(records);
  const actuals = lines.filter((line) => isConsumed(line) && line.quality === 'actual');
  const replaced = entries
    .filter(({ state, by, takes }) => by && !takes && (state === 'accepted' || state === 'superseded'))
    .map((entry) => asCounted(recordOf(entry.record), entry))
    .filter(
      ({ quality, basis, direction, quantity }) =>
        quality === 'estimated' && basis === 'bill' && direction === 'consumed' && quantity,
    );

  return groupsOf(replaced, ({ document, invoice, unit }) => [document, invoice, unit].join()).flatMap((same) => {
    const { unit, invoice, place } = same[0];
    const rivals = actuals.filter((line) => line.unit === unit);
    const lost = same.map((record) => {
      const own = lines.filter((line) => line.record === record.id);
      const inMonth = intersection(record, spanOf(period));
      const days = (inMonth ? without(inMonth, own) : []).flatMap((span) =>
        union(rivals).flatMap((run) => intersection(span, run) ?? []),
      );
      return { record, days };
    });
    const days = union(lost.flatMap((each) => each.days));
    const [first, last] = [days[0], days.at(-1)];
    if (!first || !last) return [];
    const estimated = sum(
      lost.flatMap(({ record, days }) => days.map((span) => shareByDays(record.quantity as Decimal, record, span))),
    );
    const actual = sum(
      rivals.flatMap((line) =>
        days.flatMap((span) => intersection(line, span) ?? []).map((span) => shareByDays(line.quantity, line, span)),
      ),
    );
    const how = (!invoice && place.text) || recordName(same[0]);
    return {
      start: first.start,
      end: last.end,
      how,
      unit: unit ?? '',
      estimated,
      actual,
      difference: minus(estimated, actual),
    };
  });
}
