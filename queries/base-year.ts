import { z } from 'zod';
import { listVersions } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { currentEntities } from '../db/entities.ts';
import { loadLedger } from '../db/ledger.ts';
import { currentPolicies } from '../db/settings.ts';
import { submittedRanges, yearVersions } from '../db/years.ts';
import { monthsIn, parseRange } from '../domain/close/range.ts';
import type { YearVersion } from '../domain/close/year.ts';
import {
  baseYearOf,
  type Compared,
  comparedSchema,
  type Recalculated,
  recalculationOf,
  thresholdOf,
} from '../domain/inventory/base-year.ts';
import { approachOf, approachSchema } from '../domain/inventory/entities.ts';
import { emissionsIn, gapsIn, NAME_OF } from '../domain/inventory/inventory.ts';
import { type Consolidation, seenThrough } from '../domain/inventory/lens.ts';
import { parseMonths } from '../domain/inventory/months.ts';
import type { Row } from '../domain/inventory/rows.ts';
import { byText, groupBy, unique } from '../domain/shared/collections.ts';
import { type Day, type Period, periodOf, spanOf } from '../domain/shared/days.ts';
import { yearStartOf } from '../domain/shared/policy.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { listed, periodName } from '../domain/shared/wording.ts';
import { latestQuery } from './inventory.ts';
import { entityFinder, monthsOf, movedAmong, type Reading, restatedRows, rowsOfViews } from './inventory-rows.ts';
import { type View, viewOf } from './views.ts';

export const baseYearQuery = z.object({ latest: latestQuery, approach: approachSchema.optional() });

export const baseYearSchema = comparedSchema.extend({ view: z.enum(['latest', 'approved']), approach: approachSchema });
export type BaseYear = z.infer<typeof baseYearSchema>;

/** A disclosure can be filed without the year being approved, so either may come first. */
async function firstSealOf(tx: Tx, range: string): Promise<YearVersion | undefined> {
  const firsts: YearVersion[] = [];
  for (const subject of await submittedRanges(tx))
    if (subject.split('@')[0] === range) firsts.push(...(await yearVersions(tx, subject)).slice(0, 1));
  return firsts.sort(byText(({ approved }) => approved.at))[0];
}

/** The months of the year's first seal, or failing that each month's first version. */
async function asFiled(tx: Tx, range: string, views: readonly View[]): Promise<View[]> {
  const year = await firstSealOf(tx, range);
  const filed: View[] = [];
  for (const period of monthsIn(range)) {
    const first = year
      ? year.months.find((each) => each.period === period)
      : (await listVersions(tx, period))[0]?.version;
    if (first) filed.push(await viewOf(tx, period, first.version));
    else if (!year) filed.push(...views.filter((view) => view.period === period));
  }
  return filed;
}

export const lensed = (consolidation: Consolidation, rows: readonly Row[]): Row[] =>
  seenThrough({ consolidation, calorific: 'gross' }, rows);

