// Meters that lie inside others.
import { LAST_DAY } from '../shared/days.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { isMetered } from './activity.ts';
import { Names } from './former-names.ts';
import type { Meter } from './meter.ts';
import { sharesOver } from './share.ts';

export type MeterFinder = (name: string) => Meter | undefined;

export function finderOf(meters: readonly Meter[]): MeterFinder {
  const names = new Names(meters);
  return (name) => names.find(name);
}

/** The meters that hold this one, nearest first. Null where one is absent, or they go round in a circle. */
export function parentsOf(meter: Meter, find: MeterFinder): Meter[] | null {
  const parents: Meter[] = [];
  for (let name = meter.parent; name; name = parents.at(-1)?.parent) {
    const parent = find(name);
    if (!parent || parents.includes(parent)) return null;
    parents.push(parent);
  }
  return parents;
}

function objectionTo(meter: Meter, find: MeterFinder): string | undefined {
  const [first] = sharesOver(meter.share);
  if (first && first.start > meter.from)
    return `has no share for the days before ${first.start}. Write, for example, "100; ${meter.share}".`;
  if (!meter.parent)
    return meter.whose === 'tenant' ? "is a tenant's, so name the parent meter that it is taken off." : undefined;
  const parent = find(meter.parent);
  if (!parent) return `has the parent "${meter.parent}", which is no meter in scope.`;
  const outermost = parentsOf(meter, find)?.at(-1);
  if (!outermost) return 'has parents that lead round in a circle, or out of the scope.';
  if (!isMetered(meter.activity))
    return 'counts deliveries, so it cannot be a sub-meter. Give the tank a share instead.';
  if (parent.activity !== meter.activity || parent.site !== meter.site)
    return `must have the site and activity of its parent, ${parent.meter}.`;
  if (meter.from < parent.from || (meter.to ?? LAST_DAY) > (parent.to ?? LAST_DAY))
    return `must start and end within the dates of its parent, ${parent.meter}.`;
  if (meter.share) return `is a sub-meter, so it has no share of its own. Give the share to ${outermost.meter}.`;
  if (meter.entity && nameKey(meter.entity) !== nameKey(outermost.entity ?? ''))
    return `lies inside ${outermost.meter}, so it belongs to the same entity.`;
  return undefined;
}

/** Refuses a scope in which a share or a sub-meter could lose or double a figure. */
export function requireSoundParts(meters: readonly Meter[]): void {
  const parts = meters.filter(({ share, parent, whose }) => share || parent || whose);
  if (parts.length === 0) return;
  const find = finderOf(meters);
  for (const meter of parts) {
    const objection = objectionTo(meter, find);
    if (objection) throw new Refusal('invalid', `Meter ${meter.meter} ${objection}`);
  }
}
