// The same capabilities through the real server and the command line, with their roles.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { billFor } from '../ledger/accounting.ts';
import { sharedInstallation } from '../support/installation.ts';
import { csv } from '../support/tables.ts';

const installation = sharedInstallation();
const run = async (line, ...more) => {
  const { status, stdout, stderr } = await installation.cli([...line.split(' '), ...more]);
  expect(status, stderr).toBe(0);
  return stdout;
};

beforeAll(async () => {
  await installation.addUser('viewer');
  await installation.addUser('local', 'owner', ['Elsewhere']);
  await installation.addMeters('2025-03', { meter: 'WH', region: 'GB', from: '2025-02-01' });
  await installation.import(billFor('WH', '2025-02', 2800));
});

test('a quarter goes from an estimate to a pack that verifies', async () => {
  expect(await run('estimate 2025-03 --method recent-average --dry-run')).toContain('3,100 kWh');
  await run('estimate 2025-03 --method recent-average --reason Late');
  await installation.import(billFor('WH', '2025-03', 6200));
  expect(await run('estimates')).toContain('-50%');
  expect(await run('warnings 2025-03')).toContain('100% above');

  const table = csv([
    {
      id: 'own',
      version: 1,
      activity: 'electricity',
      region: 'GB',
      from: '2025-01-01',
      to: '2025-12-31',
      unit: 'kWh',
      kg_co2e: '0.2',
      source: 'Test',
    },
  ]);
  expect(await run('factors import --dry-run', installation.write('factors.csv', table))).toContain('+142.6');
  await run('factors supplier --meter WH --kg-co2e 0.1 --from 2025-01-01 --to 2025-12-31 --source Contract');
  await run(
    'certificates add --meter WH --from 2025-03 --market gb --vintage 2025 --first G1 --last G2 --evidence Seven --file',
    installation.write('statement.txt', 'Seven'),
  );
  expect((await installation.report('2025-03')).emissions).toMatchObject({
    scope2Location: '1097.4',
    scope2Market: '420',
  });
  expect(await run('trace 2025-03 --meter WH')).toContain('2,000 kWh on certificates');

  for (const month of ['2025-02', '2025-03']) await installation.close(month);
  const { digest } = await installation.as('reviewer').post('/years/FY2025-Q1/submit');
  const { seal } = JSON.parse(await run(`year approve FY2025-Q1 --json --digest ${digest}`));
  expect(await run('year report FY2025-Q1 --version 1')).toContain('Quarter to March 2025, version 1');

  const out = join(installation.folder, 'quarter.zip');
  await run('pack FY2025-Q1 --out', out);
  expect(await run(`verify --seal ${seal}`, out)).toContain('Scope 2, market-based: 700 kg CO2e');
  expect(await run('check')).toContain('3 approved versions');
  await run('facts export --approved --out', join(installation.folder, 'tables'));
  expect(readFileSync(join(installation.folder, 'tables', 'dates.csv'), 'utf8')).toContain('March 2025, version 1');
}, 240_000);

test.each([
  ['viewer', 'get', '/packs/2025-02'],
  ['local', 'get', '/packs/2025-02'],
  ['owner', 'get', '/check'],
  ['local', 'get', '/factors/changes'],
  ['viewer', 'post', '/periods/2025-03/estimates'],
  ['reviewer', 'post', '/certificates'],
  ['reviewer', 'post', '/years/FY2025/approve'],
  ['local', 'post', '/years/FY2025/submit'],
])('%s may not %s %s', async (who, method, path) => {
  await expect(installation.as(who)[method](path)).rejects.toMatchObject({ code: 'forbidden' });
});

test('a user without the site sees nothing of it', async () => {
  for (const path of [
    '/certificates',
    '/estimates',
    '/periods/2025-03/checks',
    '/factors/tasks',
    '/factors?origin=own',
    '/years/FY2025',
  ])
    expect(JSON.stringify(await installation.as('local').get(path))).not.toContain('WH');
});

test("a link opens the fact tables and nothing else, with its maker's sites, until it is ended", async () => {
  const link = (who) => installation.as(who).post('/fact-links', { name: 'Power BI' });
  const get = (path, headers) => fetch(installation.url + path, { headers });
  const [{ id, key, paths }, limited] = [await link('viewer'), await link('local')];
  const latest = (path) => path.replace('approved', 'latest');
  expect(await (await get(latest(paths[0]))).text()).toContain('"WH"');
  expect(await (await get(latest(limited.paths[0]))).text()).not.toContain('"WH"');
  expect((await get('/api/v1/periods', { authorization: `Bearer ${key}` })).status).toBe(401);
  expect((await get('/api/v1/feeds/facts.csv')).status).toBe(401);
  await expect(installation.as('local').delete(`/fact-links/${id}`)).rejects.toMatchObject({
    code: 'not-found',
  });
  await installation.as('viewer').delete(`/fact-links/${id}`);
  expect((await get(paths[0])).status).toBe(401);
});
