import { z } from 'zod';
import { groupBy, groupsOf, unique } from '../shared/collections.ts';
import { daySchema, intersection, isTimeZone, LAST_DAY, type Period, type Span, spanOf } from '../shared/days.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { parseActivity } from './activity.ts';
import { Names } from './former-names.ts';
import { regionOf } from './regions.ts';
import { shareSchema } from './share.ts';
import { requireSoundParts } from './sub-meters.ts';

export const nameSchema = z.string().trim().min(1).max(200);
export const regionSchema = z.string().regex(/^[A-Z]{2}(-[A-Z0-9]+)*$/, 'must look like AU-NSW, GB or US-CAMX');
export const activitySchema = z.string().refine((name) => parseActivity(name) === name, 'is not a known activity');
export const useSchema = z.enum(['stationary', 'transport']);

const aliasSchema = z.object({ name: nameSchema, from: daySchema.optional(), to: daySchema.optional() });
export type Alias = z.infer<typeof aliasSchema>;

export const meterSchema = z.object({
  meter: nameSchema,
  site: nameSchema,
  region: regionSchema,
  activity: activitySchema,
  from: daySchema,
  to: daySchema.nullable(),
  account: nameSchema.nullable(),
  aliases: z.array(aliasSchema).max(200),
  owner: nameSchema.nullable(),
  timeZone: z.string().refine(isTimeZone, 'is not a time zone such as Australia/Adelaide').nullable(),
  use: useSchema,
  occasional: z.boolean().describe('For deliveries: a month without one is zero, not missing.'),
  formerNames: z.array(z.string()).optional().describe('Oldest first. They still find it.'),
  mergedNames: z.array(z.string()).optional().describe('Those of the meters that were merged into it.'),
  formerSites: z.array(z.string()).optional().describe('The former names of its site, oldest first.'),
  entity: nameSchema.nullish().describe("The company that holds it. Without one it is the reporting company's."),
  share: shareSchema.nullish().describe('The percentage that is ours, such as "12.5" or "12.5; 20 from 2026-07-01".'),
  parent: nameSchema.nullish().describe('Makes it a sub-meter, which never adds to this meter.'),
  whose: z.enum(['ours', 'tenant']).nullish().describe("A tenant's sub-meter is taken off its parent."),
});
export type Meter = z.infer<typeof meterSchema>;

/** What a release accepted stays readable, however the rules for new input change. */
export const storedMeterSchema = meterSchema.extend({
  region: z.string(),
  activity: z.string(),
  from: z.string(),
  to: z.string().nullable(),
  aliases: z.array(z.object({ name: z.string(), from: z.string().optional(), to: z.string().optional() })),
  timeZone: z.string().nullable(),
});

/** A meter as a person gives it. What is left out stays as it is, or takes its default. */
export const meterChangeSchema = meterSchema
  .omit({ formerNames: true, mergedNames: true, formerSites: true })
  .partial()
  .required({
    meter: true,
    site: true,
    region: true,
    activity: true,
    from: true,
  });
export type MeterChange = z.infer<typeof meterChangeSchema>;

export const lifeOf = (meter: Meter): Span => ({ start: meter.from, end: meter.to ?? LAST_DAY });

/** The days of the period on which the meter is in scope, or null. */
export const expectedDays = (meter: Meter, period: Period): Span | null => intersection(lifeOf(meter), spanOf(period));

/** Meters of one site and activity can hold each other's duplicates, so they are resolved together. */
export const supplyOf = (meter: Pick<Meter, 'site' | 'activity'>): string => `${meter.activity}|${nameKey(meter.site)}`;

const DEFAULTS = {
  to: null,
  account: null,
  aliases: [],
  owner: null,
  timeZone: null,
  use: 'stationary',
  occasional: false,
} satisfies Partial<Meter>;

/** Terms that say nothing are not stored, so that such a meter is sealed as it always was. */
const tidied = ({ entity, share, parent, whose, ...meter }: Meter): Meter => ({
  ...meter,
  ...(entity && { entity }),
  ...(share && share !== '100' && { share }),
  ...(parent && { parent }),
  ...(whose === 'tenant' && { whose }),
});

const sameMeter = (a: Meter, b: Meter): boolean => JSON.stringify(a) === JSON.stringify(b);

/** A region that a meter already has stays, since the organisation's own factors may name it. */
export const regionIn = (row: MeterChange, before: Meter | undefined): string =>
  row.region === before?.region && row.activity === before.activity
    ? row.region
    : regionOf(row.region, `Meter ${row.meter}`, row.activity);

/** The meters that these changes add or alter. */
export function changedMeters(scope: readonly Meter[], changes: readonly MeterChange[]): Meter[] {
  const names = new Names(scope);
  const bySite = groupBy(scope, ({ site }) => site);
  const sites = new Map<string, string>();
  const siteOf = (site: string): string => names.findSite(site) ?? sites.get(nameKey(site)) ?? site;
  const formerSitesOf = (site: string): string[] | undefined => {
    const former = unique((bySite.get(site) ?? []).flatMap((meter) => meter.formerSites ?? []));
    return former.length > 0 ? former : undefined;
  };
  const changed = groupsOf(changes, (change) => nameKey(names.meter(change.meter))).flatMap((rows) => {
    const { meter: name, site } = rows[0];
    const before = names.find(name);
    // The first spelling of a name stays, since approved versions carry it.
    if (!sites.has(nameKey(site))) sites.set(nameKey(site), site);
    const merge = (row: MeterChange): Meter =>
      tidied(
        meterSchema.parse({
          ...DEFAULTS,
          ...before,
          ...Object.fromEntries(Object.entries(row).filter(([, value]) => value !== undefined)),
          meter: before?.meter ?? name,
          site: siteOf(row.site),
          region: regionIn(row, before),
          formerSites: before?.site === siteOf(row.site) ? before.formerSites : formerSitesOf(siteOf(row.site)),
        }),
      );
    const after = merge(rows[0]);
    if (rows.slice(1).some((row) => !sameMeter(merge(row), after))) {
      throw new Refusal(
        'invalid',
        `Meter ${name} is listed more than once, with different details. Keep one row, or give each meter a name of its own.`,
      );
    }
    if (after.to && after.to < after.from) {
      throw new Refusal('invalid', `Meter ${name} would end on ${after.to}, before it starts on ${after.from}.`);
    }
    return before && sameMeter(before, after) ? [] : [after];
  });
  requireSoundParts([...new Map([...scope, ...changed].map((meter) => [meter.meter, meter])).values()]);
  return changed;
}
