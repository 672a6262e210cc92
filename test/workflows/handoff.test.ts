import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { Installation, sharedInstallation } from '../support/installation.ts';
import { searchOf } from '../support/leaks.ts';
import { Dcycle, ids, PLATFORM_KEY, Warehouse } from '../support/stand-ins/platforms.ts';
import { LOST, losesReply } from '../support/stand-ins/server.ts';
import { bill } from '../support/tables.ts';

const WRONG = 'a-wrong-key-do-not-leak';
const ENV = { CLOSEBOOK_SECRET_PLATFORM: PLATFORM_KEY, CLOSEBOOK_SECRET_WRONG: WRONG };
const app = sharedInstallation(ENV, new Installation());

let platform: Dcycle | Warehouse;
let period: string;
let months = 0;

const meter = (name) => `${period} ${name}`;
const setUp = (more = {}) =>
  app.api.post('/destinations', { name: 'platform', settings: { ...platform.settings, ...more }, replace: true });
const send = async (path = '') =>
  (await app.as('owner').post(`/periods/${period}/handoffs${path}`, { destination: 'Platform' })).outcome;
const status = async () => (await app.api.get(`/periods/${period}/handoffs`)).destinations[0].status;
const writes = () =>
  platform
    .drain()
    .filter((call) => !call.startsWith('GET'))
    .map((call) => call.split(' ')[0]);
const kinds = ({ differences }) => differences.map(({ kind }) => kind);
const GAPS = { acceptGaps: true, reason: 'No bill' };

/** An approved month: three meters with figures, and one without. */
async function approveMonth(Platform) {
  months += 1;
  period = `${2024 + Math.floor(months / 12)}-${String((months % 12) + 1).padStart(2, '0')}`;
  platform = await new Platform().start();
  await setUp();
  const sites = { A: 'North', B: 'South', C: 'South', Gap: 'South' };
  await app.addMeters(period, ...Object.entries(sites).map(([name, site]) => ({ meter: meter(name), site })));
  const quantities = { A: '1000.5', B: '200', C: '30' };
  await app.import(
    ...Object.entries(quantities).map(([name, kWh]) => bill(meter(name), period, meter(name), kWh, { revision: 1 })),
  );
  await app.close(period, GAPS);
}

/** Version 2: A is corrected, and C is withdrawn. */
async function revise() {
  await app.import(bill(meter('A'), period, meter('A'), '900', { revision: 2 }));
  await app.api.post('/meters', {
    meters: [
      {
        meter: meter('C'),
        site: 'South',
        region: 'AU-SA',
        activity: 'electricity',
        from: '2001-01-01',
        to: '2001-01-31',
      },
    ],
  });
  const [outside] = await app.items(period);
  if (outside) await app.decide(outside, 'reject');
  await app.as('owner').post(`/periods/${period}/revise`, { reason: 'Rebill' });
  await app.close(period, GAPS);
}

afterEach(() => platform.stop());

