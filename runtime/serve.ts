import { type ChildProcess, fork } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { Refusal } from '../domain/refusal.ts';
import { openLedger, type ServeOptions, type Serving, startApi } from './api.ts';
import type { DataFolder } from './data-folder.ts';
import { lockFolder } from './lock.ts';
import { createLog } from './log.ts';
import { hasOutsideTemporal } from './settings.ts';
import { Started } from './started.ts';
import { supervise } from './supervised.ts';
import { findTemporalCli } from './temporal-cli.ts';
import { temporalTarget } from './temporal-connection.ts';
import { TemporalServer } from './temporal-server.ts';

export type { Serving };

function startWorker(folder: DataFolder, address: string | undefined): Promise<ChildProcess> {
  const child = fork(new URL('./worker-process.js', import.meta.url), [folder.path, address ?? ''], {
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.once('message', () => resolve(child));
    child.once('error', reject);
    child.once('exit', () => reject(new Refusal('unavailable', 'The worker did not start. The lines above say why.')));
  });
}

/** The whole product on one data folder: the database, Temporal, the worker and the API. */
export function serve(options: ServeOptions): Promise<Serving> {
  const { folder, say } = options;
  const log = createLog('server');
  return Started.with(async (started) => {
    mkdirSync(folder.path, { recursive: true, mode: 0o700 });
    started.add(lockFolder(folder));
    folder.writeServerFile({ token: folder.readServerFile().token });
    const stores = await openLedger(folder, started);

    const own = hasOutsideTemporal() ? undefined : new TemporalServer(await findTemporalCli(say), folder.temporal, log);
    if (own) started.add(await supervise('Temporal server', () => own.start(), started.stopping, log));
    started.add(await supervise('worker', () => startWorker(folder, own?.address), started.stopping, log));
    return startApi(options, stores, temporalTarget(own?.address), started);
  });
}
