import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { asUnread, unreadDocuments } from '../db/documents.ts';
import { monthsOfMeters, periodsWithFigures } from '../db/figures.ts';
import { type Ledger, loadLedger } from '../db/ledger.ts';
import { isGap, placeUnread, withFailure } from '../domain/close/coverage.ts';
import { emptySummary, type MeterState, meterStateSchema } from '../domain/emissions/meter-month.ts';
import { expectedDays, type Meter } from '../domain/meters/meter.ts';
import { seesSite, type User } from '../domain/shared/access.ts';
import { byText } from '../domain/shared/collections.ts';
import { addMonths, type Period, periodSchema } from '../domain/shared/days.ts';
import { presentMonth } from './overview.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { meterRowOf, meterRowSchema } from './report.ts';
import { matchesSearch } from './settings.ts';
import { latestView } from './views.ts';

export const gridQuery = z.object({
  to: periodSchema.optional().describe('The last month. By default the one just ended, or this one if it has data.'),
  months: z.coerce.number().int().min(1).max(24).default(12),
  search: z.string().optional().describe('Part of a name, site, account or alias.'),
  meter: z.string().optional().describe('Only the meter of this name.'),
  state: z
    .enum([...meterStateSchema.options, 'unsettled'])
    .optional()
    .describe('Only the meters in this state in the last month. `unsettled` is any gap, or pending.'),
  ...pageQuery,
});

export const gridSchema = z.object({
  periods: z.array(z.string()),
  meters: z.array(
    meterRowSchema.pick({ meter: true, site: true, activity: true }).extend({
      from: z.string(),
      to: z.string().nullable(),
      cells: z.array(meterRowSchema.nullable()).describe('Null where the meter is not in scope.'),
    }),
  ),
  page: pageSchema,
});
export type CoverageGrid = z.infer<typeof gridSchema>;

async function metersInState(tx: Tx, ledger: Ledger, period: Period, wanted: string): Promise<Meter[]> {
  const fits = (state: MeterState): boolean =>
    wanted === 'unsettled' ? isGap(state) || state === 'pending' : state === wanted;
  return (await latestView(tx, period, ledger)).meters
    .filter(({ summary }) => fits(summary.state))
    .map(({ meter }) => meter);
}

/** Meters by months. Figures are loaded for one page of meters only. */
export async function gridOf(tx: Tx, query: z.infer<typeof gridQuery>, user: User, at: string): Promise<CoverageGrid> {
  const ledger = await loadLedger(tx);
  const present = presentMonth(at, ledger.policies);
  const to = query.to ?? ((await periodsWithFigures(tx)).includes(present) ? present : addMonths(present, -1));
  const periods = Array.from({ length: query.months }, (_, index) => addMonths(to, index + 1 - query.months));
  const candidates = query.state ? await metersInState(tx, ledger, to, query.state) : ledger.scope.meters;
  const [meters, page] = paged(
    candidates
      .filter((meter) => seesSite(user, meter.site) && matchesSearch(meter, query.search))
      .filter((meter) => !query.meter || meter === ledger.scope.find(query.meter))
      .filter((meter) => meter.from.slice(0, 7) <= to && (meter.to ?? to) >= (periods[0] ?? to))
      .sort(byText(({ site, meter }) => `${site}\n${meter}`)),
    query,
  );
  const names = meters.map(({ meter }) => meter);
  const unread = (await unreadDocuments(tx)).map(asUnread);
  const rows = meters.map(({ meter, site, activity, from, to }): CoverageGrid['meters'][number] => ({
    meter,
    site,
    activity,
    from,
    to,
    cells: [],
  }));
  const bounded = ledger.scope.meters.some(({ entity, share, parent }) => entity || share || parent);
  for (const period of periods) {
    if (bounded) {
      const ours = new Map((await latestView(tx, period, ledger)).meters.map((each) => [each.meter.meter, each]));
      for (const row of rows) {
        const figures = ours.get(row.meter);
        row.cells.push(figures ? meterRowOf(figures) : null);
      }
      continue;
    }
    const summaries = new Map(
      (await monthsOfMeters(tx, names, [period])).map(({ meter, summary }) => [meter, summary]),
    );
    const { failed } = placeUnread(unread, period, ledger.scope);
    for (const [index, meter] of meters.entries()) {
      const figures = expectedDays(meter, period) && {
        meter,
        summary: summaries.get(meter.meter) ?? emptySummary(meter, period),
      };
      rows[index]?.cells.push(figures && meterRowOf(failed.has(meter) ? withFailure(figures) : figures));
    }
  }
  return { periods, meters: rows, page };
}
