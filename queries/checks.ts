import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { monthsOfMeters } from '../db/figures.ts';
import { historyBefore } from '../db/history.ts';
import { recordsById } from '../db/records.ts';
import { currentPolicies } from '../db/settings.ts';
import { type Check, type CheckKind, checkMeter, checkSchema, countedIn } from '../domain/close/checks.ts';
import type { MeterEvidence } from '../domain/close/snapshot.ts';
import { coveringLines, type MeterMonth } from '../domain/emissions/meter-month.ts';
import { wholeOf } from '../domain/inventory/part.ts';
import type { LedgerRecord } from '../domain/records/record.ts';
import type { User } from '../domain/shared/access.ts';
import { addMonths, localDay, type Period } from '../domain/shared/days.ts';
import { CHECK_DEFAULTS, timeZoneOf } from '../domain/shared/policy.ts';
import { CHECK_NAMES } from '../domain/shared/terms.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { visibleMeters } from './report.ts';
import { latestView } from './views.ts';

/** Of each meter's month, the record that reaches furthest, which is all that a gap depends on. */
async function lastRecords(tx: Tx, months: readonly MeterMonth[]): Promise<Map<string, LedgerRecord[]>> {
  const ends = months.map((month) => {
    const covering = coveringLines(month);
    const last = covering.reduce((end, line) => (line.end > end ? line.end : end), '');
    return { ...month, lines: covering.filter(({ end }) => end === last) };
  });
  const found = await recordsById(
    tx,
    ends.flatMap(({ lines }) => lines.map(({ record }) => record)),
  );
  const byId = new Map(found.map((record) => [record.id, record]));
  return new Map(
    ends.map((month) => {
      const records = month.lines.flatMap(({ record }) => byId.get(record) ?? []);
      return [month.meter, countedIn({ ...month, records }).map(({ record }) => record)];
    }),
  );
}

export async function checkMeters(
  tx: Tx,
  period: Period,
  meters: readonly MeterEvidence[],
  now: string,
): Promise<Check[]> {
  const names = meters.map(({ meter }) => meter.meter);
  const policies = await currentPolicies(tx);
  const histories = await historyBefore(tx, names, period);
  const earlier = await lastRecords(tx, await monthsOfMeters(tx, names, [addMonths(period, -1)]));
  const todays = new Map<string, string>();
  return meters.flatMap((evidence) => {
    const { meter, timeZone } = evidence.meter;
    const zone = timeZone ?? timeZoneOf(policies);
    const today = todays.get(zone) ?? localDay(now, zone);
    todays.set(zone, today);
    const history = histories.get(meter) ?? new Map();
    return checkMeter(wholeOf(evidence), { period, today, policies, history, earlier: earlier.get(meter) ?? [] });
  });
}

/** Every check of the latest view, for every meter or for those that the user may see. `now` is an instant. */
export async function checksOf(tx: Tx, period: Period, now: string, user?: User): Promise<Check[]> {
  const view = await latestView(tx, period);
  const { meters } = await view.snapshot(user ? visibleMeters(view, user) : view.meters);
  return checkMeters(tx, period, meters, now);
}

export const checksQuery = z.object({
  status: checkSchema.shape.status.optional(),
  meter: z.string().optional(),
  ...pageQuery,
});

export const checksSchema = z.object({
  period: z.string(),
  tally: z.array(
    z.object({
      check: checkSchema.shape.check,
      name: z.string(),
      passed: z.number(),
      flagged: z.number(),
      notChecked: z.number(),
    }),
  ),
  thresholds: z.record(z.string(), z.string()).describe('By the name of their policy.'),
  checks: z.array(checkSchema).describe('Flagged ones first.'),
  page: pageSchema,
});
export type Checks = z.infer<typeof checksSchema>;

export async function listChecks(
  tx: Tx,
  period: Period,
  query: z.infer<typeof checksQuery>,
  now: string,
  user: User,
): Promise<Checks> {
  const all = (await checksOf(tx, period, now, user)).filter(
    ({ meter }) => (query.meter ?? meter).toLowerCase() === meter.toLowerCase(),
  );
  const limits = { ...CHECK_DEFAULTS, ...(await currentPolicies(tx)) };
  const count = (kind: CheckKind, wanted: Check['status']): number =>
    all.filter(({ check, status }) => check === kind && status === wanted).length;
  const [checks, page] = paged(
    all
      .filter(({ status }) => (query.status ?? status) === status)
      .sort((a, b) => Number(b.status === 'flagged') - Number(a.status === 'flagged')),
    query,
  );
  return {
    period,
    tally: (Object.keys(CHECK_NAMES) as CheckKind[]).map((check) => ({
      check,
      name: CHECK_NAMES[check],
      passed: count(check, 'passed'),
      flagged: count(check, 'flagged'),
      notChecked: count(check, 'not-checked'),
    })),
    thresholds: Object.fromEntries(Object.entries(limits).filter(([name]) => name in CHECK_DEFAULTS)),
    checks,
    page,
  };
}
