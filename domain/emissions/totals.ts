import { z } from 'zod';
import { coverageOf, type MeterFigures } from '../close/coverage.ts';
import { heldInPart } from '../inventory/entities.ts';
import { traitsOf } from '../meters/activity.ts';
import { firstName, firstSite } from '../meters/former-names.ts';
import { expectedDays } from '../meters/meter.ts';
import { byText, groupsOf } from '../shared/collections.ts';
import type { Period } from '../shared/days.ts';
import { type Decimal, sum, sumKnown } from '../shared/decimal.ts';
import { sha256 } from '../shared/hash.ts';
import { percentOf } from '../shared/precision.ts';
import { unitSchema } from '../shared/units.ts';
import { NO_METERS } from './headline.ts';
import { kgCo2eOfPart, type MarketPart, marketBasisSchema } from './market.ts';
import type { Summary } from './meter-month.ts';

const figureSchema = z.string().nullable();

const partSchema = z.object({
  scope1: figureSchema,
  scope2Location: figureSchema,
  percent: figureSchema.describe('Of Scope 1 plus location-based Scope 2.'),
});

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
  provisional: partSchema
    .extend({ scope2Market: figureSchema })
    .describe('The part of the emissions that rests on provisional factors.'),
  estimated: partSchema.describe('The part of the emissions that rests on estimated quantities.'),
  outsideScopes: z.object({
    biogenicCo2: figureSchema.describe('kg, for the fuels and editions whose publisher gives it.'),
    biogenicScope1: figureSchema.describe('The part of it from fuel.'),
    biogenicScope2: figureSchema.describe('The part of it from purchased energy, location-based.'),
    nonKyoto: figureSchema.describe('kg CO2e of gases outside the Kyoto set.'),
  }),
  heldInPart: z
    .array(z.string())
    .describe('Entities that count in full here, though an inventory may count less of them.'),
  marketBasis: z
    .array(z.object({ basis: marketBasisSchema, quantity: z.string().describe('kWh'), kgCo2e: figureSchema }))
    .describe(
      'What the market-based figure rests on. `grid` is the location-based factor, for want of a residual mix.',
    ),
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

/** A sub-meter adds nothing, so nothing waits on it. */
const isAwaited = ({ kgCo2e, part, consumed }: Summary): boolean =>
  (kgCo2e === null && !part?.inside) || consumed.some(({ uncalculated }) => uncalculated !== null);

/** A zero beside emissions that have not arrived, or could not be calculated, would read as the whole figure. */
function emissionsOf(meters: readonly MeterFigures[]): Decimal | null {
  const known = sumKnown(meters.map(({ summary }) => summary.kgCo2e));
  const incomplete = meters.some(({ summary }) => isAwaited(summary));
  return known === '0' && incomplete ? null : known;
}

export const marketKgCo2eOf = ({ market, kgCo2e }: Summary): Decimal | null => (market ? market.kgCo2e : kgCo2e);

function marketTotals(meters: readonly MeterFigures[]): {
  kgCo2e: Decimal | null;
  provisional: Decimal | null;
  basis: Totals['marketBasis'];
} {
  const summaries = meters.map(({ summary }) => summary);
  const parts = summaries.flatMap(({ market }) => market?.parts ?? []);
  const plain = summaries.filter(({ market }) => !market);
  const kgCo2eOf = (some: readonly MarketPart[]): (Decimal | null)[] => some.map(kgCo2eOfPart);
  const known = sumKnown(summaries.map(marketKgCo2eOf));
  const incomplete = kgCo2eOf(parts).includes(null) || plain.some(isAwaited);
  const basis = marketBasisSchema.options.flatMap((basis) => {
    const [own, whole] = [parts.filter((part) => part.basis === basis), basis === 'grid' ? plain : []];
    const energy = whole.flatMap(({ consumed }) => consumed.filter(({ unit }) => unit === 'kWh'));
    if (own.length + energy.length === 0) return [];
    return {
      basis,
      quantity: sum([...own, ...energy].map(({ quantity }) => quantity)),
      kgCo2e: sumKnown([...kgCo2eOf(own), ...whole.map(({ kgCo2e }) => kgCo2e)]),
    };
  });
  return {
    kgCo2e: known === '0' && incomplete ? null : known,
    provisional: sumKnown([
      ...kgCo2eOf(parts.filter((part) => part.provisional)),
      ...plain.map((each) => each.provisionalKgCo2e),
    ]),
    basis,
  };
}

export function totalsOf(meters: readonly MeterFigures[]): Totals {
  const activities = groupsOf(meters, ({ meter }) => meter.activity).sort(byText(([{ meter }]) => meter.activity));
  const inScope = (scope: number): MeterFigures[] =>
    meters.filter(({ meter }) => traitsOf(meter.activity).scope === scope);
  const [one, two] = [inScope(1), inScope(2)];
  const total = (
    some: readonly MeterFigures[],
    figureOf: (summary: Summary) => Decimal | null | undefined,
  ): Decimal | null => sumKnown(some.map(({ summary }) => figureOf(summary) ?? null));
  const all = total(meters, ({ kgCo2e }) => kgCo2e);
  const part = (field: 'provisionalKgCo2e' | 'estimatedKgCo2e'): Totals['estimated'] => {
    const [scope1, scope2Location] = [total(one, (each) => each[field]), total(two, (each) => each[field])];
    return { scope1, scope2Location, percent: percentOf(sumKnown([scope1, scope2Location]), all) };
  };
  const market = marketTotals(two);
  const line = (some: MeterFigures[]): string => (some.length > 0 ? coverageOf(some).line : NO_METERS);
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
    emissions: { scope1: emissionsOf(one), scope2Location: emissionsOf(two), scope2Market: market.kgCo2e },
    provisional: { ...part('provisionalKgCo2e'), scope2Market: market.provisional },
    estimated: part('estimatedKgCo2e'),
    outsideScopes: {
      biogenicCo2: total(meters, ({ biogenicKg }) => biogenicKg),
      biogenicScope1: total(one, ({ biogenicKg }) => biogenicKg),
      biogenicScope2: total(two, ({ biogenicKg }) => biogenicKg),
      nonKyoto: total(meters, ({ nonKyotoKgCo2e }) => nonKyotoKgCo2e),
    },
    heldInPart: heldInPart(meters.flatMap(({ summary }) => summary.part?.runs.map(({ chain }) => chain) ?? [])),
    marketBasis: market.basis,
    scopeCoverage: { scope1: line(one), scope2: line(two) },
  };
}

/** Covers the figures and just the inputs that they use: no files, people or clock times. */
export function digestOf(period: Period, meters: readonly MeterFigures[]): string {
  const facts = meters.map(({ meter, summary }) => {
    const days = expectedDays(meter, period);
    const { state, consumed, kgCo2e, hash } = summary;
    const quantities = consumed.map(({ quantity, unit }) => `${quantity} ${unit}`);
    return JSON.stringify([
      firstName(meter),
      firstSite(meter),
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
