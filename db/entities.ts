import { Entities, type Terms, termsSchema } from '../domain/inventory/entities.ts';
import { nameKey } from '../domain/shared/names.ts';
import type { Tx } from './database.ts';
import { bodiesOf, insertAll } from './sql.ts';
import { keptUntilRestamped, restamp } from './stamps.ts';

export const currentEntities: (tx: Tx) => Promise<Entities> = keptUntilRestamped(['scope'], async (tx) => {
  const last = tx('entity_revisions').groupBy('entity_key').max('id');
  const bodies = bodiesOf<unknown>(await tx('entity_revisions').whereIn('id', last).select('body'));
  return new Entities(termsSchema.array().parse(bodies.flat()));
});

/** An entity with no terms is removed. */
export async function reviseEntities(
  tx: Tx,
  requestId: string,
  revisions: readonly [name: string, terms: readonly Terms[]][],
): Promise<void> {
  await restamp(tx, 'scope');
  await insertAll(tx, 'entity_revisions', ['entity_key', 'body', 'request_id'], revisions, ([name, terms]) => [
    nameKey(name),
    JSON.stringify(terms),
    requestId,
  ]);
}
