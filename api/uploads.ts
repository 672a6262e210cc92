import { readFile } from 'node:fs/promises';
import busboy, { type Busboy } from 'busboy';
import type { Request } from 'express';
import type { Originals, Received } from '../db/originals.ts';
import type { Upload } from '../domain/commands.ts';
import { fileTooLarge, LIMITS, megabytes, tooManyFiles } from '../domain/shared/limits.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { Content, Unreadable } from '../readers/reader.ts';
import type { Shape } from '../readers/tables/own/columns.ts';
import { openTable } from '../readers/tables/own/own-tables.ts';
import type { Table } from '../readers/tables/own/table.ts';

type Named = Received & { name: string };

interface Allowed {
  files: number;
  bytes: number;
  tooMany: string;
  tooLarge(name: string): string;
}

function parserFor(request: Request, { files, bytes }: Allowed): Busboy {
  try {
    // busboy reports a file that reaches its limit, so the limit is one past the largest allowed.
    return busboy({
      headers: request.headers,
      preservePath: true,
      defParamCharset: 'utf8',
      limits: { files, fileSize: bytes + 1, fields: 0 },
    });
  } catch {
    throw new Refusal('invalid', 'Send files as multipart/form-data.');
  }
}

/** Writes a request's files aside. Past a limit it stops at once, and none of them remains. */
async function stageAll(request: Request, originals: Originals, allowed: Allowed): Promise<Named[]> {
  const parser = parserFor(request, allowed);
  const staging: Promise<Named>[] = [];
  try {
    await new Promise((resolve, reject) => {
      parser.on('file', (_field, stream, { filename }) => {
        const name = (filename || 'unnamed').replace(/\p{Cc}/gu, ' ').slice(-500);
        stream.on('limit', () => reject(new Refusal('too-large', allowed.tooLarge(name))));
        stream.on('error', () => {});
        // One at a time, so that a folder of small files does not open them all.
        const staged = Promise.resolve(staging.at(-1)).then(async () => ({
          ...(await originals.receive(stream)),
          name,
        }));
        staged.catch(reject);
        staging.push(staged);
      });
      parser.on('filesLimit', () => reject(new Refusal('too-large', allowed.tooMany)));
      parser.on('error', (error: Error) =>
        reject(new Refusal('invalid', `The upload is incomplete: ${error.message}.`)),
      );
      parser.on('close', resolve);
      request.on('error', () => reject(new Refusal('invalid', 'The upload was broken off.')));
      request.pipe(parser);
    });
    if (staging.length === 0) throw new Refusal('invalid', 'The request holds no file.');
    return await Promise.all(staging);
  } catch (error) {
    request.unpipe(parser).resume();
    parser.destroy(new Error('refused'));
    await originals.discard(
      (await Promise.allSettled(staging)).flatMap((each) => (each.status === 'fulfilled' ? each.value : [])),
    );
    throw error;
  }
}

export async function receiveFiles(request: Request, originals: Originals): Promise<Upload[]> {
  const staged = await stageAll(request, originals, {
    files: LIMITS.files,
    bytes: LIMITS.fileBytes,
    tooMany: tooManyFiles(),
    tooLarge: fileTooLarge,
  });
  await originals.keep(staged).finally(() => originals.discard(staged));
  return staged.map(({ name, sha256, size }) => ({ name, sha256, size }));
}

/** Reads one uploaded file of settings. It is kept as an original only if it can be read. */
export async function receiveSettings<T>(
  request: Request,
  originals: Originals,
  read: (content: Content) => Promise<T>,
): Promise<[T, document: string]> {
  const tooLarge = (name: string): string =>
    `${name} is larger than the limit of ${megabytes(LIMITS.settingsBytes)} for such a table.`;
  const [file] = (await stageAll(request, originals, {
    files: 1,
    bytes: LIMITS.settingsBytes,
    tooMany: 'Send one file.',
    tooLarge,
  })) as [Named];
  try {
    const value = await read(new Content(await (file.path ? readFile(file.path) : originals.read(file.sha256))));
    await originals.keep([file]);
    return [value, file.sha256];
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    throw new Refusal(
      'invalid',
      [...error.messages.map((message) => `${file.name}: ${message}`), 'Nothing was changed.'].join('\n'),
    );
  } finally {
    await originals.discard([file]);
  }
}

/** As `receiveSettings`, for one of the product's own tables. */
export async function receiveTable<T>(
  { request, originals }: { request: Request; originals: Originals },
  shape: Shape<string>,
  read: (table: Table) => T,
): Promise<{ rows: T; document: string; notes: string[] }> {
  const [found, document] = await receiveSettings(request, originals, async (content) => {
    const table = await openTable(content, shape);
    return { rows: read(table), notes: table.notes ?? [] };
  });
  return { ...found, document };
}
