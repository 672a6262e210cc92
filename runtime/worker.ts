import { AsyncResource } from 'node:async_hooks';
import { fileURLToPath } from 'node:url';
import { Client } from '@temporalio/client';
import { type LogLevel, NativeConnection, Runtime, type Logger as TemporalLogger, Worker } from '@temporalio/worker';
import type { Logger } from 'pino';
import { createActivities } from '../activities/index.ts';
import { noteProgress, withProgress } from '../activities/progress.ts';
import { retryActivitiesOf } from '../workflows/leftovers.ts';
import { Signaller } from '../workflows/signaller.ts';
import { calculateOnThread } from './calculation-thread.ts';
import type { DataFolder } from './data-folder.ts';
import { createLog, now } from './log.ts';
import { openPost } from './post.ts';
import { databaseOf, openStores, taskQueueOf } from './stores.ts';
import { temporalTarget, unreachable } from './temporal-connection.ts';

const WORKFLOW_BUNDLE = fileURLToPath(new URL('../workflow-bundle.js', import.meta.url));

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

export interface WorkerOptions {
  folder: DataFolder;
  /** The server's own Temporal. Without it, the one that the settings name. */
  address?: string;
  metrics?: string;
  /** Given only where no other living worker can have it, so that what Temporal holds under it is abandoned. */
  identity?: string;
}

/** Runs until SIGINT or SIGTERM. */
export async function runWorker(
  { folder, address, metrics, identity }: WorkerOptions,
  onReady: () => void,
): Promise<void> {
  const log = createLog('worker');
  const post = await openPost();
  const temporal = temporalTarget(address);
  const { namespace } = temporal;
  Runtime.install({
    logger: temporalLogger(log),
    telemetryOptions: {
      logging: { filter: { core: 'ERROR', other: 'ERROR' }, forward: {} },
      metrics: metrics ? { prometheus: { bindAddress: metrics } } : undefined,
    },
  });
  const connection = await NativeConnection.connect(temporal.connectionOptions).catch(unreachable(temporal));
  const { db, originals } = await openStores(folder);
  await db.migrate();
  const taskQueue = await taskQueueOf(db);
  const client = new Client({ connection, namespace });
  const signaller = new Signaller(client, taskQueue);
  if (identity) await retryActivitiesOf(client, taskQueue, identity);
  db.onAnswer(noteProgress);
  const onThread = (batches: string[][]): Promise<void> =>
    calculateOnThread(databaseOf(folder), batches, AsyncResource.bind(noteProgress));
  const worker = await Worker.create({
    connection,
    namespace,
    taskQueue,
    ...(identity && { identity }),
    workflowBundle: { codePath: WORKFLOW_BUNDLE },
    activities: createActivities(
      { db, originals, log, now, signaller, post, calculateOnThread: onThread },
      withProgress,
    ),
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
