// Whose decision brought a movement about. A decision on a record says nothing of what later took that record's place.
import { type Effect, recordsNamedBy } from '../review/decision.ts';
import type { Movement } from './movements.ts';

export function isBehind(effect: Effect, { lost, gained }: Movement): boolean {
  if (effect.type === 'set-aside-documents')
    return lost.some(({ record }) => effect.documents.includes(record.document));
  const named = new Set(recordsNamedBy(effect));
  return (
    gained.some(({ record }) => named.has(record.id)) ||
    lost.some(
      ({ record, entry, redated }) =>
        named.has(record.id) &&
        (effect.type === 'set-aside' || redated || entry?.state === 'accepted' || effect.type === 'link-accounts'),
    )
  );
}
