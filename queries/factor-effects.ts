import { z } from 'zod';
import { allCloses } from '../db/closes.ts';
import type { Tx } from '../db/database.ts';
import { monthsOfMeters, periodsWithFigures } from '../db/figures.ts';
import { loadLedger } from '../db/ledger.ts';
import { allFactors } from '../db/settings.ts';
import { ALL_DAYS } from '../db/work.ts';
import {
  currentFactors,
  type Factor,
  FactorBook,
  factorKey,
  liesIn,
  type OwnFactor,
  validityOf,
} from '../domain/emissions/factor.ts';
import {
  effectSchema,
  type FactorChange,
  factorChangeSchema,
  kgCo2eOf,
  reprice,
} from '../domain/emissions/factor-effects.ts';
import { type Market, marketOf } from '../domain/emissions/market.ts';
import { isConsumed, type Line } from '../domain/emissions/meter-month.ts';
import { addedFactors, notesOn, withRegion } from '../domain/emissions/own-factors.ts';
import { marketKgCo2eOf } from '../domain/emissions/totals.ts';
import { blendOf, substanceOf, traitsOf } from '../domain/meters/activity.ts';
import type { Meter } from '../domain/meters/meter.ts';
import { presentFactor } from '../domain/meters/present-names.ts';
import { requireMeter } from '../domain/review/review.ts';
import { append, byText, chunks, unique } from '../domain/shared/collections.ts';
import { hull, intersects, type Period, type Span, spanOf } from '../domain/shared/days.ts';
import { type Decimal, minus, sum, sumKnown } from '../domain/shared/decimal.ts';

const METERS_AT_ONCE = 250;

export const factorChangesSchema = z.object({ changes: z.array(factorChangeSchema).describe('Newest first.') });
export type FactorChanges = z.infer<typeof factorChangesSchema>;

export const addedSchema = z.object({
  added: z.number(),
  effects: z.array(effectSchema),
  notes: z
    .array(z.string())
    .optional()
    .describe('Columns that were not read, versions that are not in force, and days that a version takes away.'),
});
export type Added = z.infer<typeof addedSchema>;

const keysOf = (lines: readonly Line[], market: Market | undefined): string[] =>
  unique([...lines, ...(market?.parts ?? [])].flatMap(({ factor }) => (factor ? factorKey(factor) : []))).sort();

/** Compares the stored figures with the same quantities at these factors, so it must run before they are recalculated. */
export async function effectsOf(
  tx: Tx,
  factors: readonly Factor[],
  only?: readonly Meter[],
  days?: Span,
): Promise<Pick<FactorChange, 'factors' | 'effects'>> {
  const { scope, certified } = await loadLedger(tx);
  const book = new FactorBook(currentFactors(factors));
  const meters = only ?? scope.meters;
  const moved = new Map<Period, { before: Decimal | null; after: Decimal | null; market: Decimal }[]>();
  const arrived = new Set<string>();
  const periods = (await periodsWithFigures(tx)).filter((period) => !days || intersects(spanOf(period), days));
  for (const some of chunks(meters, METERS_AT_ONCE)) {
    for (const { period, summary, ...month } of await monthsOfMeters(
      tx,
      some.map(({ meter }) => meter),
      periods,
    )) {
      const meter = requireMeter(scope, month.meter);
      const was = month.lines.filter(isConsumed);
      const lines = reprice(was, meter, book);
      const market = marketOf(meter, lines, book, certified?.of(meter, period) ?? '0');
      const [old, now, after] = [keysOf(was, summary.market), keysOf(lines, market), kgCo2eOf(lines)];
      if (old.join() === now.join() && after === kgCo2eOf(was)) continue;
      for (const key of now) if (!old.includes(key)) arrived.add(key);
      const byMarket = minus((market ? market.kgCo2e : after) ?? '0', marketKgCo2eOf(summary) ?? '0');
      append(moved, period, {
        before: summary.kgCo2e,
        after,
        market: traitsOf(meter.activity).scope === 2 ? byMarket : '0',
      });
    }
  }
  const approved = new Map((await allCloses(tx)).map(({ period, approval }) => [period, approval?.version]));
  const effects = [...moved].map(([period, each]) => {
    const [before, after] = [sumKnown(each.map(({ before }) => before)), sumKnown(each.map(({ after }) => after))];
    return {
      period,
      meters: each.length,
      before,
      after,
      kgCo2e: minus(after ?? '0', before ?? '0'),
      marketKgCo2e: sum(each.map(({ market }) => market)),
      approvedVersion: approved.get(period) ?? null,
    };
  });
  return { factors: [...arrived].sort(), effects: effects.sort(byText(({ period }) => period)) };
}

export interface Trial extends Pick<FactorChange, 'factors' | 'effects'> {
  added: Factor[];
  /** Those that must be calculated again. */
  meters: string[];
  days: Span;
  notes?: string[];
}

export const answerTo = ({ added, effects, notes }: Trial): Added => ({ added: added.length, effects, notes });

/** What these versions would do. It stores nothing. */
export async function trialOf(tx: Tx, known: readonly Factor[], added: Factor[]): Promise<Trial> {
  const all = [...known, ...added];
  // A new version can also take a factor away from the activity that it served.
  const ids = new Set(added.map(({ id }) => id));
  const versions = all.filter(({ id }) => ids.has(id));
  const days = versions.length > 0 ? hull(versions.map(validityOf)) : ALL_DAYS;
  const regions = unique(versions.map(({ region }) => region));
  const substances = new Set(versions.map(({ activity }) => substanceOf(activity)));
  const meters = (await loadLedger(tx)).scope.meters.filter(({ activity, region }) => {
    if (!regions.some((wider) => liesIn(region, wider))) return false;
    const blend = blendOf(activity);
    return [substanceOf(activity), ...(blend ? [blend.fossil, blend.bio] : [])].some((each) => substances.has(each));
  });
  return { added, meters: meters.map(({ meter }) => meter), days, ...(await effectsOf(tx, all, meters, days)) };
}

export async function tryFactors(tx: Tx, given: readonly OwnFactor[]): Promise<Trial> {
  const { scope } = await loadLedger(tx);
  for (const { meter } of given) if (meter) requireMeter(scope, meter);
  const known = await allFactors(tx);
  const inUse = new Set([...scope.meters, ...known].map(({ region }) => region));
  const added = addedFactors(
    known,
    given.map((factor) => presentFactor(withRegion(factor, inUse), scope.names)),
  );
  const notes = notesOn(known, given, added);
  return { ...(await trialOf(tx, known, added)), notes: notes.length > 0 ? notes : undefined };
}
