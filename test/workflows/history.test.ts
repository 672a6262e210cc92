import { expect, test } from 'vitest';
import { getState } from '../../db/work.ts';
import { bill, csv, estimate } from '../support/tables.ts';
import { patiently, sharedWorker } from '../support/worker.ts';

const team = sharedWorker();
const { books } = team;
const step = (who, period, name, body = {}) => books.as(who).post(`/periods/${period}/${name}`, body);
const statusOf = (period) => team.handle(`period-${period}`).query('status');
const text = (payload) => payload && JSON.parse(Buffer.from(payload.data));
const signalsIn = (events) => events.flatMap((each) => each.workflowExecutionSignaledEventAttributes?.signalName ?? []);
const activitiesIn = (events) =>
  events.flatMap((each) => each.activityTaskScheduledEventAttributes?.activityType.name ?? []);
const timersIn = (events) =>
  events.flatMap((each) => (each.timerStartedEventAttributes ? text(each.userMetadata.summary) : []));

test('the history of the late-bill September names each human decision, through continue-as-new', async () => {
  const period = '2026-09';
  await books.addMeters(period, { meter: 'WH' }, { meter: 'HQ' });
  await books.import(estimate('WH', period, 12400), bill('HQ', period, 'H-1', 100), bill('HQ', period, 'H-2', 100));
  await books.decide((await books.items(period))[0], 'duplicate');
  await step('reviewer', period, 'submit');
  await patiently(() => statusOf(period)).toEqual({ period, status: 'in-review', version: null, settled: false });
  await step('owner', period, 'return', { reason: 'Check the estimate' });
  await books.close(period);
  await team.handle(`period-${period}`).result();

  await books.import(bill('WH', period, 'INV-9', 11900));
  await patiently(() => statusOf(period)).toMatchObject({ status: 'approved', version: 1, settled: false });
  await patiently(
    async () => (await team.handle(`period-${period}`).query('__temporal_workflow_metadata')).currentDetails,
  ).toContain('waits for an owner to revise or keep it');
  await step('owner', period, 'keep', { reason: 'Small' });
  await step('owner', period, 'revise', { reason: 'The bill arrived' });
  expect(await books.close(period)).toBe(2);
  await team.handle(`period-${period}`).result();

  const events = await team.history(`period-${period}`);
  const decisions = ['submit', 'return', 'submit', 'approve', 'keep', 'revise', 'submit', 'approve'];
  // The sweep may signal a slow request again, and news may come twice.
  const once = (names) => names.filter((name, index) => name !== names[index - 1]);
  expect(once(signalsIn(events).filter((name) => name !== 'figuresMoved'))).toEqual(['decideItem', ...decisions]);
  expect(signalsIn(events)).toContain('figuresMoved');
  const human = once(activitiesIn(events).filter((name) => [...decisions, 'decide'].includes(name)));
  expect(human).toEqual(['decide', ...decisions]);
  expect(text(events[0].userMetadata.summary)).toBe('Close: September 2026');
  expect(events.some((each) => each.workflowExecutionContinuedAsNewEventAttributes)).toBe(true);
});

test('decisions that wait at a continue-as-new are carried over, and are taken in order', async () => {
  const period = '2026-08';
  const meters = Array.from({ length: 8 }, (_, index) => `C${index}`);
  await books.addMeters(period, ...meters.map((meter) => ({ meter })));
  await books.import(...meters.flatMap((meter) => [1, 2].map((n) => bill(meter, period, `${meter}-${n}`, 100))));
  await Promise.all((await books.items(period)).map((item) => books.decide(item, 'duplicate')));
  expect(await books.report(period)).toMatchObject({ openItems: 0, totals: [{ quantity: '800' }] });
  const carried = (await team.history(`period-${period}`)).flatMap(
    (each) => text(each.workflowExecutionContinuedAsNewEventAttributes?.input.payloads[1]) ?? [],
  );
  expect(carried).toContainEqual({ signal: 'decideItem', requestId: expect.any(String) });
});

test('a range of months makes one notice, and a quarter has the same workflow and notices as a month', async () => {
  const [range, months] = ['2026-04..2026-06', ['2026-04', '2026-05', '2026-06']];
  const told = async (who, words) =>
    (await books.as(who).get('/notices')).notices.map((each) => each.text).filter((each) => each.includes(words));
  await books.addMeters('2026-06', { meter: 'Q', from: '2026-04-01' });
  await books.import(...months.map((month) => bill('Q', month, `Q-${month}`, 100)));
  const { digest } = await books.as('reviewer').post(`/months/${range}/submit`);
  for (const month of months)
    await patiently(async () => timersIn(await team.history(`period-${month}`))).toContain('Remind the approvers');
  expect(await told('owner', 'April 2026 to June 2026 wait for approval')).toHaveLength(1);
  await books.as('owner').post(`/months/${range}/approve`, { digest });
  for (const month of months) await team.handle(`period-${month}`).result();

  const quarter = await books.as('reviewer').post(`/years/${range}/submit`);
  await patiently(() => told('owner', 'Quarter to June 2026 waits for approval')).toHaveLength(1);
  expect((await team.handle(`period-${range}`).describe()).type).toBe('reportingPeriod');
  await books.as('owner').post(`/years/${range}/approve`, { digest: quarter.digest });
  await step('owner', '2026-05', 'revise', { reason: 'Again' });
  await books.close('2026-05');
  await patiently(() => told('owner', 'Quarter to June 2026 has changed since version 1')).toHaveLength(1);
  expect(await statusOf(range)).toMatchObject({ status: 'revising', version: 1 });
});

