import { randomBytes } from 'node:crypto';
import { mkdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { s3Store } from '../connectors/s3.ts';
import { Database } from '../db/database.ts';
import { Originals } from '../db/originals.ts';
import { getState, setState } from '../db/work.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { DataFolder } from './data-folder.ts';
import { setting, urlSetting } from './settings.ts';

export interface Stores {
  db: Database;
  originals: Originals;
}

export const postgresUrl = (): string | undefined => urlSetting('CLOSEBOOK_DATABASE_URL', ['postgres', 'postgresql']);

export const databaseOf = (folder: DataFolder): string => postgresUrl() ?? folder.database;

async function openOriginals(folder: DataFolder): Promise<Originals> {
  const place = setting('CLOSEBOOK_ORIGINALS') ?? folder.originals;
  const originals = place.startsWith('s3://')
    ? new Originals(folder.originals, s3Store(place, process.env))
    : new Originals(resolve(place));
  try {
    await originals.prepare();
    // A wrong key or bucket should show now, not at the first import.
    await originals.isWhole('0'.repeat(64));
  } catch (error) {
    throw new Refusal('unavailable', `The store of originals cannot be used: ${(error as Error).message}`);
  }
  return originals;
}

/** The database and the originals that the settings name, or else those in the data folder. */
export async function openStores(folder: DataFolder): Promise<Stores> {
  process.umask(0o077);
  mkdirSync(folder.path, { recursive: true });
  const originals = await openOriginals(folder);
  const db = new Database(databaseOf(folder));
  try {
    await db.read((tx) => tx.raw('select 1'));
  } catch (error) {
    await db.close();
    throw new Refusal(
      'unavailable',
      `The database cannot be opened: ${(error as Error).message || (error as NodeJS.ErrnoException).code}.`,
    );
  }
  return { db, originals };
}

/**
 * Names the task queue and the workflows. With the installation in it, several can share one Temporal namespace. With
 * the release in it, no worker is ever given a history that other code wrote.
 */
export function taskQueueOf(db: Database): Promise<string> {
  const { version } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
  return db.write(async (tx) => {
    const id = (await getState(tx, 'installation')) ?? randomBytes(4).toString('hex');
    await setState(tx, 'installation', id);
    return `closebook-${id}-${version}`;
  });
}
