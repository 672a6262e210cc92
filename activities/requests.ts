import { isTransient } from '../db/database.ts';
import { commandOf, findRequest, markApplied, markDone, markRefused } from '../db/requests.ts';
import { getUser } from '../db/users.ts';
import { countExtractions, countMarks } from '../db/work.ts';
import { personOf } from '../domain/shared/access.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { importResultOf } from '../queries/documents.ts';
import type { Context } from './context.ts';
import { rereadForZones } from './extraction/time-zones.ts';
import type { Handler } from './handler.ts';
import { HANDLERS } from './handlers.ts';

/** What a request has left to do once its facts are stored. */
export type Sequel = 'extract' | 'calculate' | 'nothing';

/** Their workflows have more to do, and finish them. */
const FINISHED_LATER: readonly string[] = ['import', 'sync-sources', 'hand-off'];

const MAY_MOVE_ZONES: readonly string[] = [
  'change-scope',
  'rename-meter',
  'merge-meters',
  'decide',
  'undo',
  'set-policy',
];

const OWED = ['stale-meter', 'stale-source', 'unreconciled', 'moved'] as const;

/** Applies a stored request once, in one transaction. An id that the API did not store does nothing. */
export async function applyRequest({ db, log, now }: Context, id: string, reconciled?: string): Promise<Sequel> {
  try {
    return await db.write(async (tx) => {
      const request = await findRequest(tx, id);
      if (!request || request.status === 'done') return 'nothing';
      const at = now();
      if (request.status === 'pending') {
        const { type, input } = await commandOf(tx, id);
        const user = await getUser(tx, request.userId);
        if (!user.active) throw new Refusal('forbidden', `${user.email} is no longer an active user.`);
        const handler = HANDLERS[type] as Handler<typeof type>;
        await markApplied(
          tx,
          id,
          await handler(tx, input, { requestId: id, user, by: personOf(user), at, reconciled }),
        );
        if (MAY_MOVE_ZONES.includes(type)) await rereadForZones(tx, id);
      }
      if ((await countExtractions(tx, id)) > 0) return 'extract';
      if (FINISHED_LATER.includes(request.type) || (await countMarks(tx, ...OWED)) > 0) return 'calculate';
      await markDone(tx, id, at);
      return 'nothing';
    });
  } catch (error) {
    if (isTransient(error)) throw error;
    // A fault in one request must not hold up the ones behind it.
    if (!(error instanceof Refusal)) log.error({ err: error, request: id }, 'A request could not be applied');
    const refusal =
      error instanceof Refusal
        ? error
        : new Refusal('internal', `Request ${id} failed, and changed nothing. The server's log has the cause.`);
    await db.write((tx) => markRefused(tx, id, refusal.body, now()));
    return 'nothing';
  }
}

export function finishRequest({ db, now }: Context, id: string): Promise<void> {
  return db.write(async (tx) => {
    const request = await findRequest(tx, id);
    if (request?.status !== 'applied') return;
    if (request.type === 'import')
      await markApplied(tx, id, await importResultOf(tx, id, await getUser(tx, request.userId)));
    await markDone(tx, id, now());
  });
}
