// A meter's lines on our days, less what tenants used, at our share.
import { isGap } from '../close/coverage.ts';
import type { MeterEvidence } from '../close/snapshot.ts';
import { isConsumed, type Line, type MeterState } from '../emissions/meter-month.ts';
import { flatMap, groupsOf, unique } from '../shared/collections.ts';
import { addDays, hull, union } from '../shared/days.ts';
import { isNegative, minus, plus, portion } from '../shared/decimal.ts';
import { amount, listed, spanName } from '../shared/wording.ts';
import { atShare, linesWithin, quantityOf, type Run, resized } from './part.ts';

/** A sub-meter that is taken off, or added back. */
export interface Inner {
  meter: string;
  whose: 'ours' | 'tenant';
  state: MeterState;
  lines: Line[];
}

interface Outcome {
  lines: Line[];
  /** Present where a tenant's reading decides it. */
  state?: MeterState;
  problem?: string;
}

/** A tenant is taken off at the factor of its own days. */
function cutAtFactors(run: Run, lines: readonly Line[]): Run[] {
  const changes = groupsOf(lines, ({ factor }) => factor?.id).map((same) => hull(same).start);
  const later = unique(changes).sort().slice(1);
  const starts = [run.start, ...later.filter((day) => day > run.start && day <= run.end)];
  return starts.map((start, index) => {
    const next = starts[index + 1];
    return { ...run, start, end: next ? addDays(next, -1) : run.end };
  });
}

/** The lines that are left, or why none can be. */
function remainderOf(lines: readonly Line[], inner: readonly Inner[], run: Run): Line[] | string {
  const used = inner.flatMap((each) => each.lines);
  const names = listed(inner.filter((each) => each.whose === 'tenant' && each.lines.length > 0).map((e) => e.meter));
  const units = unique([...lines, ...used].map(({ unit }) => unit));
  if (used.length === 0) return [...lines];
  if (units.length > 1)
    return `It and its tenant on ${names} are measured in ${listed(units)}, so one cannot be taken off the other.`;

  const of = (side: Inner['whose']): string =>
    quantityOf(inner.flatMap((each) => (each.whose === side ? each.lines : [])));
  const [whole, taken, unit = ''] = [quantityOf(lines), minus(of('tenant'), of('ours')), units[0]];
  const left = minus(whole, taken);
  if (isNegative(taken)) return `Our sub-meter inside a tenant's reads more than the tenant's, for ${spanName(run)}.`;
  if (isNegative(left))
    return `The tenant on ${names} used ${amount(taken, unit)}, more than this meter's ${amount(whole, unit)}, for ${spanName(run)}.`;

  // What is left after an estimate is itself an estimate.
  const estimated = used.some(({ quality }) => quality === 'estimated');
  let reached = '0';
  return lines.map((line): Line => {
    const from = reached;
    reached = plus(reached, line.quantity);
    const ours = taken === '0' ? line : resized(line, portion(left, from, reached, whole));
    return estimated ? { ...ours, quality: 'estimated' } : ours;
  });
}

export function lessTenants(whole: MeterEvidence, runs: readonly Run[], inner: readonly Inner[]): Outcome {
  const consumed = whole.lines.filter(isConsumed);
  const ours: Line[] = [];
  for (const run of inner.length > 0 ? runs.flatMap((each) => cutAtFactors(each, consumed)) : runs) {
    const all = linesWithin(whole.lines, run);
    const own = all.filter(isConsumed);
    // Nothing is taken off for the days on which the parent has no figure.
    const days = whole.summary.missingDays > 0 ? union(own) : [run];
    const within = inner.map((each) => ({ ...each, lines: flatMap(days, (span) => linesWithin(each.lines, span)) }));
    const left = remainderOf(own, within, run);
    if (typeof left === 'string') return { lines: [], state: 'failed', problem: left };
    ours.push(...atShare([...left, ...all.filter((line) => !isConsumed(line))], run));
  }
  const waiting = inner.filter(({ state }) => state === 'pending' || isGap(state));
  if (waiting.length === 0) return { lines: ours };
  return {
    lines: ours,
    state: waiting.some(({ state }) => state === 'pending') ? 'pending' : 'partial',
    problem: `${listed(waiting.map(({ meter }) => meter))} has no settled reading for all its days, so the tenant is not yet taken off in full.`,
  };
}
