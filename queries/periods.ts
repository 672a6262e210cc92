import { z } from 'zod';
import { allCloses, closeEvents } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { periodsWithFigures } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { type CloseEvent, closeOf } from '../domain/close/close.ts';
import { coverageSchema } from '../domain/close/coverage.ts';
import { standingSchema } from '../domain/close/standing.ts';
import { totalsSchema } from '../domain/emissions/totals.ts';
import { expectedDays } from '../domain/meters/meter.ts';
import { personSchema, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { addMonths, type Period, periodsOf } from '../domain/shared/days.ts';
import { presentMonth } from './overview.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { seenBy, TOTALS } from './report.ts';
import { standingNow } from './standing.ts';
import { madeOfLatest } from './views.ts';

export const periodsQuery = z.object({ ...pageQuery, limit: z.coerce.number().int().min(1).max(120).default(24) });

export const periodsSchema = z.object({
  periods: z.array(
    z.object({
      period: z.string(),
      ...standingSchema.shape,
      emissions: totalsSchema.shape.emissions.describe('Of the latest view.'),
      provisional: totalsSchema.shape.provisional,
      coverage: coverageSchema,
    }),
  ),
  page: pageSchema,
});
export type Periods = z.infer<typeof periodsSchema>;

/** Newest first: the months with data or a history, and those since that have ended with a meter in scope but no data. */
export async function listPeriods(
  tx: Tx,
  query: z.infer<typeof periodsQuery>,
  user: User,
  at: string,
): Promise<Periods> {
  const ledger = await loadLedger(tx);
  const closes = new Map((await allCloses(tx)).map((close) => [close.period, close]));
  const known = [...(await periodsWithFigures(tx)), ...closes.keys()].sort();
  const ended = addMonths(presentMonth(at, ledger.policies), -1);
  const due = periodsOf({ start: `${known[0] ?? ended}-01`, end: `${ended}-01` }).filter((period) =>
    ledger.scope.meters.some((meter) => expectedDays(meter, period)),
  );
  const [names, page] = paged(
    unique([...known, ...due])
      .sort()
      .reverse(),
    query,
  );
  const periods: Periods['periods'] = [];
  for (const period of names) {
    const standing = await standingNow(tx, closes.get(period) ?? closeOf(period, []), ledger);
    const { emissions, provisional, coverage } = await madeOfLatest(tx, period, ledger, TOTALS, seenBy(user));
    periods.push({ period, ...standing, emissions, provisional, coverage });
  }
  return { periods, page };
}

export const timelineSchema = z.object({
  events: z.array(
    z.object({
      type: z.string(),
      text: z.string(),
      by: personSchema.nullable(),
      at: z.string(),
      reason: z.string().nullable(),
      digest: z.string().nullable(),
      version: z.number().nullable(),
    }),
  ),
});
export type Timeline = z.infer<typeof timelineSchema>;

const TEXTS: Record<CloseEvent['type'], string> = {
  submitted: 'Submitted for approval',
  returned: 'Returned',
  'figures-changed': 'Went back, as its figures changed during review',
  approved: 'Approved',
  moved: 'The latest view moved',
  kept: 'The approved version was kept',
  revising: 'Reopened for revision',
};

export async function timelineOf(tx: Tx, period: Period, user: User): Promise<Timeline> {
  const events = (await closeEvents(tx, period)).map((event) => ({
    type: event.type,
    text: event.type === 'approved' ? `Approved as version ${event.version}` : TEXTS[event.type],
    by: event.by,
    at: event.at,
    reason: (user.sites === null && 'reason' in event && event.reason) || null,
    digest: 'digest' in event ? event.digest : null,
    version: 'version' in event ? event.version : null,
  }));
  return { events };
}
