import type { Tx } from '../db/database.ts';
import {
  commandOf,
  findRequest,
  markApplied,
  markDone,
  markRefused,
  noteTurn,
  type RequestState,
} from '../db/requests.ts';
import { SCHEDULER } from '../db/schedule.ts';
import { getUser } from '../db/users.ts';
import { countExtractions, countMarks } from '../db/work.ts';
import { type CommandType, ruleOf } from '../domain/commands.ts';
import { personOf, requireAllSites, requirePermission, type User } from '../domain/shared/access.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { importResultOf } from '../queries/documents.ts';
import { calculateBacklog } from './calculation/backlog.ts';
import type { Context } from './context.ts';
import { rereadForZones } from './extraction/time-zones.ts';
import type { Handler } from './handler.ts';
import { HANDLERS } from './handlers.ts';

/** What a request has left to do once its facts are stored. */
export type Remaining = 'extract' | 'calculate' | 'nothing';

type Camel<Name> = Name extends `${infer Head}-${infer Tail}` ? `${Head}${Capitalize<Camel<Tail>>}` : Name;
export type CommandActivity = Camel<CommandType>;

export const activityOf = (type: CommandType): CommandActivity =>
  type.replace(/-(.)/g, (_, first: string) => first.toUpperCase()) as CommandActivity;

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

/** Their rules read every figure. A large import's backlog is calculated first, so that they do not do it under the lock. */
const NEED_ALL_FIGURES: readonly CommandType[] = [
  ...(['add-factors', 'state-factor', 'withdraw-factor', 'claim-certificates', 'split-record', 'run-close'] as const),
  ...(['rename-meter', 'merge-meters', 'remove-meter', 'rename-site', 'merge-sites', 'remove-site'] as const),
  ...(['submit', 'approve', 'return', 'revise', 'keep'] as const),
  ...(['submit-months', 'approve-months', 'return-months', 'revise-months'] as const),
];

const OWED = ['stale-meter', 'stale-source', 'moved'] as const;

/** The activity that applies a request. Null for an id that the API did not store, and for a request that has ended. */
export async function identifyRequest({ db }: Context, id: string): Promise<CommandActivity | null> {
  const request = await db.read((tx) => findRequest(tx, id));
  return request && request.status !== 'done' ? activityOf(request.type) : null;
}

/** A request may wait a long time, and its sender's access may have ended meanwhile. */
function requireStillAllowed(user: User, type: CommandType): void {
  if (!user.active) throw new Refusal('forbidden', `${user.email} is no longer an active user.`);
  // Only the Schedule acts under this name, and an owner set that.
  if (type === 'run-close' && user.email === SCHEDULER.email) return;
  const { permission, ownSites } = ruleOf(type);
  requirePermission(user, permission);
  if (!ownSites) requireAllSites(user);
}

async function apply(tx: Tx, { id, type, userId }: RequestState, at: string, reconciled?: string): Promise<void> {
  const user = await getUser(tx, userId);
  requireStillAllowed(user, type);
  const handler = HANDLERS[type] as Handler<CommandType>;
  const { input } = await commandOf(tx, id);
  await noteTurn(tx, id);
  await markApplied(tx, id, await handler(tx, input, { requestId: id, user, by: personOf(user), at, reconciled }));
  if (MAY_MOVE_ZONES.includes(type)) await rereadForZones(tx, id);
}

/** A command's activity applies a stored request once, in one transaction. Any other id does nothing. */
export const applying =
  (type: CommandType) =>
  async (context: Context, id: string, reconciled?: string): Promise<Remaining> => {
    const { db, now } = context;
    if (NEED_ALL_FIGURES.includes(type)) await calculateBacklog(context);
    try {
      return await db.write(async (tx) => {
        const request = await findRequest(tx, id);
        if (request?.type !== type || request.status === 'done') return 'nothing';
        if (request.status === 'pending') await apply(tx, request, now(), reconciled);
        if ((await countExtractions(tx, id)) > 0) return 'extract';
        if (FINISHED_LATER.includes(type) || (await countMarks(tx, ...OWED)) > 0) return 'calculate';
        await markDone(tx, id, now());
        return 'nothing';
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await db.write((tx) => markRefused(tx, id, error.body, now()));
      return 'nothing';
    }
  };

export function finishRequest({ db, now }: Context, id: string): Promise<void> {
  return db.write(async (tx) => {
    const request = await findRequest(tx, id);
    if (request?.status !== 'applied') return;
    if (request.type === 'import')
      await markApplied(tx, id, await importResultOf(tx, id, await getUser(tx, request.userId)));
    await markDone(tx, id, now());
  });
}
