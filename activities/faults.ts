// What becomes of an activity that throws. A passing fault is retried. Any other is recorded, and ends its request.
import { ApplicationFailure, CancelledFailure } from '@temporalio/activity';
import { ServiceError } from '@temporalio/client';
import { isTransient } from '../db/database.ts';
import { addFault, clearFault, findFault, standingFaults } from '../db/faults.ts';
import { findRequest, markRefused } from '../db/requests.ts';
import { syncsOfRequest } from '../db/syncs.ts';
import { getUser } from '../db/users.ts';
import { countExtractions } from '../db/work.ts';
import { isSubject } from '../domain/close/subject.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { counted } from '../domain/shared/wording.ts';
import { FAULT } from '../workflows/steps.ts';
import type { Context } from './context.ts';
import { abandonHandoff } from './sources/handoff.ts';
import { failSync } from './sources/sync.ts';

const LONGEST_CAUSE = 500;

/** The database, the disk or Temporal is away, or the worker is stopping. */
const isPassing = (error: unknown): boolean =>
  isTransient(error) ||
  error instanceof ServiceError ||
  error instanceof CancelledFailure ||
  (error instanceof Error && error.cause !== undefined && isPassing(error.cause));

/** The cause stays in the database, since it may quote business data. A history gets only the fault's id. */
export async function recordingFaults<T>(
  { db, log, now }: Context,
  step: string,
  about: unknown,
  work: () => Promise<T>,
): Promise<T> {
  const place = { step, period: isSubject(String(about)) ? String(about) : '' };
  try {
    const result = await work();
    if ((await db.read((tx) => standingFaults(tx, place))).length > 0) await db.write((tx) => clearFault(tx, place));
    return result;
  } catch (error) {
    if (isPassing(error)) throw error;
    log.error({ err: error, step, about }, 'A step failed, and trying again would not help');
    // A failed statement is quoted before its cause.
    const cause = String(error instanceof Error ? error.message : error).slice(-LONGEST_CAUSE);
    const id = await db.write((tx) => addFault(tx, { ...place, cause, at: now() }));
    throw ApplicationFailure.nonRetryable(`${step} failed with fault ${id}`, FAULT, id);
  }
}

/** Answers a request whose step has failed, and frees what would wait behind it. */
export async function failRequest(context: Context, requestId: string, faultId: number): Promise<void> {
  const { db, now } = context;
  const cause = await db.read(async (tx) => {
    const [request, fault] = [await findRequest(tx, requestId), await findFault(tx, faultId)];
    if (!request || !fault || request.status === 'done') return undefined;
    // It may speak of any site.
    const told = (await getUser(tx, request.userId)).sites ? 'An admin can see the cause' : fault.cause;
    return `The step ${fault.step} failed: ${told.replace(/\.$/, '')}`;
  });
  if (!cause) return;
  await abandonHandoff(context, requestId, cause);
  await db.write(async (tx) => {
    for (const sync of await syncsOfRequest(tx, requestId)) await failSync(tx, sync, cause, now());
    const [request, unread] = [await findRequest(tx, requestId), await countExtractions(tx, requestId)];
    const owed =
      unread > 0 ? `${counted(unread, 'document')} could not be read yet` : 'the figures may not show it yet';
    const state =
      request?.status === 'pending'
        ? 'Nothing was changed.'
        : `What it had stored is kept, but ${owed}. That is tried again every hour, and at each start.`;
    await markRefused(tx, requestId, new Refusal('internal', `${cause}. ${state}`).body, now());
  });
}
