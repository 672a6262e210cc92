import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pino } from 'pino';
import { afterAll, expect, test } from 'vitest';
import { end } from '../../runtime/supervised.ts';
import { findTemporalCli } from '../../runtime/temporal-cli.ts';
import { TemporalServer } from '../../runtime/temporal-server.ts';
import { freePort } from '../../scripts/postgres-server.js';
import { BIN, Installation } from '../support/installation.ts';
import { POSTGRES } from '../support/postgres.ts';
import { bill, csv } from '../support/tables.ts';

const SEP = '2026-09';
const [one, two] = [new Installation(), new Installation()];
const children = [];

afterAll(async () => {
  for (const child of children.reverse()) await end(child);
  for (const api of [two, one]) await api.dispose();
});

async function startWorker() {
  const metrics = `127.0.0.1:${await freePort()}`;
  const worker = spawn(process.execPath, [BIN, 'worker', '--metrics', metrics], {
    env: { ...process.env, ...one.env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  children.push(worker);
  await once(worker.stdout, 'data');
  const isBusy = async () =>
    /worker_task_slots_used\{.*ActivityWorker.*\} [1-9]/.test(await (await fetch(`http://${metrics}/metrics`)).text());
  return { worker, isBusy };
}

test('two APIs and two workers give the right totals when a worker is killed in mid-import', async () => {
  const temporal = new TemporalServer(await findTemporalCli(() => {}), join(one.folder, 'temporal'), pino());
  children.push(await temporal.start());
  await one.chooseDatabase();
  const shared = { TEMPORAL_ADDRESS: temporal.address, CLOSEBOOK_ORIGINALS: join(one.folder, 'shared') };
  Object.assign(one.env, shared);
  // On PostgreSQL the two have nothing else in common. On SQLite they share its folder.
  Object.assign(two, { database: one.database, data: POSTGRES ? two.data : one.data });
  Object.assign(two.env, shared, { CLOSEBOOK_DATA: two.data });
  await one.start({}, 'api');
  await two.start({}, 'api');
  await expect(one.api.get('/health/ready')).rejects.toThrow('no worker is running');
  const workers = [await startWorker(), await startWorker()];

  const names = Array.from({ length: 4000 }, (_, i) => `M${i}`);
  await one.addMeters(SEP, ...names.map((meter) => ({ meter })));
  const files = Object.fromEntries(
    [0, 1, 2, 3].map((part) => [
      `${part}.csv`,
      csv(names.filter((_, i) => i % 4 === part).map((meter) => bill(meter, SEP, `I-${meter}`, '2.5'))),
    ]),
  );
  const imports = Promise.all([one.upload(files), two.upload(files)]);
  const calculating = async () => /^closebook_stale_meters [1-9]/m.test(String(await two.api.download('/metrics')));
  await expect.poll(calculating, { timeout: 60_000, interval: 10 }).toBe(true);
  const busy = (await workers[0].isBusy()) ? workers[0] : workers[1];
  busy.worker.kill('SIGKILL');

  const outcomes = (await imports).flatMap(({ documents }) => documents.map(({ outcome }) => outcome));
  expect(outcomes.sort()).toEqual([...Array(4).fill('parsed'), ...Array(4).fill('repeat')]);
  for (const role of ['reviewer', 'owner']) await two.addUser(role);
  expect(await two.close(SEP)).toBe(1);
  expect(await one.report(SEP, { version: 1 })).toMatchObject({
    totals: [{ quantity: '10000' }],
    emissions: { scope2Location: '2100' },
  });
});
