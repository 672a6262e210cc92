// A financial year of the latest view, month by month, beside the year before.
import { z } from 'zod';
import { allCloses } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { periodsWithFigures } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { closeOf } from '../domain/close/close.ts';
import type { MeterFigures } from '../domain/close/coverage.ts';
import { standingOf, standingSchema, waitsForSomeone } from '../domain/close/standing.ts';
import {
  type MonthFigures,
  monthFiguresOf,
  monthFiguresSchema,
  trendSchema,
  trendsOf,
} from '../domain/inventory/trend.ts';
import { seesSite, type User } from '../domain/shared/access.ts';
import { byText, unique } from '../domain/shared/collections.ts';
import { addMonths, localDay, type Period, periodOf, periodSchema } from '../domain/shared/days.ts';
import { type Policies, timeZoneOf, yearStartOf } from '../domain/shared/policy.ts';
import { seenBy } from './report.ts';
import { standingNow } from './standing.ts';
import { madeOfLatest } from './views.ts';

export const overviewQuery = z.object({
  month: periodSchema.optional().describe('Any month of the financial year. By default, the last with data.'),
  site: z.string().optional(),
  activity: z.string().optional(),
});

export const overviewSchema = z.object({
  from: z.string(),
  to: z.string(),
  waiting: z
    .array(standingSchema.extend({ period: z.string() }))
    .describe('Months of any year that are in review, being revised, or have moved since approval. Newest first.'),
  months: z.array(
    monthFiguresSchema.pick({ period: true, coverage: true, complete: true }).extend({
      ...standingSchema.shape,
      due: z.boolean().describe('Whether the month has ended or has data, and any meter is in scope.'),
      provisional: z.boolean(),
    }),
  ),
  emissions: z.object({
    total: trendSchema,
    scope1: trendSchema,
    scope2Location: trendSchema,
    scope2Market: trendSchema,
  }),
  consumption: z.array(trendSchema.extend({ activity: z.string(), unit: z.string() })),
  heldInPart: z.array(z.string()).describe('Entities that count in full here.'),
  sites: z.array(z.string()),
  activities: z.array(z.string()),
});
export type Overview = z.infer<typeof overviewSchema>;

export const presentMonth = (at: string, policies: Policies): Period => periodOf(localDay(at, timeZoneOf(policies)));

const monthOf = (
  meters: readonly MeterFigures[],
  period: Period,
): { figures: MonthFigures; due: boolean; provisional: boolean } => ({
  figures: monthFiguresOf(period, meters),
  due: meters.length > 0,
  provisional: meters.some(({ summary }) => summary.provisionalKgCo2e !== null),
});

export async function overviewOf(
  tx: Tx,
  query: z.infer<typeof overviewQuery>,
  user: User,
  at: string,
): Promise<Overview> {
  const ledger = await loadLedger(tx);
  const present = presentMonth(at, ledger.policies);
  const withData = (await periodsWithFigures(tx)).sort();
  const month = query.month ?? withData.findLast((period) => period <= present) ?? present;
  const from = addMonths(month, -((Number(month.slice(5)) - yearStartOf(ledger.policies) + 12) % 12));
  const closes = new Map((await allCloses(tx)).map((close) => [close.period, close]));

  const months: Overview['months'] = [];
  const [thisYear, lastYear]: [MonthFigures[], MonthFigures[]] = [[], []];
  for (let index = -12; index < 12; index += 1) {
    const period = addMonths(from, index);
    // An occasional supply reads as zero in a month without a delivery, which a month still to come is not.
    const isDue = period < present || withData.includes(period);
    const { figures, due, provisional } = isDue
      ? await madeOfLatest(tx, period, ledger, ['overview', monthOf], seenBy(user, query))
      : monthOf([], period);
    (index < 0 ? lastYear : thisYear).push(figures);
    if (index < 0) continue;
    const close = closes.get(period) ?? closeOf(period, []);
    months.push({
      period,
      coverage: figures.coverage,
      complete: figures.complete,
      ...(isDue ? await standingNow(tx, close, ledger) : standingOf(close)),
      due,
      provisional,
    });
  }
  const waiting: Overview['waiting'] = [];
  for (const close of closes.values()) {
    const shown = months.find(({ period }) => period === close.period);
    // Of the other years, only the months that the timeline has as waiting are worth a digest.
    if (shown || waitsForSomeone(standingOf(close)))
      waiting.push({ period: close.period, ...standingSchema.parse(shown ?? (await standingNow(tx, close, ledger))) });
  }
  const seen = ledger.scope.meters.filter(({ site }) => seesSite(user, site));
  return {
    from,
    to: addMonths(from, 11),
    waiting: waiting
      .filter(waitsForSomeone)
      .sort(byText(({ period }) => period))
      .reverse(),
    months,
    ...trendsOf(thisYear, lastYear),
    sites: unique(seen.map(({ site }) => site)).sort(),
    activities: unique(seen.map(({ activity }) => activity)).sort(),
  };
}
