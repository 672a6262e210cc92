// The boundary, laid over a month's whole meters: the days that we own, less tenants, at our share.

import type { MeterFigures } from '../close/coverage.ts';
import type { MeterEvidence } from '../close/snapshot.ts';
import type { Basis } from '../emissions/calculation.ts';
import { marketOf } from '../emissions/market.ts';
import { asCounted, isConsumed, type Line, lookupIn, type Summary, summarise } from '../emissions/meter-month.ts';
import { firstName } from '../meters/former-names.ts';
import { expectedDays, type Meter, supplyOf } from '../meters/meter.ts';
import { sharesOver } from '../meters/share.ts';
import { finderOf, parentsOf } from '../meters/sub-meters.ts';
import { append, byText, flatMap, groupsOf } from '../shared/collections.ts';
import { addDays, hull, intersection, type Period, type Span, sameSpan } from '../shared/days.ts';
import { compare, type Decimal, sum } from '../shared/decimal.ts';
import { hashOf } from '../shared/hash.ts';
import { amount } from '../shared/wording.ts';
import type { Holding } from './entities.ts';
import { atShare, linesWithin, type PartTerms, type Run } from './part.ts';
import { type Inner, lessTenants } from './tenants.ts';

/** On which of these days we own a meter, and through whom. `entity` is that of its outermost parent. */
export type Ownership = (entity: string | null | undefined, days: Span, meter: Meter) => Holding[];

/** By meter name. A meter that is simply ours has no terms, and one that we did not own has no runs. */
export type Boundary = Map<string, PartTerms & { orphan?: true }>;

function joined(runs: readonly Run[]): Run[] {
  const all: Run[] = [];
  for (const run of runs) {
    const last = all.at(-1);
    const same = last?.share === run.share && JSON.stringify(last.chain) === JSON.stringify(run.chain);
    if (same && addDays(last.end, 1) === run.start) last.end = run.end;
    else all.push(run);
  }
  return all;
}

/** `meters` are all those in scope in the month. */
export function boundaryOf(period: Period, meters: readonly Meter[], owned: Ownership): Boundary {
  const boundary: Boundary = new Map();
  const special = meters.filter(({ entity, share, parent }) => entity || share || parent);
  if (special.length === 0) return boundary;
  const find = finderOf(meters);
  const termsOf = (meter: Meter, outermost: Meter): PartTerms => {
    const days = expectedDays(meter, period) as Span;
    const runs = owned(outermost.entity, days, meter).flatMap(({ chain, ...held }) =>
      sharesOver(outermost.share).flatMap((step) => {
        const common = intersection(step, held);
        return common ? { ...common, chain, share: step.percent } : [];
      }),
    );
    return { days, runs: joined(runs) };
  };
  const takenOff = new Map<Meter, NonNullable<PartTerms['takenOff']>>();
  for (const meter of special) {
    const [parents, whose] = [parentsOf(meter, find), meter.whose ?? 'ours'];
    const [parent, outermost = meter] = [parents?.[0], parents?.at(-1)];
    const terms = termsOf(meter, outermost);
    if (!parents) boundary.set(meter.meter, { ...terms, orphan: true });
    else if (parent) boundary.set(meter.meter, { ...terms, inside: { parent: parent.meter, whose } });
    else if (meter.entity || !isWhole(terms)) boundary.set(meter.meter, terms);
    if (parent && terms.runs.length > 0 && whose !== (parent.whose ?? 'ours'))
      append(takenOff, outermost, { meter: meter.meter, whose });
  }
  for (const [meter, inner] of takenOff) boundary.set(meter.meter, { ...termsOf(meter, meter), takenOff: inner });
  return boundary;
}

const isWhole = ({ days, runs, inside, takenOff }: PartTerms): boolean =>
  !inside && !takenOff && runs.length === 1 && runs.every((run) => run.share === '100' && sameSpan(run, days));

/** Whether our part must be worked out from the meter's lines. */
export const needsLines = (terms: ReturnType<Boundary['get']>): boolean =>
  terms !== undefined && terms.runs.length > 0 && (terms.orphan === true || !isWhole(terms));

type Pricing = Pick<Basis, 'factors' | 'certified'>;

interface Ours {
  summary: Summary;
  lines: Line[];
  problem?: string;
}

/** Days on which we do not own a meter are not missing. */
function summaryOn(whole: MeterEvidence, period: Period, { runs }: PartTerms, lines: Line[], by?: Pricing): Summary {
  const { start, end } = hull(runs);
  const { meter, entries, records, summary } = whole;
  const stored = lookupIn(records);
  const recordOf = lookupIn(entries.map((entry) => asCounted(stored(entry.record), entry)));
  const market = by && marketOf(meter, lines.filter(isConsumed), by.factors, by.certified?.of(meter, period) ?? '0');
  // Deliveries that all fell on other days show that there were none on ours.
  const owned = { ...meter, from: start, to: end, occasional: meter.occasional || summary.consumed.length > 0 };
  return summarise(owned, period, { lines, entries }, summary.state === 'pending', recordOf, market);
}

const onOurDays = (lines: readonly Line[], { runs }: PartTerms): Line[] =>
  flatMap(runs, (run) => linesWithin(lines, run));
const isGenerated = ({ direction }: Line): boolean => direction === 'generated';

/** How completely a sub-meter was read. One that only measures a generator is judged by that. */
function readingOf(whole: MeterEvidence, period: Period, terms: PartTerms): Summary {
  const lines = onOurDays(whole.lines, terms);
  const onlyGenerates = terms.inside?.whose === 'ours' && !lines.some(isConsumed);
  const read = onlyGenerates
    ? lines.filter(isGenerated).map((line): Line => ({ ...line, direction: 'consumed' }))
    : lines;
  return summaryOn(whole, period, terms, read);
}

