import { z } from 'zod';
import type { Tx } from '../../db/database.ts';
import { accountOf, usersWithAccounts } from '../../db/identities.ts';
import { issueLink, passwordOf, shutOut, usersWithPasswords } from '../../db/sessions.ts';
import { currentMeters } from '../../db/settings.ts';
import type { Made } from '../../db/user-changes.ts';
import { addUser, getUser, issueToken, listTokens, listUsers, revokeToken, updateUser } from '../../db/users.ts';
import {
  may,
  requireAllSites,
  requirePermission,
  roleSchema,
  type User,
  userSchema,
} from '../../domain/shared/access.ts';
import { unique } from '../../domain/shared/collections.ts';
import { reasonSchema } from '../../domain/shared/fields.ts';
import { nameKey } from '../../domain/shared/names.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { listed } from '../../domain/shared/wording.ts';
import { paged, pageQuery, pageSchema } from '../../queries/paging.ts';
import { route } from '../route.ts';

const ADMINS = { permission: 'administer', allSites: true } as const;

const nameSchema = z.string().trim().min(1).max(200);
const sitesSchema = z.array(nameSchema).min(1).nullable();
const idSchema = z.coerce
  .number()
  .int()
  .min(1)
  .max(2 ** 31 - 1);
const userParams = z.object({ user: idSchema });
const tokenResult = z.object({ token: z.string().describe('Shown this once.') });

const newUserSchema = z.strictObject({
  email: z.email().max(200),
  role: roleSchema,
  name: nameSchema.optional(),
  sites: sitesSchema.optional(),
});

/** As the scope spells them. A mistyped site would shut a person out in silence, or open a later site of that name. */
async function sitesInScope(tx: Tx, given: User['sites'], held: User['sites'] = null): Promise<User['sites']> {
  const known = unique((await currentMeters(tx)).map(({ site }) => site));
  // People may be added before there is a scope to choose from.
  if (!given || known.length === 0) return given;
  const spellings = new Map([...(held ?? []), ...known].map((site) => [nameKey(site), site]));
  return unique(
    given.map((name) => {
      const site = spellings.get(nameKey(name));
      if (!site) throw new Refusal('invalid', `There is no site called "${name}". The sites are ${listed(known, 20)}.`);
      return site;
    }),
  );
}

const addNewUser = async (
  tx: Tx,
  { email, role, name = email, sites = null }: z.infer<typeof newUserSchema>,
  made: Made,
): Promise<User> => addUser(tx, { email, role, name, sites: await sitesInScope(tx, sites), active: true }, made);

const usersSchema = z.object({
  users: z.array(userSchema.extend({ hasPassword: z.boolean(), hasSingleSignOn: z.boolean() })),
  page: pageSchema,
});
export type Users = z.infer<typeof usersSchema>;

const linkSchema = z.object({
  user: userSchema,
  path: z.string().describe("Follows the server's address. Shown this once."),
  expiresAt: z.string(),
});
export type SignInLink = z.infer<typeof linkSchema>;

/** Everyone manages their own tokens, and an admin anyone's. */
function requireSelfOrAdmin(user: User, id: number): void {
  if (user.id === id) return;
  requirePermission(user, 'administer');
  requireAllSites(user);
}

