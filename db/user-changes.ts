// The table of users holds only the present, so each change to it is also kept here.
import { type Person, personOf, type User } from '../domain/shared/access.ts';
import type { Tx } from './database.ts';
import { inOrder, insertOne } from './sql.ts';

export interface Made {
  /** Null for what the installation did itself. */
  by: Person | null;
  at: string;
  reason?: string;
}

interface UserChange extends Made {
  before: User | null;
  after: User;
}

export async function addUserChange(tx: Tx, before: User | null, after: User, made?: Made): Promise<void> {
  const { by = null, at = new Date().toISOString(), reason } = made ?? {};
  const change: UserChange = { before, after, by: by && personOf(by), at, reason };
  await insertOne(tx, 'user_changes', { body: JSON.stringify(change) });
}

export const userChanges = (tx: Tx): Promise<UserChange[]> => inOrder(tx, 'user_changes');
