// From the records of one site and activity to each meter's months, and the questions that are left.

import { type Candidate, idsOf, recordsOf } from '../counting/candidate.ts';
import { findingsOutside, type Pattern } from '../counting/guard/pattern.ts';
import { resolveSupply, type Supply } from '../counting/resolve.ts';
import { activityName, isMetered } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import type { Answers } from '../review/decision.ts';
import { type Item, item, itemId } from '../review/item.ts';
import { append, flatMap, groupsOf, unique } from '../shared/collections.ts';
import {
  crossesPeriods,
  intersects,
  type Period,
  periodOf,
  periodsOf,
  periodsOfAll,
  type Span,
  spanOf,
} from '../shared/days.ts';
import type { Decimal } from '../shared/decimal.ts';
import { nameKey } from '../shared/names.ts';
import type { Policies } from '../shared/policy.ts';
import { allocationOf, type Circumstances, cutAtPeriods } from './allocation.ts';
import type { Certified } from './certificates.ts';
import type { FactorBook } from './factor.ts';
import { linesOn, withoutLaterBills } from './lines.ts';
import { marketOf } from './market.ts';
import { meterDataOverBills } from './meter-data.ts';
import { type Entry, isConsumed, type Line, lookupIn, type MeterMonth, summarise } from './meter-month.ts';

/** Raise it when a change to the rules can move a figure: the latest view is then recalculated at start-up. */
export const CALCULATION_VERSION = 2;

export interface Basis {
  answers: Answers;
  policies: Policies;
  factors: FactorBook;
  certified?: Certified;
}

export interface Calculation {
  months: MeterMonth[];
  items: Item[];
  patterns: Map<Meter, Pattern>;
  /** Whether it must be calculated whole, now if it had a window, and the next time. */
  entangled: boolean;
}

type CircumstancesOf = (line: Candidate, period: Period) => Circumstances;

function circumstancesAmong(lines: readonly Candidate[]): CircumstancesOf {
  const metered = meterDataOverBills(lines);
  return (line, period) => ({
    cut: ((line.displacedBy.length > 0 || line.only) && crossesPeriods(line.record)) || undefined,
    metered: metered.get(line)?.get(period),
  });
}

/** The lines of a record that counts, and of the credits that share its days. */
function linesOf(counted: Candidate, circumstancesOf: CircumstancesOf, { policies, factors }: Basis): Line[] {
  const { record, claim } = counted;
  const credits = counted.credits.map(({ credit, quantity }) => ({ record: credit.record.id, quantity }));
  return flatMap(flatMap(counted.days, cutAtPeriods), ([period, days]) => {
    const allocation = allocationOf(claim.meter, record, period, circumstancesOf(counted, period), policies);
    return linesOn(claim.meter, record, credits, days, allocation, factors);
  });
}

const some = <T>(values: T[]): T[] | undefined => (values.length > 0 ? values : undefined);

type Standing = Pick<Entry, 'state' | 'reason' | 'by'>;

/** Else each of an invoice's thousand lines would list the thousand of its reissue. */
const MOST_SUCCESSORS = 40;

function successorsIn(month: Span, lines: readonly Candidate[]): Candidate[] {
  const found: Candidate[] = [];
  for (const line of lines) if (intersects(line.record, month) && found.push(line) === MOST_SUCCESSORS) break;
  return found;
}

function standingIn(period: Period, line: Candidate): Standing {
  if (line.verdict) return line.verdict;
  const month = spanOf(period);
  if (line.only && !intersects(line.only, month)) return { state: 'rejected', reason: 'decision' };
  if (line.displacedBy.length === 0) return { state: 'accepted' };
  const by = some(idsOf(successorsIn(month, line.displacedBy)));
  return line.days.some((days) => intersects(days, month))
    ? { state: 'accepted', by }
    : { state: 'superseded', reason: 'displaced', by };
}

function entryOf(
  line: Candidate,
  period: Period,
  { state, reason, by }: Standing,
  { cut, metered }: Circumstances = {},
): Entry {
  const { start, end, quality, quantity, unit, rule } = line.record;
  const whole = (line.source.incomplete && !line.record.incomplete) || undefined;
  return {
    record: line.record.id,
    state,
    reason,
    by: by && by.length > MOST_SUCCESSORS ? by.slice(0, MOST_SUCCESSORS) : by,
    cut,
    metered,
    claim: line.claim.lines[0] === line ? undefined : line.claim.lines[0]?.record.id,
    repeats: some(line.repeats),
    decisions: some(line.decisions.map(({ id }) => id)),
    restated: line.record === line.source ? undefined : { start, end, quality, quantity, unit, rule, whole },
    // A credit of money alone takes nothing.
    takes: line.role === 'credit' && state === 'accepted' ? [] : undefined,
    standalone: line.role === 'standalone' || undefined,
    channel: line.record.channel && line.channel !== nameKey(line.record.channel) ? line.channel : undefined,
    ownChannel: line.ownChannel,
    alone: line.aloneIn?.includes(period) || undefined,
    only: line.only,
  };
}

