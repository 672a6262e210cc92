// As S3's GetObject reference has it: without s3:ListBucket, a key that does not exist answers 403.
import { expect, onTestFinished, test } from 'vitest';
import { s3Store } from '../../connectors/s3.ts';
import { StandIn } from '../support/stand-ins/server.ts';

async function bucketThatAllows(...methods) {
  const [server, keys] = [await new StandIn().start(), new Map()];
  onTestFinished(() => server.stop());
  server.answer = ({ method, path, body }) => {
    if (methods.includes(method) && method === 'PUT') keys.set(path, body);
    return methods.includes(method) && keys.has(path)
      ? [200, keys.get(path)]
      : [403, '<Error><Code>AccessDenied</Code></Error>'];
  };
  return s3Store('s3://ledger', { AWS_ACCESS_KEY_ID: 'a', AWS_SECRET_ACCESS_KEY: 'b', AWS_ENDPOINT_URL: server.url });
}

test('a missing key is only missing, where the bucket cannot be listed', async () => {
  expect(await (await bucketThatAllows('GET', 'PUT')).get('0'.repeat(64))).toBeUndefined();
});

test.each([[['PUT']], [[]]])('a bucket that allows only %j does not make originals look lost', async (methods) => {
  await expect((await bucketThatAllows(...methods)).get('0'.repeat(64))).rejects.toThrow('403 AccessDenied');
});
