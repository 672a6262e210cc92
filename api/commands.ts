// The one way in which the API changes the ledger: store a request, signal its id, and wait for the outcome.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { documentsOfRequest } from '../db/documents.ts';
import { findRequest, type RequestState, storeRequest } from '../db/requests.ts';
import { countExtractions, countStale } from '../db/work.ts';
import type { Command } from '../domain/commands.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { validated } from '../domain/shared/validation.ts';
import { counted } from '../domain/shared/wording.ts';
import { connectionProgress } from '../queries/connection-progress.ts';
import { refusalSchema } from './errors.ts';
import type { Call } from './route.ts';

export type Caller = Omit<Call, 'params' | 'query' | 'body'>;

const DEFAULT_WAIT_SECONDS = 30;
const LONGEST_WAIT_SECONDS = 60;

export const requestSchema = z.object({
  request: z.object({
    id: z.string(),
    type: z.string(),
    status: z.enum(['running', 'done', 'refused']),
    progress: z.string().nullable(),
    result: z.unknown(),
    error: refusalSchema.nullable(),
  }),
});
export type RequestAnswer = z.infer<typeof requestSchema>;

async function progressOf(tx: Tx, { id, status }: RequestState): Promise<string> {
  if (status === 'pending') return 'Waiting for its turn';
  const outside = await connectionProgress(tx, id);
  if (outside) return outside;
  const [unread, read] = [await countExtractions(tx, id), await documentsOfRequest(tx, id)];
  if (unread > 0) return `Reading documents: ${read} of ${read + unread} done`;
  return `Calculating: ${counted(await countStale(tx), 'meter')} left`;
}

/** Waits for the request to end, for as long as the `Prefer: wait=N` header allows. */
export async function awaitRequest({ db, request, response, user }: Caller, id: string): Promise<RequestAnswer> {
  const seconds = Number(/\bwait=(\d+)/.exec(request.get('prefer') ?? '')?.[1] ?? DEFAULT_WAIT_SECONDS);
  const started = Date.now();
  for (;;) {
    const state = await db.read((tx) => findRequest(tx, id));
    if (!state || state.userId !== user.id) throw new Refusal('not-found', `You have made no request ${id}.`);
    const { type, result, error } = state;
    if (state.status === 'done')
      return { request: { id, type, status: error ? 'refused' : 'done', progress: null, result, error } };
    const waited = Date.now() - started;
    if (waited >= Math.min(seconds, LONGEST_WAIT_SECONDS) * 1000 || response.destroyed) {
      return {
        request: {
          id,
          type,
          status: 'running',
          progress: await db.read((tx) => progressOf(tx, state)),
          result: null,
          error: null,
        },
      };
    }
    await sleep(Math.min(10 + waited / 20, 200));
  }
}

/** `period` is the one whose workflow takes it, for a command that has a signal. */
export async function ask(call: Caller, command: Command, period?: string): Promise<unknown> {
  const { db, signaller, log, request, response, user } = call;
  const key = validated(z.string().min(1).max(200), request.get('idempotency-key') ?? randomUUID());
  const stored = await db.write((tx) => storeRequest(tx, { userId: user.id, key, command, period, at: call.now() }));
  // The request is safe from here on: if this signal is lost, the sweep sends it again.
  signaller
    .deliver(stored)
    .catch((error) => log.warn({ err: error, request: stored.id }, 'A signal was lost and will be sent again'));

  const answer = await awaitRequest(call, stored.id);
  const { status, result, error } = answer.request;
  if (error) throw new Refusal(error.code, error.message, error.details);
  if (status === 'done') return result;
  response.status(202).location(`/api/v1/requests/${stored.id}`);
  return answer;
}
