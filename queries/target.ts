// The path from the base year to the target, and where each year stands.

import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { currentPolicies } from '../db/settings.ts';
import { placeInYear } from '../domain/close/range.ts';
import { scope1And2 } from '../domain/inventory/amounts.ts';
import { baseYearOf, pathIn, type Recalculated, targetOf } from '../domain/inventory/base-year.ts';
import { type Approach, approachOf } from '../domain/inventory/entities.ts';
import { emissionsIn } from '../domain/inventory/inventory.ts';
import { parseMonths } from '../domain/inventory/months.ts';
import type { Row } from '../domain/inventory/rows.ts';
import { localDay, type Period, periodOf, spanOf } from '../domain/shared/days.ts';
import { abs, compare, divide, isNegative, minus, times } from '../domain/shared/decimal.ts';
import { timeZoneOf, yearStartOf } from '../domain/shared/policy.ts';
import { percentOf } from '../domain/shared/precision.ts';
import { counted, figure } from '../domain/shared/wording.ts';
import { lensed, recalculatedFor } from './base-year.ts';
import { monthsOf, restatedRows, rowsOfViews } from './inventory-rows.ts';
import type { View } from './views.ts';

const pointSchema = z.object({
  year: z.string(),
  path: z.string().nullable().describe('kg CO2e on a straight line to the target.'),
  kgCo2e: z.string().nullable().describe('So far. Null for a year that has not begun.'),
  months: z.number(),
  approvedMonths: z.number(),
  complete: z.boolean(),
});

export const targetSchema = z.object({
  target: z
    .object({
      name: z.string(),
      baseYear: z.string(),
      recalculated: z.boolean().describe("Whether the base year, and so every year, is on today's structure."),
      years: z.array(pointSchema).describe("From the base year to the target's."),
      standing: z.string().describe('In words.'),
      gaps: z.array(z.string()).describe('Of the base year.'),
    })
    .nullable()
    .describe('Null until a base year and a later target are set.'),
});
export type TargetPath = NonNullable<z.infer<typeof targetSchema>['target']>;

function standingOf(years: TargetPath['years']): string {
  const base = years[0]?.kgCo2e;
  const since = years.slice(1).filter(({ kgCo2e }) => kgCo2e !== null);
  const last = since.findLast(({ months }) => months === 12) ?? since.at(-1);
  if (!base || !last?.kgCo2e || !last.path) return 'There is no figure to set against the path yet.';
  const due = divide(times(last.path, last.months), 12);
  const moved = minus(last.kgCo2e, base);
  const apart =
    moved === '0' ? 'level with' : `${abs(percentOf(moved, base) ?? '0')}% ${isNegative(moved) ? 'below' : 'above'}`;
  const path =
    compare(last.kgCo2e, due) === 0
      ? 'on'
      : `${figure(times(abs(minus(last.kgCo2e, due)), '0.001'), 1)} t ${compare(last.kgCo2e, due) < 0 ? 'under' : 'over'}`;
  const caveat = [
    last.complete ? '' : ' It has gaps, so it may be higher.',
    years[0]?.complete ? '' : ' The base year may be incomplete.',
  ].join('');
  return last.months === 12
    ? `${last.year} is ${apart} the base year, and ${path} the path.${caveat}`
    : `After ${counted(last.months, 'month')}, ${last.year} is ${path} an even share of the path.${caveat}`;
}

/** From approved months, and the latest view of the others. `until` is the last month to count. */
export async function targetPathOf(tx: Tx, at: string, until?: Period): Promise<TargetPath | null> {
  const policies = await currentPolicies(tx);
  const [target, yearStart] = [targetOf(policies), yearStartOf(policies)];
  const first = Number(baseYearOf(policies)?.slice(2));
  if (!target || !(first < target.year)) return null;
  const day = until ? spanOf(until).end : localDay(at, timeZoneOf(policies));
  const approach: Approach = approachOf(policies);
  const base = (await recalculatedFor(tx, day, approach, 'approved-first', at)) as Recalculated;
  const begun = Number(placeInYear(periodOf(day), yearStart).name.slice(2));
  const years: TargetPath['years'] = [];
  for (let year = first; year <= target.year; year += 1) {
    const periods = year <= begun ? parseMonths(`FY${year}`, yearStart).filter((each) => each <= periodOf(day)) : [];
    const all = (await monthsOf(tx, periods, 'approved-first', at)).views;
    // Months since the last bill would only make the year look low.
    const views = all.slice(0, all.findLastIndex(hasArrived) + 1);
    const arrived = views.map(({ period }) => period);
    const load = (): Promise<Row[]> => (base.significant ? restatedRows(tx, arrived, views, day) : rowsOfViews(views));
    const rows = year === first ? [] : lensed(approach, await load());
    years.push({
      year: `FY${year}`,
      path: pathIn(year, { year: first, emissions: base.inForce }, target),
      kgCo2e: scope1And2(year === first ? base.inForce : emissionsIn(rows), target.market),
      months: views.length,
      approvedMonths: views.filter(({ version }) => version).length,
      complete: year === first ? base.gaps.length === 0 : !rows.some(({ gap }) => gap),
    });
  }
  return {
    name: `${target.percent}% less Scope 1 and ${target.market ? 'market' : 'location'}-based Scope 2 by FY${target.year} than in ${base.baseYear}`,
    baseYear: base.baseYear,
    recalculated: base.significant,
    years,
    standing: standingOf(years),
    gaps: base.gaps,
  };
}

const hasArrived = ({ version, meters }: View): boolean =>
  version !== undefined || meters.some(({ summary }) => !['missing', 'zero'].includes(summary.state));