function entriesByPeriod(lines: readonly Candidate[], circumstancesOf: CircumstancesOf): Map<Period, Entry[]> {
  const entries = new Map<Period, Entry[]>();
  const takes = new Map<Candidate, { from: Candidate; quantity: Decimal }[]>();
  for (const from of lines) for (const { credit, quantity } of from.credits) append(takes, credit, { from, quantity });

  for (const line of lines) {
    const taken = takes.get(line);
    const periods = taken ? periodsOfAll(recordsOf(taken.map(({ from }) => from))) : periodsOf(line.record);
    // A corrected record is also listed where it was first dated, so that month can say where it went.
    const listed = line.record === line.source || taken ? [] : periodsOf(line.source);
    for (const period of periods) {
      const followed = taken
        ?.filter(({ from }) => intersects(from.record, spanOf(period)))
        .map(({ from }) => standingIn(period, from));
      const lead = followed?.find(({ state }) => state === 'accepted') ?? followed?.[0];
      const standing =
        lead && (lead.reason === 'reversed' || lead.state === 'accepted') ? { state: 'accepted' as const } : lead;
      const entry = entryOf(line, period, standing ?? standingIn(period, line), circumstancesOf(line, period));
      append(
        entries,
        period,
        taken ? { ...entry, takes: taken.map(({ from, quantity }) => ({ record: from.record.id, quantity })) } : entry,
      );
    }
    for (const period of listed.filter((each) => !intersects(line.record, spanOf(each)))) {
      append(entries, period, entryOf(line, period, { state: 'superseded', reason: 'redated' }));
    }
  }
  return entries;
}

function noFactorItems(meter: Meter, lines: readonly Line[], answers: Answers): Item[] {
  const uncalculated = lines.filter((line) => isConsumed(line) && line.kgCo2e === null);
  return groupsOf(uncalculated, (line) => line.unit).flatMap((same) => {
    const { unit } = same[0];
    const subject = [meter.activity, meter.region, meter.use, unit].join('|');
    const accepted = answers.all('accept-uncalculated').filter(({ effect }) => effect.subject === subject);
    const isAccepted = (line: Line): boolean =>
      accepted.some(
        ({ effect }) => effect.periods.includes(periodOf(line.start)) && effect.meters.includes(meter.meter),
      );
    const open = same.filter((line) => !isAccepted(line));
    if (open.length === 0) return [];
    return item({
      id: itemId('no-factor', subject, ...accepted.map(({ id }) => id)),
      kind: 'no-factor',
      meter: meter.meter,
      meters: [meter.meter],
      message: `No factor applies to ${meter.use} ${activityName(meter.activity)} in ${meter.region}, measured in ${unit}. The quantity counts, but its emissions are not calculated until a factor is added.`,
      periods: periodsOfAll(open),
      records: unique(open.map((line) => line.record)),
      subject,
    });
  });
}

/** Whether a change to the months of a window alters what the guard makes of other months. */
const reachesOut = ({ window }: Supply, patterns: Map<Meter, Pattern>): boolean =>
  window !== undefined &&
  [...patterns].some(([meter, pattern]) => {
    const [before, after] = [window.patterns.get(meter), pattern].map((each) =>
      findingsOutside(each, isMetered(meter.activity), window.months),
    );
    return before !== after;
  });

/** With a window, it gives only the months of that. */
export function calculateSupply(supply: Supply, basis: Basis): Calculation {
  const resolution = resolveSupply(supply, basis.answers, basis.policies);
  const wanted = (days: Span): boolean => !supply.window || intersects(days, supply.window.months);
  const items = [...resolution.items];
  const asked = new Map<string, Period[][]>();
  for (const { meters, periods } of items) for (const meter of meters) append(asked, meter, periods);

  const months = flatMap(resolution.lines, ([meter, candidates]) => {
    const circumstancesOf = circumstancesAmong(candidates);
    const all = flatMap(candidates, (line) => (wanted(line.record) ? linesOf(line, circumstancesOf, basis) : []));
    const unpriced = noFactorItems(meter, all, basis.answers);
    items.push(...unpriced);
    const pending = new Set([...(asked.get(meter.meter) ?? []), ...unpriced.map(({ periods }) => periods)].flat());
    const lines = new Map<Period, Line[]>();
    for (const line of all) append(lines, periodOf(line.start), line);
    const recordOf = lookupIn(recordsOf(candidates));

    const periods = [...entriesByPeriod(candidates, circumstancesOf)].filter(([period]) => wanted(spanOf(period)));
    return periods.map(([period, entries]): MeterMonth => {
      const detail = { lines: withoutLaterBills(lines.get(period) ?? []), entries };
      const market = marketOf(
        meter,
        detail.lines.filter(isConsumed),
        basis.factors,
        basis.certified?.of(meter, period) ?? '0',
      );
      const waits = pending.has(period) || entries.some(({ state }) => state === 'held');
      return {
        meter: meter.meter,
        period,
        summary: summarise(meter, period, detail, waits, recordOf, market),
        lines: detail.lines,
        entries,
      };
    });
  });
  const { patterns, entangled } = resolution;
  return { months, items, patterns, entangled: entangled || items.length > 0 || reachesOut(supply, patterns) };
}
