import { z } from 'zod';
import { claimHistory } from '../db/certificates.ts';
import type { Tx } from '../db/database.ts';
import { summariesBetween } from '../db/history.ts';
import type { Ledger } from '../db/ledger.ts';
import { currentPolicies } from '../db/settings.ts';
import { claimSchema, vintageFault } from '../domain/emissions/certificates.ts';
import type { Summary } from '../domain/emissions/meter-month.ts';
import type { Meter } from '../domain/meters/meter.ts';
import { finderOf, parentsOf } from '../domain/meters/sub-meters.ts';
import { personSchema, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import { type PageQuery, paged, pageSchema } from './paging.ts';
import { metersSeenBy } from './settings.ts';
import { latestView } from './views.ts';

export const claimsSchema = z.object({
  claims: z.array(
    claimSchema.extend({
      withdrawn: z.object({ by: personSchema, at: z.string(), reason: z.string() }).nullable(),
      outsideWindow: z.array(z.string()).describe('Months that its vintage cannot serve, in which it does not count.'),
      exceeds: z
        .array(z.string())
        .describe('Months whose consumption has since fallen below what is claimed for them.'),
    }),
  ),
  page: pageSchema,
});
export type Claims = z.infer<typeof claimsSchema>;

/** The register, newest first. */
export async function listClaims(tx: Tx, query: PageQuery, user: User): Promise<Claims> {
  const [claims, page] = paged((await claimHistory(tx)).filter(await metersSeenBy(tx, user)).reverse(), query);
  const periods = claims.flatMap(({ from, to }) => [from, to]).sort();
  const months = await summariesBetween(
    tx,
    unique(claims.map(({ meter }) => meter)),
    periods[0] ?? '',
    periods.at(-1) ?? '',
  );
  const policies = await currentPolicies(tx);
  const exceeded = (meter: string, period: string): boolean => {
    const market = months.get(meter)?.get(period)?.market;
    return !market || market.unused !== undefined;
  };
  return {
    claims: claims.map((claim) => {
      const periods = claim.withdrawn || claim.kind === 'created' ? [] : Object.keys(claim.shares);
      return {
        ...claim,
        outsideWindow: periods.filter((period) => vintageFault(claim, period, policies)),
        exceeds: periods.filter((period) => !vintageFault(claim, period, policies) && exceeded(claim.meter, period)),
      };
    }),
    page,
  };
}

/**
 * Our part of a meter's months, with what is generated behind it. Months that we did not own are left out, unless all
 * are: such a claim serves the recalculated base year.
 */
export async function monthsToClaimFor(
  tx: Tx,
  ledger: Ledger,
  meter: Meter,
  { from, to }: { from: Period; to: Period },
): Promise<Map<Period, Summary>> {
  const wholes = (await summariesBetween(tx, [meter.meter], from, to)).get(meter.meter) ?? new Map<Period, Summary>();
  const find = finderOf(ledger.scope.meters);
  const inside = ledger.scope.meters.filter((each) => parentsOf(each, find)?.at(-1)?.meter === meter.meter);
  if (!meter.entity && !meter.share && inside.length === 0) return wholes;
  const ours = new Map<Period, Summary>();
  for (const period of wholes.keys()) {
    const { meters } = await latestView(tx, period, ledger);
    const summaries = new Map(meters.map((each) => [each.meter.meter, each.summary]));
    const own = summaries.get(meter.meter);
    const generated = [meter, ...inside].flatMap((each) => summaries.get(each.meter)?.generated ?? []);
    if (own) ours.set(period, { ...own, generated: generated.length > 0 ? generated : undefined });
  }
  return ours.size > 0 ? ours : wholes;
}
