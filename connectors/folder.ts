import { type BigIntStats, constants } from 'node:fs';
import { lstat, open, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { byText } from '../domain/shared/collections.ts';
import { counted } from '../domain/shared/wording.ts';
import type { FolderSettings } from '../domain/sources/connections.ts';
import { isScratch, isWanted, type ListedFile, MOST_SOURCE_FILES } from '../domain/sources/sync.ts';
import { ConnectorFailure, causeOf } from './failure.ts';
import type { Surroundings } from './service.ts';
import { Changed, FileFailure, type Source } from './source.ts';

/** A file this old is at rest, even if a file server's clock is in the wrong time zone. */
const AT_REST_MS = 2 * 86_400_000;
const PATIENCE_MS = 120_000;

type Seen = ListedFile & { changedMs: number };

// Copying tools set a file's modified time to the original's. They cannot set its changed time.
const stampOf = ({ size, mtimeNs, ctimeNs }: BigIntStats): string => `${size}:${mtimeNs}:${ctimeNs}`;

/** A call on a mount whose server has gone never returns, and each further one would block another thread. */
function inTime<T>(call: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, PATIENCE_MS, new DOMException('', 'TimeoutError'));
    call.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function walk(root: string, signal: AbortSignal): Promise<{ files: Seen[]; passedOver: string[] }> {
  const [files, passedOver, folders]: [Seen[], string[], string[]] = [[], [], ['']];
  for (const folder of folders) {
    const place = folder ? `Its folder ${folder}` : 'Its folder';
    const names = await inTime(readdir(join(root, folder))).catch((error) => {
      throw new ConnectorFailure(`${place} cannot be read: ${causeOf(error)}`);
    });
    if (names.includes('server.json') && names.includes('originals'))
      throw new ConnectorFailure(`${place} is a Closebook data folder, which must not be inside a source`);
    for (const name of names.map((each) => (folder ? `${folder}/${each}` : each))) {
      signal.throwIfAborted();
      if (isScratch(name)) continue;
      const stats = await inTime(lstat(join(root, name), { bigint: true })).catch((error) => {
        if (error.code !== 'ENOENT') throw new ConnectorFailure(`${name} cannot be read: ${causeOf(error)}`);
      });
      if (stats?.isDirectory()) folders.push(name);
      else if (stats?.isFile())
        files.push({
          key: name,
          name,
          size: Number(stats.size),
          stamp: stampOf(stats),
          changedMs: Number(stats.ctimeMs),
        });
      // A link could lead to any file that the server can read.
      else passedOver.push(name);
      if (files.length + folders.length > MOST_SOURCE_FILES)
        throw new ConnectorFailure(`It holds more than the limit of ${counted(MOST_SOURCE_FILES, 'file')}`);
    }
  }
  return { files: files.sort(byText(({ name }) => name)), passedOver: passedOver.sort() };
}

/** A fresh file is taken only if it is the same at two looks, and still the same when its last byte has been read. */
export function folderSource({ path, quietSeconds, extensions }: FolderSettings, { signal }: Surroundings): Source {
  return {
    async list(_cursor, isKnown) {
      const isFresh = (file: Seen): boolean =>
        file.size > 0 && isWanted(file.name, extensions) && !isKnown(file) && Date.now() - file.changedMs < AT_REST_MS;
      let listing = await walk(path, signal);
      const first = new Map(listing.files.map(({ key, stamp }) => [key, stamp]));
      if (listing.files.some(isFresh)) {
        await sleep(quietSeconds * 1000, undefined, { signal });
        listing = await walk(path, signal);
      }
      const files = listing.files.map(({ changedMs: _, ...file }) => ({
        ...file,
        changing: first.get(file.key) !== file.stamp,
      }));
      return { files, passedOver: listing.passedOver };
    },

    async *read({ name, size, stamp }) {
      try {
        const file = await open(join(path, name), constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
        try {
          const stream = file.createReadStream({ autoClose: false, end: size - 1 });
          yield* stream;
          if (stream.bytesRead !== size || stampOf(await file.stat({ bigint: true })) !== stamp) throw new Changed();
        } finally {
          await file.close();
        }
      } catch (error) {
        // Windows refuses a file that its writer still holds.
        if (error instanceof Changed || ['ENOENT', 'EBUSY'].includes(Object(error).code)) throw new Changed();
        throw new FileFailure(causeOf(error));
      }
    },
  };
}
