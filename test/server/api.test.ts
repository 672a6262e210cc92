import { readdirSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROUTES } from '../../api/routes/index.ts';
import { LIMITS } from '../../domain/shared/limits.ts';
import { sharedInstallation } from '../support/installation.ts';
import { bill, csv } from '../support/tables.ts';

const books = sharedInstallation();
const SEP = '2026-09';

async function call(method, path, { body, token = books.tokens.admin, headers = {} } = {}) {
  const sent = typeof body === 'string' ? body : JSON.stringify(body);
  const response = await fetch(`${books.url}/api/v1${path}`, {
    method,
    body: sent,
    headers: { 'content-type': 'application/json', authorization: `Bearer ${token}`, ...headers },
  });
  return { status: response.status, headers: response.headers, body: await response.json() };
}

test('every error has one shape, and a fitting status', async () => {
  const cases = [
    [401, 'unauthenticated', call('GET', '/periods', { token: 'cb_wrong' })],
    [401, 'unauthenticated', call('GET', '/nowhere', { token: '' })],
    [403, 'forbidden', call('POST', '/rebuild', { token: books.tokens.owner })],
    [404, 'not-found', call('GET', '/nowhere')],
    [404, 'not-found', call('GET', `/periods/${SEP}?version=3`)],
    [400, 'invalid', call('GET', '/periods/2026-13')],
    [400, 'invalid', call('POST', '/policies', { body: '{"name":' })],
    [400, 'invalid', call('POST', `/periods/${SEP}/revise`, { body: { reason: ' ' } })],
    [400, 'invalid', call('POST', `/periods/${SEP}/submit`, { body: { acceptgaps: true } })],
    [400, 'invalid', call('POST', '/imports', { body: {} })],
    [409, 'wrong-status', call('POST', `/periods/${SEP}/revise`, { body: { reason: 'Why not' } })],
    [413, 'too-large', call('POST', '/policies', { body: { reason: 'x'.repeat(LIMITS.jsonBytes) } })],
  ];
  for (const [status, code, answer] of cases)
    expect(await answer).toMatchObject({ status, body: { error: { code, message: expect.any(String) } } });
});

test('an idempotency key acts once, and cannot be used for something else', async () => {
  const post = (value) =>
    call('POST', '/policies', {
      body: { name: 'organisation', value, reason: 'Named' },
      headers: { 'idempotency-key': 'k1' },
    });
  const [first, again] = await Promise.all([post('Example'), post('Example')]);
  expect([first.status, again.body]).toEqual([200, first.body]);
  expect((await books.api.get('/policies')).history).toHaveLength(1);
  expect(await post('Other')).toMatchObject({ status: 422, body: { error: { code: 'key-reused' } } });
});

test('a command that is not waited for answers 202, and only its sender can follow it', async () => {
  const { status, headers } = await call('POST', '/rebuild', { headers: { prefer: 'wait=0' } });
  const path = headers.get('location').replace('/api/v1', '');
  expect([status, (await call('GET', path)).body.request.status]).toEqual([202, 'done']);
  expect((await call('GET', path, { token: books.tokens.owner })).status).toBe(404);
});

test('lists come in pages, and totals are for the whole', async () => {
  const names = ['A', 'B', 'C', 'D', 'E'];
  await books.addMeters(SEP, ...names.map((meter) => ({ meter })));
  await books.import(...names.map((meter) => bill(meter, SEP, `I-${meter}`, 10)));
  expect(await books.report(SEP, { limit: 2, offset: 2 })).toMatchObject({
    meters: [{ meter: 'C' }, { meter: 'D' }],
    page: { total: 5, next: 4 },
    totals: [{ quantity: '50' }],
  });
  expect((await books.api.all(`/periods/${SEP}`, 'meters', { limit: 2 })).meters.map(({ meter }) => meter)).toEqual(
    names,
  );
});