/** The base year for the group as it was on `day`. Undefined where none is set. */
export async function recalculatedFor(
  tx: Tx,
  day: Day,
  consolidation: Consolidation,
  reading: Reading,
  at: string,
): Promise<Recalculated | undefined> {
  const [ledger, entities] = [await loadLedger(tx), await currentEntities(tx)];
  const baseYear = baseYearOf(ledger.policies);
  if (!baseYear) return undefined;
  const range = parseRange(baseYear, yearStartOf(ledger.policies));
  const periods = monthsIn(range);
  const { views, unapproved } = await monthsOf(tx, periods, reading, at);
  const counted = periods.filter((period) => !unapproved.includes(period));
  const rows = {
    filed: lensed(consolidation, await rowsOfViews(await asFiled(tx, range, views))),
    reported: lensed(consolidation, await rowsOfViews(views)),
    recalculated: lensed(consolidation, await restatedRows(tx, counted, views, day)),
  };
  const entityOf = entityFinder(ledger);
  const spelt = (entity: string | null | undefined): string | undefined => entities.termsOf(entity ?? '')[0]?.entity;
  const threshold = thresholdOf(ledger.policies);
  const outcome = recalculationOf(rows, threshold, (row) => spelt(entityOf(row.meter)) ?? NAME_OF.entity(row));

  const first = spanOf(periods[0] as Period).start;
  const owned = (entity: string, on: Day): boolean => entities.holdings(entity, { start: on, end: on }).length > 0;
  const pastless = [...groupBy(ledger.scope.meters, ({ entity }) => spelt(entity) ?? '')].flatMap(
    ([entity, meters]) => {
      const since = meters.map(({ from }) => periodOf(from)).sort()[0] as Period;
      if (!entity || !owned(entity, day) || owned(entity, first) || since <= periodOf(first)) return [];
      const when = since > range.slice(9) ? `in ${baseYear}` : `before ${periodName(since)}`;
      return `${entity} has no meter ${when}, which is right only if it did not yet exist.`;
    },
  );
  const short = views.length + unapproved.length < 12;
  const [filed, recalculated] = [emissionsIn(rows.filed), emissionsIn(rows.recalculated)];
  return {
    baseYear,
    filed,
    reported: emissionsIn(rows.reported),
    recalculated,
    ...outcome,
    threshold,
    inForce: outcome.significant ? recalculated : filed,
    gaps: [
      ...(short
        ? [`${baseYear} has meters in scope in only ${views.length + unapproved.length} of its 12 months.`]
        : []),
      ...notApproved(unapproved),
      ...pastless,
      ...gapsIn(rows.recalculated),
    ],
  };
}

const notApproved = (periods: readonly Period[]): string[] =>
  periods.length > 0 ? [`Left out until approved: ${listed(periods.map(periodName))}.`] : [];

/** The base year and a later one, both on the structure at the later one's end. */
export async function comparedWith(
  tx: Tx,
  { year, last, views }: { year: string; last: Period; views: readonly View[] },
  consolidation: Consolidation,
  reading: Reading,
  at: string,
): Promise<Compared | undefined> {
  const day = spanOf(last).end;
  const base = await recalculatedFor(tx, day, consolidation, reading, at);
  if (!base) return undefined;
  const likeForLike = lensed(
    consolidation,
    await restatedRows(
      tx,
      views.map(({ period }) => period),
      views,
      day,
    ),
  );
  return {
    ...base,
    year,
    current: emissionsIn(lensed(consolidation, await rowsOfViews(views))),
    likeForLike: emissionsIn(likeForLike),
    gaps: unique([...base.gaps, ...gapsIn(likeForLike)]),
  };
}

export async function baseYearReportOf(
  tx: Tx,
  written: string,
  query: z.infer<typeof baseYearQuery>,
  at: string,
): Promise<BaseYear> {
  const policies = await currentPolicies(tx);
  const periods = parseMonths(written, yearStartOf(policies));
  if (periods.length !== 12) throw new Refusal('invalid', 'A base year is compared with a whole year, such as FY2026.');
  const [approach, reading] = [query.approach ?? approachOf(policies), query.latest ? 'latest' : 'approved'] as const;
  const { views, unapproved } = await monthsOf(tx, periods, reading, at);
  const base = await comparedWith(tx, { year: written, last: periods.at(-1) as Period, views }, approach, reading, at);
  if (!base) throw new Refusal('not-found', 'No base year is set. Set the policy base-year to a year such as FY2024.');
  const short = views.length < 12 ? [`${written} has figures for only ${views.length} of its 12 months.`] : [];
  const { views: first } = await monthsOf(tx, parseMonths(base.baseYear, yearStartOf(policies)), reading, at);
  const moved = await movedAmong(tx, [...first.filter(({ period }) => !periods.includes(period)), ...views]);
  return { ...base, view: reading, approach, gaps: [...base.gaps, ...short, ...notApproved(unapproved), ...moved] };
}
