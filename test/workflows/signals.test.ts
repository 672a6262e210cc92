import { randomUUID } from 'node:crypto';
import { expect, test } from 'vitest';
import { findRequest, storeRequest } from '../../db/requests.ts';
import { sharedInstallation } from '../support/installation.ts';
import { bill } from '../support/tables.ts';
import { withTemporal } from '../support/temporal.ts';

const books = sharedInstallation();

async function inReview(period, meter) {
  await books.addMeters(period, { meter });
  await books.import(bill(meter, period, 'INV-SECRET', 4711));
  return (await books.as('reviewer').post(`/periods/${period}/submit`)).digest;
}

test("a period's workflow waits for its approval, takes only stored requests, and holds no business data", async () => {
  const digest = await inReview('2026-09', 'Warehouse');
  await withTemporal(books, async (client, taskQueue) => {
    const period = client.workflow.getHandle(`${taskQueue}/period-2026-09`);
    expect((await period.describe()).status.name).toBe('RUNNING');
    await period.signal('approve', randomUUID());
    await period.signal('approve', { type: 'approve', digest });
    expect((await books.report('2026-09')).status).toBe('in-review');
    expect(await books.as('owner').post('/periods/2026-09/approve', { digest })).toMatchObject({ version: 1 });
    await period.result();

    const names = new Set();
    for await (const { workflowId, runId, type } of client.workflow.list()) {
      names.add(type);
      const history = await client.workflow.getHandle(workflowId, runId).fetchHistory();
      const payloads = JSON.stringify(history).match(/"data":"[^"]*"/g) ?? [];
      expect(payloads.map((data) => atob(data.slice(8, -1))).join()).not.toMatch(
        /Warehouse|SECRET|"4711"|example\.com/,
      );
    }
    expect([...names].sort()).toEqual(expect.arrayContaining(['ingest', 'organisation', 'reportingPeriod']));
  });
});

test('the sweep delivers a request whose signal was lost, whatever route an earlier release gave it', async () => {
  const digest = await inReview('2026-08', 'Depot');
  const { id: userId } = await books.as('owner').get('/me');
  const command = { type: 'approve', input: { period: '2026-08', digest } };
  const { id } = await books.inDatabase((tx) =>
    storeRequest(tx, { userId, key: 'lost', command, period: 'own:ingest', at: new Date().toISOString() }),
  );
  await expect
    .poll(() => books.inDatabase((tx) => findRequest(tx, id)), { timeout: 60_000, interval: 500 })
    .toMatchObject({ status: 'done', result: { version: 1 } });
});
