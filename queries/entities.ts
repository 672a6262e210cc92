import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { standingDenominators } from '../db/denominators.ts';
import { currentEntities } from '../db/entities.ts';
import { currentMeters } from '../db/settings.ts';
import { denominatorSchema } from '../domain/inventory/denominators.ts';
import { type Approach, approachSchema, termsSchema, weightOf } from '../domain/inventory/entities.ts';
import { personSchema } from '../domain/shared/access.ts';
import { byText, groupBy } from '../domain/shared/collections.ts';
import { LAST_DAY } from '../domain/shared/days.ts';
import { times } from '../domain/shared/decimal.ts';
import { nameKey } from '../domain/shared/names.ts';

export const entitiesSchema = z.object({
  entities: z
    .array(
      termsSchema.extend({
        meters: z.number(),
        counts: z
          .record(approachSchema, z.string())
          .describe('The percentage that each approach counts, on the last of these days that we own it.'),
      }),
    )
    .describe('One row for each run of days on the same terms.'),
});
export type EntityList = z.infer<typeof entitiesSchema>;

export async function listEntities(tx: Tx): Promise<EntityList> {
  const entities = await currentEntities(tx);
  const held = groupBy(await currentMeters(tx), ({ entity }) => nameKey(entity ?? ''));
  return {
    entities: entities.terms.map((terms) => {
      const last = entities.holdings(terms.entity, { start: terms.from ?? '', end: terms.to ?? LAST_DAY }).at(-1);
      const counts = approachSchema.options.map((each) => [each, last ? times(weightOf(last.chain, each), 100) : '0']);
      const meters = held.get(nameKey(terms.entity))?.length ?? 0;
      return { ...terms, meters, counts: Object.fromEntries(counts) as Record<Approach, string> };
    }),
  };
}

export const denominatorsSchema = z.object({
  denominators: z.array(
    denominatorSchema.required({ unit: true, kind: true }).extend({ by: personSchema, at: z.string() }),
  ),
});
export type DenominatorList = z.infer<typeof denominatorsSchema>;

export const listDenominators = async (tx: Tx): Promise<DenominatorList> => ({
  denominators: (await standingDenominators(tx)).sort(
    byText(({ name, country, from }) => `${name}\n${country ?? ''}\n${from}`),
  ),
});
