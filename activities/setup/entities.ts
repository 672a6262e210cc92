import { currentEntities, reviseEntities } from '../../db/entities.ts';
import { currentMeters } from '../../db/settings.ts';
import { EVERY_PERIOD, mark } from '../../db/work.ts';
import { changedEntities } from '../../domain/inventory/entities.ts';
import { unique } from '../../domain/shared/collections.ts';
import { nameKey } from '../../domain/shared/names.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { listed } from '../../domain/shared/wording.ts';
import type { Handler } from '../handler.ts';

export const changeEntities: Handler<'change-entities'> = async (tx, input, { requestId }) => {
  const known = await currentEntities(tx);
  const changed = changedEntities(known, input.entities).map((terms) => ({ name: terms[0]?.entity ?? '', terms }));
  await reviseEntities(
    tx,
    requestId,
    changed.map(({ name, terms }) => [name, terms]),
  );
  if (changed.length > 0) await mark(tx, 'moved', [EVERY_PERIOD]);
  const added = changed.filter(({ name }) => known.termsOf(name).length === 0).length;
  const before = unique(known.terms.map(({ entity }) => entity)).length;
  return { added, changed: changed.length - added, entities: before + added };
};

/** For one that was entered by mistake. A sale is an end date. */
export const removeEntity: Handler<'remove-entity'> = async (tx, input, { requestId }) => {
  const known = await currentEntities(tx);
  const entity = known.termsOf(input.entity)[0]?.entity;
  if (!entity) throw new Refusal('not-found', `There is no entity called "${input.entity}".`);
  const held = [
    ...(await currentMeters(tx)).filter((each) => nameKey(each.entity ?? '') === nameKey(entity)).map((e) => e.meter),
    ...known.terms.filter(({ heldThrough }) => heldThrough === entity).map((each) => each.entity),
  ];
  if (held.length > 0)
    throw new Refusal('invalid', `${entity} still holds ${listed(unique(held))}. If it was sold, give it an end date.`);
  await reviseEntities(tx, requestId, [[entity, []]]);
  return { entity };
};
