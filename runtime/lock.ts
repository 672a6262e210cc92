import Sqlite from 'better-sqlite3';
import { Refusal } from '../domain/shared/refusal.ts';
import type { DataFolder } from './data-folder.ts';

/** Keeps a second server out. It is the operating system's file lock, so it ends with the process, however that ends. */
export function lockFolder(folder: DataFolder): () => void {
  const lock = new Sqlite(folder.lock, { timeout: 1000 });
  try {
    lock.exec('begin exclusive');
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    const { url } = folder.readServerFile();
    throw new Refusal(
      'already-exists',
      `Another Closebook server is using ${folder.path}${url ? `, at ${url}` : ''}. Stop it, or choose another folder with --data.`,
    );
  }
  return () => lock.close();
}
