import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import type { ZodType } from 'zod';
import { megabytes } from '../domain/shared/limits.ts';
import { ConnectorFailure, causeOf } from './failure.ts';
import { type Environment, readSecret } from './secrets.ts';

/** What a connector is given to work with. The signal says that the attempt has been given up. */
export interface Surroundings {
  env: Environment;
  signal: AbortSignal;
}

export interface Call {
  method?: string;
  headers?: Record<string, string>;
  body?: string | URLSearchParams;
  /** For a request that would take effect twice if it were repeated. */
  once?: true;
  timeoutMs?: number;
}

/** A request may or may not have taken effect. */
export class NoAnswer extends ConnectorFailure {}

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 500;
const MOST_THROTTLED_MS = 600_000;
const TIMEOUT_MS = 60_000;
const MOST_JSON_BYTES = 50_000_000;

/** Retry-After holds seconds, with or without a fraction, or a date. */
function retryAfterMs(response: Response): number | undefined {
  const given = response.headers.get('retry-after')?.trim() ?? '';
  const wait = /^\d+(\.\d+)?$/.test(given) ? Number(given) * 1000 : Date.parse(given) - Date.now();
  return Number.isNaN(wait) ? undefined : Math.max(wait, FIRST_PAUSE_MS);
}

/** An outside service over HTTP. It follows no redirect, and keeps the secrets that it knows out of its messages. */
export class Service {
  readonly #name: string;
  readonly #surroundings: Surroundings;
  readonly #secrets = new Set<string>();

  constructor(name: string, surroundings: Surroundings) {
    this.#name = name;
    this.#surroundings = surroundings;
  }

  async secret(name: string): Promise<string> {
    return this.guard(await readSecret(name, this.#surroundings.env));
  }

  guard(secret: string): string {
    const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
    for (const spelling of [secret, inForm, encodeURIComponent(secret), JSON.stringify(secret).slice(1, -1)])
      this.#secrets.add(spelling);
    return secret;
  }

  /** The service's own words, fit to be stored and shown. */
  quote(words: string): string {
    const safe = [...this.#secrets].reduce((all, secret) => all.replaceAll(secret, '[secret]'), words);
    return safe
      .replace(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .slice(0, 300)
      .replace(/\.$/, '');
  }

  /** Waits as long as a throttled answer asks, and tries again a few times after a fault. */
  async send(url: string | URL, { once, timeoutMs = TIMEOUT_MS, ...init }: Call = {}): Promise<Response> {
    const { signal } = this.#surroundings;
    for (let faults = 0, throttledMs = 0; ; ) {
      const answer = await fetch(url, {
        ...init,
        redirect: 'manual',
        signal: AbortSignal.any([signal, AbortSignal.timeout(timeoutMs)]),
      }).catch((error) => new NoAnswer(`${this.#name} did not answer: ${causeOf(error)}`));
      signal.throwIfAborted();
      const status = answer instanceof Response ? answer.status : 0;
      if (answer instanceof Response && status < 500 && status !== 429) return answer;

      const asked = answer instanceof Response && (status === 429 || status === 503) ? retryAfterMs(answer) : undefined;
      const failure = answer instanceof Response ? await this.refusal(answer) : answer;
      if (once && status !== 429) throw new NoAnswer(failure.message);
      if (asked === undefined) faults += 1;
      else throttledMs += asked;
      if (faults === ATTEMPTS) throw status === 429 ? failure : new NoAnswer(failure.message);
      if (throttledMs > MOST_THROTTLED_MS)
        throw new ConnectorFailure(`${this.#name} asks for a wait of more than ${MOST_THROTTLED_MS / 60_000} minutes`);
      await sleep(asked ?? FIRST_PAUSE_MS * 2 ** (faults - 1), undefined, { signal });
    }
  }

  async *bytes({ body }: Response, most: number): AsyncGenerator<Uint8Array> {
    let size = 0;
    try {
      for await (const part of body ?? []) {
        size += part.length;
        if (size > most) throw new ConnectorFailure(`${this.#name} sent more than the limit of ${megabytes(most)}`);
        yield part;
      }
    } catch (error) {
      if (error instanceof ConnectorFailure) throw error;
      throw new NoAnswer(`${this.#name} did not finish its answer: ${causeOf(error)}`);
    }
  }

  async #parse(response: Response): Promise<unknown> {
    const body = await text(this.bytes(response, MOST_JSON_BYTES));
    try {
      return JSON.parse(body);
    } catch {
      return undefined;
    }
  }

  async refusal(response: Response): Promise<ConnectorFailure> {
    const body = Object(await this.#parse(response).catch(() => undefined));
    const said = body.error_description ?? body.error?.message ?? body.detail ?? body.message ?? body.error;
    const words = said ? `: ${this.quote(typeof said === 'string' ? said : JSON.stringify(said))}` : '';
    const moved = response.status >= 300 && response.status < 400 ? ', a redirect, which is not followed' : '';
    return new ConnectorFailure(`${this.#name} answered with status ${response.status}${moved}${words}`);
  }

  async json<T>(response: Response, schema: ZodType<T>): Promise<T> {
    if (!response.ok) throw await this.refusal(response);
    const result = schema.safeParse(await this.#parse(response));
    if (result.success) return result.data;
    const where = result.error.issues[0]?.path.join('.');
    throw new ConnectorFailure(`${this.#name} gave an answer of an unexpected form${where ? `, at ${where}` : ''}`);
  }

  /** For an answer whose body does not matter. */
  async expect(response: Response, ...alsoFine: number[]): Promise<void> {
    if (!response.ok && !alsoFine.includes(response.status)) throw await this.refusal(response);
    await response.body?.cancel().catch(() => {});
  }
}
