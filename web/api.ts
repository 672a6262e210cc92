// The API client. A refusal rejects with a `Refusal`, and a 202 is followed until the work is done.
import type { Client } from '../api/client.ts';
import type { RequestAnswer } from '../api/commands.ts';
import { Refusal } from '../domain/shared/refusal.ts';

export type Query = Record<string, string | number | boolean | null | undefined>;
/** `fraction` is known while bytes are being sent. */
export type OnProgress = (text: string, fraction?: number) => void;

let csrfToken = '';
export function setCsrfToken(token: string): void {
  csrfToken = token;
}

/** A path with those of the values that are given. */
export function withQuery(path: string, query: Query = {}): string {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== null && value !== '');
  return given.length > 0 ? `${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}` : path;
}

/** For a link or a picture. The browser sends the session with it. */
export const apiUrl = (path: string, query?: Query): string => `/api/v1${withQuery(path, query)}`;

// Unlike fetch, XMLHttpRequest reports the progress of an upload.
function exchange(method: string, url: string, body?: unknown, onProgress?: OnProgress): Promise<[number, unknown]> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open(method, url);
    request.responseType = 'json';
    request.setRequestHeader('X-CSRF-Token', csrfToken);
    request.setRequestHeader('Prefer', `wait=${onProgress ? 1 : 20}`);
    request.onerror = () =>
      reject(new Refusal('unavailable', 'The server cannot be reached. Check that it is running, then try again.'));
    request.onload = () => {
      const { status, response } = request;
      if (status < 400) return resolve([status, response]);
      const { code = 'unavailable', message = `The server answered ${status}.`, details } = response?.error ?? {};
      reject(new Refusal(code, message, details));
    };
    if (body instanceof FormData) {
      request.upload.onprogress = ({ loaded, total }) => onProgress?.('Sending', loaded / total);
      return request.send(body);
    }
    if (body !== undefined) request.setRequestHeader('Content-Type', 'application/json');
    request.send(JSON.stringify(body));
  });
}

async function send<T>(method: string, url: string, body?: unknown, onProgress?: OnProgress): Promise<T> {
  const [status, answer] = await exchange(method, url, body, onProgress);
  if (status !== 202) return answer as T;
  let { request } = answer as RequestAnswer;
  while (request.status === 'running') {
    onProgress?.(request.progress ?? 'Working');
    const [, next] = await exchange('GET', apiUrl(`/requests/${request.id}`), undefined, onProgress);
    ({ request } = next as RequestAnswer);
  }
  if (request.error) throw new Refusal(request.error.code, request.error.message, request.error.details);
  return request.result as T;
}

export const api: Client<File, [onProgress?: OnProgress]> = {
  get: (path, query) => send('GET', apiUrl(path, query)),
  post: (path, body, onProgress) => send('POST', apiUrl(path), body ?? {}, onProgress),
  patch: (path, body) => send('PATCH', apiUrl(path), body),
  delete: (path) => send('DELETE', apiUrl(path)),
  upload(path, files, query, onProgress) {
    const form = new FormData();
    for (const file of files) form.append('file', file, file.webkitRelativePath || file.name);
    return send('POST', apiUrl(path, query), form, onProgress);
  },
};
