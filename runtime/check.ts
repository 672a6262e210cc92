import { existsSync } from 'node:fs';
import { Refusal } from '../domain/shared/refusal.ts';
import { type Inspection, inspect } from '../exports/inspection.ts';
import type { DataFolder } from './data-folder.ts';
import { openStores, postgresUrl } from './stores.ts';

/** It only reads, so the server may be running or not. */
export async function checkFolder(folder: DataFolder): Promise<Inspection> {
  if (!postgresUrl() && !existsSync(folder.database))
    throw new Refusal('not-found', `${folder.path} holds no Closebook data. Name the data folder with --data.`);
  const { db, originals } = await openStores(folder);
  return inspect(db, originals).finally(() => db.close());
}
