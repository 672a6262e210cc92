import { z } from 'zod';
import { traitsOf } from './activity.ts';
import { byText, groupsOf } from './collections.ts';
import { coverageOf, type MeterFigures } from './coverage.ts';
import type { Period } from './days.ts';
import { type Decimal, sum, sumKnown } from './decimal.ts';
import { sha256 } from './hash.ts';
import { expectedDays } from './meter.ts';
import { unitSchema } from './units.ts';

const figureSchema = z.string().nullable();

export const totalsSchema = z.object({
  totals: z.array(
    z.object({
      activity: z.string(),
      quantity: figureSchema,
      unit: unitSchema,
      estimated: figureSchema,
      uncalculated: figureSchema.describe('The part that no factor applies to, or null if there is none.'),
      coverage: z.string(),
    }),
  ),
  fedIn: z.array(z.object({ activity: z.string(), quantity: z.string(), unit: unitSchema })),
  emissions: z.object({ scope1: figureSchema, scope2Location: figureSchema, scope2Market: figureSchema }),
  provisional: z
    .object({ scope1: figureSchema, scope2Location: figureSchema })
    .describe('The part of the emissions that rests on provisional factors.'),
  scopeCoverage: z.object({ scope1: z.string(), scope2: z.string() }),
});
export type Totals = z.infer<typeof totalsSchema>;

function totalsOfActivity(meters: readonly [MeterFigures, ...MeterFigures[]]): Totals['totals'] {
  const { activity } = meters[0].meter;
  const coverage = coverageOf(meters).line;
  const units = groupsOf(
    meters.flatMap(({ summary }) => summary.consumed),
    ({ unit }) => unit,
  );
  if (units.length === 0) {
    return [
      { activity, quantity: null, unit: traitsOf(activity).units[0], estimated: null, uncalculated: null, coverage },
    ];
  }
  return units.sort(byText(([{ unit }]) => unit)).map((same) => ({
    activity,
    quantity: sum(same.map(({ quantity }) => quantity)),
    unit: same[0].unit,
    estimated: sum(same.map(({ estimated }) => estimated)),
    uncalculated: sumKnown(same.map(({ uncalculated }) => uncalculated)),
    coverage,
  }));
}

/** A zero beside emissions that could not be calculated would read as the whole figure. */
function emissionsOf(meters: readonly MeterFigures[]): Decimal | null {
  const known = sumKnown(meters.map(({ summary }) => summary.kgCo2e));
  const incomplete = meters.some(({ summary }) => summary.consumed.some(({ uncalculated }) => uncalculated !== null));
  return known === '0' && incomplete ? null : known;
}

export function totalsOf(meters: readonly MeterFigures[]): Totals {
  const activities = groupsOf(meters, ({ meter }) => meter.activity).sort(byText(([{ meter }]) => meter.activity));
  const inScope = (scope: number): MeterFigures[] =>
    meters.filter(({ meter }) => traitsOf(meter.activity).scope === scope);
  const [one, two] = [inScope(1), inScope(2)];
  const provisional = (some: MeterFigures[]): Decimal | null =>
    sumKnown(some.map(({ summary }) => summary.provisionalKgCo2e));
  const line = (some: MeterFigures[]): string => (some.length > 0 ? coverageOf(some).line : 'no meters in scope');
  return {
    totals: activities.flatMap(totalsOfActivity),
    fedIn: activities.flatMap((own) =>
      groupsOf(
        own.flatMap(({ summary }) => summary.fedIn),
        ({ unit }) => unit,
      ).map((same) => ({
        activity: own[0].meter.activity,
        quantity: sum(same.map(({ quantity }) => quantity)),
        unit: same[0].unit,
      })),
    ),
    emissions: { scope1: emissionsOf(one), scope2Location: emissionsOf(two), scope2Market: null },
    provisional: { scope1: provisional(one), scope2Location: provisional(two) },
    scopeCoverage: { scope1: line(one), scope2: line(two) },
  };
}

/** Covers the figures and just the inputs that they use: no deliveries, people or clock times. */
export function digestOf(period: Period, meters: readonly MeterFigures[]): string {
  const facts = meters.map(({ meter, summary }) => {
    const days = expectedDays(meter, period);
    const { state, consumed, kgCo2e, hash } = summary;
    const quantities = consumed.map(({ quantity, unit }) => `${quantity} ${unit}`);
    return JSON.stringify([
      meter.meter,
      meter.site,
      meter.activity,
      meter.region,
      meter.use,
      days?.start,
      days?.end,
      state,
      quantities,
      kgCo2e,
      hash,
    ]);
  });
  return sha256([period, ...facts.sort()].join('\n'));
}