test('the monthly run waits for its children, and its month then holds a reminder and a deadline', async () => {
  await books.addMeters('2026-02', { meter: 'R', from: '2026-01-01' });
  await books.import(bill('R', '2026-01', 'R-1', 310));
  await books.api.post('/policies', { name: 'estimate-gaps', value: 'recent-average', reason: 'Agreed' });
  await books.api.post('/schedule/run', { period: '2026-02' });
  expect(await books.standing('2026-02', 'R')).toBe('estimated 280');
  const { id } = await books.inDatabase((tx) => tx('requests').where({ type: 'run-close' }).first());
  const events = await team.history(`monthlyRun-${id}`);
  const children = events.flatMap(
    (each) => each.childWorkflowExecutionCompletedEventAttributes?.workflowType.name ?? [],
  );
  expect([children, timersIn(events)]).toEqual([['syncSources', 'ingest'], []]);
  await patiently(async () => timersIn(await team.history('period-2026-02'))).toEqual(
    expect.arrayContaining([
      'Chase missing data, open items and the submission',
      'Deadline: escalate to owners and admins',
    ]),
  );
});

test('an import can be cancelled: what it has read stays, and sending it again goes on', async () => {
  const period = '2025-12';
  const meters = Array.from({ length: 230 }, (_, index) => `I${index}`);
  await books.addMeters(period, ...meters.map((meter) => ({ meter })));
  await books.addUser('other', 'contributor');
  const files = Object.fromEntries(meters.map((meter) => [`${meter}.csv`, csv([bill(meter, period, meter, 1)])]));
  let [chunks, release] = [0];
  const held = new Promise((resolve) => {
    release = resolve;
  });
  team.plant('extractDocuments', (real) => (chunks++ === 0 ? real() : held.then(real)));
  const importing = books.upload(files).catch((error) => error);
  await patiently(() => chunks).toBeGreaterThan(1);

  const [{ id, read }] = (await books.cli(['imports', 'list', '--json'])).json.imports;
  expect((await books.as('other').get('/imports')).imports).toEqual([]);
  await expect(books.as('other').post(`/imports/${id}/cancel`)).rejects.toMatchObject({ code: 'not-found' });
  expect((await books.cli(['imports', 'cancel'], 'reviewer')).stdout).toContain(`What it had read stays: ${read} doc`);
  release();
  expect(await importing).toMatchObject({ code: 'cancelled' });
  expect(read).toBeLessThan(meters.length);
  expect(await books.report(period)).toMatchObject({ updating: false, totals: [{ quantity: String(read) }] });
  await expect(books.api.post(`/imports/${id}/cancel`)).rejects.toMatchObject({ code: 'wrong-status' });
  await books.upload(files);
  expect((await books.report(period)).totals).toMatchObject([{ quantity: '230' }]);
});

test("an upgrade ends the last release's runs and Schedule, and rebuilds what was open", async () => {
  const period = '2025-11';
  await books.addMeters(period, { meter: 'U' });
  await books.import(bill('U', period, 'U-1', 5));
  const { digest } = await step('reviewer', period, 'submit');
  await books.api.post('/schedule', { day: 3 });
  const schedule = (queue) => team.client.schedule.getHandle(`${queue}/monthly`);
  await patiently(() => schedule(team.taskQueue).describe()).toBeTruthy();
  await books.stop();

  // Temporal now holds what 0.1.0 would have left, and nothing of this release.
  await team.handle(`period-${period}`).terminate();
  await schedule(team.taskQueue).delete();
  const taskQueue = await books.inDatabase(async (tx) => {
    await tx('state').where({ key: 'task-queue' }).delete();
    return `closebook-${await getState(tx, 'installation')}`;
  });
  const start = (queue) =>
    team.client.workflow.start('periodClose', { taskQueue: queue, workflowId: `${queue}/period-${period}` });
  const [old, stranger] = [await start(taskQueue), await start('closebook-another')];
  await team.client.schedule.create({
    scheduleId: `${taskQueue}/monthly`,
    spec: { calendars: [{ dayOfMonth: 3 }] },
    action: { type: 'startWorkflow', workflowType: 'scheduledRun', taskQueue },
  });
  await patiently(async () => (await team.client.workflow.count(`TaskQueue = '${taskQueue}'`)).count).toBe(1);

  await books.start({}, 'api');
  expect([(await old.describe()).status.name, (await stranger.describe()).status.name]).toEqual([
    'TERMINATED',
    'RUNNING',
  ]);
  await expect(schedule(taskQueue).describe()).rejects.toThrow();
  await patiently(async () => (await schedule(team.taskQueue).describe()).state.note).toContain('Day 3');
  await patiently(async () => timersIn((await team.handle(`period-${period}`).fetchHistory()).events)).toContain(
    'Remind the approvers',
  );
  expect(await step('owner', period, 'approve', { digest })).toMatchObject({ version: 1 });
});
