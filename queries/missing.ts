import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { listUsers } from '../db/users.ts';
import { isGap } from '../domain/close/coverage.ts';
import { gapsIn } from '../domain/emissions/estimates.ts';
import { meterStateSchema } from '../domain/emissions/meter-month.ts';
import { wholeOf } from '../domain/inventory/part.ts';
import { askedAmong } from '../domain/notices/notices.ts';
import type { User } from '../domain/shared/access.ts';
import type { Period } from '../domain/shared/days.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { visibleMeters } from './report.ts';
import { latestView } from './views.ts';

export const missingQuery = z.object({
  whose: z.enum(['all', 'mine']).default('all').describe('`mine` gives those that the caller is asked for.'),
  ...pageQuery,
});

export const missingSchema = z.object({
  meters: z.array(
    z.object({
      meter: z.string(),
      site: z.string(),
      activity: z.string(),
      state: meterStateSchema,
      gaps: z.array(z.object({ start: z.string(), end: z.string() })).describe('The days that have no figure.'),
      asked: z.array(z.string()).describe('Who is chased for it.'),
    }),
  ),
  page: pageSchema,
});
export type Missing = z.infer<typeof missingSchema>;

export async function missingIn(
  tx: Tx,
  period: Period,
  query: z.infer<typeof missingQuery>,
  user: User,
): Promise<Missing> {
  const [view, askedFor] = [await latestView(tx, period), askedAmong(await listUsers(tx))];
  const [lacking, page] = paged(
    visibleMeters(view, user).filter(
      ({ meter, summary }) =>
        isGap(summary.state) && (query.whose === 'all' || askedFor(meter).some(({ id }) => id === user.id)),
    ),
    query,
  );
  const gaps = new Map(
    (await view.snapshot(lacking)).meters.map((evidence) => [evidence.meter.meter, gapsIn(wholeOf(evidence), period)]),
  );
  const meters = lacking.map(({ meter, summary: { state } }) => ({
    meter: meter.meter,
    site: meter.site,
    activity: meter.activity,
    state,
    gaps: gaps.get(meter.meter) ?? [],
    asked: askedFor(meter).map(({ name }) => name),
  }));
  return { meters, page };
}
