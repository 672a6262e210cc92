// What a person waits for, once a ledger is loaded and its last month approved.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BILL_COLUMNS, billRow, ESTIMATED_EVERY, LAST_MONTH, meterName } from './ledger.ts';
import { mustEqual, percentile95, seconds } from './measure.ts';
import type { Server } from './server.ts';

const ROUNDS = 40;
const PERIOD = `/periods/${LAST_MONTH}`;

export const readSummary = (server: Server, period = LAST_MONTH): Promise<unknown> =>
  server.api.get(`/periods/${period}`, { limit: 50 });

/** The 95th percentile of each, in seconds. They go through the API, so the command's start-up hides nothing. */
export async function latencies(server: Server, scratch: string): Promise<Map<string, number>> {
  const { api } = server;
  const { digest } = await api.post(`${PERIOD}/submit`);
  await api.post(`${PERIOD}/approve`, { digest });

  const times = new Map<string, number[]>();
  const timed = async (name: string, work: () => Promise<unknown>): Promise<void> =>
    void times.set(name, [...(times.get(name) ?? []), await seconds(work)]);
  const send = (meter: number, invoice: string): Promise<unknown> => {
    const path = join(scratch, 'late.csv');
    writeFileSync(path, `${BILL_COLUMNS.join()}\n${billRow(meter, LAST_MONTH, '123.4', invoice)}`);
    return api.upload('/imports', [{ name: `${invoice}.csv`, path }]);
  };

  for (let round = 0; round < ROUNDS; round += 1) {
    const meter = round * ESTIMATED_EVERY;
    await timed('A late bill, until its explanation shows', async () => {
      await send(meter, `LATE-${round}`);
      const { changes } = await api.get(`${PERIOD}/explanation`, { from: 1 });
      mustEqual('Its cause', changes.find((change) => change.meter === meterName(meter))?.cause, 'estimate-replaced');
    });
    await send(meter, `AGAIN-${round}`);
    const items = (await api.get('/items')).items.map(({ id }) => id);
    await timed('A review decision', () =>
      api.post('/decisions', { items, choice: 'duplicate', reason: 'Sent twice' }),
    );
    await timed("A period's summary", () => readSummary(server));
    await timed('A trace', () => api.get(`${PERIOD}/trace`, { meter: meterName(meter) }));
  }
  return new Map([...times].map(([name, each]) => [name, percentile95(each)]));
}
