// What a person waits for, once a ledger is loaded. It goes through the API, so the command's start-up hides nothing.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BILL_COLUMNS, billRow, ESTIMATED_EVERY, LAST_MONTH, meterName } from './ledger.ts';
import { median, mustEqual, seconds } from './measure.ts';
import type { Server } from './server.ts';

const ROUNDS = 9;
const PERIOD = `/periods/${LAST_MONTH}`;

export function sendRows(server: Server, scratch: string, name: string, rows: string): Promise<unknown> {
  const path = join(scratch, `${name}.csv`);
  writeFileSync(path, `${BILL_COLUMNS.join()}\n${rows}`);
  return server.api.upload('/imports', [{ name: `${name}.csv`, path }]);
}

/** The median of each, in seconds. Every round brings a late bill, so no screen is asked about an unchanged ledger. */
export async function latencies(server: Server, scratch: string): Promise<Map<string, number>> {
  const { api } = server;
  const times = new Map<string, number[]>();
  async function timed(name: string, work: () => Promise<unknown>): Promise<void> {
    times.set(name, [...(times.get(name) ?? []), await seconds(work)]);
  }

  await timed('The list of periods, the first time', () => api.get('/periods'));
  await timed('Submit', () => api.post(`${PERIOD}/submit`));
  const { digest } = await api.get(PERIOD, { limit: 1 });
  await timed('Approve', () => api.post(`${PERIOD}/approve`, { digest }));
  const { token } = await api.post('/users', { email: 'site@example.com', role: 'viewer', sites: ['Site 7'] });
  const local = server.apiAs(token);

  for (let round = 0; round < ROUNDS; round += 1) {
    const meter = round * ESTIMATED_EVERY;
    const send = (invoice: string): Promise<unknown> =>
      sendRows(server, scratch, invoice, billRow(meter, LAST_MONTH, '5123.4', invoice));
    await timed('A late bill, until its explanation shows', async () => {
      await send(`LATE-${round}`);
      const { changes } = await api.get(`${PERIOD}/explanation`, { from: 1 });
      mustEqual('Its cause', changes.find((change) => change.meter === meterName(meter))?.cause, 'estimate-replaced');
    });
    await timed("A month's summary", () => api.get(PERIOD, { limit: 50 }));
    await timed('The list of periods', () => api.get('/periods'));
    await timed('The list of periods, for one site', () => local.get('/periods'));
    await timed('The overview', () => api.get('/overview'));
    await timed('The overview, for one site', () => local.get('/overview'));
    await send(`AGAIN-${round}`);
    const items = (await api.get('/items')).items.map(({ id }) => id);
    await timed('A review decision', () =>
      api.post('/decisions', { items, choice: 'duplicate', reason: 'Sent twice' }),
    );
    await timed('A trace', () => api.get(`${PERIOD}/trace`, { meter: meterName(meter) }));
  }
  return new Map([...times].map(([name, each]) => [name, median(each)]));
}
