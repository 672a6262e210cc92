import type { Database } from '../db/database.ts';
import { issueLink, usersWithPasswords } from '../db/sessions.ts';
import { addUser, issueToken, listUsers, userOfToken } from '../db/users.ts';
import { may, type User } from '../domain/shared/access.ts';
import { now } from './log.ts';

const isFullAdmin = (user: User): boolean => may(user, 'administer') && user.sites === null;

/** The token with which commands on this machine act. Whoever can read the data folder holds the whole ledger anyway. */
export async function terminalToken(db: Database, saved: string | undefined): Promise<string> {
  if (saved && (await db.read((tx) => userOfToken(tx, saved)))) return saved;
  return db.write(async (tx) => {
    const admin =
      (await listUsers(tx)).find(isFullAdmin) ??
      (await addUser(tx, {
        email: 'admin@localhost',
        name: 'Administrator',
        role: 'admin',
        sites: null,
        active: true,
      }));
    return issueToken(tx, admin.id, "The server's terminal", now());
  });
}

/**
 * A link that claims the terminal's admin, for as long as no admin can sign in.
 * A second account would stop a person who works alone from approving their own submission.
 */
export function firstSignInLink(db: Database, url: string): Promise<string | undefined> {
  return db.write(async (tx) => {
    const admins = (await listUsers(tx)).filter(isFullAdmin);
    const claimed = await usersWithPasswords(tx);
    if (!admins[0] || admins.some(({ id }) => claimed.includes(id))) return undefined;
    return url + (await issueLink(tx, admins[0].id, 'first-admin', now())).path;
  });
}
