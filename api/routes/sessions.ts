import { z } from 'zod';
import type { Tx } from '../../db/database.ts';
import {
  ATTEMPTS,
  closeSession,
  countAttempt,
  findLink,
  forgetAttempts,
  openSession,
  passwordOf,
  setPassword,
  shutOut,
  userOfSession,
  usersWithPasswords,
} from '../../db/sessions.ts';
import { currentPolicies } from '../../db/settings.ts';
import { findUserByEmail, updateUser } from '../../db/users.ts';
import { type User, userSchema } from '../../domain/shared/access.ts';
import { localDay } from '../../domain/shared/days.ts';
import { timeZoneOf } from '../../domain/shared/policy.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { mayUsePassword } from '../../domain/shared/sign-on.ts';
import { clearSessionCookie, csrfTokenOf, sessionSecretOf, setSessionCookie } from '../authentication.ts';
import type { Caller } from '../commands.ts';
import { hashPassword, isPassword, passwordSchema } from '../passwords.ts';
import { route } from '../route.ts';

const sessionSchema = z.object({
  user: userSchema,
  csrfToken: z.string().describe('Send it as `X-CSRF-Token` with every request but GET.'),
  organisation: z.string().nullable(),
  timeZone: z.string(),
  today: z.string(),
  usesPassword: z.boolean(),
});
export type Session = z.infer<typeof sessionSchema>;

const visitSchema = z.object({
  session: sessionSchema.nullable(),
  firstRun: z.boolean().describe('True until someone has chosen a password.'),
  singleSignOn: z.boolean(),
});
export type Visit = z.infer<typeof visitSchema>;

const linkHolderSchema = z.object({
  purpose: z.enum(['first-admin', 'invitation', 'reset', 'visit']),
  email: z.string(),
  name: z.string(),
  password: z.boolean().describe('Whether they may choose a password.'),
  singleSignOn: z.boolean(),
});
export type LinkHolder = z.infer<typeof linkHolderSchema>;

const typed = z.string().max(200);

async function sessionOf(tx: Tx, { now, provider }: Caller, user: User, secret: string): Promise<Session> {
  const policies = await currentPolicies(tx);
  const timeZone = timeZoneOf(policies);
  const organisation = policies.organisation ?? null;
  const usesPassword = mayUsePassword(user, Boolean(provider)) && Boolean(await passwordOf(tx, user.id));
  return {
    user,
    csrfToken: csrfTokenOf(secret),
    organisation,
    timeZone,
    today: localDay(now(), timeZone),
    usesPassword,
  };
}

export async function signIn(tx: Tx, call: Caller, user: User, secure?: boolean): Promise<Session> {
  const { request, response, now } = call;
  await closeSession(tx, sessionSecretOf(request) ?? '');
  const secret = await openSession(tx, user.id, now());
  setSessionCookie(request, response, secret, secure);
  return sessionOf(tx, call, user, secret);
}

function requirePasswordUse({ provider }: Caller, user: User): void {
  if (!mayUsePassword(user, Boolean(provider)))
    throw new Refusal('forbidden', 'Use single sign-on. Passwords are only for admins and auditors here.');
}

/** The user with this address and password, within the limits on guessing. */
async function checkPassword(
  { db, request, response, now }: Caller,
  email: string,
  password: string,
): Promise<User | undefined> {
  if (!(await db.write((tx) => countAttempt(tx, email, request.ip ?? '', now())))) {
    response.set('Retry-After', String(ATTEMPTS.minutes * 60));
    throw new Refusal(
      'too-many-requests',
      `There were too many failed attempts. Wait ${ATTEMPTS.minutes} minutes, or ask an admin for a sign-in link.`,
    );
  }
  const user = await db.read((tx) => findUserByEmail(tx, email));
  const stored = user?.active ? await db.read((tx) => passwordOf(tx, user.id)) : undefined;
  if (!(await isPassword(password, stored))) return undefined;
  await db.write((tx) => forgetAttempts(tx, email));
  return user;
}

async function requireLink(
  tx: Tx,
  secret: string,
  at: string,
): Promise<{ user: User } & Pick<LinkHolder, 'purpose' | 'email' | 'name'>> {
  const link = await findLink(tx, secret, at);
  if (link) return { ...link, email: link.user.email, name: link.user.name };
  throw new Refusal('not-found', 'This link has been used, has expired or was replaced. Ask an admin for a new one.');
}

