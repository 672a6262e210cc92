// The base year as filed and for today's structure, and the path from it to a target (GHG Protocol, chapter 5).

import { z } from 'zod';
import { unique } from '../shared/collections.ts';
import { abs, compare, type Decimal, divide, minus, sum, times } from '../shared/decimal.ts';
import type { Policies } from '../shared/policy.ts';
import { percentOf } from '../shared/precision.ts';
import { scope1And2 } from './amounts.ts';
import { type Emissions, emissionsIn, emissionsSchema } from './inventory.ts';
import type { Row } from './rows.ts';

/** The Standard sets none. This one is in common use. */
const USUAL_THRESHOLD = '5';

const agreed = (value: string | undefined): string | undefined => (value === 'none' ? undefined : value);
export const baseYearOf = (policies: Policies): string | undefined => agreed(policies['base-year']);
export const thresholdOf = (policies: Policies): Decimal => policies['base-year-threshold'] ?? USUAL_THRESHOLD;

const adjustmentSchema = z.object({
  cause: z.enum(['corrections', 'purchase', 'sale', 'terms']),
  entity: z.string().nullable(),
  kgCo2e: z.string().describe('Scope 1 plus location-based Scope 2.'),
  words: z.string(),
});
export type Adjustment = z.infer<typeof adjustmentSchema>;

export const recalculatedSchema = z.object({
  baseYear: z.string(),
  filed: emissionsSchema.describe('As first approved. It never moves.'),
  reported: emissionsSchema.describe('On its own structure, with any corrections since.'),
  recalculated: emissionsSchema.describe('On the structure at the end of the year, all year long.'),
  adjustments: z.array(adjustmentSchema).describe('They add up from the filed figure to the recalculated one.'),
  percent: z.string().nullable().describe('How far they move the filed figure together.'),
  threshold: z.string(),
  significant: z.boolean(),
  inForce: emissionsSchema.describe('The recalculated figure once the threshold is reached, else the filed one.'),
  gaps: z.array(z.string()).describe('Why a figure may be too low.'),
});
export type Recalculated = z.infer<typeof recalculatedSchema>;

export const comparedSchema = recalculatedSchema.extend({
  year: z.string(),
  current: emissionsSchema.describe('The year itself.'),
  likeForLike: emissionsSchema.describe('The year itself, on the structure at its end, all year long.'),
});
export type Compared = z.infer<typeof comparedSchema>;

const kgCo2eIn = (rows: readonly Row[]): Decimal => scope1And2(emissionsIn(rows)) ?? '0';

/** Changes are judged together, against the figure that was filed. `entityOf` gives a meter's entity today. */
export function recalculationOf(
  rows: { filed: readonly Row[]; reported: readonly Row[]; recalculated: readonly Row[] },
  threshold: Decimal,
  entityOf: (row: Row) => string,
): Pick<Recalculated, 'adjustments' | 'percent' | 'significant'> {
  const filed = kgCo2eIn(rows.filed);
  const structural = unique([...rows.reported, ...rows.recalculated].map(entityOf))
    .sort()
    .map((entity): Adjustment => {
      const [was = [], is = []] = [rows.reported, rows.recalculated].map((all) =>
        all.filter((row) => entityOf(row) === entity),
      );
      const kgCo2e = minus(kgCo2eIn(is), kgCo2eIn(was));
      if (is.length === 0) return { cause: 'sale', entity, kgCo2e, words: `${entity} no longer counts` };
      if (was.length === 0) return { cause: 'purchase', entity, kgCo2e, words: `${entity} has come in` };
      return { cause: 'terms', entity, kgCo2e, words: `${entity} counts for the whole year, on today's terms` };
    });
  const corrected = minus(kgCo2eIn(rows.reported), filed);
  const corrections: Adjustment = {
    cause: 'corrections',
    entity: null,
    kgCo2e: corrected,
    words: 'Corrections since it was first approved',
  };
  const adjustments = [corrections, ...structural].filter(({ kgCo2e }) => kgCo2e !== '0');
  const moved = sum(adjustments.map(({ kgCo2e }) => kgCo2e));
  return {
    adjustments,
    percent: percentOf(moved, filed),
    significant: moved !== '0' && compare(times(abs(moved), 100), times(filed, threshold)) >= 0,
  };
}

export interface Target {
  percent: Decimal;
  year: number;
  market: boolean;
}

export function targetOf(policies: Policies): Target | undefined {
  const [, percent, year, market] = /^([\d.]+)% by FY(\d{4})( market-based)?$/.exec(policies.target ?? '') ?? [];
  return percent ? { percent, year: Number(year), market: Boolean(market) } : undefined;
}

/** A straight line from the base year to the target, and level after it. */
export function pathIn(year: number, base: { year: number; emissions: Emissions }, target: Target): Decimal | null {
  const start = scope1And2(base.emissions, target.market);
  const [gone, all] = [Math.min(year, target.year) - base.year, target.year - base.year];
  return start && minus(start, divide(times(times(start, target.percent), gone), 100 * all));
}
