// A month in brief, with its year so far. Each month is its last approved version, or else its latest view.
import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { standingDenominators } from '../db/denominators.ts';
import { currentPolicies } from '../db/settings.ts';
import { coverageOf } from '../domain/close/coverage.ts';
import { approvalName } from '../domain/close/label.ts';
import { placeInYear } from '../domain/close/range.ts';
import { totalIn } from '../domain/inventory/amounts.ts';
import { type CostRow, spendOf, spendSchema } from '../domain/inventory/cost.ts';
import { denominatorsOver } from '../domain/inventory/denominators.ts';
import { approachName, approachOf } from '../domain/inventory/entities.ts';
import { intensitiesOf, intensitySchema, sumsOf, sumsSchema } from '../domain/inventory/inventory.ts';
import { seenThrough } from '../domain/inventory/lens.ts';
import { parseMonths } from '../domain/inventory/months.ts';
import { largestMovements, tonnesOf } from '../domain/inventory/movements.ts';
import type { Row } from '../domain/inventory/rows.ts';
import { groupBy, unique } from '../domain/shared/collections.ts';
import { addMonths, localDay, type Period } from '../domain/shared/days.ts';
import { timeZoneOf, yearStartOf } from '../domain/shared/policy.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { capitalised, counted, listed, periodName } from '../domain/shared/wording.ts';
import { costRowsIn } from './cost.ts';
import { monthsOf, rowsOfViews } from './inventory-rows.ts';
import { targetPathOf } from './target.ts';
import { latestView, type View } from './views.ts';

const MOVEMENTS = 4;

const columnSchema = sumsSchema.extend({ cost: spendSchema, intensities: z.array(intensitySchema) });
export type Column = z.infer<typeof columnSchema>;
const pairSchema = z.object({
  now: columnSchema,
  before: columnSchema.nullable().describe('The same months a year earlier. Null unless all are there.'),
});
const barSchema = z.object({ kgCo2e: z.string().nullable(), complete: z.boolean() });

export const boardReportSchema = z.object({
  period: z.string(),
  organisation: z.string().nullable(),
  label: z.string(),
  version: z.number().nullable().describe('Null until the month is approved.'),
  made: z.string().describe('The day.'),
  approach: z.string().nullable().describe('Null where there are no entities.'),
  month: pairSchema,
  year: pairSchema.extend({ name: z.string(), from: z.string().describe('Its first month with meters in scope.') }),
  lastYear: z
    .object({ name: z.string(), complete: z.boolean(), intensities: z.array(intensitySchema) })
    .nullable()
    .describe('The whole year before, for denominators that are entered by the year.'),
  trend: z.array(barSchema.extend({ period: z.string(), before: barSchema })).describe('The last twelve months.'),
  target: z.object({ name: z.string(), standing: z.string() }).nullable(),
  coverage: z.string(),
  cautions: z.array(z.string()),
  movements: z.object({ against: z.string().nullable(), sentences: z.array(z.string()) }),
});
export type BoardReport = z.infer<typeof boardReportSchema>;

function cautionsOn(year: readonly View[], rows: readonly Row[], period: Period): string[] {
  const short = unique(rows.flatMap((row) => (row.gap && row.period === period ? row.site : [])));
  const earlier = unique(rows.flatMap((row) => (row.gap && row.period !== period ? periodName(row.period) : [])));
  const open = year.filter((view) => !view.version && view.period !== period);
  const unread = year.at(-1)?.unread.length ?? 0;
  return [
    short.length > 0 && `The month is incomplete for ${listed(short)}, so its figures may be too low.`,
    unread > 0 && `${counted(unread, 'unread document')} may belong to it.`,
    earlier.length > 0 && `The year so far has gaps in ${listed(earlier)}.`,
    open.length > 0 && `The year so far includes ${counted(open.length, 'earlier month')} not yet approved.`,
  ].filter((caution) => caution !== false);
}

