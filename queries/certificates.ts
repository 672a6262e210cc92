import { z } from 'zod';
import { claimHistory } from '../db/certificates.ts';
import type { Tx } from '../db/database.ts';
import { summariesBetween } from '../db/history.ts';
import { currentPolicies } from '../db/settings.ts';
import { claimSchema, vintageFault } from '../domain/emissions/certificates.ts';
import { personSchema, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { type PageQuery, paged, pageSchema } from './paging.ts';
import { metersSeenBy } from './settings.ts';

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