export const userRoutes = [
  route({
    method: 'get',
    path: '/me',
    summary: 'Who is asking',
    permission: 'read-figures',
    result: userSchema,
    handle: async ({ user }) => user,
  }),
  route({
    method: 'get',
    path: '/users',
    summary: 'The users',
    permission: 'read-settings',
    query: z.object(pageQuery),
    result: usersSchema,
    async handle({ db, query }) {
      const [users, page] = paged(await db.read(listUsers), query);
      const claimed = new Set(await db.read(usersWithPasswords));
      const tied = new Set(await db.read(usersWithAccounts));
      return {
        users: users.map((user) => ({
          ...user,
          hasPassword: claimed.has(user.id),
          hasSingleSignOn: tied.has(user.id),
        })),
        page,
      };
    },
  }),
  route({
    ...ADMINS,
    method: 'post',
    path: '/users',
    summary: 'Add a user, with a first token',
    body: newUserSchema,
    result: tokenResult.extend({ user: userSchema }),
    handle: ({ db, body, now, user: by }) =>
      db.write(async (tx) => {
        const user = await addNewUser(tx, body, { by, at: now() });
        return { user, token: await issueToken(tx, user.id, 'First token', now()) };
      }),
  }),
  route({
    ...ADMINS,
    method: 'post',
    path: '/invitations',
    summary: 'Add a user, with a one-time link at which they choose a password',
    body: newUserSchema,
    result: linkSchema,
    handle: ({ db, body, now, user: by }) =>
      db.write(async (tx) => {
        const user = await addNewUser(tx, body, { by, at: now() });
        return { user, ...(await issueLink(tx, user.id, 'invitation', now())) };
      }),
  }),
  route({
    ...ADMINS,
    method: 'post',
    path: '/users/{user}/link',
    summary: 'Make a one-time link at which a user chooses a new password. It replaces their earlier link',
    params: userParams,
    result: linkSchema,
    handle: ({ db, params, now }) =>
      db.write(async (tx) => {
        const user = await getUser(tx, params.user);
        if (!user.active) throw new Refusal('invalid', `${user.email} is switched off. Restore their access first.`);
        const purpose = (await passwordOf(tx, user.id)) || (await accountOf(tx, user.id)) ? 'reset' : 'invitation';
        return { user, ...(await issueLink(tx, user.id, purpose, now())) };
      }),
  }),
  route({
    ...ADMINS,
    method: 'patch',
    path: '/users/{user}',
    summary: "Change a user's name, role or sites, or switch them off",
    params: userParams,
    body: z
      .strictObject({
        name: nameSchema,
        role: roleSchema,
        sites: sitesSchema,
        active: z.boolean(),
        reason: reasonSchema.describe('For the change log.'),
      })
      .partial(),
    result: userSchema,
    async handle({ db, params, body: { reason, ...body }, renewTerminal, now, user: by }) {
      const changed = await db.write(async (tx) => {
        const before = await getUser(tx, params.user);
        const user = { ...before, ...body };
        user.sites = await sitesInScope(tx, user.sites, before.sites);
        await updateUser(tx, user, { by, at: now(), reason });
        // Nothing from before they were switched off comes back with them.
        if (!user.active || !before.active) await shutOut(tx, user.id);
        const admins = (await listUsers(tx)).filter((each) => may(each, 'administer') && each.sites === null);
        if (admins.length === 0) throw new Refusal('invalid', 'That would leave no admin with access to all sites.');
        return user;
      });
      await renewTerminal();
      return changed;
    },
  }),
  route({
    method: 'get',
    path: '/users/{user}/tokens',
    summary: 'Your tokens, or as an admin anyone’s',
    permission: 'read-figures',
    params: userParams,
    result: z.object({ tokens: z.array(z.object({ id: z.number(), name: z.string(), createdAt: z.string() })) }),
    async handle({ db, params, user }) {
      requireSelfOrAdmin(user, params.user);
      return { tokens: await db.read((tx) => listTokens(tx, params.user)) };
    },
  }),
  route({
    method: 'post',
    path: '/me/tokens',
    summary: 'Make a token that acts as you',
    permission: 'read-figures',
    body: z.strictObject({ name: nameSchema }),
    result: tokenResult,
    handle: async ({ db, body, user, now }) => ({
      token: await db.write((tx) => issueToken(tx, user.id, body.name, now())),
    }),
  }),
  route({
    method: 'delete',
    path: '/users/{user}/tokens/{token}',
    summary: 'Revoke a token of yours, or as an admin anyone’s',
    permission: 'read-figures',
    params: userParams.extend({ token: idSchema }),
    result: z.object({ revoked: z.number() }),
    async handle({ db, params, user }) {
      requireSelfOrAdmin(user, params.user);
      await db.write((tx) => revokeToken(tx, params.user, params.token));
      return { revoked: params.token };
    },
  }),
];
