import type { Request } from 'express';
import { userOfToken } from '../db/users.ts';
import type { User } from '../domain/access.ts';
import { Refusal } from '../domain/refusal.ts';
import type { Services } from './services.ts';

export async function authenticate(request: Request, { db }: Services): Promise<User> {
  const token = /^Bearer +(\S+)$/i.exec(request.get('authorization') ?? '')?.[1];
  const user = token && (await db.read((tx) => userOfToken(tx, token)));
  if (user) return user;
  throw new Refusal(
    'unauthenticated',
    token ? 'The token is not valid.' : 'Send a token as "Authorization: Bearer …".',
  );
}