describe('a handoff to an HTTP destination', () => {
  beforeEach(() => approveMonth(Warehouse));
  const held = () => platform.periods.get(period);
  const then = (spoil) => (act) => {
    const answer = act();
    spoil(held().rows);
    return answer;
  };

  test('sends the approved figures once, with gaps as gaps, and a revision replaces them', async () => {
    const { emissions, seal } = await app.report(period, { version: 1 });
    await app.import(bill(meter('Gap'), period, meter('Late'), '5'));
    expect(await status()).toBe('not-sent');
    expect(await send()).toMatchObject({
      status: 'confirmed',
      sendings: 1,
      totals: [
        { name: 'electricity', approved: '1230.5', held: '1230.5' },
        { name: 'emissions', approved: emissions.scope2Location, held: emissions.scope2Location },
      ],
    });
    expect(held()).toMatchObject({ seal, gaps: [{ meter: meter('Gap'), state: 'missing' }] });
    expect(held().rows.map(({ quantity }) => quantity)).toEqual(['1000.5', '200', '30']);
    expect(await send()).toMatchObject({ status: 'confirmed', sendings: 0 });
    expect(writes()).toEqual(['PUT']);

    await revise();
    expect(await status()).toBe('out-of-date');
    const old = app.as('owner').post(`/periods/${period}/handoffs`, { destination: 'platform', version: 1 });
    await expect(old).rejects.toMatchObject({ code: 'wrong-status' });
    const run = await app.cli(['handoff', 'send', period, '--to', 'platform'], 'owner');
    expect([run.status, run.stdout]).toEqual([0, expect.stringContaining('Confirmed: platform matches version 2')]);
    expect(held().rows.map(({ quantity }) => quantity)).toEqual(['900', '200', '5']);
    expect(await status()).toBe('confirmed');
  });

  test('puts right a lost reply, a doubled row and a dropped row', async () => {
    platform.next(/PUT/, losesReply);
    platform.next(
      /PUT/,
      then((rows) => rows.push(rows[0])),
    );
    platform.next(
      /PUT/,
      then((rows) => rows.pop()),
    );
    expect(await send()).toMatchObject({ status: 'confirmed', sendings: 3 });
    expect(held().rows).toHaveLength(3);
  });

  test('is not confirmed while the destination keeps dropping a row, or drops one later', async () => {
    platform.next(
      /PUT/,
      then((rows) => rows.pop()),
      4,
    );
    const run = await app.cli(['handoff', 'send', period, '--to', 'platform', '--json'], 'owner');
    expect(run.status).toBe(1);
    expect(run.json.outcome).toMatchObject({
      status: 'mismatch',
      differences: [{ message: `${meter('C')} (30 kWh) is not there.` }],
    });
    expect(run.json.outcome.totals[0]).toMatchObject({ approved: '1230.5', held: '1200.5' });
    expect((await send()).status).toBe('confirmed');

    held().rows.shift();
    platform.drain();
    expect(kinds(await send('/check'))).toEqual(['missing']);
    expect([await status(), writes()]).toEqual(['mismatch', []]);
  });

  test('needs an approved version and an owner, follows no redirect, and keeps its key to itself', async () => {
    const body = { destination: 'platform' };
    await expect(app.api.post('/periods/2019-01/handoffs', body)).rejects.toMatchObject({ code: 'wrong-status' });
    await expect(app.as('reviewer').post(`/periods/${period}/handoffs`, body)).rejects.toMatchObject({
      code: 'forbidden',
    });
    const other = { name: 'other', settings: platform.settings };
    await expect(app.as('owner').post('/destinations', other)).rejects.toMatchObject({ code: 'forbidden' });
    expect((await app.as('owner').get('/destinations')).destinations).toEqual([
      { name: 'platform', kind: 'http', settings: null },
    ]);

    platform.next(/GET/, () => [307, '', { location: `${platform.url}/elsewhere` }]);
    expect(await send()).toMatchObject({ status: 'failed', failure: expect.stringContaining('a redirect') });
    expect(platform.drain()).toHaveLength(1);
    await send();
    await setUp({ secret: 'CLOSEBOOK_SECRET_WRONG' });
    expect(await status()).toBe('out-of-date');
    expect((await send()).failure).toBe('The destination answered with status 401: Bad Bearer [secret]');
    const placesHolding = await searchOf(app);
    expect(placesHolding([PLATFORM_KEY, WRONG])).toEqual([]);
  });
});

