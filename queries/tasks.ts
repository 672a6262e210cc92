import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { assignments } from '../db/factor-changes.ts';
import { provisionalMonths } from '../db/history.ts';
import { loadLedger } from '../db/ledger.ts';
import { currentMeters, currentPolicies } from '../db/settings.ts';
import { listUsers } from '../db/users.ts';
import { usualDueDay } from '../domain/emissions/factor-effects.ts';
import { kgCo2eOfPart } from '../domain/emissions/market.ts';
import { activityName } from '../domain/meters/activity.ts';
import { isBarredFromFactors, ownersAmong } from '../domain/notices/notices.ts';
import { seesSite, type User } from '../domain/shared/access.ts';
import { byText, groupsOf, unique } from '../domain/shared/collections.ts';
import { sum } from '../domain/shared/decimal.ts';
import { yearStartOf } from '../domain/shared/policy.ts';

const factorTaskSchema = z.object({
  factor: z.string(),
  version: z.number(),
  activity: z.string(),
  message: z.string(),
  owner: z
    .string()
    .describe(
      'As assigned, else the owner of the factor, of a meter that uses it, or of the close. Never a user who may not set factors.',
    ),
  due: z.string(),
  periods: z.array(z.string()),
  meters: z.array(z.string()),
  kgCo2e: z.string().describe('The emissions that rest on it, over all those months.'),
});
export type FactorTask = z.infer<typeof factorTaskSchema>;

export const factorTasksSchema = z.object({ tasks: z.array(factorTaskSchema) });

/** The provisional factors that the latest view uses, the earliest due first. A task ends when a final factor takes over. */
export async function factorTasks(tx: Tx, user?: User): Promise<FactorTask[]> {
  const meters = new Map(
    (await currentMeters(tx)).filter(({ site }) => !user || seesSite(user, site)).map((each) => [each.meter, each]),
  );
  const uses = (await provisionalMonths(tx))
    .filter(({ meter }) => meters.has(meter))
    .flatMap(({ period, meter, summary }) => {
      const byMarket = (summary.market?.parts ?? [])
        .filter(({ provisional, basis }) => provisional && basis !== 'grid')
        .map((part) => ({ id: part.factor?.id ?? '', kgCo2e: kgCo2eOfPart(part) ?? '0' }));
      return [...(summary.provisionalFactors ?? []), ...byMarket].map((use) => ({ ...use, period, meter }));
    });
  if (uses.length === 0) return [];

  const book = (await loadLedger(tx)).factors;
  const candidates = unique([...meters.values()].flatMap((meter) => book.allFor(meter))).flat();
  const factors = new Map(candidates.map((factor) => [factor.id, factor]));
  const [assigned, yearStart] = [await assignments(tx), yearStartOf(await currentPolicies(tx))];
  const users = await listUsers(tx);
  const firstAble = (names: (string | null | undefined)[]): string =>
    names.find((name) => name && !isBarredFromFactors(name, users)) ?? ownersAmong(users)[0]?.email ?? '';
  return groupsOf(uses, ({ id }) => id)
    .flatMap((same) => {
      const factor = factors.get(same[0].id);
      if (!factor) return [];
      const names = unique(same.map(({ meter }) => meter));
      const kind = factor.market ? 'market-based factor' : 'factor';
      const { owner, due } = assigned.get(factor.id) ?? {};
      return {
        factor: factor.id,
        version: factor.version,
        activity: factor.activity,
        message: `The ${kind} for ${activityName(factor.activity)} is provisional. ${factor.caveat ?? `Its source: ${factor.source}.`}`,
        owner: firstAble([owner, factor.owner, ...names.map((name) => meters.get(name)?.owner)]),
        due: due ?? usualDueDay(same[0].period, yearStart),
        periods: unique(same.map(({ period }) => period)),
        meters: names,
        kgCo2e: sum(same.map(({ kgCo2e }) => kgCo2e)),
      };
    })
    .sort(byText(({ due, factor }) => due + factor));
}
