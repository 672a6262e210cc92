// A throw is planted in each activity in turn.
import { randomUUID } from 'node:crypto';
import { dirname } from 'node:path';
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { WORK } from '../../activities/index.ts';
import { activityOf } from '../../activities/requests.ts';
import { findRequest, storeRequest } from '../../db/requests.ts';
import { COMMANDS } from '../../domain/commands.ts';
import { PLATFORM_KEY, Warehouse } from '../support/stand-ins/platforms.ts';
import { bill, csv } from '../support/tables.ts';
import { patiently, sharedWorker } from '../support/worker.ts';

const team = sharedWorker();
const { books } = team;
const [AUG, SEP] = ['2026-08', '2026-09'];
const warehouse = new Warehouse();
let count = 0;

beforeAll(async () => {
  await warehouse.start();
  await books.addMeters(SEP, { meter: 'WH', from: `${AUG}-01` }, { meter: 'TANK', activity: 'diesel' });
  await books.import(bill('WH', AUG, 'A', 100), bill('WH', SEP, 'S', 100));
  await books.close(AUG);
  await books.api.post('/destinations', { name: 'warehouse', settings: warehouse.settings });
  const path = dirname(books.write('inbox/bills.csv', csv([bill('WH', SEP, 'S', 100)])));
  await books.api.post('/sources', { name: 'inbox', settings: { kind: 'folder', path, quietSeconds: 1 } });
});
beforeEach(() => void vi.stubEnv('CLOSEBOOK_SECRET_PLATFORM', PLATFORM_KEY));
afterAll(() => warehouse.stop());

const plantThrow = (name, error = () => new TypeError(`Planted in ${name}`)) =>
  team.plant(name, () => Promise.reject(error()));

const failing = async () => (await books.api.get('/health/ready')).failing ?? [];
const fill = () =>
  books.import({ meter: 'TANK', start: `${SEP}-10`, quantity: ++count, unit: 'L', invoice: `F${count}` });
const submit = () => books.as('reviewer').post(`/periods/${SEP}/submit`, { acceptGaps: true, reason: 'All here' });
const sync = () => books.api.post('/syncs');
const run = () => books.api.post('/schedule/run', { period: SEP });
const handOff = () => books.api.post(`/periods/${AUG}/handoffs`, { destination: 'warehouse' });
const confirm = () => books.api.post('/meters/confirm');
const scheduled = () =>
  team.client.workflow.execute('scheduledRun', { taskQueue: team.taskQueue, workflowId: randomUUID() });

const AWAITED = {
  identifyRequest: confirm,
  extractDocuments: fill,
  calculateEmissions: fill,
  calculateShard: () => {
    let calls = 0;
    team.plant('calculateEmissions', (real) => (++calls === 1 ? Promise.resolve(2) : real()));
    return fill();
  },
  finishRequest: fill,
  reconcilePeriod: submit,
  planSync: run,
  planEstimates: run,
  nextSync: sync,
  syncSource: sync,
  settleSync: sync,
  advanceHandoff: handOff,
};

test.each(Object.entries(AWAITED))(
  '%s: the caller is told the cause, and the same work then goes on',
  async (name, ask) => {
    plantThrow(name);
    await expect(ask()).rejects.toMatchObject({
      code: 'internal',
      message: expect.stringContaining(`The step ${name} failed: Planted in ${name}.`),
    });
    expect(await failing()).toContain(name);
    await confirm().catch((error) => expect(error.message).toContain(`Planted in ${name}`));
    team.mend();
    await ask();
    await patiently(failing).not.toContain(name);
  },
);

const UNAWAITED = {
  tellMovedPeriods: fill,
  loadClose: submit,
  raiseNotices: submit,
  watchOrganisation: confirm,
  announceRun: run,
  sendMessages: () => team.signaller.wakeNotices(),
  findUnreadDocuments: () => team.signaller.catchUp(),
  startDueRuns: scheduled,
};

test.each(Object.entries(UNAWAITED))('%s: health shows it, and requests are still answered', async (name, ask) => {
  plantThrow(name);
  await ask();
  await patiently(failing).toContain(name);
  await ask();
  team.mend();
  await ask();
  await patiently(failing).not.toContain(name);
});

test('what a failed import left unread is read once the fault is mended', async () => {
  await team.signaller.catchUp();
  await patiently(async () => (await books.api.get('/imports')).imports).toEqual([]);
  expect(await books.standing(SEP, 'TANK')).toBe(`actual ${(count * (count + 1)) / 2}`);
});

const LAST_RESORTS = {
  failRequest: ['confirmSites', confirm],
  abandonSync: ['syncSource', sync],
  abandonHandoff: ['advanceHandoff', handOff],
};
const away = () => Object.assign(new Error('No space left on device'), { code: 'ENOSPC' });

test('a step of last resort that fails is shown too, and its request is still answered', async () => {
  const asked = Object.entries(LAST_RESORTS).map(([name, [first, ask]]) => {
    if (name === 'failRequest') plantThrow(first);
    else {
      plantThrow(first, away);
      plantThrow(name);
    }
    return ask;
  });
  let first = true;
  team.plant('failRequest', (real) => {
    if (!first) return real();
    first = false;
    throw new TypeError('Planted in failRequest');
  });
  const answers = await Promise.all(asked.map((ask) => ask().catch(({ message }) => message)));
  expect(answers).toEqual(
    ['confirmSites', 'abandonSync', 'abandonHandoff'].map((name) => expect.stringContaining(`Planted in ${name}`)),
  );
});

test.each(['ENOSPC', 'SQLITE_BUSY', 'ECONNREFUSED'])('%s passes, and is retried until it has', async (code) => {
  let tries = 0;
  team.plant('setPolicy', (real) => (++tries < 3 ? Promise.reject(Object.assign(new Error(code), { code })) : real()));
  await books.api.post('/policies', { name: 'check-rise', value: String(30 + ++count), reason: 'Agreed' });
  expect(await failing()).not.toContain('setPolicy');
});

test('every command fails with its cause, changes nothing, and shows in metrics and in the check', async () => {
  const { id: userId } = await books.api.get('/me');
  const requests = [];
  for (const type of Object.keys(COMMANDS)) {
    plantThrow(activityOf(type));
    const request = {
      userId,
      key: type,
      command: { type, input: { period: SEP } },
      period: SEP,
      at: new Date().toISOString(),
    };
    requests.push(await books.inDatabase((tx) => storeRequest(tx, request)));
    await team.signaller.deliver(requests.at(-1));
  }
  for (const { id, type } of requests)
    await patiently(async () => (await books.inDatabase((tx) => findRequest(tx, id))).error?.message).toBe(
      `The step ${activityOf(type)} failed: Planted in ${activityOf(type)}. Nothing was changed.`,
    );
  const [, shown] = /^closebook_failing_steps (\d+)/m.exec(await books.api.download('/metrics'));
  expect(Number(shown)).toBeGreaterThanOrEqual(requests.length);
  expect((await books.api.get('/check')).faults).toContainEqual({
    in: 'step',
    message: expect.stringContaining('Planted in approve'),
  });
  expect(JSON.stringify(await team.history(`period-${SEP}`))).not.toContain('Planted');
});

test('no activity is left out', () => {
  const tried = [
    ...Object.keys({ ...AWAITED, ...UNAWAITED, ...LAST_RESORTS }),
    ...Object.keys(COMMANDS).map(activityOf),
  ];
  expect(tried.sort()).toEqual(Object.keys(WORK).sort());
});
