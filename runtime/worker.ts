import { fileURLToPath } from 'node:url';
import { Client } from '@temporalio/client';
import { type LogLevel, NativeConnection, Runtime, type Logger as TemporalLogger, Worker } from '@temporalio/worker';
import type { Logger } from 'pino';
import { createActivities } from '../activities/index.ts';
import { Database } from '../db/database.ts';
import { Originals } from '../db/originals.ts';
import { TASK_QUEUE } from '../workflows/names.ts';
import { Signaller } from '../workflows/signaller.ts';
import type { DataFolder } from './data-folder.ts';
import { createLog, now } from './log.ts';

export const WORKFLOW_BUNDLE = fileURLToPath(new URL('../workflow-bundle.js', import.meta.url));

/** The SDK reports every step of a healthy worker as news, so only its warnings are. */
function temporalLogger(log: Logger): TemporalLogger {
  const write = (level: LogLevel, message: string, meta: Record<string | symbol, unknown> = {}): void => {
    const { error, workflowId, activityType, attempt } = meta;
    log[level === 'ERROR' ? 'error' : level === 'WARN' ? 'warn' : 'debug'](
      { err: error, workflowId, activityType, attempt },
      message,
    );
  };
  const at =
    (level: LogLevel): TemporalLogger['warn'] =>
    (message, meta) =>
      write(level, message, meta);
  return { log: write, trace: at('TRACE'), debug: at('DEBUG'), info: at('INFO'), warn: at('WARN'), error: at('ERROR') };
}

/** Runs until SIGINT or SIGTERM. */
export async function runWorker(folder: DataFolder, address: string, onReady: () => void): Promise<void> {
  const log = createLog('worker');
  Runtime.install({
    logger: temporalLogger(log),
    telemetryOptions: { logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} } },
  });
  const connection = await NativeConnection.connect({ address });
  const signaller = new Signaller(new Client({ connection }));
  const db = new Database(folder.database);
  const worker = await Worker.create({
    connection,
    taskQueue: TASK_QUEUE,
    workflowBundle: { codePath: WORKFLOW_BUNDLE },
    activities: createActivities({
      db,
      originals: new Originals(folder.originals),
      log,
      now,
      tellPeriod: (period) => signaller.catchUp(period),
    }),
    maxConcurrentActivityTaskExecutions: 8,
    maxCachedWorkflows: 200,
    maxHeartbeatThrottleInterval: '2 seconds',
    stickyQueueScheduleToStartTimeout: '2 seconds',
  });
  onReady();
  await worker.run();
  await db.close();
  await connection.close();
}
