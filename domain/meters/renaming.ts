// Renaming, merging and removing meters and sites. Each rule gives the revisions that the scope needs.
import { LAST_DAY } from '../shared/days.ts';
import { accountKey, nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { activityName } from './activity.ts';
import { namesOf, underName, underSiteName } from './former-names.ts';
import type { Meter } from './meter.ts';
import { referenceOf, type Scope } from './scope.ts';

/** Null takes the meter of that name out of the scope. */
export type Revision = [name: string, meter: Meter | null];

export const subMetersOf = (scope: Scope, meter: Meter): Meter[] =>
  scope.supply(meter).filter(({ parent }) => parent && scope.find(parent) === meter);

export function requireSite(scope: Scope, name: string): Meter[] {
  const site = scope.names.findSite(name);
  if (!site) throw new Refusal('not-found', `No site is called "${name}".`);
  return scope.meters.filter((meter) => meter.site === site);
}

const reparented = (scope: Scope, parent: Meter, name: string): Revision[] =>
  subMetersOf(scope, parent).map((meter) => [meter.meter, { ...meter, parent: name }]);

export function renameMeter(scope: Scope, meter: Meter, name: string): Revision[] {
  if (name === meter.meter) throw new Refusal('invalid', `The meter is already called ${name}.`);
  const other = scope
    .claimantsOf(referenceOf({ meter: name }))
    .find((each) => each !== meter && (each === scope.find(name) || each.activity === meter.activity));
  if (other) {
    throw new Refusal(
      'already-exists',
      `"${name}" already finds the meter ${other.meter} at ${other.site}. Choose another name, or merge the two if they are one supply.`,
    );
  }
  const renamed: Revision[] = [[name, underName(meter, name)], ...reparented(scope, meter, name)];
  return nameKey(name) === nameKey(meter.meter) ? renamed : [[meter.meter, null], ...renamed];
}

/** What decides how a meter's records are priced and whose they are. */
const MUST_AGREE: Partial<Record<keyof Meter, string>> = {
  region: 'region',
  use: 'use',
  entity: 'entity',
  share: 'share',
  parent: 'parent meter',
  whose: "being ours or a tenant's",
};

/** `into` takes the records, names and days of `meter`, and keeps its own site and details. */
export function mergeMeters(scope: Scope, meter: Meter, into: Meter): Revision[] {
  if (meter === into) throw new Refusal('invalid', `Both names find the same meter, ${into.meter}.`);
  if (meter.activity !== into.activity) {
    throw new Refusal(
      'invalid',
      `${meter.meter} supplies ${activityName(meter.activity)} and ${into.meter} supplies ${activityName(into.activity)}, so they are not one meter.`,
    );
  }
  for (const [field, words] of Object.entries(MUST_AGREE) as [keyof Meter, string][]) {
    if (JSON.stringify(meter[field]) === JSON.stringify(into[field])) continue;
    throw new Refusal('invalid', `${meter.meter} and ${into.meter} differ in ${words}. Correct the wrong one first.`);
  }
  const account = into.account ?? meter.account;
  const secondAccount =
    meter.account && accountKey(meter.account) !== accountKey(account ?? '') ? [{ name: meter.account }] : [];
  const aliases = [...into.aliases, ...meter.aliases, ...secondAccount];
  const merged: Meter = {
    ...into,
    from: meter.from < into.from ? meter.from : into.from,
    to: (meter.to ?? LAST_DAY) > (into.to ?? LAST_DAY) ? meter.to : into.to,
    account,
    aliases: [...new Map(aliases.map((alias) => [JSON.stringify(alias), alias])).values()],
    owner: into.owner ?? meter.owner,
    timeZone: into.timeZone ?? meter.timeZone,
    mergedNames: [...(into.mergedNames ?? []), ...namesOf(meter)],
  };
  return [[meter.meter, null], [into.meter, merged], ...reparented(scope, meter, into.meter)];
}

const underSite = (meters: readonly Meter[], site: string): Revision[] =>
  meters.map((meter) => [meter.meter, underSiteName(meter, site)]);

export function renameSite(scope: Scope, site: string, name: string): Revision[] {
  const meters = requireSite(scope, site);
  if (name === meters[0]?.site) throw new Refusal('invalid', `The site is already called ${name}.`);
  const other = scope.names.findSite(name);
  if (other && other !== meters[0]?.site) {
    throw new Refusal(
      'already-exists',
      `"${name}" already finds the site ${other}. Choose another name, or merge the two if they are one place.`,
    );
  }
  return underSite(meters, name);
}

export function mergeSites(scope: Scope, site: string, into: string): Revision[] {
  const [meters, [kept]] = [requireSite(scope, site), requireSite(scope, into) as [Meter]];
  if (meters.includes(kept)) throw new Refusal('invalid', `Both names find the same site, ${kept.site}.`);
  return underSite(meters, kept.site);
}
