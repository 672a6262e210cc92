// A team's layout with the worker in the test's own process, so that a test can plant a fault in an activity. Its
// Temporal asks for continue-as-new after a few events, so every workflow that runs on it goes through that.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client } from '@temporalio/client';
import { DefaultLogger, NativeConnection, Runtime, Worker } from '@temporalio/worker';
import { pino } from 'pino';
import { afterAll, afterEach, beforeAll, expect, vi } from 'vitest';
import { createActivities, WORK } from '../../activities/index.ts';
import { noteProgress, withProgress } from '../../activities/progress.ts';
import { Database } from '../../db/database.ts';
import { Originals } from '../../db/originals.ts';
import { getState } from '../../db/work.ts';
import { findTemporalCli } from '../../runtime/temporal-cli.ts';
import { Signaller } from '../../workflows/signaller.ts';
import { Installation } from './installation.ts';

const EVENTS_IN_A_RUN = 40;
const REAL = { ...WORK };

export const workflowBundle = { codePath: join(import.meta.dirname, '../../dist/workflow-bundle.js') };

/** Test files may share a process, which can install the SDK's runtime only once. */
export function quietenTemporal() {
  globalThis.temporalRuntime ??= Runtime.install({
    logger: new DefaultLogger('ERROR'),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' } } },
  });
}

async function startTemporal() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const limit = `limit.historyCount.suggestContinueAsNew=${EVENTS_IN_A_RUN}`;
  const options = ['--headless', '--ip', '127.0.0.1', '--port', String(port), '--dynamic-config-value', limit];
  const server = spawn(await findTemporalCli(() => {}), ['server', 'start-dev', ...options], { stdio: 'ignore' });
  return { server, address: `127.0.0.1:${port}` };
}

const PATIENCE = { timeout: 60_000, interval: 100 };
export const patiently = (read) => expect.poll(read, PATIENCE);

export function sharedWorker() {
  const books = new Installation();
  const ends = [];
  const team = {
    books,
    /** Puts `work` in the place of an activity until the test ends. It is given the real one. */
    plant(name, work) {
      WORK[name] = (...given) => work(() => REAL[name](...given), ...given.slice(1));
    },
    mend: () => void Object.assign(WORK, REAL),
    handle: (name) => team.client.workflow.getHandle(`${team.taskQueue}/${name}`),

    /** The events of every run that has had this id, oldest first. */
    async history(name) {
      const workflowId = `${team.taskQueue}/${name}`;
      const { runId: last } = await team.handle(name).describe();
      const runs = [];
      await patiently(async () => {
        runs.length = 0;
        for await (const run of team.client.workflow.list({ query: `WorkflowId = '${workflowId}'` })) runs.push(run);
        return runs.map(({ runId }) => runId);
      }).toContain(last);
      const events = [];
      for (const { runId } of runs.sort((a, b) => a.startTime - b.startTime))
        events.push(...(await team.client.workflow.getHandle(workflowId, runId).fetchHistory()).events);
      return events;
    },
  };

  beforeAll(async () => {
    quietenTemporal();
    const { server, address } = await startTemporal();
    ends.push(() => server.kill('SIGKILL'));
    const connection = await vi.waitFor(() => NativeConnection.connect({ address }), PATIENCE);
    await vi.waitFor(() => connection.workflowService.describeNamespace({ namespace: 'default' }), PATIENCE);
    books.env.TEMPORAL_ADDRESS = address;
    await books.start({}, 'api');
    const db = new Database(books.database);
    ends.push(
      () => books.dispose(),
      () => db.close(),
      () => connection.close(),
    );
    db.onAnswer(noteProgress);
    team.client = new Client({ connection });
    team.taskQueue = await db.read((tx) => getState(tx, 'task-queue'));
    team.signaller = new Signaller(team.client, team.taskQueue);
    const context = {
      db,
      originals: new Originals(join(books.data, 'originals')),
      signaller: team.signaller,
      log: pino({ level: 'silent' }),
      now: () => new Date().toISOString(),
      post: { channels: {}, gatherSeconds: 0 },
    };
    const worker = await Worker.create({
      connection,
      taskQueue: team.taskQueue,
      workflowBundle,
      activities: createActivities(context, withProgress),
      maxHeartbeatThrottleInterval: '1 second',
    });
    const running = worker.run();
    ends.push(() => worker.shutdown() ?? running);
    for (const role of ['reviewer', 'owner']) await books.addUser(role);
  });
  afterEach(team.mend);
  afterAll(async () => {
    for (const end of ends.reverse()) await end();
  });
  return team;
}
