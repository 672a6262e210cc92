import { once } from 'node:events';
import { rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Installation, sharedInstallation } from '../support/installation.ts';
import { bill, estimate } from '../support/tables.ts';
import { processesOf, temporalPid } from '../support/temporal.ts';

const books = sharedInstallation({}, new Installation());
const SEP = '2026-09';
const patiently = (read) => expect.poll(read, { timeout: 60_000, interval: 200 });

test('it listens on loopback, keeps its token private, and refuses a second server on its folder', async () => {
  expect(books.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(statSync(join(books.data, 'server.json')).mode & 0o777).toBe(0o600);
  const second = await books.cli(['serve', '--port', '0']);
  expect(second).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`Another Closebook server is using ${books.data}, at ${books.url}`),
  });
  expect((await books.cli(['periods'])).status).toBe(0);
});

test('a worker or a Temporal that dies is started again', async () => {
  await books.addMeters(SEP, { meter: 'WH' });
  process.kill(processesOf(books).find(({ args }) => args.includes('worker-process')).pid, 'SIGKILL');
  process.kill(temporalPid(books), 'SIGKILL');
  await books.import(estimate('WH', SEP, 12400));
  expect(await books.close(SEP)).toBe(1);
});

test('after kill -9 of the server alone, a restart ends the Temporal that was left over', async () => {
  const killed = { server: books.server };
  process.kill(books.server.pid, 'SIGKILL');
  await once(books.server, 'exit');
  await patiently(() => processesOf(killed).map(({ pid }) => pid)).toEqual([temporalPid(books)]);
  await books.start();
  expect(processesOf(killed)).toEqual([]);
  await books.import(bill('WH', SEP, 'INV-9', 11900));
  expect(await books.standing(SEP, 'WH')).toBe('actual 11900');
});

test("a period is revised, and a review resumed, after Temporal's state is deleted or ruined", async () => {
  const { seal } = await books.report(SEP, { version: 1 });
  await books.stop();
  rmSync(join(books.data, 'temporal'), { recursive: true });
  await books.start();
  await books.as('owner').post(`/periods/${SEP}/revise`, { reason: 'The bill arrived' });
  const { digest } = await books.as('reviewer').post(`/periods/${SEP}/submit`);

  await books.stop('SIGKILL');
  for (const name of ['state.db', 'state.db-wal']) writeFileSync(join(books.data, 'temporal', name), 'not a database');
  await books.start();
  expect(await books.as('owner').post(`/periods/${SEP}/approve`, { digest })).toMatchObject({ version: 2 });
  expect((await books.report(SEP, { version: 1 })).seal).toBe(seal);
});

test('Ctrl-C stops everything, and commands then say that no server runs', async () => {
  expect(processesOf(books).length).toBeGreaterThanOrEqual(3);
  await books.stop('SIGINT');
  expect([books.server.exitCode, processesOf(books)]).toEqual([0, []]);
  expect(await books.cli(['report', SEP, '--json'])).toMatchObject({
    status: 1,
    json: { error: { code: 'unavailable' } },
  });
});
