import type { ErrorRequestHandler } from 'express';
import type { Logger } from 'pino';
import { z } from 'zod';
import { isTransient } from '../db/database.ts';
import { DamagedOriginal } from '../db/originals.ts';
import { LIMITS, megabytes } from '../domain/shared/limits.ts';
import { REFUSAL_CODES, Refusal, type RefusalCode } from '../domain/shared/refusal.ts';

export const refusalSchema = z.object({
  code: z.enum(REFUSAL_CODES),
  message: z.string(),
  details: z.unknown().optional(),
});
export const errorSchema = z.object({ error: refusalSchema });

/** Every other refusal is a conflict with the state of the ledger. */
const STATUS: Partial<Record<RefusalCode, number>> = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  'same-person': 403,
  'not-found': 404,
  'too-large': 413,
  'key-reused': 422,
  'too-many-requests': 429,
  internal: 500,
  unavailable: 503,
};

function refusalOf(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (error instanceof DamagedOriginal) return new Refusal('internal', error.message);
  const { status, message } = error as { status?: number; message?: string };
  if (status === 413)
    return new Refusal('too-large', `The request is larger than the limit of ${megabytes(LIMITS.jsonBytes)}.`);
  return status && status >= 400 && status < 500
    ? new Refusal('invalid', `The request cannot be read: ${message}`)
    : undefined;
}

export const answerErrors =
  (log: Logger): ErrorRequestHandler =>
  (error, request, response, next) => {
    if (response.headersSent) return next(error);
    let refusal = refusalOf(error);
    if (!refusal) {
      log.error({ err: error, route: `${request.method} ${request.path}` }, 'A request failed');
      refusal = isTransient(error)
        ? new Refusal(
            'unavailable',
            "The database or the disk is busy or full. Nothing was lost; try again. The server's log has the cause.",
          )
        : new Refusal('internal', "Something went wrong. The server's log has the cause.");
    }
    if (refusal.code === 'unauthenticated') response.set('WWW-Authenticate', 'Bearer');
    response.status(STATUS[refusal.code] ?? 409).json({ error: refusal.body });
  };
