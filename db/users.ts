import { randomBytes } from 'node:crypto';
import { type Role, type User, userSchema } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { sha256 } from '../domain/shared/hash.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Tx } from './database.ts';
import { currentNames } from './settings.ts';
import { insertOne } from './sql.ts';
import { addUserChange, type Made } from './user-changes.ts';

interface UserRow {
  id: number;
  email: string;
  name: string;
  role: Role;
  sites: string | null;
  active: number;
}

export interface Token {
  id: number;
  name: string;
  createdAt: string;
}

/** Their sites are given by their present names. */
async function userOf(tx: Tx, row: UserRow): Promise<User> {
  const user = userSchema.parse({ ...row, sites: row.sites && JSON.parse(row.sites), active: row.active === 1 });
  if (!user.sites) return user;
  const names = await currentNames(tx);
  return { ...user, sites: unique(user.sites.map((site) => names.site(site))) };
}

const rowOf = ({ email, name, role, sites, active }: Omit<User, 'id'>): Omit<UserRow, 'id'> => ({
  email: email.toLowerCase(),
  name,
  role,
  sites: sites && JSON.stringify(sites),
  active: Number(active),
});

export async function listUsers(tx: Tx): Promise<User[]> {
  const users: User[] = [];
  for (const row of await tx<UserRow>('users').orderBy('id')) users.push(await userOf(tx, row));
  return users;
}

export async function getUser(tx: Tx, id: number): Promise<User> {
  const row = await tx<UserRow>('users').where({ id }).first();
  if (!row) throw new Refusal('not-found', `There is no user ${id}.`);
  return userOf(tx, row);
}

export async function findUserByEmail(tx: Tx, email: string): Promise<User | undefined> {
  const row = await tx<UserRow>('users').where({ email: email.toLowerCase() }).first();
  return row && userOf(tx, row);
}

export async function addUser(tx: Tx, user: Omit<User, 'id'>, made?: Made): Promise<User> {
  if (await findUserByEmail(tx, user.email)) throw new Refusal('already-exists', `${user.email} is already a user.`);
  const added = await getUser(tx, await insertOne(tx, 'users', rowOf(user)));
  await addUserChange(tx, null, added, made);
  return added;
}

export async function updateUser(tx: Tx, user: User, made?: Made): Promise<void> {
  await addUserChange(tx, await getUser(tx, user.id), user, made);
  await tx('users').where({ id: user.id }).update(rowOf(user));
}

/** The token is returned once. It is 256 random bits, so a plain hash is enough to keep it. */
export async function issueToken(tx: Tx, userId: number, name: string, at: string): Promise<string> {
  const token = `cb_${randomBytes(32).toString('base64url')}`;
  await insertOne(tx, 'tokens', { user_id: userId, name, hash: sha256(token), created_at: at });
  return token;
}

export async function userOfToken(tx: Tx, token: string): Promise<User | undefined> {
  const row = await tx('tokens')
    .join('users', 'users.id', 'tokens.user_id')
    .where({ hash: sha256(token), active: 1 })
    .first('users.*');
  return row && userOf(tx, row);
}

export const listTokens = (tx: Tx, userId: number): Promise<Token[]> =>
  tx('tokens').where({ user_id: userId }).orderBy('id').select('id', 'name', { createdAt: 'created_at' });

export async function revokeToken(tx: Tx, userId: number, id: number): Promise<void> {
  if ((await tx('tokens').where({ id, user_id: userId }).delete()) === 0)
    throw new Refusal('not-found', `There is no token ${id}.`);
}
