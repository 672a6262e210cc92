// A link's key opens the fact tables and nothing else, with the access that its maker has at the time.
import { randomBytes } from 'node:crypto';
import { sha256 } from '../domain/shared/hash.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Tx } from './database.ts';
import { insertOne } from './sql.ts';

export interface FactLink {
  id: number;
  name: string;
  madeBy: string;
  createdAt: string;
}

/** The key is returned once. */
export async function addFactLink(
  tx: Tx,
  userId: number,
  name: string,
  at: string,
): Promise<{ id: number; key: string }> {
  const key = `cbf_${randomBytes(32).toString('base64url')}`;
  return { id: await insertOne(tx, 'fact_links', { user_id: userId, name, hash: sha256(key), created_at: at }), key };
}

export const makerOfLink = async (tx: Tx, key: string): Promise<number | undefined> =>
  (
    await tx('fact_links')
      .where({ hash: sha256(key) })
      .first('user_id')
  )?.user_id;

/** Without a user, those of everyone. */
export const listFactLinks = (tx: Tx, userId?: number): Promise<FactLink[]> =>
  tx('fact_links as l')
    .join('users as u', 'u.id', 'l.user_id')
    .where(userId ? { user_id: userId } : {})
    .orderBy('l.id')
    .select('l.id', 'l.name', { madeBy: 'u.email', createdAt: 'l.created_at' });

export async function revokeFactLink(tx: Tx, id: number, userId?: number): Promise<void> {
  const revoked = await tx('fact_links')
    .where({ id, ...(userId && { user_id: userId }) })
    .delete();
  if (revoked === 0) throw new Refusal('not-found', `There is no link ${id}.`);
}
