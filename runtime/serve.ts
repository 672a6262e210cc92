import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Client, Connection } from '@temporalio/client';
import { createApp } from '../api/app.ts';
import type { Services } from '../api/services.ts';
import { Database } from '../db/database.ts';
import { Originals } from '../db/originals.ts';
import { Refusal } from '../domain/refusal.ts';
import { Signaller } from '../workflows/signaller.ts';
import type { DataFolder } from './data-folder.ts';
import { firstSignInLink, terminalToken } from './first-admin.ts';
import { lockFolder } from './lock.ts';
import { createLog, now } from './log.ts';
import { noticeUpgrade, resumeOpenWork, sweep } from './recovery.ts';
import { supervise } from './supervised.ts';
import { findTemporalCli } from './temporal-cli.ts';
import { TemporalServer } from './temporal-server.ts';

export interface ServeOptions {
  folder: DataFolder;
  host: string;
  port: number;
  say(message: string): void;
}

export interface Serving {
  url: string;
  token: string;
  /** A one-time link for the first admin, until someone has used one. */
  signInLink?: string;
  stop(): Promise<void>;
}

function startWorker(folder: DataFolder, address: string): Promise<ChildProcess> {
  const child = fork(new URL('./worker-process.js', import.meta.url), [folder.path, address], {
    stdio: ['ignore', 2, 2, 'ipc'],
  });
  return new Promise((resolve, reject) => {
    child.once('message', () => resolve(child));
    child.once('error', reject);
    child.once('exit', () => reject(new Refusal('unavailable', 'The worker did not start. The lines above say why.')));
  });
}

async function listen(server: Server, host: string, port: number): Promise<string> {
  await once(server.listen(port, host), 'listening').catch((error) => {
    const cause = error.code === 'EADDRINUSE' ? 'it is in use. Choose another with --port' : error.message;
    throw new Refusal('unavailable', `Cannot listen on port ${port} of ${host}: ${cause}.`);
  });
  const reachable = host === '0.0.0.0' || host === '::' ? '127.0.0.1' : host;
  return `http://${reachable.includes(':') ? `[${reachable}]` : reachable}:${(server.address() as AddressInfo).port}`;
}

/** The whole product on one data folder: the database, Temporal, the worker and the API. */
export async function serve({ folder, host, port, say }: ServeOptions): Promise<Serving> {
  const log = createLog('server');
  const stopping = new AbortController();
  const started: (() => unknown)[] = [];
  const stop = async (): Promise<void> => {
    stopping.abort();
    for (const end of started.splice(0).reverse()) await end();
  };
  try {
    process.umask(0o077);
    mkdirSync(folder.path, { recursive: true });
    started.push(lockFolder(folder));
    const db = new Database(folder.database);
    started.push(() => db.close());
    await db.migrate();
    await noticeUpgrade(db);
    const originals = new Originals(folder.originals);
    await originals.prepare();
    const token = await terminalToken(db, folder.readServerFile().token);
    folder.writeServerFile({ token });

    const temporal = new TemporalServer(await findTemporalCli(say), folder.temporal, log);
    started.push(await supervise('Temporal server', () => temporal.start(), stopping.signal, log));
    started.push(await supervise('worker', () => startWorker(folder, temporal.address), stopping.signal, log));
    const connection = await Connection.connect({ address: temporal.address });
    started.push(() => connection.close());
    const services: Services = { db, originals, signaller: new Signaller(new Client({ connection })), log, now };
    await resumeOpenWork(services);
    void sweep(services, stopping.signal);

    // An upload may take longer than Node allows a request by default.
    const server = createServer({ requestTimeout: 3_600_000 }, createApp(services));
    const url = await listen(server, host, port);
    folder.writeServerFile({ url, token });
    started.push(() => {
      folder.writeServerFile({ token });
      server.close().closeAllConnections();
    });
    return { url, token, signInLink: await firstSignInLink(db, url), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