describe('a handoff to Dcycle', () => {
  beforeEach(() => approveMonth(Dcycle));
  const ours = () => platform.invoices.filter((each) => each.invoice_id?.startsWith('closebook-'));
  const quantities = () =>
    ours()
      .map(({ quantity }) => quantity)
      .sort((a, b) => a - b);
  const foreign = (more) =>
    platform.add({ quantity: 7, start_date: `${period}-05T00:00:00`, end_date: `${period}-20T00:00:00`, ...more });

  test('reads every page, adds nothing the second time, and a revision replaces only what it corrects', async () => {
    for (let n = 0; n < 199; n += 1) foreign({ facility_id: 'another' });
    const [first, second] = (await Promise.all([send(), send()])).sort((a, b) => b.sendings - a.sendings);
    expect(first).toMatchObject({ status: 'confirmed', totals: [{ approved: '1230.5', held: '1230.5' }] });
    expect(first.notSent).toEqual([`Dcycle is not told of the version's gaps: ${meter('Gap')} (missing).`]);
    expect(second).toMatchObject({ status: 'confirmed', sendings: 0 });
    expect(writes()).toEqual(['POST', 'POST', 'POST']);

    await revise();
    expect((await send()).status).toBe('confirmed');
    expect(writes()).toEqual(['DELETE', 'DELETE', 'POST']);
    expect([quantities(), platform.invoices.length]).toEqual([[200, 900], 201]);
  });

  test('does not repeat a create whose reply was lost, and does repeat one that never arrived', async () => {
    platform.next(/POST/, losesReply);
    platform.next(/POST/, () => LOST);
    platform.next(/POST/, () => [429, '', { 'retry-after': '1' }]);
    expect(await send()).toMatchObject({ status: 'confirmed', sendings: 2 });
    expect(writes()).toEqual(['POST', 'POST', 'POST', 'POST', 'POST']);
    expect(quantities()).toEqual([30, 200, 1000.5]);
  });

  test('takes out a doubled invoice, and sends again one that is accepted and then dropped', async () => {
    await setUp({ settleSeconds: 1 });
    platform.next(/POST/, (act) => act() && act());
    platform.next(/POST/, (act) => {
      const answer = act();
      setTimeout(() => platform.invoices.splice(platform.invoices.indexOf(answer[1]), 1), 500);
      return answer;
    });
    expect(await send()).toMatchObject({ status: 'confirmed', sendings: 2 });
    expect(quantities()).toEqual([30, 200, 1000.5]);
  });

  test('confirms only what Dcycle counts, and trusts no list whose pages do not add up', async () => {
    await send();
    ours()[0].status = 'review';
    platform.drain();
    const pending = await send();
    expect([pending.status, kinds(pending), pending.totals[0].held, writes()]).toEqual([
      'mismatch',
      ['pending'],
      '230',
      [],
    ]);
    ours()[0].status = 'error';
    expect((await send()).status).toBe('confirmed');
    expect(writes()).toEqual(['DELETE', 'POST']);

    platform.next(/GET/, () => [200, { items: [ours()[0], ours()[0], ours()[1]], total: 3 }], 3);
    expect(await send()).toMatchObject({ status: 'failed', failure: expect.stringContaining('do not add up') });
    expect(writes()).toEqual([]);
  });

  test("sends nothing on top of someone else's invoice, or with a site that has no facility", async () => {
    const theirs = foreign({ facility_id: ids.south, invoice_id: 'INV-7' });
    expect(await send()).toMatchObject({ status: 'mismatch', sendings: 0 });
    expect((await send()).differences[0].message).toContain('Invoice INV-7 for electricity at South (7 kWh)');
    theirs.status = 'inactive';
    await setUp({ facilities: { North: ids.north } });
    expect((await send()).failure).toBe('Nothing was sent, as the settings do not say how to enter the site South');
    expect(writes()).toEqual([]);

    await setUp({ facilities: { North: ids.north, South: ids.user } });
    expect((await send()).failure).toBe(`${meter('B')}: Dcycle answered with status 404: Facility not found`);
    await setUp();
    expect((await send()).status).toBe('confirmed');
    expect(platform.invoices).toHaveLength(4);
  });

  test('goes on after the server is killed in mid-send, and doubles nothing', async () => {
    const killed = new Promise((resolve) => {
      platform.next(/POST/, (act) => act());
      platform.next(/POST/, async (act) => {
        act();
        resolve(await app.stop('SIGKILL'));
        return LOST;
      });
    });
    await Promise.allSettled([send(), killed]);
    await app.start(ENV);
    await expect.poll(status, { timeout: 90_000, interval: 500 }).toBe('confirmed');
    expect(writes()).toEqual(['POST', 'POST', 'POST']);
  });
});
