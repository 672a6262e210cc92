import type { Payable } from '../domain/audit/payables.ts';
import type { SignOff } from '../domain/close/snapshot.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

export interface PayablesList extends SignOff {
  subject: string;
  document: string;
  payables: Payable[];
}

export const addPayables = (tx: Tx, list: PayablesList): Promise<number> =>
  insertOne(tx, 'payables_lists', { body: JSON.stringify(list) });

/** A later list for the same subject takes the place of an earlier one. */
export const payablesOf = async (tx: Tx, subject: string): Promise<PayablesList | undefined> =>
  (await inOrder<PayablesList>(tx, 'payables_lists')).findLast((list) => list.subject === subject);
