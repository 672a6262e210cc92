// Against a real S3-compatible server: `rclone serve s3`, from PATH or CLOSEBOOK_RCLONE.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { s3Store } from '../../connectors/s3.ts';
import { isTransient } from '../../db/database.ts';
import { Originals } from '../../db/originals.ts';
import { sha256 } from '../../domain/shared/hash.ts';

const folder = mkdtempSync(join(tmpdir(), 'closebook-s3-'));
const bucket = join(folder, 'store', 'ledger');
const env = {
  AWS_ACCESS_KEY_ID: 'closebook',
  AWS_SECRET_ACCESS_KEY: randomBytes(20).toString('hex'),
  AWS_ENDPOINT_URL: '',
};
let server: ReturnType<typeof spawn>;

beforeAll(async () => {
  mkdirSync(bucket, { recursive: true });
  const keys = `${env.AWS_ACCESS_KEY_ID},${env.AWS_SECRET_ACCESS_KEY}`;
  const options = ['--addr', '127.0.0.1:0', '--auth-key', keys, '--config', '', '--cache-dir', join(folder, 'cache')];
  server = spawn(process.env.CLOSEBOOK_RCLONE ?? 'rclone', ['serve', 's3', join(folder, 'store'), ...options]);
  env.AWS_ENDPOINT_URL = await new Promise((resolve, reject) => {
    let output = '';
    server.on('error', reject).on('exit', () => reject(new Error(output)));
    server.stderr.on('data', (chunk) => {
      output += chunk;
      const [address] = /http:\/\/127\.0\.0\.1:\d+\//.exec(output) ?? [];
      if (address) resolve(address);
    });
  });
});

afterAll(() => {
  server.kill();
  rmSync(folder, { recursive: true, force: true });
});

async function originalsAt(location, more = {}) {
  const staging = mkdtempSync(join(folder, 'machine-'));
  const originals = new Originals(staging, s3Store(location, { ...env, ...more }));
  await originals.prepare();
  return { originals, staging };
}

test('what one machine keeps, another reads, and nothing stays on the first', async () => {
  const [one, other] = [await originalsAt('s3://ledger/close book/'), await originalsAt('s3://ledger/close book')];
  const contents = [Buffer.alloc(0), randomBytes(9_000_000), ...Array.from({ length: 40 }, () => randomBytes(100))];
  await one.originals.keep(await Promise.all(contents.map((bytes) => one.originals.stage(bytes))));
  for (const bytes of contents) expect((await other.originals.read(sha256(bytes))).equals(bytes)).toBe(true);
  const hash = sha256(contents[2]);
  expect(readFileSync(join(bucket, 'close book', hash.slice(0, 2), hash))).toEqual(contents[2]);
  expect(readdirSync(one.staging, { recursive: true })).toEqual(['incoming']);
});

test('a missing or damaged original is told apart, and sending it again mends it', async () => {
  const { originals } = await originalsAt('s3://ledger');
  const bytes = Buffer.from('meter,quantity\nA,11900\n');
  await expect(originals.read(sha256(bytes))).rejects.toThrow('is missing');
  const { sha256: hash } = await originals.put(bytes);
  writeFileSync(join(bucket, hash.slice(0, 2), hash), 'meter,quantity\nA,11901\n');
  await expect(originals.read(hash)).rejects.toThrow('is damaged');
  await originals.put(bytes);
  expect(await originals.read(hash)).toEqual(bytes);
});

test('keys can come from files', async () => {
  writeFileSync(join(folder, 'key'), `${env.AWS_SECRET_ACCESS_KEY}\n`);
  const fromFile = { AWS_SECRET_ACCESS_KEY: '', AWS_SECRET_ACCESS_KEY_FILE: join(folder, 'key') };
  expect(await s3Store('s3://ledger', { ...env, ...fromFile }).get(sha256('absent'))).toBeUndefined();
});

test('settings that cannot work are refused at once', () => {
  expect(() => s3Store('s3://', env)).toThrow('s3://bucket/prefix');
  expect(() => s3Store('s3://ledger/../other', env)).toThrow('s3://bucket/prefix');
  expect(() => s3Store('s3://ledger', { AWS_ENDPOINT_URL: env.AWS_ENDPOINT_URL })).toThrow('need AWS_ACCESS_KEY_ID');
});

test('a wrong key, a missing bucket or a store that is down is a fault, and never a missing original', async () => {
  const hash = sha256('absent');
  const wrong = s3Store('s3://ledger', { ...env, AWS_SECRET_ACCESS_KEY: 'wrong' });
  await expect(wrong.get(hash)).rejects.toThrow(
    'The store of originals answered with status 403 SignatureDoesNotMatch.',
  );
  await expect(s3Store('s3://nowhere', env).get(hash)).rejects.toThrow('404 NoSuchBucket');
  server.kill();
  await once(server, 'exit');
  expect(await s3Store('s3://ledger', env).get(hash).catch(isTransient)).toBe(true);
});
