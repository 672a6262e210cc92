import { randomUUID } from 'node:crypto';
import { NotSent } from '../../connectors/channel.ts';
import type { Tx } from '../../db/database.ts';
import {
  bundle,
  channelsInUse,
  messagesWith,
  noteAttempt,
  noteChannels,
  type Outgoing,
  serverAddress,
  unbundledNotices,
} from '../../db/notices.ts';
import { currentMeters } from '../../db/settings.ts';
import { findUserByEmail, listUsers } from '../../db/users.ts';
import { isStillFor, noticesFor } from '../../domain/notices/audience.ts';
import { noticePath } from '../../domain/notices/notice-path.ts';
import { subjectOf } from '../../domain/notices/notices.ts';
import { groupBy } from '../../domain/shared/collections.ts';
import type { Context, Post } from '../context.ts';

const FIRST_RETRY_MS = 2000;
const LONGEST_RETRY_MS = 3_600_000;

async function bundleNotices(tx: Tx, { channels, publicUrl }: Post, at: string): Promise<void> {
  const notices = await unbundledNotices(tx);
  const byUser = groupBy(notices, ({ user }) => user);
  const [meters, address] = [await currentMeters(tx), publicUrl ?? (await serverAddress(tx))];
  const letters = (await listUsers(tx)).flatMap((user) => {
    const { id, email, name, active, sites } = user;
    const waiting = active ? byUser.get(id) : undefined;
    const own = waiting ? noticesFor(user, waiting, meters) : [];
    if (own.length === 0) return [];
    const told = own.map(({ kind, period, text, at }) => ({
      kind,
      period,
      text,
      at,
      link: address ? address + noticePath({ kind, period }) : null,
    }));
    const subject = subjectOf(own.map(({ text }) => text));
    return Object.keys(channels)
      .filter((channel) => channel !== 'mail' || !email.endsWith('@localhost'))
      .map((channel) => ({
        channel,
        sites,
        message: { id: randomUUID(), to: { email, name }, subject, notices: told },
      }));
  });
  await bundle(tx, notices, letters, at);
}

async function attempt({ db, log, post, now }: Context, outgoing: Outgoing): Promise<void> {
  const { channel, message, sites } = outgoing;
  if (!isStillFor(await db.read((tx) => findUserByEmail(tx, message.to.email)), sites))
    return db.write((tx) => noteAttempt(tx, outgoing, { status: 'withheld', dueAt: now(), error: null }));
  const failure = await post.channels[channel]
    ?.send(message)
    .catch((error) => (error instanceof NotSent ? error : Promise.reject(error)));
  if (failure) log.warn({ channel, id: message.id }, failure.message);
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
