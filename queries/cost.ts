import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { currentPolicies } from '../db/settings.ts';
import type { MeterFigures } from '../domain/close/coverage.ts';
import { type CostRow, costGroupingSchema, costRowsOf, spendOf, spendSchema } from '../domain/inventory/cost.ts';
import { type Approach, approachName, approachOf, approachSchema } from '../domain/inventory/entities.ts';
import { monthsName, parseMonths } from '../domain/inventory/months.ts';
import type { User } from '../domain/shared/access.ts';
import { byText, chunks, groupsOf } from '../domain/shared/collections.ts';
import { nameKey } from '../domain/shared/names.ts';
import { yearStartOf } from '../domain/shared/policy.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { listed, periodName } from '../domain/shared/wording.ts';
import { latestQuery } from './inventory.ts';
import { monthsOf } from './inventory-rows.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { versionQuery, visibleMeters } from './report.ts';
import { type View, viewOf } from './views.ts';

const METERS_A_TURN = 1000;

export const costQuery = z.object({
  latest: latestQuery,
  version: versionQuery.describe('For one month: that version of it.'),
  approach: approachSchema.optional().describe('Without it, that of the policy.'),
  by: costGroupingSchema.default('site'),
  site: z.string().max(200).optional(),
  activity: z.string().max(200).optional(),
  ...pageQuery,
});

export const costReportSchema = spendSchema.extend({
  name: z.string(),
  label: z.string().describe('What it rests on.'),
  by: costGroupingSchema,
  unapproved: z.array(z.string()).describe('Months that are left out, because they have no approved version.'),
  groups: z.array(spendSchema.extend({ name: z.string() })),
  page: pageSchema,
});
export type CostReport = z.infer<typeof costReportSchema>;

export async function costRowsIn(view: View, meters: readonly MeterFigures[], approach: Approach): Promise<CostRow[]> {
  const rows: CostRow[][] = [];
  for (const some of chunks(meters, METERS_A_TURN))
    rows.push((await view.snapshot(some)).meters.flatMap((evidence) => costRowsOf(view.period, evidence, approach)));
  return rows.flat();
}

/** `written` is a month, a quarter, a year, or a first and a last month. `at` is the present instant. */
export async function costOf(
  tx: Tx,
  written: string,
  query: z.infer<typeof costQuery>,
  user: User,
  at: string,
): Promise<CostReport> {
  const policies = await currentPolicies(tx);
  const periods = parseMonths(written, yearStartOf(policies));
  const { by, version, latest, approach = approachOf(policies) } = query;
  if (version && (latest || periods.length > 1))
    throw new Refusal('invalid', 'A version is of one month, and is not the latest view.');
  const { views, unapproved } = version
    ? { views: [await viewOf(tx, periods[0] as string, version)], unapproved: [] }
    : await monthsOf(tx, periods, latest ? 'latest' : 'approved', at);
  const months: CostRow[][] = [];
  for (const view of views) months.push(await costRowsIn(view, visibleMeters(view, user, query), approach));
  const rows = months.flat();
  const [groups, page] = paged(groupsOf(rows, (row) => nameKey(row[by])).sort(byText(([row]) => row[by])), query);
  const isHeld = views.some(({ meters }) => meters.some(({ meter }) => meter.entity));
  const narrowed = [query.site ?? user.sites?.join(', '), query.activity].filter(Boolean);
  const label = [
    latest ? 'Latest available data' : version ? `Version ${version}` : 'Approved months',
    unapproved.length > 0 && `without ${listed(unapproved.map(periodName))}, not yet approved`,
    isHeld && `by ${approachName(approach)}`,
    narrowed.length > 0 && `only ${narrowed.join('; ')}`,
  ];
  const spend = spendOf(rows);
  return {
    name: monthsName(periods, yearStartOf(policies)),
    label: label.filter(Boolean).join(', '),
    by,
    unapproved,
    ...spend,
    complete: spend.complete && unapproved.length === 0,
    groups: groups.map((same) => ({ name: same[0][by], ...spendOf(same) })),
    page,
  };
}
