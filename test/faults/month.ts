// One month's close through the API, as a careful client drives it while things go wrong around it.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { bill, csv } from '../support/tables.ts';

const METERS = Array.from({ length: 100 }, (_, i) => `M${i}`);

export async function prepareMonths(books) {
  for (const role of ['reviewer', 'owner']) await books.addUser(role);
  await books.addMeters('2020-01', ...METERS.map((meter) => ({ meter, to: null })));
  const factor = { id: 'grid', version: 1, activity: 'electricity', region: 'AU', unit: 'kWh', kgCo2e: '0.5' };
  await books.api.post('/factors', {
    factors: [{ ...factor, from: '2020-01-01', to: '2099-12-31', source: 'Test', status: 'final' }],
  });
}

/**
 * Sends a command again, with the same key, only until it is acknowledged. From then on it only asks how it went, so a
 * request that was acknowledged and then lost fails the test. `onSetback` hears each time that the server is unavailable.
 */
async function command(books, who, path, body, key, onSetback = () => {}) {
  const authorization = `Bearer ${books.tokens[who]}`;
  const json = body instanceof FormData ? undefined : { 'content-type': 'application/json' };
  const send = () =>
    fetch(`${books.url}/api/v1${path}`, {
      method: 'POST',
      body: json ? JSON.stringify(body) : body,
      headers: { ...json, authorization, 'idempotency-key': key, prefer: 'wait=0' },
    });
  const follow = (id) => fetch(`${books.url}/api/v1/requests/${id}`, { headers: { authorization, prefer: 'wait=2' } });
  for (let id = ''; ; ) {
    const answer = await (id ? follow(id) : send()).then((response) => response.json()).catch(() => undefined);
    if (!answer || answer.error?.code === 'unavailable') {
      onSetback(answer?.error);
      await sleep(250);
      continue;
    }
    expect(answer.error ?? answer.request?.error ?? null, key).toBeNull();
    if (answer.request?.status !== 'running') return answer.request?.result ?? answer;
    id = answer.request.id;
  }
}

/** Each step is prepared while all is well, and gives the command that a fault is to hit. */
export function stepsOf(books, period) {
  const form = new FormData();
  const rows = METERS.map((meter) => bill(meter, period, `${meter}-${period}`, 3));
  form.append('file', new Blob([csv(rows)]), 'bills.csv');
  form.append('file', new Blob([csv([{ ...rows[0], quantity: 10 }])]), 'other.csv');
  const sending = (who, path, body) => (onSetback) => command(books, who, path, body, `${path} ${period}`, onSetback);
  return [
    async () => sending('admin', '/imports', form),
    async () => {
      const items = (await books.items(period)).map(({ id }) => id);
      return sending('reviewer', '/decisions', { items, choice: 'use-new', reason: 'Checked' });
    },
    async () => sending('reviewer', `/periods/${period}/submit`, {}),
    async () => sending('owner', `/periods/${period}/approve`, { digest: (await books.report(period)).digest }),
  ];
}

/** These are all the months that the installation has closed. */
export async function expectClosedOnce(books, periods) {
  for (const period of periods) {
    expect(await books.report(period)).toMatchObject({
      status: 'approved',
      moved: false,
      updating: false,
      approval: { version: 1 },
      totals: [{ quantity: '307' }],
    });
    const { events } = await books.api.get(`/periods/${period}/timeline`);
    expect(events.map(({ type }) => type)).toEqual(['submitted', 'approved']);
  }
  const count = async (table) => (await books.inDatabase((tx) => tx(table).pluck('id'))).length;
  expect([await count('records'), await count('deliveries'), await count('decisions')]).toEqual(
    [METERS.length + 1, 2, 1].map((each) => each * periods.length),
  );
  expect((await books.api.get('/check')).faults).toEqual([]);
}
