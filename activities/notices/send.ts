import { randomUUID } from 'node:crypto';
import { Undelivered } from '../../connectors/channel.ts';
import type { Tx } from '../../db/database.ts';
import {
  bundle,
  channelsInUse,
  messagesWith,
  noteAttempt,
  noteChannels,
  type Outgoing,
  unbundledNotices,
} from '../../db/notices.ts';
import { listUsers } from '../../db/users.ts';
import { noticePath } from '../../domain/notices/notice-path.ts';
import { type Message, subjectOf } from '../../domain/notices/notices.ts';
import { groupBy } from '../../domain/shared/collections.ts';
import type { Context, Post } from '../context.ts';

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 3_600_000;

async function bundleNotices(tx: Tx, { channels, publicUrl }: Post, at: string): Promise<void> {
  const notices = await unbundledNotices(tx);
  const byUser = groupBy(notices, ({ user }) => user);
  const digests = (await listUsers(tx)).flatMap(({ id, email, name, active }) => {
    const own = active ? byUser.get(id) : undefined;
    if (!own) return [];
    const told = own.map(({ kind, period, text, at }) => ({
      kind,
      period,
      text,
      at,
      link: publicUrl ? publicUrl + noticePath({ kind, period }) : null,
    }));
    const subject = subjectOf(own.map(({ text }) => text));
    return Object.keys(channels)
      .filter((channel) => channel !== 'mail' || !email.endsWith('@localhost'))
      .map((channel): [string, Message] => [
        channel,
        { id: randomUUID(), to: { email, name }, subject, notices: told },
      ]);
  });
  await bundle(tx, notices, digests, at);
}

async function attempt({ db, log, post, now }: Context, outgoing: Outgoing): Promise<void> {
  const failure = await post.channels[outgoing.channel]
    ?.send(outgoing.digest)
    .catch((error) => (error instanceof Undelivered ? error : Promise.reject(error)));
  if (failure) log.warn({ channel: outgoing.channel, digest: outgoing.digest.id }, failure.message);
  const dueAt = new Date(
    Date.parse(now()) + Math.min(FIRST_RETRY_MS * 2 ** outgoing.attempts, LONGEST_RETRY_MS),
  ).toISOString();
  const status = failure ? (failure.final ? 'refused' : 'waiting') : 'sent';
  await db.write((tx) => noteAttempt(tx, outgoing, { status, dueAt, error: failure?.message ?? null }));
}

/** Sends what is due. Returns how long until more is, or null when nothing waits. */
export async function sendMessages(context: Context): Promise<number | null> {
  const { db, post, now } = context;
  // Only workers are given the mail settings, and the app shows where notices go.
  const channels = Object.keys(post.channels);
  if (String(await db.read(channelsInUse)) !== String(channels)) await db.write((tx) => noteChannels(tx, channels));
  // Notices gather for a while, so that one close makes one message.
  const gatheredAt = async (tx: Tx): Promise<number[]> =>
    (await unbundledNotices(tx))
      .slice(0, 1)
      .map(({ at }) => Date.parse(at) + (channels.length > 0 ? post.gatherSeconds * 1000 : 0));
  const waiting = async (tx: Tx): Promise<Outgoing[]> =>
    (await messagesWith(tx, 'waiting')).filter(({ channel }) => channel in post.channels);

  if ((await db.read(gatheredAt)).some((time) => time <= Date.parse(now())))
    await db.write((tx) => bundleNotices(tx, post, now()));
  for (const outgoing of await db.read(waiting)) if (outgoing.dueAt <= now()) await attempt(context, outgoing);

  const times = await db.read(async (tx) => [
    ...(await gatheredAt(tx)),
    ...(await waiting(tx)).slice(0, 1).map(({ dueAt }) => Date.parse(dueAt)),
  ]);
  return times.length > 0 ? Math.max(Math.min(...times) - Date.parse(now()), 1) : null;
}
