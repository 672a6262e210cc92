import { existsSync } from 'node:fs';
import { backUp, type Manifest, restore } from '../db/backup.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { DataFolder } from './data-folder.ts';
import { now } from './log.ts';
import { openStores, postgresUrl, type Stores } from './stores.ts';

export interface BackupSummary {
  at: string;
  rows: number;
  originals: number;
  lost: string[];
}

async function summarised(folder: DataFolder, work: (stores: Stores) => Promise<Manifest>): Promise<BackupSummary> {
  const stores = await openStores(folder);
  const { at, tables, originals, lost } = await work(stores).finally(() => stores.db.close());
  return {
    at,
    rows: Object.values(tables).reduce((all, { rows }) => all + rows, 0),
    originals: originals.length,
    lost,
  };
}

export function backUpTo(folder: DataFolder, to: string): Promise<BackupSummary> {
  if (!postgresUrl() && !existsSync(folder.database))
    throw new Refusal('not-found', `${folder.path} holds no Closebook data. Name the data folder with --data.`);
  return summarised(folder, ({ db, originals }) => backUp(db, originals, to, now()));
}

export const restoreFrom = (folder: DataFolder, from: string): Promise<BackupSummary> =>
  summarised(folder, ({ db, originals }) => restore(db, originals, from));
