import { randomUUID } from 'node:crypto';
import type { Command, CommandType } from '../domain/commands.ts';
import { Refusal, type RefusalBody } from '../domain/shared/refusal.ts';
import type { Tx } from './database.ts';
import { lastTurn } from './work.ts';

/** `applied` means that its facts are stored. It is `done` once the figures show them, or it was refused. */
export type RequestStatus = 'pending' | 'applied' | 'done';

/** Enough to signal a request. */
export interface RequestRef {
  id: string;
  type: CommandType;
  /** The period whose workflow takes it. Anything else, such as the routes that 0.1.0 stored, means none. */
  period: string;
}

export interface RequestState extends RequestRef {
  userId: number;
  status: RequestStatus;
  createdAt: string;
  /** What it makes stale is marked in later turns than this. */
  turn: number;
  result: unknown;
  error: RefusalBody | null;
}

export async function findRequest(tx: Tx, id: string): Promise<RequestState | undefined> {
  const columns = [
    'id',
    'type',
    'status',
    'result',
    'error',
    'turn',
    { period: 'route', userId: 'user_id', createdAt: 'created_at' },
  ];
  const row = await tx('requests').where({ id }).first(columns);
  return row && { ...row, result: JSON.parse(row.result ?? 'null'), error: JSON.parse(row.error ?? 'null') };
}

export async function findRequestByKey(tx: Tx, userId: number, key: string): Promise<RequestState | undefined> {
  const row = await tx('requests').where({ user_id: userId, key }).first('id');
  return row && findRequest(tx, row.id);
}

export async function commandOf(tx: Tx, id: string): Promise<Command> {
  const { type, input } = await tx('requests').where({ id }).first('type', 'input');
  return { type, input: JSON.parse(input) };
}

/** The same key gives the same request, so a retry is harmless. */
export async function storeRequest(
  tx: Tx,
  request: { userId: number; key: string; command: Command; period?: string; at: string },
): Promise<RequestRef> {
  const { userId, key, command, period = '', at } = request;
  const [type, input] = [command.type, JSON.stringify(command.input)];
  const earlier = await tx('requests').where({ user_id: userId, key }).first('id', 'type', 'input', 'route');
  if (earlier && (earlier.type !== type || earlier.input !== input)) {
    throw new Refusal('key-reused', 'This idempotency key was already used for a different request.');
  }
  if (earlier) return { id: earlier.id, type, period: earlier.route };
  const id = randomUUID();
  await tx('requests').insert({
    id,
    user_id: userId,
    key,
    type,
    input,
    route: period,
    status: 'pending',
    created_at: at,
  });
  return { id, type, period };
}

export async function noteTurn(tx: Tx, id: string): Promise<void> {
  await tx('requests')
    .where({ id })
    .update({ turn: await lastTurn(tx) });
}

export async function markApplied(tx: Tx, id: string, result: unknown): Promise<void> {
  await tx('requests')
    .where({ id })
    .update({ status: 'applied', result: JSON.stringify(result) });
}

/** Ends a request that was refused or that failed. */
export async function markRefused(tx: Tx, id: string, error: RefusalBody, at: string): Promise<void> {
  await tx('requests')
    .where({ id })
    .whereNot({ status: 'done' })
    .update({ status: 'done', error: JSON.stringify(error), finished_at: at });
}

/** Its workflow still ends it, once the figures show what it had stored. */
export async function markCancelled(tx: Tx, id: string, error: RefusalBody): Promise<void> {
  await tx('requests')
    .where({ id })
    .update({ error: JSON.stringify(error) });
}

export async function markDone(tx: Tx, id: string, at: string): Promise<void> {
  await tx('requests').where({ id, status: 'applied' }).update({ status: 'done', finished_at: at });
}

/** The key of a monthly run's step, under which it happens once. */
export const stepKey = (runId: string, step: 'sync' | 'estimate'): string => `${runId}/${step}`;

/** Without the steps of a monthly run that is itself unfinished, since it starts them as its children. */
export async function unfinishedRequests(tx: Tx): Promise<RequestRef[]> {
  const requests: (RequestRef & { key: string })[] = await tx('requests')
    .whereIn('status', ['pending', 'applied'])
    .orderBy('created_at')
    .select('id', 'type', 'key', { period: 'route' });
  const runs = requests.filter(({ type }) => type === 'run-close');
  const children = new Set(runs.flatMap(({ id }) => [stepKey(id, 'sync'), stepKey(id, 'estimate')]));
  return requests.filter(({ key }) => !children.has(key));
}

/** The requests that have ended, and have left documents unread. */
export const endedWithUnread = (tx: Tx): Promise<string[]> =>
  tx('requests').where({ status: 'done' }).whereIn('id', tx('extractions').select('request_id')).pluck('id');

export async function dropUnread(tx: Tx, id: string): Promise<void> {
  await tx('extractions').where({ request_id: id }).delete();
}
