export const REFUSAL_CODES = [
  'invalid',
  'unauthenticated',
  'forbidden',
  'not-found',
  'too-large',
  'too-many-requests',
  'already-exists',
  'already-decided',
  'key-reused',
  'wrong-status',
  'open-items',
  'gaps',
  'figures-changed',
  'same-person',
  'not-reconciled',
  'control-total',
  'cancelled',
  'unavailable',
  'internal',
] as const;

export type RefusalCode = (typeof REFUSAL_CODES)[number];

export interface RefusalBody {
  code: RefusalCode;
  message: string;
  details?: unknown;
}

/** An expected "no", with a code for programs and a message for people. Any other error is a fault. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly details: unknown;

  constructor(code: RefusalCode, message: string, details?: unknown) {
    super(message);
    this.code = code;
    this.details = details;
  }

  get body(): RefusalBody {
    return { code: this.code, message: this.message, details: this.details };
  }
}
