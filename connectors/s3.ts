import { readFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { AwsClient } from 'aws4fetch';
import type { FileStore } from '../db/file-store.ts';
import { chunks } from '../domain/shared/collections.ts';
import { sha256 as hashOf } from '../domain/shared/hash.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { causeOf } from './failure.ts';
import { type Environment, readSecret } from './secrets.ts';

const ATTEMPTS = 4;
const FIRST_PAUSE_MS = 200;
const TIMEOUT_MS = 600_000;
/** A file is in memory while it is sent, so large ones go one at a time. */
const AT_ONCE = { files: 16, bytesEach: 8_000_000 };

const EMPTY = hashOf('');

/** Marked as a disk's fault is, so that the work that met it is tried again. */
const fault = (cause: string): Error => Object.assign(new Error(`The store of originals ${cause}.`), { code: 'EIO' });

function addressOf(location: string, region: string, env: Environment): string {
  const [, bucket, prefix = ''] = /^s3:\/\/([a-z0-9][a-z0-9.-]{1,61}[a-z0-9])(?:\/(.*))?$/.exec(location) ?? [];
  const folders = prefix.split('/').filter(Boolean);
  if (!bucket || folders.some((name) => /^\.\.?$/.test(name)))
    throw new Refusal('invalid', 'The place of the originals must look like s3://bucket/prefix.');
  const path = folders.map((name) => `/${encodeURIComponent(name)}`).join('');
  const endpoint = env.AWS_ENDPOINT_URL_S3 || env.AWS_ENDPOINT_URL;
  if (endpoint && !(/^https?:\/\/[^@?#]+$/.test(endpoint) && URL.canParse(endpoint)))
    throw new Refusal('invalid', 'AWS_ENDPOINT_URL must be an address such as https://s3.example.com.');
  if (endpoint) return `${endpoint.replace(/\/+$/, '')}/${bucket}${path}`;
  const host = `s3.${region}.amazonaws.com`;
  // Amazon's certificate does not cover a bucket with a dot in its name.
  return bucket.includes('.') ? `https://${host}/${bucket}${path}` : `https://${bucket}.${host}${path}`;
}

interface Answer {
  status: number;
  bytes: Buffer;
}

/** Only the code is shown: the rest of an error can repeat the request's signature and token. */
const codeIn = ({ bytes }: Answer): string => /<Code>(\w+)<\/Code>/.exec(bytes.toString('utf8', 0, 2000))?.[1] ?? '';
const refused = (answer: Answer): Error => fault(`answered with status ${answer.status} ${codeIn(answer)}`.trim());

/** Originals in an S3-compatible bucket, laid out as in a folder. Keys come from `env` and from nowhere else. */
export function s3Store(location: string, env: Environment): FileStore {
  const region = env.AWS_REGION || env.AWS_DEFAULT_REGION || 'us-east-1';
  const address = addressOf(location, region, env);
  const isSet = (name: string): boolean => Boolean(env[name] || env[`${name}_FILE`]);
  if (!isSet('AWS_ACCESS_KEY_ID') || !isSet('AWS_SECRET_ACCESS_KEY'))
    throw new Refusal('invalid', 'Originals in S3 need AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY.');
  const cache = new Map<string, ArrayBuffer>();

  async function exchange(sha256: string, body?: Buffer): Promise<Answer> {
    const client = new AwsClient({
      accessKeyId: await readSecret('AWS_ACCESS_KEY_ID', env),
      secretAccessKey: await readSecret('AWS_SECRET_ACCESS_KEY', env),
      sessionToken: isSet('AWS_SESSION_TOKEN') ? await readSecret('AWS_SESSION_TOKEN', env) : undefined,
      service: 's3',
      region,
      cache,
      retries: 0,
    });
    // With the content's hash in the signature, the store can refuse bytes that were damaged on the way.
    const call = body ? { method: 'PUT', body, headers: { 'x-amz-content-sha256': sha256 } } : {};
    for (let attempt = 1; ; attempt += 1) {
      try {
        const response = await client.fetch(`${address}/${sha256.slice(0, 2)}/${sha256}`, {
          ...call,
          redirect: 'manual',
          signal: AbortSignal.timeout(TIMEOUT_MS),
        });
        const answer = { status: response.status, bytes: Buffer.from(await response.arrayBuffer()) };
        if ((answer.status < 500 && answer.status !== 429) || attempt === ATTEMPTS) return answer;
      } catch (error) {
        if (attempt === ATTEMPTS) throw fault(`did not answer: ${causeOf(error)}`);
      }
      await sleep(FIRST_PAUSE_MS * 2 ** (attempt - 1));
    }
  }

  /** Without ListBucket, S3 denies a key that is missing. Reading one that is surely there tells that from a real denial. */
  async function mayRead(): Promise<boolean> {
    if ((await exchange(EMPTY)).status === 200) return true;
    return (await exchange(EMPTY, Buffer.alloc(0))).status === 200 && (await exchange(EMPTY)).status === 200;
  }

  return {
    async get(sha256) {
      const answer = await exchange(sha256);
      if (answer.status === 200) return answer.bytes;
      // A missing bucket is also a 404, and must not make every original look lost.
      if (answer.status === 404 && codeIn(answer) === 'NoSuchKey') return undefined;
      if (answer.status === 403 && codeIn(answer) === 'AccessDenied' && (await mayRead())) return undefined;
      throw refused(answer);
    },

    async put(files) {
      const small = files.filter(({ size }) => size <= AT_ONCE.bytesEach);
      const large = files.filter(({ size }) => size > AT_ONCE.bytesEach);
      for (const some of [...chunks(small, AT_ONCE.files), ...chunks(large, 1)]) {
        const answers = await Promise.all(some.map(async ({ sha256, path }) => exchange(sha256, await readFile(path))));
        const refusal = answers.find(({ status }) => status !== 200);
        if (refusal) throw refused(refusal);
      }
    },
  };
}
