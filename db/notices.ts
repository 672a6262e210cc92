import { noticesFor } from '../domain/notices/audience.ts';
import type { Addressed, Message, Notice } from '../domain/notices/notices.ts';
import type { User } from '../domain/shared/access.ts';
import type { Tx } from './database.ts';
import { currentMeters } from './settings.ts';
import { countOf, forAll, insertAll } from './sql.ts';
import { getState, setState } from './work.ts';

export type StoredNotice = Omit<Notice, 'key'> & { id: number; user: number; at: string; read: boolean };

const noticeOf = (row: {
  id: number;
  user_id: number;
  body: string;
  at: string;
  read_at: string | null;
}): StoredNotice => ({
  ...JSON.parse(row.body),
  id: row.id,
  user: row.user_id,
  at: row.at,
  read: row.read_at !== null,
});

export const raiseNotices = (tx: Tx, notices: readonly Addressed[], at: string): Promise<void> =>
  insertAll(
    tx,
    'notices',
    ['user_id', 'key', 'body', 'at', 'bundled'],
    notices,
    ({ user, key, ...body }) => [user, key, JSON.stringify(body), at, 0],
    'on conflict do nothing',
  );

/** Newest first, and only what their present sites allow. */
export async function noticesOf(
  tx: Tx,
  user: User,
  page: { offset: number; limit: number },
): Promise<{ notices: StoredNotice[]; total: number; unread: number }> {
  const own = tx('notices').where({ user_id: user.id });
  if (user.sites) {
    const seen = noticesFor(user, (await own.orderBy('id', 'desc')).map(noticeOf), await currentMeters(tx));
    const unread = seen.filter(({ read }) => !read).length;
    return { notices: seen.slice(page.offset, page.offset + page.limit), total: seen.length, unread };
  }
  const rows = await own.clone().orderBy('id', 'desc').offset(page.offset).limit(page.limit);
  return { notices: rows.map(noticeOf), total: await countOf(own), unread: await countOf(own.whereNull('read_at')) };
}

export const markRead = (tx: Tx, user: number, upTo: number, at: string): Promise<number> =>
  tx('notices').where({ user_id: user }).where('id', '<=', upTo).whereNull('read_at').update({ read_at: at });

export const unbundledNotices = async (tx: Tx): Promise<StoredNotice[]> =>
  (await tx('notices').where({ bundled: 0 }).orderBy('id')).map(noticeOf);

export const channelsInUse = async (tx: Tx): Promise<string[]> => JSON.parse((await getState(tx, 'channels')) ?? '[]');
export const noteChannels = (tx: Tx, channels: readonly string[]): Promise<void> =>
  setState(tx, 'channels', JSON.stringify(channels));

/** Where the API last listened, for links when the operator has given no public address. */
export const serverAddress = (tx: Tx): Promise<string | undefined> => getState(tx, 'address');
export const noteServerAddress = (tx: Tx, url: string): Promise<void> => setState(tx, 'address', url);

export interface Letter {
  channel: string;
  message: Message;
  /** Those of its reader when it was written. */
  sites: User['sites'];
}

export interface Outgoing extends Letter {
  attempts: number;
  dueAt: string;
  error: string | null;
}

/** The notices leave the queue in the transaction that puts them in messages, so none is lost or sent in two. */
export async function bundle(
  tx: Tx,
  notices: readonly StoredNotice[],
  letters: readonly Letter[],
  at: string,
): Promise<void> {
  await forAll(
    notices.map(({ id }) => id),
    (some) => tx('notices').whereIn('id', some).update({ bundled: 1 }),
  );
  const columns = ['id', 'channel', 'body', 'status', 'due_at', 'attempts'];
  await insertAll(tx, 'digests', columns, letters, ({ channel, message, sites }) => [
    message.id,
    channel,
    JSON.stringify({ ...message, sites }),
    'waiting',
    at,
    0,
  ]);
}

export async function messagesWith(tx: Tx, status: 'waiting' | 'refused'): Promise<Outgoing[]> {
  const rows = await tx('digests').where({ status }).orderBy(['due_at', 'id']);
  return rows.map(({ channel, body, attempts, due_at, error }) => {
    const { sites = null, ...message } = JSON.parse(body);
    return { channel, message, sites, attempts, dueAt: due_at, error };
  });
}

export async function noteAttempt(
  tx: Tx,
  { message, attempts }: Outgoing,
  outcome: { status: 'sent' | 'waiting' | 'refused' | 'withheld'; dueAt: string; error: string | null },
): Promise<void> {
  await tx('digests')
    .where({ id: message.id })
    .update({ status: outcome.status, due_at: outcome.dueAt, error: outcome.error, attempts: attempts + 1 });
}
