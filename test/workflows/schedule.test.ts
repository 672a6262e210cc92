import { createHmac } from 'node:crypto';
import { rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addSchedule } from '../../db/schedule.ts';
import { addMonths, wallClock } from '../../domain/shared/days.ts';
import { periodName } from '../../domain/shared/wording.ts';
import { Installation } from '../support/installation.ts';
import { startMailServer, startReceiver } from '../support/post.ts';
import { bill, csv } from '../support/tables.ts';
import { withTemporal } from '../support/temporal.ts';

const SET_BY = { id: 1, name: 'admin', email: 'admin@localhost' };
const books = new Installation();
const patiently = (read) => expect.poll(read, { timeout: 90_000, interval: 300 });
const noticesOf = async (who) => (await books.as(who).get('/notices')).notices;
const thisMonth = new Date().toISOString().slice(0, 7);
const LAST = addMonths(thisMonth, -1);
let [mail, hook] = [];

beforeAll(async () => {
  [mail, hook] = [
    await startMailServer({ 'owner@example.com': [451], 'reviewer@example.com': Array(99).fill(550) }),
    await startReceiver([500]),
  ];
  Object.assign(books.env, {
    CLOSEBOOK_SMTP_URL: mail.url,
    CLOSEBOOK_SMTP_FROM: 'closebook@example.com',
    CLOSEBOOK_WEBHOOK_URL: hook.url,
    CLOSEBOOK_WEBHOOK_SECRET_FILE: books.write('secret', 'hook-secret\n'),
    CLOSEBOOK_DIGEST_SECONDS: '1',
    CLOSEBOOK_PUBLIC_URL: 'https://closebook.example',
  });
  await books.start();
  for (const role of ['reviewer', 'owner']) await books.addUser(role);
  await books.addUser('depot', 'contributor', ['Depot']);
});

afterAll(async () => {
  await books.dispose();
  for (const server of [mail, hook]) server.stop();
});

test('a monthly run takes files from a folder to a month that is ready for review, and mails its owner', async () => {
  const from = `${addMonths(LAST, -1)}-01`;
  await books.addMeters(LAST, ...['WH', 'HQ'].map((meter) => ({ meter, from, to: null })));
  const rows = [
    bill('WH', LAST, 'W-2', 900),
    bill('WH', addMonths(LAST, -1), 'W-1', 910),
    bill('HQ', addMonths(LAST, -1), 'H-1', 300),
  ];
  await books.api.post('/sources', {
    name: 'inbox',
    settings: { kind: 'folder', path: dirname(books.write('inbox/bills.csv', csv(rows))), quietSeconds: 1 },
  });
  await books.api.post('/policies', { name: 'estimate-gaps', value: 'recent-average', reason: 'Agreed' });

  const [date, time] = wallClock(new Date(Date.now() + 12_000).toISOString(), 'UTC').split(' ');
  const day = Number(date.slice(8));
  await books.as('owner').post('/schedule', { day, time, timeZone: 'UTC' });
  const described = () =>
    withTemporal(books, (client, queue) => client.schedule.getHandle(`${queue}/monthly`).describe()).catch(() => ({}));

  // A provisional factor may bring a mail of its own.
  const ready = () => mail.mails.filter(({ text }) => text.includes('is ready for review'));
  await patiently(() => ready().map(({ to }) => to)).toEqual(['owner@example.com']);
  expect(ready()[0].text).toContain(`${periodName(LAST)} is ready for review: 2 of 2 sites received, 1 estimated.`);
  expect(ready()[0].text).toContain(`https://closebook.example/periods/${LAST}`);
  expect((await described()).info.numActionsTaken).toBe(1);
  expect(await books.report(LAST)).toMatchObject({
    status: 'collecting',
    meters: [{ state: 'estimated' }, { state: 'actual' }],
  });
  expect(await books.api.get('/schedule')).toMatchObject({
    runs: [{ period: LAST, ready: true, documents: 1 }],
    next: { period: thisMonth },
    channels: ['mail', 'webhook'],
  });
  await expect(books.api.post('/schedule/run', { period: thisMonth })).rejects.toThrow('has not ended yet');
});

test('the webhook is signed, and a failed post comes again under the same id', async () => {
  const tries = () => hook.posts.filter(({ headers }) => headers['webhook-id'] === hook.posts[0].headers['webhook-id']);
  await patiently(() => tries().map(({ status }) => status)).toEqual([500, 204]);
  const [failed, { headers, body }] = tries();
  expect(body).toBe(failed.body);
  const signed = `${headers['webhook-id']}.${headers['webhook-timestamp']}.${body}`;
  expect(headers['webhook-signature']).toBe(
    `v1,${createHmac('sha256', 'hook-secret').update(signed).digest('base64')}`,
  );
});

