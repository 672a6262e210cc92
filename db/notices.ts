import type { Addressed, Message, Notice } from '../domain/notices/notices.ts';
import type { Tx } from './database.ts';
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

/** Newest first. */
export async function noticesOf(
  tx: Tx,
  user: number,
  page: { offset: number; limit: number },
): Promise<{ notices: StoredNotice[]; total: number; unread: number }> {
  const own = tx('notices').where({ user_id: user });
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

export interface Outgoing {
  channel: string;
  digest: Message;
  attempts: number;
  dueAt: string;
  error: string | null;
}

/** The notices leave the queue in the transaction that puts them in digests, so none is lost or sent in two. */
export async function bundle(
  tx: Tx,
  notices: readonly StoredNotice[],
  digests: readonly [channel: string, Message][],
  at: string,
): Promise<void> {
  await forAll(
    notices.map(({ id }) => id),
    (some) => tx('notices').whereIn('id', some).update({ bundled: 1 }),
  );
  const columns = ['id', 'channel', 'body', 'status', 'due_at', 'attempts'];
  await insertAll(tx, 'digests', columns, digests, ([channel, digest]) => [
    digest.id,
    channel,
    JSON.stringify(digest),
    'waiting',
    at,
    0,
  ]);
}

export async function messagesWith(tx: Tx, status: 'waiting' | 'refused'): Promise<Outgoing[]> {
  const rows = await tx('digests').where({ status }).orderBy(['due_at', 'id']);
  return rows.map(({ channel, body, attempts, due_at, error }) => ({
    channel,
    digest: JSON.parse(body),
    attempts,
    dueAt: due_at,
    error,
  }));
}

export async function noteAttempt(
  tx: Tx,
  { digest, attempts }: Outgoing,
  outcome: { status: 'sent' | 'waiting' | 'refused'; dueAt: string; error: string | null },
): Promise<void> {
  await tx('digests')
    .where({ id: digest.id })
    .update({ status: outcome.status, due_at: outcome.dueAt, error: outcome.error, attempts: attempts + 1 });
}
