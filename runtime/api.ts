import { Client, Connection } from '@temporalio/client';
import { createApp } from '../api/app.ts';
import { observed } from '../api/metrics.ts';
import type { Services } from '../api/services.ts';
import { noteServerAddress } from '../db/notices.ts';
import { issueLink } from '../db/sessions.ts';
import { Signaller } from '../workflows/signaller.ts';
import type { DataFolder } from './data-folder.ts';
import { firstSignInLink, terminalToken } from './first-admin.ts';
import { type Listening, listen } from './listen.ts';
import { createLog, now } from './log.ts';
import { noticeUpgrade, resumeOpenWork, sweep } from './recovery.ts';
import { publicUrl } from './settings.ts';
import { openProvider } from './sign-on.ts';
import { Started } from './started.ts';
import { openStores, type Stores, taskQueueOf } from './stores.ts';
import { type TemporalTarget, temporalTarget, unreachable } from './temporal-connection.ts';

const RENEWAL_MS = 30_000;

export interface ServeOptions extends Listening {
  folder: DataFolder;
  say(message: string): void;
}

export interface Serving {
  url: string;
  token: string;
  /** A one-time link for the first admin, until someone has used one. */
  signInLink?: string;
  /** For the demo: a link that signs this user in with no password. No route makes one. */
  visitLink(userId: number): Promise<string>;
  stop(): Promise<void>;
}

export async function openLedger(folder: DataFolder, started: Started): Promise<Stores> {
  const stores = await openStores(folder);
  started.add(() => stores.db.close());
  await stores.db.migrate();
  await noticeUpgrade(stores.db);
  return stores;
}

export async function startApi(
  options: ServeOptions,
  { db, originals }: Stores,
  temporal: TemporalTarget,
  started: Started,
): Promise<Omit<Serving, 'stop'>> {
  const { folder } = options;
  const connection = await Connection.connect(temporal.connectionOptions).catch(unreachable(temporal));
  started.add(() => connection.close());
  const signaller = new Signaller(new Client({ connection, namespace: temporal.namespace }), await taskQueueOf(db));
  const renewTerminal = async (): Promise<void> => {
    const saved = folder.readServerFile();
    const token = await terminalToken(db, saved.token);
    if (token !== saved.token) folder.writeServerFile({ ...saved, token });
  };
  const services: Services = {
    db,
    originals,
    signaller,
    log: createLog('api'),
    now,
    renewTerminal,
    provider: await openProvider(),
  };
  await resumeOpenWork(services);
  void sweep(services, started.stopping);

  const token = await terminalToken(db, folder.readServerFile().token);
  const url = await listen(observed(createApp(services), services.log), options, started);
  folder.writeServerFile({ url, token });
  started.add(() => {
    const saved = folder.readServerFile();
    if (saved.url === url) folder.writeServerFile({ token: saved.token });
  });
  // The token may also be ended through another API process.
  const renewal = setInterval(() => renewTerminal().catch((error) => services.log.warn({ err: error })), RENEWAL_MS);
  started.add(() => clearInterval(renewal));
  await db.write((tx) => noteServerAddress(tx, publicUrl() ?? url));
  const visitLink = async (userId: number): Promise<string> =>
    url + (await db.write((tx) => issueLink(tx, userId, 'visit', now()))).path;
  return { url, token, visitLink, signInLink: await firstSignInLink(db, publicUrl() ?? url) };
}

/** The API alone, beside workers and a Temporal that run elsewhere. */
export function serveApi(options: ServeOptions): Promise<Serving> {
  const temporal = temporalTarget();
  return Started.with(async (started) =>
    startApi(options, await openLedger(options.folder, started), temporal, started),
  );
}
