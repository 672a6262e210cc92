import { randomUUID } from 'node:crypto';
import { type IncomingMessage, request as plain } from 'node:http';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import type { BodyOf, Client, Known, QueryOf, ResultOf } from '../api/client.ts';
import type { RequestAnswer } from '../api/commands.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Page } from '../queries/paging.ts';
import type { DataFolder } from '../runtime/data-folder.ts';
import { type LocalFile, multipart } from './files.ts';
import { Progress } from './output.ts';

export type Query = Record<string, string | number | boolean | null | undefined>;

interface Body {
  type: string;
  content: AsyncIterable<Buffer> | Buffer[];
}

const jsonBody = (value: unknown): Body => ({
  type: 'application/json',
  content: [Buffer.from(JSON.stringify(value))],
});

/** The command line's client of the HTTP API. It uses node:http, which loads in a fraction of the time of fetch. */
export class Api implements Client<LocalFile> {
  readonly #url: string | undefined;
  readonly #token: string | undefined;
  readonly #absent: string;

  constructor(url: string | undefined, token: string | undefined, absent = 'No server is given.') {
    this.#url = url?.replace(/\/+$/, '');
    this.#token = token?.trim();
    this.#absent = absent;
  }

  static of(folder: DataFolder): Api {
    const { url, token } = folder.readServerFile();
    const absent = `No server is running on ${folder.path}. Start one with "closebook serve", or name another with --data or CLOSEBOOK_URL.`;
    return new Api(process.env.CLOSEBOOK_URL || url, process.env.CLOSEBOOK_TOKEN || token, absent);
  }

  async #exchange(method: string, path: string, query: Query, body?: Body): Promise<{ status: number; bytes: Buffer }> {
    if (!this.#url) throw new Refusal('unavailable', this.#absent);
    if (!/^https?:\/\//.test(this.#url) || !URL.canParse(this.#url))
      throw new Refusal('invalid', `${this.#url} is not an address such as http://127.0.0.1:8480.`);
    if (/[^!-~]/.test(this.#token ?? '')) throw new Refusal('unauthenticated', 'The token is not valid.');
    const url = new URL(`${this.#url}/api/v1${path}`);
    for (const [name, value] of Object.entries(query))
      if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
    const headers = {
      authorization: `Bearer ${this.#token ?? ''}`,
      prefer: 'wait=1',
      ...(body && { 'content-type': body.type, 'idempotency-key': randomUUID() }),
    };
    const request = (url.protocol === 'https:' ? (await import('node:https')).request : plain)(url, {
      method,
      headers,
    });
    try {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        request.on('response', resolve).on('error', reject);
        Readable.from(body?.content ?? [])
          .on('error', reject)
          .pipe(request);
      });
      return { status: response.statusCode ?? 500, bytes: await buffer(response) };
    } catch (error) {
      if (error instanceof Refusal) throw error;
      const stored =
        method === 'GET' && !path.startsWith('/requests/') ? '' : ' Whatever it had stored goes on when it is back.';
      throw new Refusal(
        'unavailable',
        `The server at ${this.#url} does not answer (${(error as Error).message}).${stored}`,
      );
    } finally {
      if (!request.writableEnded) request.destroy();
    }
  }

  #parse<T>({ status, bytes }: { status: number; bytes: Buffer }): T {
    let answer: { error?: Refusal['body'] };
    try {
      answer = JSON.parse(bytes.toString());
    } catch {
      throw new Refusal('unavailable', `${this.#url} answered with status ${status}, and not as Closebook does.`);
    }
    if (status >= 400)
      throw new Refusal(
        answer.error?.code ?? 'unavailable',
        answer.error?.message ?? `Status ${status}`,
        answer.error?.details,
      );
    return answer as T;
  }

  get<Path extends string>(path: Known<'get', Path>, query?: QueryOf<'get', Path>): Promise<ResultOf<'get', Path>> {
    return this.#get(path, query);
  }

  async #get<T>(path: string, query: Query = {}): Promise<T> {
    return this.#parse(await this.#exchange('GET', path, query));
  }

  /** Every page of a list, as one answer. */
  async all<Path extends string>(
    path: Known<'get', Path>,
    list: keyof ResultOf<'get', Path> & string,
    query?: QueryOf<'get', Path>,
  ): Promise<Omit<ResultOf<'get', Path>, 'page'>> {
    type Paged = Record<string, unknown[]> & { page: Page };
    const { page, ...whole } = await this.#get<Paged>(path, { limit: 20_000, ...query });
    for (let offset = page.next; offset !== null; ) {
      const more = await this.#get<Paged>(path, { limit: 20_000, ...query, offset });
      whole[list] = (whole[list] ?? []).concat(more[list]);
      offset = more.page.next;
    }
    return whole as Omit<ResultOf<'get', Path>, 'page'>;
  }

  async download<Path extends string>(path: Known<'get', Path>, query: QueryOf<'get', Path> = {}): Promise<Buffer> {
    const answer = await this.#exchange('GET', path, query);
    return answer.status >= 400 ? this.#parse(answer) : answer.bytes;
  }

  /** Returns once the effect shows in every report. */
  async #command<T>(method: string, path: string, body: Body, query: Query = {}): Promise<T> {
    const first = await this.#exchange(method, path, query, body);
    if (first.status !== 202) return this.#parse(first);
    const progress = new Progress();
    try {
      let { request } = this.#parse<RequestAnswer>(first);
      while (request.status === 'running') {
        progress.show(request.progress ?? 'Working');
        ({ request } = await this.#get<RequestAnswer>(`/requests/${request.id}`));
      }
      if (request.error) throw new Refusal(request.error.code, request.error.message, request.error.details);
      return request.result as T;
    } finally {
      progress.end();
    }
  }

  post<Path extends string>(path: Known<'post', Path>, body?: BodyOf<'post', Path>): Promise<ResultOf<'post', Path>> {
    return this.#command('POST', path, jsonBody(body ?? {}));
  }

  patch<Path extends string>(
    path: Known<'patch', Path>,
    body: BodyOf<'patch', Path>,
  ): Promise<ResultOf<'patch', Path>> {
    return this.#command('PATCH', path, jsonBody(body));
  }

  delete<Path extends string>(path: Known<'delete', Path>): Promise<ResultOf<'delete', Path>> {
    return this.#command('DELETE', path, { type: 'text/plain', content: [] });
  }

  upload<Path extends string>(
    path: Known<'post', Path>,
    files: readonly LocalFile[],
    query?: QueryOf<'post', Path>,
  ): Promise<ResultOf<'post', Path>> {
    return this.#command('POST', path, multipart(files), query);
  }
}