test('a user with some sites sees only their figures, and no original that holds another site', async () => {
  await books.addUser('local', 'reviewer', ['a']);
  const local = books.as('local');
  expect(await local.get(`/periods/${SEP}`)).toMatchObject({
    meters: [{ meter: 'A' }],
    totals: [{ quantity: '10' }],
    filter: 'Only A',
  });
  const [shared] = (await books.api.get('/documents')).documents;
  const [own] = (await books.import(bill('A', SEP, 'I-A', '0.01', { unit: 'MWh' }))).documents;
  expect((await local.get('/documents')).documents.map(({ sha256 }) => sha256)).toEqual([own.sha256]);
  const [{ id }] = (await books.api.get(`/periods/${SEP}/trace`, { meter: 'B' })).records;
  await expect(local.get(`/periods/${SEP}/trace`, { meter: 'B' })).rejects.toMatchObject({ code: 'not-found' });
  for (const asked of [
    () => local.download(`/documents/${shared.sha256}/original`),
    () => local.post(`/periods/${SEP}/submit`),
    () => local.post(`/records/${id}/withdraw`, { reason: 'No' }),
  ]) {
    await expect(asked()).rejects.toMatchObject({ code: 'forbidden' });
  }
});

test('tokens are stored only as hashes, and stop working when revoked', async () => {
  const { token } = await books.as('owner').post('/me/tokens', { name: 'Script' });
  expect(JSON.stringify(await books.inDatabase((tx) => tx('tokens')))).not.toContain(token.slice(3));
  const me = (await call('GET', '/me', { token })).body;
  const { id } = (await books.as('owner').get(`/users/${me.id}/tokens`)).tokens.at(-1);
  await books.as('owner').delete(`/users/${me.id}/tokens/${id}`);
  expect((await call('GET', '/me', { token })).status).toBe(401);
});

test('OpenAPI describes every route, and answers are as it says', async () => {
  const { paths } = await books.api.get('/openapi.json');
  for (const { path, method } of ROUTES) expect(paths[path][method].responses[200]).toBeDefined();
  expect(paths['/periods/{period}/approve'].post.requestBody.content['application/json'].schema.required).toEqual([
    'digest',
  ]);
  await books.close(SEP);
  const asked = {
    '/periods': '',
    '/periods/{period}': '',
    '/periods/{period}/trace': '?meter=A&version=1',
    '/periods/{period}/explanation': '?from=1',
    '/documents': '',
    '/meters': '',
    '/factors': '',
  };
  for (const [path, query] of Object.entries(asked)) {
    const { body } = await call('GET', path.replace('{period}', SEP) + query);
    expect(ROUTES.find((each) => each.path === path && each.method === 'get').result.parse(body)).toEqual(body);
  }
});

test('a file past the limit refuses its whole upload, and nothing of it is stored', async () => {
  const stored = () => readdirSync(join(books.data, 'originals'), { recursive: true });
  const [before, huge] = [stored(), books.write('huge.csv', '')];
  truncateSync(huge, LIMITS.fileBytes + 1);
  const files = [
    { name: 'fine.csv', path: books.write('fine.csv', csv([bill('A', SEP, 'NEW', 1)])) },
    { name: 'huge.csv', path: huge },
  ];
  await expect(books.api.upload('/imports', files)).rejects.toMatchObject({
    code: 'too-large',
    message: expect.stringContaining('huge.csv is larger than the limit of 250 MB'),
  });
  expect(stored()).toEqual(before);
  expect(await books.cli(['import', huge, '--json'])).toMatchObject({
    status: 1,
    json: { error: { code: 'too-large' } },
  });
});

test('health and readiness need no login, and metrics do', async () => {
  expect(await call('GET', '/health/ready', { token: '' })).toMatchObject({ status: 200, body: { status: 'ready' } });
  expect((await call('GET', '/metrics', { token: '' })).status).toBe(401);
  const metrics = String(await books.api.download('/metrics'));
  expect(metrics).toMatch(/^closebook_unfinished_requests 0$/m);
  expect(metrics).toMatch(/^closebook_http_request_seconds_count\{.*route="\/periods\/:period",status="200"\} \d+$/m);
});
