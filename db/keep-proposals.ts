import type { Statement } from '../domain/audit/known-since.ts';
import type { Tx } from './database.ts';
import { bodiesOf, insertOne } from './sql.ts';

/** One owner's word for keeping this version in the face of the latest figures with this digest. */
export interface KeepProposal extends Statement {
  version: number;
  digest: string;
}

export const addKeepProposal = (tx: Tx, subject: string, proposal: KeepProposal): Promise<number> =>
  insertOne(tx, 'keep_proposals', { period: subject, body: JSON.stringify(proposal) });

export const keepProposalsOf = async (tx: Tx, subject: string, version: number): Promise<KeepProposal[]> =>
  bodiesOf<KeepProposal>(await tx('keep_proposals').where({ period: subject }).orderBy('id').select('body')).filter(
    (proposal) => proposal.version === version,
  );