export const sessionRoutes = [
  route({
    method: 'get',
    path: '/session',
    summary: "The browser's session, if it has one",
    permission: 'anyone',
    result: visitSchema,
    handle: (call) =>
      call.db.read(async (tx): Promise<Visit> => {
        const [secret, singleSignOn] = [sessionSecretOf(call.request) ?? '', Boolean(call.provider)];
        const user = await userOfSession(tx, secret, call.now());
        if (user) return { session: await sessionOf(tx, call, user, secret), firstRun: false, singleSignOn };
        return { session: null, firstRun: (await usersWithPasswords(tx)).length === 0, singleSignOn };
      }),
  }),
  route({
    method: 'post',
    path: '/session',
    summary: 'Sign in with a password',
    permission: 'anyone',
    body: z.strictObject({ email: typed.trim(), password: typed }),
    result: sessionSchema,
    async handle(call) {
      const user = await checkPassword(call, call.body.email, call.body.password);
      if (!user) throw new Refusal('unauthenticated', 'The email address or the password is wrong.');
      requirePasswordUse(call, user);
      return call.db.write((tx) => signIn(tx, call, user));
    },
  }),
  route({
    method: 'delete',
    path: '/session',
    summary: 'Sign out',
    permission: 'read-figures',
    result: z.object({}),
    async handle({ db, request, response }) {
      await db.write((tx) => closeSession(tx, sessionSecretOf(request) ?? ''));
      clearSessionCookie(request, response);
      return {};
    },
  }),
  route({
    method: 'post',
    path: '/links/check',
    summary: 'Whom a one-time link is for. This does not use it up',
    permission: 'anyone',
    body: z.strictObject({ secret: typed }),
    result: linkHolderSchema,
    async handle({ db, body, now, provider }): Promise<LinkHolder> {
      const { user, purpose, email, name } = await db.read((tx) => requireLink(tx, body.secret, now()));
      const singleSignOn = Boolean(provider) && purpose !== 'first-admin';
      return { purpose, email, name, password: mayUsePassword(user, singleSignOn), singleSignOn };
    },
  }),
  route({
    method: 'post',
    path: '/links/visit',
    summary: 'Sign in by a link that the demo printed',
    permission: 'anyone',
    body: z.strictObject({ secret: typed }),
    result: sessionSchema,
    handle: (call) =>
      call.db.write(async (tx) => {
        const { user, purpose } = await requireLink(tx, call.body.secret, call.now());
        if (purpose !== 'visit') throw new Refusal('invalid', 'This link is for choosing a password.');
        return signIn(tx, call, user);
      }),
  }),
  route({
    method: 'post',
    path: '/links/accept',
    summary: 'Use a one-time link to choose a password and sign in',
    permission: 'anyone',
    body: z.strictObject({
      secret: typed,
      password: passwordSchema,
      name: typed.trim().min(1).optional().describe('For the first admin.'),
      email: z.email().max(200).optional().describe('For the first admin.'),
    }),
    result: sessionSchema,
    async handle(call) {
      const { db, body, now } = call;
      // Hashing is costly, so it waits for a good link, and stays outside the transaction.
      requirePasswordUse(call, (await db.read((tx) => requireLink(tx, body.secret, now()))).user);
      const hash = await hashPassword(body.password);
      const session = await db.write(async (tx) => {
        const link = await requireLink(tx, body.secret, now());
        const { name = link.name, email = link.email } = link.purpose === 'first-admin' ? body : {};
        const user = { ...link.user, name, email: email.toLowerCase() };
        if (((await findUserByEmail(tx, email))?.id ?? user.id) !== user.id)
          throw new Refusal('already-exists', `${email} is already a user.`);
        await updateUser(tx, user, { by: user, at: now() });
        if (link.purpose === 'reset') await shutOut(tx, user.id);
        await setPassword(tx, user, hash);
        return signIn(tx, call, user);
      });
      await call.renewTerminal();
      return session;
    },
  }),
  route({
    method: 'post',
    path: '/me/password',
    summary: 'Change your password, which ends your other sessions',
    permission: 'read-figures',
    body: z.strictObject({ current: typed, password: passwordSchema }),
    result: sessionSchema,
    async handle(call) {
      const { db, user, body } = call;
      if (!(await checkPassword(call, user.email, body.current)))
        throw new Refusal('invalid', 'The current password is wrong.');
      const hash = await hashPassword(body.password);
      return db.write(async (tx) => {
        await setPassword(tx, user, hash);
        return signIn(tx, call, user);
      });
    },
  }),
];