export async function boardReportOf(tx: Tx, period: Period, at: string): Promise<BoardReport> {
  const policies = await currentPolicies(tx);
  const [approach, yearStart] = [approachOf(policies), yearStartOf(policies)];
  const twoYears = Array.from({ length: 24 }, (_, index) => addMonths(period, index - 23));
  const { views } = await monthsOf(tx, twoYears, 'approved-first', at);
  const viewAt = new Map(views.map((view) => [view.period, view]));
  const view = viewAt.get(period);
  if (!view) throw new Refusal('not-found', `There is nothing to report for ${periodName(period)}.`);

  const counting = async (some: readonly View[]): Promise<Row[]> =>
    seenThrough({ consolidation: approach, calorific: 'gross' }, await rowsOfViews(some));
  const byMonth = groupBy(await counting(views), (row) => row.period);
  const rowsOf = (...months: Period[]): Row[] => months.flatMap((month) => byMonth.get(month) ?? []);
  const { name } = placeInYear(period, yearStart);
  const soFar = parseMonths(name, yearStart).filter((month) => month <= period && viewAt.has(month));
  const yearBefore = (month: Period): Period => addMonths(month, -12);
  const costs = new Map<Period, CostRow[]>();
  for (const each of [...soFar, ...soFar.map(yearBefore)].flatMap((month) => viewAt.get(month) ?? []))
    costs.set(each.period, await costRowsIn(each, each.meters, approach));

  const denominators = await standingDenominators(tx);
  const columnOf = (months: readonly Period[]): Column => {
    const sums = sumsOf(rowsOf(...months));
    const [first, last] = [months[0] as Period, months.at(-1) as Period];
    const unbroken = addMonths(first, months.length - 1) === last;
    return {
      ...sums,
      cost: spendOf(months.flatMap((month) => costs.get(month) ?? [])),
      intensities: intensitiesOf(sums, unbroken ? denominatorsOver(denominators, first, last) : []),
    };
  };
  const pairOf = (months: readonly Period[]): BoardReport['month'] => ({
    now: columnOf(months),
    before: months.every((month) => viewAt.has(yearBefore(month))) ? columnOf(months.map(yearBefore)) : null,
  });
  const barOf = (rows: readonly Row[]): z.infer<typeof barSchema> => {
    const sums = sumsOf(rows);
    return { kgCo2e: totalIn(sums), complete: sums.complete };
  };

  const cautions = cautionsOn(
    soFar.map((month) => viewAt.get(month) as View),
    rowsOf(...soFar),
    period,
  );
  const latest = view.version ? await latestView(tx, period) : view;
  const since = latest.digest === view.digest ? null : barOf(await counting([latest])).kgCo2e;
  if (since && since !== barOf(rowsOf(period)).kgCo2e)
    cautions.unshift(`Changes since approval would make the month's total ${tonnesOf(since)}.`);

  // The same month of last year has the same season.
  const against = [yearBefore(period), addMonths(period, -1)].find((month) => rowsOf(month).some(({ gap }) => !gap));
  const last = placeInYear(yearBefore(period), yearStart).name;
  const lastMonths = parseMonths(last, yearStart);
  const whole = lastMonths.every((month) => viewAt.has(month)) ? columnOf(lastMonths) : null;
  const target = await targetPathOf(tx, at, period);
  return {
    period,
    organisation: policies.organisation ?? null,
    label: capitalised(view.version ? approvalName(view.version, policies) : 'latest available data'),
    version: view.version?.version ?? null,
    made: localDay(at, timeZoneOf(policies)),
    approach: views.some(({ meters }) => meters.some(({ meter }) => meter.entity)) ? approachName(approach) : null,
    month: pairOf([period]),
    year: { name, from: soFar[0] as Period, ...pairOf(soFar) },
    lastYear: whole && { name: last, complete: whole.complete, intensities: whole.intensities },
    trend: twoYears
      .slice(12)
      .map((month) => ({ period: month, ...barOf(rowsOf(month)), before: barOf(rowsOf(yearBefore(month))) })),
    target: target && { name: target.name, standing: target.standing },
    coverage: coverageOf(view.meters).line,
    cautions,
    movements: {
      against: against ?? null,
      sentences: against ? largestMovements(rowsOf(period), rowsOf(against), MOVEMENTS) : [],
    },
  };
}
