// What a scope table does to the scope. It renames a site only where nothing else could be meant.
import { groupBy, groupsOf, unique } from '../shared/collections.ts';
import { accountKey, nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { Names, underSiteName } from './former-names.ts';
import { changedMeters, type Meter, type MeterChange, regionIn } from './meter.ts';
import { noteOnRegion } from './regions.ts';

export interface ScopeChange {
  /** Those added or altered. */
  meters: Meter[];
  /** A sentence for each site that is renamed, each meter that moves, and each region that finds no grid. */
  changes: string[];
}

/** A second site's meter of the same name would differ in one of these. */
const isSameSupply = (row: MeterChange, meter: Meter): boolean =>
  regionIn(row, meter) === meter.region &&
  row.activity === meter.activity &&
  row.from === meter.from &&
  (row.account === undefined || accountKey(row.account ?? '') === accountKey(meter.account ?? ''));

/** From old name to new: where an unknown site's rows are all the meters of one site, which no row names any more. */
function renamedSites(scope: readonly Meter[], rows: readonly MeterChange[]): Map<string, string> {
  const names = new Names(scope);
  const bySite = groupBy(scope, ({ site }) => site);
  const stillNamed = new Set(rows.map(({ site }) => names.findSite(site)));
  const renamed = new Map<string, string>();
  const unknown = rows.filter(({ site }) => !names.findSite(site));
  for (const same of groupsOf(unknown, ({ site }) => nameKey(site))) {
    const old = names.find(same[0].meter)?.site;
    const fits = (row: MeterChange): boolean => {
      const meter = names.find(row.meter);
      return meter !== undefined && meter.site === old && isSameSupply(row, meter);
    };
    const listed = new Set(same.map((row) => names.find(row.meter)));
    if (old && !stillNamed.has(old) && same.every(fits) && listed.size === bySite.get(old)?.length)
      renamed.set(old, same[0].site);
  }
  return renamed;
}

/** A meter's own name outranks any alias, so such an alias would quietly do nothing. */
function refuseAliasOfOther(meter: Meter, names: Names): void {
  const before = names.find(meter.meter);
  for (const { name } of meter.aliases) {
    const other = names.find(name);
    if (!other || other === before || other.activity !== meter.activity) continue;
    if (before?.aliases.some((alias) => alias.name === name)) continue;
    throw new Refusal(
      'already-exists',
      `"${name}" is a meter at ${other.site}, so it cannot be another name for ${meter.meter}. If they are one supply, rename or merge that meter instead.`,
    );
  }
}

/** `move` lets a row take a meter to another site. */
export function scopeChange(scope: readonly Meter[], rows: readonly MeterChange[], move = false): ScopeChange {
  const renamed = renamedSites(scope, rows);
  const base = scope.map((meter) => underSiteName(meter, renamed.get(meter.site) ?? meter.site));
  const names = new Names(base);
  const changes = [...renamed].map(([old, site]) => `The site ${old} is now called ${site}.`);
  const altered = changedMeters(base, rows);
  for (const after of altered) {
    refuseAliasOfOther(after, names);
    const before = names.find(after.meter);
    if (!before || before.site === after.site) continue;
    if (!move) {
      throw new Refusal(
        'already-exists',
        `${before.site} already has the meter ${before.meter}. If the one at ${after.site} is another, give it a name of its own, such as "${after.site} ${before.meter}". If it is the same, rename or merge the site, or ask to move the meter. Nothing was changed.`,
        { move: before.meter },
      );
    }
    changes.push(`The meter ${after.meter} moved from ${before.site} to ${after.site}, with all its history.`);
  }
  for (const row of rows) {
    const note = noteOnRegion(regionIn(row, names.find(row.meter)), row.activity);
    if (note) changes.push(note);
  }
  const resited = base.filter((meter, index) => meter !== scope[index]);
  return {
    meters: [...new Map([...resited, ...altered].map((meter) => [meter.meter, meter])).values()],
    changes: unique(changes),
  };
}
