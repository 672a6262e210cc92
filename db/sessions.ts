// What lets a person in through a browser. Secrets are 256 random bits, and only their hashes are kept.
import { randomBytes } from 'node:crypto';
import type { User } from '../domain/shared/access.ts';
import { sha256 } from '../domain/shared/hash.ts';
import type { Tx } from './database.ts';
import { countOf } from './sql.ts';
import { getUser } from './users.ts';

export const SESSION_HOURS = 12;
const LINK_HOURS = { 'first-admin': 24, invitation: 7 * 24, reset: 24, visit: 24 } as const;
export const ATTEMPTS = { minutes: 15, perEmail: 10, perAddress: 100 } as const;

export type LinkPurpose = keyof typeof LINK_HOURS;

const newSecret = (): string => randomBytes(32).toString('base64url');
const hoursAfter = (at: string, hours: number): string => new Date(Date.parse(at) + hours * 3_600_000).toISOString();

export const passwordOf = async (tx: Tx, userId: number): Promise<string | undefined> =>
  (await tx('passwords').where({ user_id: userId }).first())?.hash;

export const usersWithPasswords = (tx: Tx): Promise<number[]> => tx('passwords').pluck('user_id');

async function deleteOwn(tx: Tx, userId: number, tables: readonly string[]): Promise<void> {
  for (const table of tables) await tx(table).where({ user_id: userId }).delete();
}

/** Ends everything that acts as the user without a password: sessions, sign-in links, tokens and fact links. */
export const shutOut = (tx: Tx, userId: number): Promise<void> =>
  deleteOwn(tx, userId, ['sessions', 'sign_in_links', 'tokens', 'fact_links']);

export const endLinks = (tx: Tx, userId: number): Promise<void> => deleteOwn(tx, userId, ['sign_in_links']);

export async function setPassword(tx: Tx, user: User, hash: string): Promise<void> {
  await tx('passwords').insert({ user_id: user.id, hash }).onConflict('user_id').merge();
  await deleteOwn(tx, user.id, ['sessions', 'sign_in_links']);
  await forgetAttempts(tx, user.email);
}

export async function openSession(tx: Tx, userId: number, at: string): Promise<string> {
  const secret = newSecret();
  await tx('sessions').where('expires_at', '<=', at).delete();
  await tx('sessions').insert({ hash: sha256(secret), user_id: userId, expires_at: hoursAfter(at, SESSION_HOURS) });
  return secret;
}

export async function closeSession(tx: Tx, secret: string): Promise<void> {
  await tx('sessions')
    .where({ hash: sha256(secret) })
    .delete();
}

async function holderOf(
  tx: Tx,
  table: string,
  secret: string,
  at: string,
): Promise<{ user: User; purpose: LinkPurpose } | undefined> {
  const row = await tx(table)
    .where({ hash: sha256(secret) })
    .where('expires_at', '>', at)
    .first();
  const user = row && (await getUser(tx, row.user_id));
  return user?.active ? { user, purpose: row.purpose } : undefined;
}

export const userOfSession = async (tx: Tx, secret: string, at: string): Promise<User | undefined> =>
  (await holderOf(tx, 'sessions', secret, at))?.user;

export const findLink = (tx: Tx, secret: string, at: string): ReturnType<typeof holderOf> =>
  holderOf(tx, 'sign_in_links', secret, at);

/** Replaces the user's earlier link. The secret follows a `#`, so that it reaches no log on its way. */
export async function issueLink(
  tx: Tx,
  userId: number,
  purpose: LinkPurpose,
  at: string,
): Promise<{ path: string; expiresAt: string }> {
  const [secret, expiresAt] = [newSecret(), hoursAfter(at, LINK_HOURS[purpose])];
  await tx('sign_in_links').where({ user_id: userId }).delete();
  await tx('sign_in_links').insert({ hash: sha256(secret), user_id: userId, purpose, expires_at: expiresAt });
  return { path: `/welcome#${secret}`, expiresAt };
}

/** Counts an attempt before its password is checked, so that many at once gain nothing. False past a limit. */
export async function countAttempt(tx: Tx, email: string, address: string, at: string): Promise<boolean> {
  await tx('sign_in_attempts').where('expires_at', '<=', at).delete();
  const key = sha256(email.toLowerCase());
  if ((await countOf(tx('sign_in_attempts').where({ email: key }))) >= ATTEMPTS.perEmail) return false;
  if ((await countOf(tx('sign_in_attempts').where({ address }))) >= ATTEMPTS.perAddress) return false;
  await tx('sign_in_attempts').insert({ email: key, address, expires_at: hoursAfter(at, ATTEMPTS.minutes / 60) });
  return true;
}

export async function forgetAttempts(tx: Tx, email: string): Promise<void> {
  await tx('sign_in_attempts')
    .where({ email: sha256(email.toLowerCase()) })
    .delete();
}
