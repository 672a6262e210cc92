// Programs send a token. Browsers send a session cookie, and with every change a header that only the app can know.
import type { CookieOptions, Request, Response } from 'express';
import { SESSION_HOURS, userOfSession } from '../db/sessions.ts';
import { userOfToken } from '../db/users.ts';
import type { User } from '../domain/shared/access.ts';
import { sha256 } from '../domain/shared/hash.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Services } from './services.ts';

/** Browsers share cookies between the ports of a host, so servers side by side need names of their own. */
const cookieName = (request: Request): string => `closebook${/:(\d+)$/.exec(request.get('host') ?? '')?.[1] ?? ''}`;

const cookieOptions = (request: Request): CookieOptions => ({
  httpOnly: true,
  sameSite: 'strict',
  // Behind a proxy that ends TLS, the browser's own word is the only sign of it.
  secure: request.secure || Boolean(request.get('origin')?.startsWith('https:')),
  path: '/api/',
});

const cookieOf = (request: Request, name: string): string | undefined =>
  new RegExp(`(?:^|; *)${name}=([\\w-]+)`).exec(request.get('cookie') ?? '')?.[1];

export const sessionSecretOf = (request: Request): string | undefined => cookieOf(request, cookieName(request));

const SIGN_ON_MINUTES = 15;
const signOnCookie = (request: Request): string => `${cookieName(request)}-sign-on`;

/** What a browser holds while it is at the provider. It comes back from another site, so this cookie cannot be strict. */
export function holdSignOn(request: Request, response: Response, held: object): void {
  response.cookie(signOnCookie(request), Buffer.from(JSON.stringify(held)).toString('base64url'), {
    ...cookieOptions(request),
    sameSite: 'lax',
    maxAge: SIGN_ON_MINUTES * 60_000,
  });
}

export function takeSignOn(request: Request, response: Response): unknown {
  response.clearCookie(signOnCookie(request), cookieOptions(request));
  return JSON.parse(Buffer.from(cookieOf(request, signOnCookie(request)) ?? '', 'base64url').toString());
}

export const csrfTokenOf = (secret: string): string => sha256(`csrf ${secret}`);

/** `secure` is for a browser that arrives from another site, and so does not say where it is. */
export function setSessionCookie(request: Request, response: Response, secret: string, secure = false): void {
  const options = { ...cookieOptions(request), maxAge: SESSION_HOURS * 3_600_000 };
  response.cookie(cookieName(request), secret, { ...options, secure: secure || options.secure });
}

export function clearSessionCookie(request: Request, response: Response): void {
  response.clearCookie(cookieName(request), cookieOptions(request));
}

export async function authenticate(request: Request, { db, now }: Services): Promise<User> {
  const token = /^Bearer +(\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  if (token) {
    const user = await db.read((tx) => userOfToken(tx, token));
    if (user) return user;
    throw new Refusal('unauthenticated', 'The token is not valid.');
  }
  const secret = sessionSecretOf(request);
  if (!secret) throw new Refusal('unauthenticated', 'Sign in, or send a token as "Authorization: Bearer …".');
  const user = await db.read((tx) => userOfSession(tx, secret, now()));
  if (!user) throw new Refusal('unauthenticated', 'Your session has ended. Sign in again.');
  const reads = request.method === 'GET' || request.method === 'HEAD';
  if (reads || sha256(request.get('x-csrf-token') ?? '') === sha256(csrfTokenOf(secret))) return user;
  throw new Refusal('forbidden', 'This page belongs to another session. Reload it and try again.');
}
