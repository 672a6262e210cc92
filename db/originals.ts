import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { chunks } from '../domain/shared/collections.ts';
import { sha256 } from '../domain/shared/hash.ts';
import { type FileStore, folderStore, type Staged } from './file-store.ts';

export type { Staged };

export class DamagedOriginal extends Error {}

export type Received = Omit<Staged, 'path'> & { path?: string };

const isStaged = (file: Received): file is Staged => file.path !== undefined;

async function* joined(first: Buffer[], rest: Readable): AsyncGenerator<Buffer> {
  yield* first;
  yield* rest;
}

const SMALL_FILE = 1_000_000;
const AT_ONCE = 128;
const ABANDONED_AFTER_MS = 86_400_000;

/** Original bytes, addressed by SHA-256. They are kept in the folder, unless another store is given. */
export class Originals {
  readonly #staging: string;
  readonly #store: FileStore;

  constructor(folder: string, store: FileStore = folderStore(folder)) {
    this.#staging = join(folder, 'incoming');
    this.#store = store;
  }

  /** Writes aside, so that a batch can still be refused whole. */
  async stage(content: Readable | Buffer): Promise<Staged> {
    const path = join(this.#staging, randomUUID());
    const hash = createHash('sha256');
    async function* hashed(parts: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      for await (const part of parts) {
        hash.update(part);
        yield part;
      }
    }
    const file = createWriteStream(path, { mode: 0o400 });
    try {
      await pipeline(Buffer.isBuffer(content) ? Readable.from([content]) : content, hashed, file);
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    }
    return { sha256: hash.digest('hex'), size: file.bytesWritten, path };
  }

  /** As `stage`, but a small file that is kept already is not written again, and so has no path. */
  async receive(content: Readable): Promise<Received> {
    const parts: Buffer[] = [];
    let size = 0;
    for await (const part of content.iterator({ destroyOnReturn: false })) {
      parts.push(part);
      size += part.length;
      if (size > SMALL_FILE) return this.stage(Readable.from(joined(parts, content)));
    }
    const bytes = Buffer.concat(parts);
    const hash = sha256(bytes);
    return (await this.isWhole(hash)) ? { sha256: hash, size } : this.stage(bytes);
  }

  /** Returns once the files would survive a power cut. A copy that is already there and whole is left alone. */
  async keep(files: readonly Received[]): Promise<void> {
    const staged = files.filter(isStaged);
    const absent: Staged[] = [];
    for (const file of new Map(staged.map((each) => [each.sha256, each])).values())
      if (!(await this.isWhole(file.sha256))) absent.push(file);
    for (const some of chunks(absent, AT_ONCE)) await this.#store.put(some);
    await this.discard(staged);
  }

  async discard(files: readonly Received[]): Promise<void> {
    await Promise.all(files.filter(isStaged).map(({ path }) => rm(path, { force: true })));
  }

  async put(bytes: Buffer): Promise<Staged> {
    const staged = await this.stage(bytes);
    await this.keep([staged]);
    return staged;
  }

  async read(hash: string): Promise<Buffer> {
    const bytes = await this.#store.get(hash);
    if (bytes && sha256(bytes) === hash) return bytes;
    throw new DamagedOriginal(
      `The stored original ${hash} is ${bytes ? 'damaged' : 'missing'}. Import the file again, or restore a backup.`,
    );
  }

  async isWhole(hash: string): Promise<boolean> {
    const bytes = await this.#store.get(hash);
    return bytes !== undefined && sha256(bytes) === hash;
  }

  /** Also clears away what a crash left half received. Newer files may be another process's. */
  async prepare(): Promise<void> {
    await mkdir(this.#staging, { recursive: true });
    for (const path of (await readdir(this.#staging)).map((name) => join(this.#staging, name))) {
      const written = await stat(path).then(
        ({ mtimeMs }) => mtimeMs,
        () => 0,
      );
      if (Date.now() - written > ABANDONED_AFTER_MS) await rm(path, { force: true });
    }
  }
}