test('timers chase a meter’s owner in one digest, remind the reviewer, and escalate, until the month is approved', async () => {
  const depot = ['D1', 'D2', 'D3'];
  await books.addMeters('2025-03', ...depot.map((meter) => ({ meter, site: 'Depot', owner: 'Depot@example.com' })), {
    meter: 'Other',
  });
  const seconds = (count) => count / 86_400;
  await books.as('owner').post('/schedule', { remindDays: seconds(5), deadlineDays: seconds(7) });
  expect((await books.as('owner').post('/schedule/run', { period: '2025-03' })).text).toContain(
    'not ready yet: 0 of 2 sites received. Missing: D1, D2, D3 and Other.',
  );

  const kinds = async (who) =>
    (await noticesOf(who)).filter(({ period }) => period === '2025-03').map(({ kind }) => kind);
  await patiently(() => kinds('owner')).toEqual(expect.arrayContaining(['run', 'missing-data', 'overdue']));
  expect(await kinds('reviewer')).toContain('review');
  const chased = await noticesOf('depot');
  expect(chased.length).toBeGreaterThan(1);
  expect(chased[0].text).toBe('March 2025 still lacks data for 3 meters: D1 (missing), D2 (missing) and D3 (missing).');
  await patiently(() => mail.mails.find(({ to }) => to === 'depot@example.com')?.text).toMatch(/D1.*D2.*D3/);
  await patiently(async () => (await books.api.get('/schedule')).undelivered).toContainEqual(
    expect.objectContaining({ to: 'reviewer@example.com', retrying: false }),
  );

  await books.close('2025-03', { acceptGaps: true, reason: 'Nothing will come' });
  await books.as('owner').post('/schedule', { remindDays: 3 });
  await withTemporal(books, (client, queue) => client.workflow.getHandle(`${queue}/period-2025-03`).result());
});

test('the owner hears when late data moves an approved month', async () => {
  await books.import(bill('D1', '2025-03', 'LATE-1', 40));
  await patiently(async () => (await noticesOf('owner')).find(({ kind }) => kind === 'moved')?.text).toContain(
    'March electricity rose by 40 kWh: invoice LATE-1',
  );
  await books.as('owner').post('/notices/read', { upTo: 2 ** 31 - 1 });
  expect([
    (await books.as('owner').get('/notices')).unread,
    (await books.as('depot').get('/notices')).unread > 0,
  ]).toEqual([0, true]);
});

test('months missed while the server was off are caught up once, also when Temporal lost its Schedule', async () => {
  const { schedule } = await books.api.get('/schedule');
  expect(books.output).not.toMatch(/p@ssword|p%40ssword|hook-secret/);
  await books.stop();
  rmSync(join(books.data, 'temporal'), { recursive: true });
  await books.inDatabase(async (tx) => {
    for (const paused of [true, false])
      await addSchedule(tx, { ...schedule, paused, by: SET_BY, at: `${addMonths(LAST, -1)}-01T00:00:00.000Z` });
  });
  await books.start();
  const scheduled = async () =>
    (await books.api.get('/schedule')).runs
      .filter(({ by }) => by.name === 'The scheduled close')
      .map(({ period }) => period)
      .sort();
  await patiently(scheduled).toEqual([addMonths(LAST, -2), addMonths(LAST, -1), LAST]);

  await books.as('owner').post('/schedule', { paused: true });
  await patiently(() =>
    withTemporal(
      books,
      async (client, queue) => (await client.schedule.getHandle(`${queue}/monthly`).describe()).state.paused,
    ),
  ).toBe(true);
  expect([(await books.api.get('/schedule')).next, (await scheduled()).length]).toEqual([null, 3]);
});

test('the owner hears of a scheduled run that failed', async () => {
  const { schedule } = await books.api.get('/schedule');
  await books.inDatabase(async (tx) => {
    await tx('users').where({ email: 'schedule@localhost' }).update({ active: 0 });
    await addSchedule(tx, { ...schedule, paused: false, by: SET_BY, at: `${addMonths(LAST, -2)}-01T00:00:00.000Z` });
  });
  await books.as('owner').post('/schedule', { remindDays: 4 });
  await patiently(async () => (await noticesOf('owner')).map(({ text }) => text)).toContainEqual(
    expect.stringContaining(`The run for ${periodName(addMonths(LAST, -3))} failed. schedule@localhost is no longer`),
  );
});
