import { z } from 'zod';
import { loadClose } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { itemParts } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { gapsOf } from '../domain/close/close.ts';
import { earlyCaution, monthsName, monthsTogether } from '../domain/close/range.ts';
import { standingOf, standingSchema } from '../domain/close/standing.ts';
import { digestOfMonths } from '../domain/close/together.ts';
import { totalsOf, totalsSchema } from '../domain/emissions/totals.ts';
import { personSchema } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { presentMonth } from './overview.ts';
import { gapsSchema } from './report.ts';
import { latestView } from './views.ts';

export const monthsTogetherSchema = z.object({
  name: z.string(),
  digest: z.string(),
  months: z.array(
    z.object({
      period: z.string(),
      ...standingSchema.shape,
      digest: z.string(),
      emissions: totalsSchema.shape.emissions,
      provisional: totalsSchema.shape.provisional,
      meters: z.number(),
      gaps: gapsSchema,
      openItems: z.number(),
      caution: z.string().nullable(),
      submission: z
        .object({ by: personSchema, reason: z.string().nullable(), warnings: z.number(), overtaken: z.boolean() })
        .nullable()
        .describe('The last since its last approval. It is overtaken once the figures have changed.'),
    }),
  ),
});
export type MonthsTogether = z.infer<typeof monthsTogetherSchema>;

export async function monthsTogetherOf(tx: Tx, range: string, at: string): Promise<MonthsTogether> {
  const ledger = await loadLedger(tx);
  const months: MonthsTogether['months'] = [];
  for (const period of monthsTogether(range)) {
    const [view, close] = [await latestView(tx, period, ledger), await loadClose(tx, period)];
    const { emissions, provisional } = totalsOf(view.meters);
    const { by, reason = null, warnings = [], digest } = close.submission ?? {};
    months.push({
      period,
      ...standingOf(close, view),
      digest: view.digest,
      emissions,
      provisional,
      meters: view.meters.length,
      gaps: gapsOf(view),
      openItems: unique((await itemParts(tx, period)).map(({ id }) => id)).length,
      caution: earlyCaution(period, presentMonth(at, ledger.policies)),
      submission: by ? { by, reason, warnings: warnings.length, overtaken: digest !== view.digest } : null,
    });
  }
  return { name: monthsName(range), digest: digestOfMonths(months), months };
}
