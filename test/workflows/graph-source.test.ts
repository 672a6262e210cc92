import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeEach, describe, expect, test } from 'vitest';
import { Installation, sharedInstallation } from '../support/installation.ts';
import { searchOf } from '../support/leaks.ts';
import { CLIENT_SECRET, Graph } from '../support/stand-ins/graph.ts';
import { LOST } from '../support/stand-ins/server.ts';
import { bill, csv } from '../support/tables.ts';

const secrets = mkdtempSync(join(tmpdir(), 'closebook-secrets-'));
writeFileSync(join(secrets, 'graph'), `${CLIENT_SECRET}\n`);
afterAll(() => rmSync(secrets, { recursive: true }));

const WRONG = 'a-wrong+secret~do-not-leak';
const app = sharedInstallation(
  { CLOSEBOOK_SECRET_GRAPH_FILE: join(secrets, 'graph'), CLOSEBOOK_SECRET_WRONG: WRONG },
  new Installation(),
);

let graph: Graph;
let period: string;
let month = 0;
const credentials = [CLIENT_SECRET, encodeURIComponent(CLIENT_SECRET), WRONG];

const meter = (n) => `${period} M${n}`;
const billOf = (n, quantity = n * 100) => csv([bill(meter(n), period, `${period}-${n}`, quantity)]);
const setUp = (more = {}) =>
  app.api.post('/sources', { name: period, settings: { ...graph.settings, ...more }, replace: true });
const removed = async () =>
  (await app.api.get('/removals')).removals.filter(({ source }) => source === period).map(({ name }) => name);

async function sync() {
  const { syncs, documents } = await app.api.post('/syncs', { source: period });
  return { ...syncs[0], documents: documents.map(({ name }) => name) };
}

beforeEach(async () => {
  period = `2024-${String(++month).padStart(2, '0')}`;
  graph = await new Graph().start();
  graph.addFolder('Bills');
  graph.addFolder('Gas', 'Bills');
  graph.addFolder('Private');
  graph.put('1.csv', billOf(1));
  graph.put('2.csv', billOf(2), 'Gas');
  graph.put('3.csv', billOf(3), 'Private');
  await app.addMeters(period, ...[1, 2, 3].map((n) => ({ meter: meter(n) })));
  await setUp();
});

afterEach(() => {
  credentials.push(...graph.issued, ...graph.downloads.grants.keys());
  graph.stop();
});