interface Month {
  period: Period;
  boundary: Boundary;
  summaries: ReadonlyMap<string, Summary>;
  evidence: ReadonlyMap<string, MeterEvidence>;
  pricing: Pricing;
}

/** A generator behind a parent is not in what the parent bought, so it counts, unless a parent reports it too. */
function partOfSubMeter(whole: MeterEvidence, terms: PartTerms, { period, boundary, summaries }: Month): Ours {
  let counts = terms.inside?.whose === 'ours';
  for (let inside = terms.inside; inside; inside = boundary.get(inside.parent)?.inside)
    if (summaries.get(inside.parent)?.generated) counts = false;
  const lines = counts
    ? flatMap(terms.runs, (run) => atShare(linesWithin(whole.lines.filter(isGenerated), run), run))
    : [];
  const { state, missingDays } = readingOf(whole, period, terms);
  return { lines, summary: { ...summaryOn(whole, period, terms, lines), state, missingDays } };
}

function partOfMeter(whole: MeterEvidence, terms: PartTerms & { orphan?: true }, month: Month): Ours {
  const { period, boundary, evidence, pricing } = month;
  if (terms.inside) return partOfSubMeter(whole, terms, month);
  const inner = (terms.takenOff ?? []).map(({ meter, whose }): Inner => {
    const own = evidence.get(meter) as MeterEvidence;
    const { state } = readingOf(own, period, boundary.get(meter) as PartTerms);
    return { meter, whose, state, lines: own.lines.filter(isConsumed) };
  });
  const { lines, state, problem } = terms.orphan
    ? { lines: [], state: 'failed' as const, problem: `Its parent, ${whole.meter.parent}, is not in scope.` }
    : lessTenants(whole, terms.runs, inner);
  const summary = summaryOn(whole, period, terms, lines, pricing);
  const stands = summary.state === 'pending' || (summary.state === 'missing' && state === 'partial');
  return { lines, problem, summary: state && !stands ? { ...summary, state } : summary };
}

/** A site cannot send out more than it made, so one of the two figures is wrong. */
function excessOf(supply: readonly Summary[]): string | undefined {
  const total = (flows: readonly { quantity: Decimal }[]): Decimal => sum(flows.map(({ quantity }) => quantity));
  const made = supply.flatMap(({ generated = [] }) => generated);
  const [generated, fedIn] = [total(made), total(supply.flatMap((each) => each.fedIn))];
  if (!made[0] || compare(fedIn, generated) <= 0) return undefined;
  const { unit } = made[0];
  return `The site fed in ${amount(fedIn, unit)} but generated only ${amount(generated, unit)}, so what it used of its own is unknown.`;
}

export interface Bounded {
  meters: MeterFigures[];
  /** Our lines, for the meters whose lines differ from the whole meter's. */
  lines: Map<string, Line[]>;
}

/** `evidence` is that of the meters for which `needsLines` holds. */
export function withinBoundary(
  period: Period,
  wholes: readonly MeterFigures[],
  boundary: Boundary,
  evidence: readonly MeterEvidence[],
  pricing: Pricing,
): Bounded {
  const generating = wholes.some(({ summary }) => summary.generated);
  if (boundary.size === 0 && !generating) return { meters: [...wholes], lines: new Map() };
  const summaries = new Map(wholes.map(({ meter, summary }) => [meter.meter, summary]));
  const month = { period, boundary, summaries, pricing, evidence: new Map(evidence.map((e) => [e.meter.meter, e])) };
  const parts = wholes
    .filter(({ meter }) => boundary.get(meter.meter)?.runs.length !== 0)
    .map(({ meter, summary: whole }) => {
      const [terms, own] = [boundary.get(meter.meter), month.evidence.get(meter.meter)];
      const ours = terms && own ? partOfMeter(own, terms, month) : undefined;
      return { meter, whole, terms, wholeLines: own?.lines, summary: whole, ...ours };
    });

  for (const supply of generating ? groupsOf(parts, ({ meter }) => supplyOf(meter)) : []) {
    const problem = excessOf(supply.map(({ summary }) => summary));
    for (const part of supply.filter(({ summary }) => problem && summary.generated)) {
      part.problem ??= problem;
      if (['actual', 'zero', 'estimated'].includes(part.summary.state))
        part.summary = { ...part.summary, state: 'partial' };
    }
  }

  const firstNames = new Map(wholes.map(({ meter }) => [meter.meter, firstName(meter)]));
  const first = (name: string): string => firstNames.get(name) ?? name;
  const meters = parts.map(({ meter, whole, terms, wholeLines, summary, problem }): MeterFigures => {
    if (!terms && !problem) return { meter, summary };
    const days = expectedDays(meter, period) as Span;
    const { runs = [{ ...days, chain: [], share: '100' }], inside, takenOff } = terms ?? {};
    const hash = hashOf({
      whole: whole.hash,
      ours: summary.hash,
      estimated: summary.estimatedKgCo2e,
      runs,
      inside: inside && { ...inside, parent: first(inside.parent) },
      takenOff: takenOff?.map((each) => ({ ...each, meter: first(each.meter) })).sort(byText((each) => each.meter)),
    });
    const kept = wholeLines ? { summary: whole, lines: wholeLines } : { summary: whole };
    return { meter, summary: { ...summary, hash, part: { days, runs, inside, takenOff, problem, whole: kept } } };
  });
  return { meters, lines: new Map(parts.flatMap(({ meter, lines }) => (lines ? [[meter.meter, lines]] : []))) };
}
