import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { loadLedger } from '../db/ledger.ts';
import { allFactors, currentMeters, policyChangeSchema, policyHistory } from '../db/settings.ts';
import { currentFactors, type Factor, factorSchema, liesIn } from '../domain/emissions/factor.ts';
import { substanceOf } from '../domain/meters/activity.ts';
import { isAtSite, namesOf } from '../domain/meters/former-names.ts';
import { type Meter, meterSchema } from '../domain/meters/meter.ts';
import { seesSite, type User } from '../domain/shared/access.ts';
import { byText, groupsOf, unique } from '../domain/shared/collections.ts';
import { daySchema } from '../domain/shared/days.ts';
import { nameKey } from '../domain/shared/names.ts';
import { inForce } from '../domain/shared/policy.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';

export const metersQuery = z.object({
  search: z.string().optional().describe('Part of a name, site, account or alias.'),
  site: z.string().optional(),
  activity: z.string().optional(),
  ...pageQuery,
});
export const metersSchema = z.object({ meters: z.array(meterSchema), page: pageSchema });
export type Meters = z.infer<typeof metersSchema>;

export const matchesSearch = (meter: Meter, search: string | undefined): boolean =>
  !search ||
  [
    ...namesOf(meter),
    meter.site,
    ...(meter.formerSites ?? []),
    meter.account ?? '',
    ...meter.aliases.map(({ name }) => name),
  ].some((name) => nameKey(name).includes(nameKey(search)));

export async function listMeters(tx: Tx, query: z.infer<typeof metersQuery>, user: User): Promise<Meters> {
  const all = (await currentMeters(tx)).filter(
    (meter) =>
      seesSite(user, meter.site) &&
      (!query.site || isAtSite(meter, query.site)) &&
      (!query.activity || query.activity === meter.activity) &&
      matchesSearch(meter, query.search),
  );
  const [meters, page] = paged(all.sort(byText(({ site, meter }) => `${site}\n${meter}`)), query);
  return { meters, page };
}

export const sitesQuery = z.object({ search: z.string().optional().describe('Part of a name.'), ...pageQuery });
export const sitesSchema = z.object({
  sites: z.array(z.object({ site: z.string(), regions: z.array(z.string()), meters: z.number() })),
  page: pageSchema,
});
export type Sites = z.infer<typeof sitesSchema>;

export async function listSites(tx: Tx, query: z.infer<typeof sitesQuery>, user: User): Promise<Sites> {
  const wanted = nameKey(query.search ?? '');
  const meters = (await currentMeters(tx)).filter(({ site }) => seesSite(user, site) && nameKey(site).includes(wanted));
  const all = groupsOf(meters, ({ site }) => site).map((same) => ({
    site: same[0].site,
    regions: unique(same.map(({ region }) => region)),
    meters: same.length,
  }));
  const [sites, page] = paged(all.sort(byText(({ site }) => site)), query);
  return { sites, page };
}

/** Whether a user may see something that may be about one meter. */
export async function metersSeenBy(tx: Tx, user: User): Promise<(about: { meter?: string }) => boolean> {
  if (user.sites === null) return () => true;
  const seen = new Set(
    (await currentMeters(tx)).filter(({ site }) => seesSite(user, site)).map(({ meter }) => nameKey(meter)),
  );
  return ({ meter }) => !meter || seen.has(nameKey(meter));
}

export const factorsQuery = z.object({
  activity: z.string().optional(),
  region: z.string().optional().describe('Also finds the factors for its parts, and for its country.'),
  on: daySchema.optional().describe('Only those that serve this day.'),
  origin: factorSchema.shape.origin.optional(),
  ...pageQuery,
});
export const factorsSchema = z.object({ factors: z.array(factorSchema), page: pageSchema });
export type Factors = z.infer<typeof factorsSchema>;

/** The current version of each, the organisation's own first, then the newest of those that can serve its meters. */
export async function listFactors(tx: Tx, query: z.infer<typeof factorsQuery>, user: User): Promise<Factors> {
  const related = (a: string, b: string): boolean => liesIn(a, b) || liesIn(b, a);
  const all = currentFactors(await allFactors(tx)).filter(
    ({ activity, region, origin, from, to }) =>
      (!query.on || (from <= query.on && query.on <= to)) &&
      substanceOf(query.activity ?? activity) === substanceOf(activity) &&
      (query.origin ?? origin) === origin &&
      related(query.region?.toUpperCase() ?? region, region),
  );
  const { scope, factors: book } = await loadLedger(tx);
  const meters = scope.meters.filter(({ site }) => seesSite(user, site));
  const usable = new Set(
    unique(meters.flatMap((meter) => book.allFor(meter))).flatMap((some) => some.map(({ id }) => id)),
  );
  const rank = ({ id, origin }: Factor): number => (origin === 'own' ? 0 : usable.has(id) ? 1 : 2);
  const ordered = all.sort((a, b) => rank(a) - rank(b) || (rank(a) === 1 ? b.from.localeCompare(a.from) : 0));
  const [factors, page] = paged(ordered.filter(await metersSeenBy(tx, user)), query);
  return { factors, page };
}

export const policiesSchema = z.object({
  policies: z.array(policyChangeSchema).describe('Those in force.'),
  history: z.array(policyChangeSchema),
});
export type PolicyList = z.infer<typeof policiesSchema>;

export async function listPolicies(tx: Tx, user: User): Promise<PolicyList> {
  const history = (await policyHistory(tx)).filter(await metersSeenBy(tx, user));
  return { policies: inForce(history), history };
}
