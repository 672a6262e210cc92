// The steps of a monthly run are requests of their own, under keys that make each happen once.

import { loadClose } from '../../db/closes.ts';
import type { Tx } from '../../db/database.ts';
import { raiseNotices } from '../../db/notices.ts';
import { commandOf, findRequest, findRequestByKey, type RequestRef, stepKey, storeRequest } from '../../db/requests.ts';
import { scheduleHistory, schedulerId } from '../../db/schedule.ts';
import { listUsers } from '../../db/users.ts';
import { duePeriods } from '../../domain/close/schedule.ts';
import type { Command } from '../../domain/commands.ts';
import { ownersAmong, to } from '../../domain/notices/notices.ts';
import { entryDocument } from '../../domain/records/entry.ts';
import type { Period } from '../../domain/shared/days.ts';
import { periodName } from '../../domain/shared/wording.ts';
import { gapEstimates } from '../../queries/estimates.ts';
import { sourceFailures } from '../../queries/sources.ts';
import type { Context } from '../context.ts';

/** Stores a request in the scheduler's name, unless its key is taken. Returns it unless it is done. */
function askOnce({ db, now }: Context, key: string, command: Command): Promise<RequestRef | undefined> {
  return db.write(async (tx) => {
    const userId = await schedulerId(tx);
    const earlier = await findRequestByKey(tx, userId, key);
    if (earlier) return earlier.status === 'done' ? undefined : earlier;
    return storeRequest(tx, { userId, key, command, at: now() });
  });
}

/** `leadMs` allows for a Temporal whose clock is a little ahead of this one. */
export async function startDueRuns(context: Context, leadMs: number): Promise<void> {
  const at = new Date(Date.parse(context.now()) + Math.min(leadMs, 60_000)).toISOString();
  for (const period of duePeriods(await context.db.read(scheduleHistory), at)) {
    const run = await askOnce(context, `run/${period}`, { type: 'run-close', input: { period } });
    if (run) await context.signaller.deliver(run);
  }
}

async function periodToRun(tx: Tx, runId: string): Promise<Period | undefined> {
  const command = (await findRequest(tx, runId))?.status === 'pending' ? await commandOf(tx, runId) : undefined;
  return command?.type === 'run-close' ? command.input.period : undefined;
}

/** Each plan returns the request for a child workflow to carry out, or null if there is none. */
export async function planSync(context: Context, runId: string): Promise<string | null> {
  if (!(await context.db.read((tx) => periodToRun(tx, runId)))) return null;
  return (await askOnce(context, stepKey(runId, 'sync'), { type: 'sync-sources', input: {} }))?.id ?? null;
}

export async function planEstimates(context: Context, runId: string): Promise<string | null> {
  const { db, originals } = context;
  const key = stepKey(runId, 'estimate');
  const earlier = await db.write(async (tx) => findRequestByKey(tx, await schedulerId(tx), key));
  if (earlier) return earlier.status === 'done' ? null : earlier.id;
  const [period, entry] = await db.read(async (tx) => {
    const period = await periodToRun(tx, runId);
    // A source that failed may hold the real figures, and a month under review or approved is left as it is.
    const open =
      period && (await sourceFailures(tx)).length === 0 && (await loadClose(tx, period)).status === 'collecting';
    return [period, open ? await gapEstimates(tx, period) : undefined] as const;
  });
  if (!period || !entry) return null;
  const { sha256, size } = await originals.put(entryDocument(entry, runId));
  const files = [{ name: `Estimates for ${periodName(period)}.json`, sha256, size }];
  return (await askOnce(context, key, { type: 'import', input: { source: 'estimate', files } }))?.id ?? null;
}

/** A run that failed has told nobody, and nobody waits for a scheduled one's answer. */
export async function announceRun({ db, signaller, now }: Context, runId: string): Promise<void> {
  const period = await db.write(async (tx) => {
    const request = await findRequest(tx, runId);
    const command = request && (await commandOf(tx, runId));
    if (command?.type !== 'run-close') return undefined;
    const { period } = command.input;
    if (request?.error) {
      const text = `The run for ${periodName(period)} failed. ${request.error.message} Run it again once that is mended.`;
      const owners = ownersAmong(await listUsers(tx));
      await raiseNotices(tx, to(owners, { key: `run/${runId}`, kind: 'run', period, text }), now());
    }
    return period;
  });
  if (period) await signaller.figuresMoved(period);
  await signaller.catchUp();
  await signaller.wakeNotices();
}
