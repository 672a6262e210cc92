import type { Database } from '../db/database.ts';
import { addUser, issueToken, listUsers, userOfToken } from '../db/users.ts';
import { may } from '../domain/access.ts';
import { now } from './log.ts';

/** The token with which commands on this machine act. Whoever can read the data folder holds the whole ledger anyway. */
export function terminalToken(db: Database, saved: string | undefined): Promise<string> {
  return db.write(async (tx) => {
    if (saved && (await userOfToken(tx, saved))) return saved;
    const admin =
      (await listUsers(tx)).find((user) => may(user, 'administer') && user.sites === null) ??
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

export async function firstSignInLink(_db: Database, _url: string): Promise<string | undefined> {
  return undefined;
}
