import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { addMonths } from '../../domain/days.ts';
import { sharedInstallation } from '../support/installation.ts';
import { bill, csv } from '../support/tables.ts';
import { processesOf } from '../support/temporal.ts';
import { runs, SEED, seeded } from './random.ts';

const books = sharedInstallation();
const KILLS = runs(4);
const METERS = Array.from({ length: 200 }, (_, i) => `M${i}`);
const VICTIMS = ['worker-process', 'start-dev', 'server', 'everything'];

async function kill(victim) {
  const { server } = books;
  if (victim === 'server' || victim === 'everything') {
    process.kill(victim === 'server' ? server.pid : -server.pid, 'SIGKILL');
    await once(server, 'exit');
    return books.start();
  }
  const find = () => processesOf(books).find(({ args }) => args.includes(victim));
  await expect.poll(find, { timeout: 60_000 }).toBeDefined();
  process.kill(find().pid, 'SIGKILL');
}

const fetchAs = (who, path, { headers, ...init } = {}) =>
  fetch(`${books.url}/api/v1${path}`, {
    ...init,
    headers: { authorization: `Bearer ${books.tokens[who]}`, ...headers },
  });

/** Retries with its key only until the request is acknowledged. From then on it only asks how it went. */
async function command(who, path, body, key) {
  const type = body instanceof FormData ? {} : { 'content-type': 'application/json' };
  const init = {
    method: 'POST',
    body: body instanceof FormData ? body : JSON.stringify(body),
    headers: { ...type, 'idempotency-key': key, prefer: 'wait=0' },
  };
  let id = '';
  for (;;) {
    const answer = await (id ? fetchAs(who, `/requests/${id}`) : fetchAs(who, path, init))
      .then((response) => response.json())
      .catch(() => sleep(200));
    if (!answer) continue;
    expect(answer.error ?? answer.request?.error ?? null).toBeNull();
    if (answer.request?.status !== 'running') return answer.request?.result ?? answer;
    id = answer.request.id;
  }
}

/** The steps of one month, each of which a kill can hit. */
function stepsOf(period) {
  const form = new FormData();
  const rows = METERS.map((meter) => bill(meter, period, `${meter}-${period}`, 3));
  form.append('file', new Blob([csv(rows)]), 'bills.csv');
  form.append('file', new Blob([csv([{ ...rows[0], quantity: 10 }])]), 'other.csv');
  const seen = {};
  return [
    () => command('admin', '/imports', form, `import ${period}`),
    () =>
      command(
        'reviewer',
        '/decisions',
        { items: seen.items, choice: 'use-new', reason: 'Checked' },
        `decide ${period}`,
      ),
    async () => Object.assign(seen, await command('reviewer', `/periods/${period}/submit`, {}, `submit ${period}`)),
    () => command('owner', `/periods/${period}/approve`, { digest: seen.digest }, `approve ${period}`),
  ].map((step, index) => ({
    prepare: async () => index === 1 && Object.assign(seen, { items: (await books.items(period)).map(({ id }) => id) }),
    step,
  }));
}

test(`${KILLS} kills at random moments lose nothing, double nothing and leave no period stuck`, {
  timeout: KILLS * 120_000,
}, async () => {
  const random = seeded(SEED);
  const periods = Array.from({ length: Math.ceil(KILLS / 4) }, (_, month) => addMonths('2020-01', month));
  await books.addMeters('2020-01', ...METERS.map((meter) => ({ meter, to: null })));
  const factor = {
    id: 'grid',
    version: 1,
    activity: 'electricity',
    region: 'AU',
    from: '2020-01-01',
    to: '2099-12-31',
    unit: 'kWh',
    kgCo2e: '0.5',
    source: 'Test',
    status: 'final',
  };
  await books.api.post('/factors', { factors: [factor] });

  for (const period of periods) {
    const first = random.below(4);
    for (const [index, { prepare, step }] of stepsOf(period).entries()) {
      await prepare();
      await Promise.all([step(), sleep(random.below(400)).then(() => kill(VICTIMS[(first + index) % 4]))]);
    }
  }

  for (const period of periods) {
    expect(await books.report(period)).toMatchObject({
      status: 'approved',
      moved: false,
      updating: false,
      approval: { version: 1 },
      totals: [{ quantity: '607' }],
    });
    expect((await books.api.get(`/periods/${period}/timeline`)).events.map(({ type }) => type)).toEqual([
      'submitted',
      'approved',
    ]);
  }
  const count = async (table) => (await books.inDatabase((tx) => tx(table).pluck('id'))).length;
  expect([await count('records'), await count('deliveries'), await count('decisions')]).toEqual(
    [201, 2, 1].map((each) => each * periods.length),
  );
});
