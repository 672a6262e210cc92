import { randomUUID } from 'node:crypto';
import { createReadStream, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { fileTooLarge, LIMITS, tooManyFiles } from '../domain/shared/limits.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { Progress } from './output.ts';

export interface LocalFile {
  path: string;
  name: string;
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
  EISDIR: 'it is a folder',
};

function cannotUse(path: string, error: unknown): Refusal {
  const { code = '', message } = error as NodeJS.ErrnoException;
  return new Refusal('invalid', `Cannot use ${path}: ${CAUSES[code] ?? message}.`);
}

function using<T>(path: string, use: (path: string) => T): T {
  try {
    return use(path);
  } catch (error) {
    throw cannotUse(path, error);
  }
}

export function localFile(path: string, name = basename(path)): LocalFile {
  const stats = using(path, (given) => statSync(given));
  if (!stats.isFile()) throw new Refusal('invalid', `Cannot use ${path}: it is not a file.`);
  if (stats.size > LIMITS.fileBytes) throw new Refusal('too-large', fileTooLarge(path));
  return { path, name };
}

export const readLocal = (path: string): Buffer => using(localFile(path).path, (given) => readFileSync(given));
export const writeLocal = (path: string, bytes: Buffer | string): void =>
  using(path, (given) => writeFileSync(given, bytes));

export function readJson(path: string): object {
  const text = new TextDecoder().decode(readLocal(path));
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Refusal('invalid', `${path} is not JSON: ${(error as Error).message}.`);
  }
}

/** The files given, and those in the folders given, in order of name. */
export function gather(paths: readonly string[]): LocalFile[] {
  const files: LocalFile[] = [];
  const visited = new Set<string>();
  const visit = (path: string, name: string): void => {
    if (!using(path, (given) => statSync(given)).isDirectory()) {
      if (files.push(localFile(path, name)) > LIMITS.files) throw new Refusal('too-large', tooManyFiles());
    } else if (!visited.has(realpathSync(path))) {
      visited.add(realpathSync(path));
      for (const entry of using(path, (given) => readdirSync(given)).sort())
        visit(join(path, entry), `${name}/${entry}`);
    }
  };
  for (const path of paths) visit(path, basename(resolve(path)));
  if (files.length === 0) throw new Refusal('invalid', `There are no files in ${paths.join(', ')}.`);
  return files;
}

/** A stream costs more than reading a file of this size whole. */
const SMALL_FILE = 1_000_000;

/** Streams the files as form data, one open at a time. */
export function multipart(files: readonly LocalFile[]): { type: string; content: AsyncIterable<Buffer> } {
  const boundary = randomUUID();
  async function* content(): AsyncGenerator<Buffer> {
    const [progress, started] = [new Progress(), Date.now()];
    for (const [index, { path, name }] of files.entries()) {
      if (Date.now() - started > 1000) progress.show(`Sending files: ${index} of ${files.length} done`);
      const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
      yield Buffer.from(
        `--${boundary}\r\nContent-Disposition: form-data; name="file"; filename*=UTF-8''${encoded}\r\nContent-Type: application/octet-stream\r\n\r\n`,
      );
      try {
        yield* statSync(path).size > SMALL_FILE ? createReadStream(path) : [readFileSync(path)];
      } catch (error) {
        throw cannotUse(path, error);
      }
      yield Buffer.from('\r\n');
    }
    progress.end();
    yield Buffer.from(`--${boundary}--\r\n`);
  }
  return { type: `multipart/form-data; boundary=${boundary}`, content: content() };
}
