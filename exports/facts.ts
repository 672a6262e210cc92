import { z } from 'zod';
import { approvedPeriods, listVersions } from '../db/closes.ts';
import type { Database, Tx } from '../db/database.ts';
import { findDocuments } from '../db/documents.ts';
import { periodsWithFigures } from '../db/figures.ts';
import { serverAddress } from '../db/notices.ts';
import { currentMeters, currentPolicies } from '../db/settings.ts';
import { labelOf } from '../domain/close/label.ts';
import {
  dateRow,
  FACT_TABLES,
  type FactTable,
  factorRow,
  factsOf,
  meterRow,
  siteRow,
  type Value,
} from '../domain/inventory/facts.ts';
import { dayFactsOf, lineFactsOf } from '../domain/inventory/line-facts.ts';
import { isMetered } from '../domain/meters/activity.ts';
import { expectedDays } from '../domain/meters/meter.ts';
import { seesSite, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { lengthOf, type Period, periodSchema, periodsOf } from '../domain/shared/days.ts';
import { LIMITS } from '../domain/shared/limits.ts';
import { yearStartOf } from '../domain/shared/policy.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { figure } from '../domain/shared/wording.ts';
import { visibleMeters } from '../queries/report.ts';
import { metersSeenBy } from '../queries/settings.ts';
import { type View, type ViewName, viewOf } from '../queries/views.ts';

export const factsQuery = z.object({
  view: z
    .enum(['latest', 'approved'])
    .optional()
    .describe(
      "`approved` is each month's last approved version, and leaves out months with none. The default is `latest`.",
    ),
  from: periodSchema.optional(),
  to: periodSchema.optional(),
  period: periodSchema.optional().describe('Only this month.'),
  version: z.coerce.number().int().min(1).optional().describe('With `period`: that version of it.'),
});
export type FactsQuery = z.infer<typeof factsQuery>;

export const viewNameOf = ({ view, version }: FactsQuery): string =>
  version ? `version-${version}` : (view ?? 'latest');

async function monthsWanted(tx: Tx, { view, from, to, period, version }: FactsQuery): Promise<[Period, ViewName][]> {
  if (version && (!period || view === 'latest'))
    throw new Refusal('invalid', 'A version needs its period, and is not the latest view.');
  if (period && version) return [[period, version]];
  const known = unique([
    ...(await approvedPeriods(tx)),
    ...(view === 'approved' ? [] : await periodsWithFigures(tx)),
  ]).sort();
  // A month with no data at all is listed too, with its meters missing.
  const all =
    view !== 'approved' && known[0] ? periodsOf({ start: `${known[0]}-01`, end: `${known.at(-1)}-01` }) : known;
  const wanted: [Period, ViewName][] = [];
  for (const each of all.filter((each) => (period ?? from ?? each) <= each && each <= (period ?? to ?? each)))
    wanted.push([each, view === 'approved' ? (await listVersions(tx, each)).length : 'latest']);
  return wanted;
}

type Row = Record<string, Value | undefined>;

async function rowsIn(tx: Tx, table: FactTable, view: View, user: User): Promise<Row[]> {
  const meters = visibleMeters(view, user);
  const policies = await currentPolicies(tx);
  switch (table) {
    case 'facts':
      return (await view.snapshot(meters)).meters.flatMap((evidence) => factsOf(view, evidence));
    case 'lines': {
      const evidence = (await view.snapshot(meters)).meters;
      const hashes = unique(evidence.flatMap(({ records }) => unique(records.map(({ document }) => document))));
      const [found, address = ''] = [await findDocuments(tx, hashes), await serverAddress(tx)];
      return evidence.flatMap((each) => lineFactsOf(view, each, { nameOf: (sha) => found.get(sha)?.name, address }));
    }
    case 'days':
      return (await view.snapshot(meters)).meters.flatMap((evidence) => dayFactsOf(view, evidence));
    case 'dates':
      return [dateRow(view, labelOf(view, policies), yearStartOf(policies))];
    case 'sites':
      return meters.map(({ meter }) => siteRow(meter));
    case 'meters':
      return meters.map(({ meter }) => meterRow(meter));
    case 'factors':
      return (await view.snapshot([])).basis.factors.filter(await metersSeenBy(tx, user)).map(factorRow);
  }
}

/** Judged by the days in scope, so that the refusal comes before the work. */
async function requireFewDays(tx: Tx, periods: readonly Period[], user: User): Promise<void> {
  const meters = (await currentMeters(tx)).filter(({ site, activity }) => isMetered(activity) && seesSite(user, site));
  const spans = periods.flatMap((period) => meters.flatMap((meter) => expectedDays(meter, period) ?? []));
  if (spans.reduce((days, span) => days + lengthOf(span), 0) <= LIMITS.dayRows) return;
  throw new Refusal(
    'too-large',
    `The table of days holds ${figure(String(LIMITS.dayRows))} meter-days at most. Ask for fewer months.`,
  );
}

const KEYS: Partial<Record<FactTable, string>> = { sites: 'site', meters: 'meter', factors: 'factor' };

/** A month at a time. A dimension has one row for each key, as the newest month has it. */
export async function* factRows(
  db: Database,
  table: FactTable,
  query: FactsQuery,
  user: User,
): AsyncGenerator<Value[]> {
  const [key, columns] = [KEYS[table], Object.keys(FACT_TABLES[table])];
  const valuesOf = (row: Row): Value[] =>
    columns.map((name) => row[name] ?? (name === 'view' ? (query.version ? 'approved' : viewNameOf(query)) : null));
  const newest = new Map<unknown, Row>();
  const months = await db.read((tx) => monthsWanted(tx, query));
  const periods = months.map(([period]) => period);
  if (table === 'days') await db.read((tx) => requireFewDays(tx, periods, user));
  for (const [period, name] of months) {
    const rows = await db.read(async (tx) => rowsIn(tx, table, await viewOf(tx, period, name), user));
    if (key) for (const row of rows) newest.set(row[key], row);
    else yield* rows.map(valuesOf);
  }
  yield* [...newest.values()].map(valuesOf);
}
