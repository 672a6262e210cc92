import { mkdir, open, readFile, rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** A file on the local disk that waits to be kept. */
export interface Staged {
  sha256: string;
  size: number;
  path: string;
}

/** Where originals are kept, by their SHA-256. */
export interface FileStore {
  /** Undefined if it is not there. Any other failure throws. */
  get(sha256: string): Promise<Buffer | undefined>;
  /** Returns once the files would survive a power cut. It may move them. */
  put(files: readonly Staged[]): Promise<void>;
}

async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r');
  await handle.sync().finally(() => handle.close());
}

/** Files must be staged on the same file system, as they are moved into place. */
export function folderStore(folder: string): FileStore {
  const pathOf = (sha256: string): string => join(folder, sha256.slice(0, 2), sha256);
  return {
    get: (sha256) =>
      readFile(pathOf(sha256)).catch((error) => (error.code === 'ENOENT' ? undefined : Promise.reject(error))),
    async put(files) {
      const folders = new Set(files.map(({ sha256 }) => dirname(pathOf(sha256))));
      for (const each of folders) await mkdir(each, { recursive: true });
      await Promise.all(files.map(({ path }) => flush(path)));
      await Promise.all(files.map(({ path, sha256 }) => rename(path, pathOf(sha256))));
      // Windows cannot flush a folder, and does not need to.
      if (process.platform !== 'win32') await Promise.all([folder, ...folders].map(flush));
    },
  };
}
