import type { Outcome } from '../domain/records/reading.ts';
import type { Tx } from './database.ts';

/** Newest first, and without their readings, so that all of them can be searched. */
export const documentNames = (tx: Tx, outcome?: Outcome): Promise<{ sha256: string; name: string }[]> =>
  tx('document_states')
    .where(outcome ? { outcome } : {})
    .orderBy('delivery_id', 'desc')
    .select('sha256', 'name');