describe('a SharePoint source', () => {
  test('pages through the drive, takes its folder only, and then asks for changes alone', async () => {
    expect(await sync()).toMatchObject({ failure: null, documents: ['1.csv', 'Gas/2.csv'] });
    expect(await app.standing(period, meter(2))).toBe('actual 200');
    expect(graph.drain().filter((call) => call.endsWith('/delta'))).toHaveLength(4);
    expect(graph.downloads.calls.map(({ headers }) => headers.authorization)).toEqual([undefined, undefined]);

    expect(await sync()).toMatchObject({ failure: null, taken: 0, files: 2 });
    expect(graph.drain()).toEqual(['POST /example.com/oauth2/v2.0/token', 'GET /v1.0/drives/b!one/root/delta']);
  });

  test('renames change nothing, and a folder that is moved in or deleted brings or takes its files', async () => {
    await sync();
    graph.change('1.csv', { name: 'first.csv' });
    graph.change('1.csv', { name: 'one.csv' });
    graph.change('Gas', { name: 'Heating' });
    graph.change('Bills', { name: 'Invoices' });
    expect(await sync()).toMatchObject({ failure: null, renamed: 2, removed: 0, documents: [] });

    graph.change('Private', { parentReference: { id: 'Bills' } });
    graph.remove('Gas');
    expect(await sync()).toMatchObject({ removed: 1, documents: ['Private/3.csv'] });
    expect(await removed()).toEqual(['Heating/2.csv']);
    expect(await app.standing(period, meter(2))).toBe('actual 200');
  });

  test('after an expired delta token it lists again, fetches only what changed, and sees what went', async () => {
    await sync();
    graph.remove('2.csv');
    graph.put('3.csv', billOf(3));
    graph.expireDeltaTokens();
    graph.calls.length = 0;
    expect(await sync()).toMatchObject({ failure: null, removed: 1, documents: ['3.csv'] });
    expect(graph.calls[2].query.get('fresh')).toBe('1');
    expect(graph.drain().filter((call) => call.endsWith('/content'))).toHaveLength(1);
    expect(await removed()).toEqual(['Gas/2.csv']);
  });

  test('waits as long as Retry-After says, and signs in again when its token has expired', async () => {
    graph.next(/page=0-2/, () => [429, { error: { code: 'TooManyRequests' } }, { 'retry-after': '1.5' }]);
    graph.next(/page=0-4/, () => LOST);
    graph.next(/content/, (act) => {
      graph.tokens.clear();
      return act();
    });
    graph.downloads.next(/GET/, () => [503, '', { 'retry-after': '1' }]);
    expect(await sync()).toMatchObject({ failure: null, taken: 2 });
    const [throttled, repeated] = graph.calls.filter(({ query }) => query.get('page') === '0-2');
    expect(repeated.at - throttled.at).toBeGreaterThanOrEqual(1490);
    expect(graph.issued).toHaveLength(2);
  });

  test('a download that is cut short is not taken, and the next sync gets it', async () => {
    graph.downloads.next(/GET/, async (act, response) => {
      const [status, bytes, headers] = act();
      await new Promise((written) => response.writeHead(status, headers).write(bytes.subarray(0, -4), written));
      return LOST;
    });
    expect(await sync()).toMatchObject({ failure: expect.stringContaining('1.csv'), documents: ['Gas/2.csv'] });
    expect(await app.standing(period, meter(1))).toBe('missing null');
    expect(await sync()).toMatchObject({ failure: null, documents: ['1.csv'] });
  });

  test('a listing that fails half way, or comes back empty, removes nothing', async () => {
    await sync();
    graph.expireDeltaTokens();
    graph.next(/page=/, () => [403, { error: { code: 'accessDenied', message: 'Access denied.' } }]);
    expect((await sync()).failure).toBe('Microsoft Graph answered with status 403: Access denied');
    graph.next(/delta/, () => [429, '', { 'retry-after': '3600' }]);
    expect((await sync()).failure).toContain('asks for a wait of more than 10 minutes');
    graph.next(/delta/, () => LOST, 4);
    expect((await sync()).failure).toContain('did not answer');
    for (const id of ['1.csv', '2.csv']) graph.remove(id);
    expect((await sync()).failure).toContain('It is empty, but held 2 files before');
    graph.remove('Bills');
    expect((await sync()).failure).toBe('The drive has no folder Bills');
    expect(await removed()).toEqual([]);
    expect(await app.standing(period, meter(1))).toBe('actual 100');
  });

  test('gives its token to no other address than Graph', async () => {
    graph.next(/delta/, () => [200, { value: [], '@odata.nextLink': `${graph.downloads.url}/next` }]);
    expect((await sync()).failure).toContain('a link to another address');
    expect(graph.downloads.calls).toEqual([]);
  });

  test('no secret, token or download address reaches the database, the log or a history', async () => {
    await sync();
    await setUp({ secret: 'CLOSEBOOK_SECRET_WRONG' });
    expect((await sync()).failure).toBe("Microsoft's sign-in answered with status 401: Invalid client secret [secret]");
    await setUp({ secret: 'CLOSEBOOK_SECRET_UNSET' });
    expect((await sync()).failure).toContain('has no secret in CLOSEBOOK_SECRET_UNSET');
    await expect(setUp({ secret: CLIENT_SECRET })).rejects.toThrow('not the secret itself');
    await expect(setUp({ secret: 'PATH' })).rejects.toMatchObject({ code: 'invalid' });

    const placesHolding = await searchOf(app);
    expect(placesHolding([...credentials, ...graph.issued, ...graph.downloads.grants.keys()])).toEqual([]);
    expect(placesHolding(['CLOSEBOOK_SECRET_WRONG'])).not.toEqual([]);
    const inHistory = (text) => placesHolding([text]).some((name) => name.startsWith('temporal'));
    expect([inHistory('syncSources'), inHistory('Gas/2.csv')]).toEqual([true, false]);
  });
});
