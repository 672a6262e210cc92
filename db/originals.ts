import { createHash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, open, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { sha256 } from '../domain/hash.ts';

export interface Staged {
  sha256: string;
  size: number;
  path: string;
}

export class DamagedOriginal extends Error {}

async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r');
  await handle.sync().finally(() => handle.close());
}

/** Original bytes on disk, addressed by SHA-256. */
export class Originals {
  readonly #folder: string;
  readonly #staging: string;

  constructor(folder: string) {
    this.#folder = folder;
    this.#staging = join(folder, 'incoming');
  }

  #pathOf(hash: string): string {
    return join(this.#folder, hash.slice(0, 2), hash);
  }

  /** Writes aside, so that a batch can still be refused whole. */
  async stage(content: Readable | Buffer): Promise<Staged> {
    const path = join(this.#staging, randomUUID());
    const hash = createHash('sha256');
    async function* hashed(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
      for await (const chunk of chunks) {
        hash.update(chunk);
        yield chunk;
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

  /** Returns once the files would survive a power cut. A copy that is already there and whole is left alone. */
  async keep(staged: readonly Staged[]): Promise<void> {
    const folders = new Set<string>();
    for (const file of staged) {
      const path = this.#pathOf(file.sha256);
      if (await this.isWhole(file.sha256)) continue;
      await flush(file.path);
      if (!folders.has(dirname(path))) await mkdir(dirname(path), { recursive: true });
      await rename(file.path, path);
      folders.add(dirname(path)).add(this.#folder);
    }
    // Windows cannot flush a folder, and does not need to.
    if (process.platform !== 'win32') for (const folder of folders) await flush(folder);
    await this.discard(staged);
  }

  async discard(staged: readonly Staged[]): Promise<void> {
    await Promise.all(staged.map(({ path }) => rm(path, { force: true })));
  }

  async put(bytes: Buffer): Promise<Staged> {
    const staged = await this.stage(bytes);
    await this.keep([staged]);
    return staged;
  }

  async read(hash: string): Promise<Buffer> {
    const bytes = await readFile(this.#pathOf(hash)).catch((error) => {
      if (error.code !== 'ENOENT') throw error;
    });
    if (bytes && sha256(bytes) === hash) return bytes;
    throw new DamagedOriginal(
      `The stored original ${hash} is ${bytes ? 'damaged' : 'missing'}. Import the file again, or restore a backup.`,
    );
  }

  async isWhole(hash: string): Promise<boolean> {
    return this.read(hash).then(Boolean, (error) => (error instanceof DamagedOriginal ? false : Promise.reject(error)));
  }

  /** Also clears away what a crash left half received. */
  async prepare(): Promise<void> {
    await rm(this.#staging, { recursive: true, force: true });
    await mkdir(this.#staging, { recursive: true });
  }
}
