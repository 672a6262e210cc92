// What was stored about a meter, as it reads under the names that meters and sites have now.
import type { MeterFigures } from '../close/coverage.ts';
import type { SnapshotBasis } from '../close/snapshot.ts';
import { liesIn, type OwnFactor } from '../emissions/factor.ts';
import type { Decision, Effect } from '../review/decision.ts';
import { unique } from '../shared/collections.ts';
import { nameKey } from '../shared/names.ts';
import { type Policies, withMeterKeys } from '../shared/policy.ts';
import { type Names, underSiteName, wasMergedIn } from './former-names.ts';
import type { Meter } from './meter.ts';

/** For a policy, a factor or a certificate claim. */
export const aboutPresentMeter = <T extends { meter?: string }>(stored: T, names: Names): T =>
  stored.meter ? { ...stored, meter: names.meter(stored.meter) } : stored;

/** A factor for one meter, such as its supplier's rate, also follows it into a corrected region. */
export function presentFactor<T extends OwnFactor>(factor: T, names: Names): T {
  const meter = factor.meter && names.find(factor.meter);
  if (!meter) return factor;
  return {
    ...aboutPresentMeter(factor, names),
    region: liesIn(meter.region, factor.region) ? factor.region : meter.region,
  };
}

export function presentDecision<T extends Decision>(decision: T, names: Names): T {
  if (!names.changed) return decision;
  const present = (all: readonly string[]): string[] => unique(all.map((name) => names.meter(name)));
  let effect: Effect = decision.effect;
  if ('meter' in effect) effect = aboutPresentMeter(effect, names);
  if ('meters' in effect) effect = { ...effect, meters: present(effect.meters) };
  return { ...decision, meters: present(decision.meters), effect };
}

/** A meter that was merged away since has figures of its own in a frozen month, so there it keeps its name. */
function frozenName(name: string, names: Names): string {
  const now = names.find(name);
  return now && wasMergedIn(now, name) ? name : names.meter(name);
}

export function presentFrozenMeter(meter: Meter, names: Names): Meter {
  const now = names.find(meter.meter);
  const renamed = now?.formerNames && !wasMergedIn(now, meter.meter);
  const called = renamed ? { ...meter, meter: now.meter, formerNames: now.formerNames } : meter;
  const inside = meter.parent ? { ...called, parent: frozenName(meter.parent, names) } : called;
  return underSiteName(inside, names.site(meter.site));
}

export function presentFigures<T extends MeterFigures>(figures: T, names: Names): T {
  const [meter, { summary }] = [presentFrozenMeter(figures.meter, names), figures];
  if (!summary.part) return { ...figures, meter };
  const { inside, takenOff } = summary.part;
  const part = {
    ...summary.part,
    inside: inside && { ...inside, parent: frozenName(inside.parent, names) },
    takenOff: takenOff?.map((each) => ({ ...each, meter: frozenName(each.meter, names) })),
  };
  return { ...figures, meter, summary: { ...summary, part } };
}

export function presentBasis(basis: SnapshotBasis, names: Names): SnapshotBasis {
  const renamed = <T extends { meter?: string }>(stored: T): T =>
    stored.meter ? { ...stored, meter: frozenName(stored.meter, names) } : stored;
  const policies: Policies = withMeterKeys(basis.policies, (key) => nameKey(frozenName(key, names)));
  return {
    ...basis,
    policies,
    factors: basis.factors.map(renamed),
    certificates: basis.certificates?.map(renamed),
    decisions: basis.decisions.map((decision) => presentDecision(decision, names)),
  };
}
