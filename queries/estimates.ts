import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { periodsWithFigures } from '../db/figures.ts';
import { historyBefore, metersWithReplacements } from '../db/history.ts';
import { loadLedger } from '../db/ledger.ts';
import { currentPolicies } from '../db/settings.ts';
import { isGap } from '../domain/close/coverage.ts';
import { estimateGaps, estimateMethodSchema, outcomesOf, type Wanted } from '../domain/emissions/estimates.ts';
import { wholeOf } from '../domain/inventory/part.ts';
import { isCalled } from '../domain/meters/former-names.ts';
import { type TypedEntry, typedRecordSchema } from '../domain/records/entry.ts';
import type { User } from '../domain/shared/access.ts';
import { type Period, periodSchema } from '../domain/shared/days.ts';
import { abs, divide, sum } from '../domain/shared/decimal.ts';
import { quantitySchema } from '../domain/shared/fields.ts';
import { percentOf } from '../domain/shared/precision.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { ESTIMATE_NAMES } from '../domain/shared/terms.ts';
import { periodName } from '../domain/shared/wording.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import { visibleMeters } from './report.ts';
import { latestView } from './views.ts';

export const estimateQuery = z.object({
  method: estimateMethodSchema.optional().describe('Without it, the estimate-gaps policy.'),
  meter: z.string().optional().describe('Only this meter. A typed figure needs it.'),
  quantity: quantitySchema.optional().describe('A typed figure, for all the missing days together.'),
  unit: z.string().max(50).optional(),
});
type EstimateQuery = z.infer<typeof estimateQuery>;

export const proposalSchema = z.object({
  period: z.string(),
  method: estimateMethodSchema,
  records: z.array(typedRecordSchema),
  left: z.array(z.object({ meter: z.string(), obstacle: z.string() })).describe('Gaps that this cannot fill.'),
});
export type Proposal = z.infer<typeof proposalSchema>;

async function wantedBy(tx: Tx, { method, meter, quantity, unit }: EstimateQuery): Promise<Wanted> {
  const chosen = method ?? (quantity ? 'typed' : (await currentPolicies(tx))['estimate-gaps']);
  if (chosen === 'typed' && meter && quantity && unit && !quantity.startsWith('-'))
    return { method: chosen, quantity, unit };
  if (chosen === 'typed' || quantity)
    throw new Refusal(
      'invalid',
      'A typed figure needs a meter, a quantity of zero or more and a unit, and no other method.',
    );
  if (chosen && chosen !== 'never') return { method: chosen };
  throw new Refusal(
    'invalid',
    'Name a method: recent-average, last-year or typed. The estimate-gaps policy names none.',
  );
}

/** The estimates that would fill a month's gaps. It stores nothing. */
export async function proposeEstimates(tx: Tx, period: Period, query: EstimateQuery, user?: User): Promise<Proposal> {
  const wanted = await wantedBy(tx, query);
  const view = await latestView(tx, period);
  const chosen = (user ? visibleMeters(view, user) : view.meters).filter(
    ({ meter }) => !query.meter || isCalled(meter, query.meter),
  );
  if (query.meter && chosen.length === 0)
    throw new Refusal('not-found', `No meter called "${query.meter}" is in scope in ${periodName(period)}.`);
  const { meters } = await view.snapshot(chosen.filter(({ summary }) => isGap(summary.state)));
  const histories = await historyBefore(
    tx,
    meters.map(({ meter }) => meter.meter),
    period,
  );
  const estimates = meters.map((evidence) => {
    const { meter } = evidence.meter;
    return { meter, ...estimateGaps(wholeOf(evidence), period, histories.get(meter) ?? new Map(), wanted) };
  });
  return {
    period,
    method: wanted.method,
    records: estimates.flatMap(({ records }) => records),
    left: [
      ...estimates.flatMap(({ meter, obstacle }) => (obstacle ? { meter, obstacle } : [])),
      ...chosen
        .filter(({ summary }) => summary.state === 'pending' && summary.missingDays > 0)
        .map(({ meter }) => ({
          meter: meter.meter,
          obstacle: 'Some of its data awaits a decision. Decide that first.',
        })),
    ],
  };
}

/** For the scheduled close. With no method it follows the estimate-gaps policy, which by default estimates nothing. */
export async function gapEstimates(
  tx: Tx,
  period: Period,
  method?: 'recent-average' | 'last-year',
): Promise<TypedEntry | undefined> {
  const agreed = method ?? (await currentPolicies(tx))['estimate-gaps'];
  if (!agreed || agreed === 'never') return undefined;
  const { records } = await proposeEstimates(tx, period, { method: agreed });
  const reason = `Gaps in ${periodName(period)} are estimated by ${ESTIMATE_NAMES[agreed]}`;
  return records.length > 0 ? { reason, records } : undefined;
}

export const outcomesQuery = z.object({ from: periodSchema.optional(), to: periodSchema.optional(), ...pageQuery });

export const outcomesSchema = z.object({
  replaced: z.number().describe('How many estimates an actual figure has replaced.'),
  meanError: z.string().nullable().describe('The mean of their errors in percent, whatever the sign.'),
  bias: z.string().nullable().describe('The same with the signs: positive where estimates ran high.'),
  outcomes: z.array(
    z.object({
      period: z.string(),
      meter: z.string(),
      site: z.string(),
      start: z.string(),
      end: z.string(),
      how: z.string(),
      unit: z.string(),
      estimated: z.string(),
      actual: z.string(),
      difference: z.string(),
      percent: z.string().nullable().describe('Of the actual figure. Null where that is zero.'),
    }),
  ),
  page: pageSchema,
});
export type Outcomes = z.infer<typeof outcomesSchema>;

/** How far past estimates were from what replaced them, newest first. */
export async function estimateOutcomes(tx: Tx, query: z.infer<typeof outcomesQuery>, user: User): Promise<Outcomes> {
  const ledger = await loadLedger(tx);
  const periods = (await periodsWithFigures(tx)).filter(
    (each) => (query.from ?? each) <= each && each <= (query.to ?? each),
  );
  const found: Outcomes['outcomes'][] = [];
  for (const period of periods.sort().reverse()) {
    const names = new Set(await metersWithReplacements(tx, period));
    if (names.size === 0) continue;
    const view = await latestView(tx, period, ledger);
    const { meters } = await view.snapshot(visibleMeters(view, user).filter(({ meter }) => names.has(meter.meter)));
    for (const evidence of meters) {
      const { meter, site } = evidence.meter;
      found.push(
        outcomesOf(wholeOf(evidence), period).map((each) => ({
          period,
          meter,
          site,
          ...each,
          percent: percentOf(each.difference, each.actual),
        })),
      );
    }
  }
  const all = found.flat();
  const errors = all.flatMap(({ percent }) => percent ?? []);
  const mean = (values: string[]): string | null => (values.length > 0 ? divide(sum(values), values.length, 1) : null);
  const [outcomes, page] = paged(all, query);
  return { replaced: all.length, meanError: mean(errors.map(abs)), bias: mean(errors), outcomes, page };
}
