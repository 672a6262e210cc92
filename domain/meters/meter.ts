import { z } from 'zod';
import { groupsOf } from '../shared/collections.ts';
import { daySchema, intersection, isTimeZone, LAST_DAY, type Period, type Span, spanOf } from '../shared/days.ts';
import { nameKey } from '../shared/names.ts';
import { Refusal } from '../shared/refusal.ts';
import { parseActivity } from './activity.ts';
import { shareSchema } from './share.ts';
import { requireSoundParts } from './sub-meters.ts';

const nameSchema = z.string().trim().min(1).max(200);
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
  entity: nameSchema.nullish().describe("The company that holds it. Without one it is the reporting company's."),
  share: shareSchema.nullish().describe('The percentage that is ours, such as "12.5" or "12.5; 20 from 2026-07-01".'),
  parent: nameSchema.nullish().describe('Makes it a sub-meter, which never adds to this meter.'),
  whose: z.enum(['ours', 'tenant']).nullish().describe("A tenant's sub-meter is taken off its parent."),
});
export type Meter = z.infer<typeof meterSchema>;

/** A meter as a person gives it. What is left out stays as it is, or takes its default. */
export const meterChangeSchema = meterSchema.partial().required({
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

/** The meters that these changes add or alter. */
export function changedMeters(scope: readonly Meter[], changes: readonly MeterChange[]): Meter[] {
  const known = new Map(scope.map((meter) => [nameKey(meter.meter), meter]));
  const sites = new Map(scope.map((meter) => [nameKey(meter.site), meter.site]));
  const changed = groupsOf(changes, (change) => nameKey(change.meter)).flatMap((rows) => {
    const { meter: name, site } = rows[0];
    const before = known.get(nameKey(name));
    // The first spelling of a name stays, since approved versions carry it.
    if (!sites.has(nameKey(site))) sites.set(nameKey(site), site);
    const merge = (row: MeterChange): Meter =>
      tidied(
        meterSchema.parse({
          ...DEFAULTS,
          ...before,
          ...Object.fromEntries(Object.entries(row).filter(([, value]) => value !== undefined)),
          meter: before?.meter ?? name,
          site: sites.get(nameKey(row.site)) ?? row.site,
        }),
      );
    const after = merge(rows[0]);
    if (rows.slice(1).some((row) => !sameMeter(merge(row), after))) {
      throw new Refusal('invalid', `Meter ${name} is listed more than once, with different details. Keep one row.`);
    }
    if (after.to && after.to < after.from) {
      throw new Refusal('invalid', `Meter ${name} would end on ${after.to}, before it starts on ${after.from}.`);
    }
    return before && sameMeter(before, after) ? [] : [after];
  });
  for (const meter of changed) known.set(nameKey(meter.meter), meter);
  requireSoundParts([...known.values()]);
  return changed;
}
