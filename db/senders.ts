import type { Tx } from './database.ts';

interface Sent {
  sha256: string;
  name: string;
  source: 'upload' | 'typed';
  at: string;
  sender: number;
}

/** The documents that these people uploaded or typed before anyone else did. What a source fetched is not theirs. */
export const firstSentBy = (tx: Tx, users: readonly number[]): Promise<Sent[]> =>
  tx('document_states as s')
    .join('deliveries as d', 'd.id', 's.delivery_id')
    .whereIn('d.sender_id', users)
    .whereIn('d.source', ['upload', 'typed'])
    .orderBy('d.id')
    .select('d.sha256', 'd.name', 'd.source', 'd.at', { sender: 'd.sender_id' });
