import type { User } from '../domain/shared/access.ts';
import type { Account } from '../domain/shared/sign-on.ts';
import type { Tx } from './database.ts';
import { getUser } from './users.ts';

export async function userOfAccount(tx: Tx, { issuer, subject }: Account): Promise<User | undefined> {
  const row = await tx('identities').where({ issuer, subject }).first();
  return row && getUser(tx, row.user_id);
}

export const accountOf = (tx: Tx, userId: number): Promise<Account | undefined> =>
  tx('identities').where({ user_id: userId }).first('issuer', 'subject');

export async function setAccount(tx: Tx, userId: number, { issuer, subject }: Account): Promise<void> {
  await tx('identities').insert({ user_id: userId, issuer, subject }).onConflict('user_id').merge();
}

export const usersWithAccounts = (tx: Tx): Promise<number[]> => tx('identities').pluck('user_id');
