import { type ChildProcess, fork } from 'node:child_process';
import { existsSync, mkdirSync, statfsSync } from 'node:fs';
import { Refusal } from '../domain/shared/refusal.ts';
import { openLedger, type ServeOptions, type Serving, startApi } from './api.ts';
import type { DataFolder } from './data-folder.ts';
import { lockFolder } from './lock.ts';
import { createLog } from './log.ts';
import { hasOutsideTemporal, temporalUiPort } from './settings.ts';
import { Started } from './started.ts';
import { supervise } from './supervised.ts';
import { findTemporalCli } from './temporal-cli.ts';
import { temporalTarget } from './temporal-connection.ts';
import { TemporalServer } from './temporal-server.ts';

export type { Serving };

/** What a batch makes is dropped with it. V8 would take it for long-lived, and let the old heap grow fourfold. */
const COLLECT_YOUNG = ['--max-semi-space-size=32', '--no-allocation-site-pretenuring', '--heap-growing-percent=40'];

function startWorker(folder: DataFolder, address: string | undefined): Promise<ChildProcess> {
  const child = fork(new URL('./worker-process.js', import.meta.url), [folder.path, address ?? ''], {
    stdio: ['ignore', 2, 2, 'ipc'],
    execArgv: [...process.execArgv, ...COLLECT_YOUNG],
  });
  return new Promise((resolve, reject) => {
    child.once('message', () => resolve(child));
    child.once('error', reject);
    child.once('exit', () => reject(new Refusal('unavailable', 'The worker did not start. The lines above say why.')));
  });
}

const NO_ROOM_BYTES = 1_000_000;

/** A full disk shows as whichever write came first, in SQLite, in Temporal or here. */
function explainFailure({ path }: DataFolder, error: unknown): never {
  const disk = existsSync(path) && statfsSync(path);
  if (!disk || disk.blocks === 0 || disk.bavail * disk.bsize > NO_ROOM_BYTES) throw error;
  throw new Refusal('unavailable', `The disk that holds ${path} is full. Make room, and start again.`);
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

    const uiPort = temporalUiPort();
    const own = hasOutsideTemporal()
      ? undefined
      : new TemporalServer(await findTemporalCli(say), folder.temporal, log, uiPort);
    if (own) started.add(await supervise('Temporal server', () => own.start(), started.stopping, log));
    if (own && uiPort) say(`Temporal's UI is at http://127.0.0.1:${uiPort}`);
    started.add(await supervise('worker', () => startWorker(folder, own?.address), started.stopping, log));
    return startApi(options, stores, temporalTarget(own?.address), started);
  }).catch((error) => explainFailure(folder, error));
}
