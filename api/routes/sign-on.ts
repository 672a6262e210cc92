import { z } from 'zod';
import type { Tx } from '../../db/database.ts';
import { accountOf, setAccount, userOfAccount } from '../../db/identities.ts';
import { serverAddress } from '../../db/notices.ts';
import { endLinks, findLink, shutOut } from '../../db/sessions.ts';
import { findUserByEmail } from '../../db/users.ts';
import type { User } from '../../domain/shared/access.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { type Identity, type Provider, type SignOnFault, whoSignsOn } from '../../domain/shared/sign-on.ts';
import { holdSignOn, takeSignOn } from '../authentication.ts';
import type { Caller } from '../commands.ts';
import { route } from '../route.ts';
import { signIn } from './sessions.ts';

const RETURN_PATH = '/api/v1/sign-on/return';

const wishSchema = z.strictObject({
  to: z
    .string()
    .max(1000)
    .regex(/^\/(?![/\\])[!-~]*$/, 'must be a path in the app')
    .default('/'),
  link: z.string().max(200).optional().describe('The secret of a one-time link, which ties the account to its user.'),
});
const heldSchema = wishSchema.extend({ proof: z.string() });

function requireProvider({ provider }: Caller): Provider {
  if (provider) return provider;
  throw new Refusal('not-found', 'Single sign-on is not set up.');
}

/** The library's errors may carry tokens, so only their words are logged. */
function logFault({ log }: Caller, { message, cause, error }: Error & { error?: string }): void {
  log.warn({ cause: error ?? (cause instanceof Error ? cause.message : undefined) }, `Single sign-on: ${message}`);
}

async function admit(tx: Tx, identity: Identity, secret: string | undefined, at: string): Promise<User | SignOnFault> {
  const link = secret === undefined ? undefined : ((await findLink(tx, secret, at)) ?? null);
  const known = await userOfAccount(tx, identity);
  const named = identity.email ? await findUserByEmail(tx, identity.email) : undefined;
  const user = whoSignsOn(identity, {
    known,
    invited: link === null ? null : link?.user,
    addressed: named && { user: named, hasAccount: (await accountOf(tx, named.id))?.issuer === identity.issuer },
  });
  if (typeof user === 'string') return user;
  if (link?.purpose === 'reset') await shutOut(tx, user.id);
  // An invitation that is left lying about must not let another account in.
  else if (link || !known) await endLinks(tx, user.id);
  await setAccount(tx, user.id, identity);
  return user;
}

/** Returns where the browser goes next. */
async function finish(call: Caller): Promise<string> {
  const { db, request, response, now } = call;
  const { to, link, proof } = heldSchema.parse(takeSignOn(request, response));
  const arrivedAt = new URL((await db.read(serverAddress)) + RETURN_PATH);
  arrivedAt.search = new URL(request.originalUrl, arrivedAt).search;
  const identity = await requireProvider(call).finish(arrivedAt, proof);
  const next = await db.write(async (tx) => {
    const user = await admit(tx, identity, link, now());
    if (typeof user === 'string') return `/?sign-on=${user}`;
    await signIn(tx, call, user, arrivedAt.protocol === 'https:');
    return to;
  });
  await call.renewTerminal();
  return next;
}

export const signOnRoutes = [
  route({
    method: 'post',
    path: '/sign-on',
    summary: "Begin single sign-on: gives the provider's address for this browser to go to",
    permission: 'anyone',
    body: wishSchema,
    result: z.object({ url: z.string() }),
    async handle(call) {
      const { db, body, request, response } = call;
      const provider = requireProvider(call);
      const address = await db.read(serverAddress);
      // The provider sends the browser back to that address, where a cookie of another would not be seen.
      const origin = request.get('origin');
      if (origin && origin !== new URL(address + RETURN_PATH).origin)
        throw new Refusal('invalid', `Single sign-on works only at ${address}, which CLOSEBOOK_PUBLIC_URL sets.`);
      const { url, proof } = await provider.begin(address + RETURN_PATH).catch((error) => {
        logFault(call, error);
        throw new Refusal(
          'unavailable',
          "The sign-in provider does not answer as it should. The server's log has the cause. An admin can still use a password.",
        );
      });
      holdSignOn(request, response, { ...body, proof });
      return { url };
    },
  }),
  route({
    method: 'get',
    path: '/sign-on/return',
    summary: 'Where the provider sends the browser back. It answers with a redirect into the app',
    permission: 'anyone',
    result: 'text/plain',
    async handle(call) {
      const next = await finish(call).catch((error) => {
        logFault(call, error);
        return '/?sign-on=failed';
      });
      call.response.redirect(303, next);
    },
  }),
];
