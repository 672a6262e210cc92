// From the records of one site and activity to each meter's months, and the questions that are left.

import { type Candidate, idsOf, recordsOf } from '../counting/candidate.ts';
import { resolveSupply } from '../counting/resolve.ts';
import { activityName } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import type { LedgerRecord } from '../records/record.ts';
import type { Answers } from '../review/decision.ts';
import { type Item, item, itemId } from '../review/item.ts';
import { append, flatMap, groupsOf, unique } from '../shared/collections.ts';
import { crossesPeriods, intersects, type Period, periodOf, periodsOf, periodsOfAll, spanOf } from '../shared/days.ts';
import type { Decimal } from '../shared/decimal.ts';
import type { Policies } from '../shared/policy.ts';
import { allocationOf, type Circumstances, cutAtPeriods } from './allocation.ts';
import type { Certified } from './certificates.ts';
import type { FactorBook } from './factor.ts';
import { linesOn, withoutLaterBills } from './lines.ts';
import { marketOf } from './market.ts';
import { meterDataOverBills } from './meter-data.ts';
import { type Entry, isConsumed, type Line, lookupIn, type MeterMonth, summarise } from './meter-month.ts';

/** Raise it when a change to the rules can move a figure: the latest view is then recalculated at start-up. */
export const CALCULATION_VERSION = 1;

export interface Basis {
  answers: Answers;
  policies: Policies;
  factors: FactorBook;
  certified?: Certified;
}

export interface Calculation {
  months: MeterMonth[];
  items: Item[];
}

type CircumstancesOf = (line: Candidate, period: Period) => Circumstances;

function circumstancesAmong(lines: readonly Candidate[]): CircumstancesOf {
  const metered = meterDataOverBills(lines);
  return (line, period) => ({
    cut: (line.displacedBy.length > 0 && crossesPeriods(line.record)) || undefined,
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

function standingIn(period: Period, line: Candidate): Standing {
  if (line.verdict) return line.verdict;
  if (line.displacedBy.length === 0) return { state: 'accepted' };
  const month = spanOf(period);
  const by = some(idsOf(line.displacedBy.filter(({ record }) => intersects(record, month))));
  return line.days.some((days) => intersects(days, month))
    ? { state: 'accepted', by }
    : { state: 'superseded', reason: 'displaced', by };
}

/** Else each of an invoice's thousand lines would list the thousand of its reissue. */
const MOST_SUCCESSORS = 40;

function entryOf(line: Candidate, { state, reason, by }: Standing, { cut, metered }: Circumstances = {}): Entry {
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
    standalone: line.role === 'standalone-credit' || undefined,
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
      const entry = entryOf(line, standing ?? standingIn(period, line), circumstancesOf(line, period));
      append(
        entries,
        period,
        taken ? { ...entry, takes: taken.map(({ from, quantity }) => ({ record: from.record.id, quantity })) } : entry,
      );
    }
    for (const period of listed.filter((each) => !intersects(line.record, spanOf(each)))) {
      append(entries, period, entryOf(line, { state: 'superseded', reason: 'redated' }));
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

/** Each meter's records come in order of arrival. */
export function calculateSupply(records: Map<Meter, LedgerRecord[]>, basis: Basis): Calculation {
  const resolution = resolveSupply(records, basis.answers, basis.policies);
  const items = [...resolution.items];
  const asked = new Map<string, Period[][]>();
  for (const { meters, periods } of items) for (const meter of meters) append(asked, meter, periods);

  const months = flatMap(resolution.lines, ([meter, candidates]) => {
    const circumstancesOf = circumstancesAmong(candidates);
    const all = flatMap(candidates, (candidate) => linesOf(candidate, circumstancesOf, basis));
    const unpriced = noFactorItems(meter, all, basis.answers);
    items.push(...unpriced);
    const pending = new Set([...(asked.get(meter.meter) ?? []), ...unpriced.map(({ periods }) => periods)].flat());
    const lines = new Map<Period, Line[]>();
    for (const line of all) append(lines, periodOf(line.start), line);
    const recordOf = lookupIn(recordsOf(candidates));

    return [...entriesByPeriod(candidates, circumstancesOf)].map(([period, entries]): MeterMonth => {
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
  return { months, items };
}
