import type { Readable } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { promisify } from 'node:util';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { LIMITS, megabytes } from '../domain/shared/limits.ts';
import { isPlain } from './plain-zip.ts';
import { Unreadable } from './reader.ts';

export interface Member {
  name: string;
  bytes: Buffer;
}

/** What is left of the limits, shared by a zip and the zips inside it. */
interface Allowance {
  bytes: number;
  files: number;
}

class PastLimit extends Unreadable {}

const damaged = (error: unknown): Unreadable =>
  error instanceof Unreadable
    ? error
    : new Unreadable(`The zip or workbook is damaged or cut short (${(error as Error).message}).`);

const isZip = (bytes: Buffer): boolean => ['PK\x03\x04', 'PK\x05\x06'].includes(bytes.toString('latin1', 0, 4));

/** Workbooks and other office files are zips too, but are documents in their own right. */
const isOfficeFile = (entries: readonly Entry[]): boolean =>
  entries.some(({ fileName }) => fileName === '[Content_Types].xml' || fileName === 'META-INF/manifest.xml');

const openZip = promisify<Buffer, yauzl.Options, ZipFile>(yauzl.fromBuffer);

const tooManyFiles = (): PastLimit => new PastLimit(`The zip holds more than the limit of ${LIMITS.files} files.`);

function entriesOf(zip: ZipFile, mostFiles: number = LIMITS.files): Promise<Entry[]> {
  // Folders are entries too, so there is room for one to each file.
  if (zip.entryCount > 2 * mostFiles) throw tooManyFiles();
  return new Promise((resolve, reject) => {
    const entries: Entry[] = [];
    zip.on('entry', (entry: Entry) => entries.push(entry));
    zip.on('end', () => resolve(entries.filter(({ fileName }) => !fileName.endsWith('/'))));
    zip.on('error', reject);
  });
}

/** Sizes come from the directory, so a zip past a limit is refused before it is inflated. yauzl holds entries to them. */
function spend(allowance: Allowance, entries: readonly Entry[]): void {
  allowance.files -= entries.length;
  if (allowance.files < 0) throw tooManyFiles();
  for (const { fileName, uncompressedSize } of entries) {
    allowance.bytes -= uncompressedSize;
    if (uncompressedSize > LIMITS.fileBytes)
      throw new PastLimit(`${fileName} unzips to more than the limit of ${megabytes(LIMITS.fileBytes)} a file.`);
  }
  if (allowance.bytes < 0)
    throw new PastLimit(`The zip holds more than the limit of ${megabytes(LIMITS.unzippedBytes)} unzipped.`);
}

async function* piecesOf(zip: ZipFile, entry: Entry): AsyncGenerator<Buffer> {
  if (entry.isEncrypted()) throw new Unreadable(`${entry.fileName} is protected by a password. Unzip it first.`);
  let checksum = 0;
  try {
    for await (const piece of await promisify<Entry, Readable>(zip.openReadStream.bind(zip))(entry)) {
      checksum = crc32(piece, checksum);
      yield piece;
    }
  } catch (error) {
    throw damaged(error);
  }
  if (checksum !== entry.crc32) throw new Unreadable(`${entry.fileName} is damaged: its checksum does not match.`);
}

async function inflate(zip: ZipFile, entry: Entry): Promise<Buffer> {
  const bytes = Buffer.alloc(entry.uncompressedSize);
  let filled = 0;
  for await (const piece of piecesOf(zip, entry)) filled += piece.copy(bytes, filled);
  return bytes;
}

async function membersOf(bytes: Buffer, allowance: Allowance, depth: number): Promise<Member[] | null> {
  if (!isZip(bytes)) return null;
  const zip = await openZip(bytes, {});
  const entries = await entriesOf(zip);
  // A workbook is one file, however many parts it has, and its reader has a limit of its own.
  if (isOfficeFile(entries)) return null;
  spend(allowance, entries);
  if (depth > LIMITS.zipDepth) throw new PastLimit(`Zips are nested deeper than the limit of ${LIMITS.zipDepth}.`);
  if (entries.length === 0) throw new Unreadable('The zip is empty.');

  const members: Member[] = [];
  for (const entry of entries) {
    const member = { name: entry.fileName, bytes: await inflate(zip, entry) };
    // A bad zip inside is one bad file: it is passed on as it is, and fails on its own.
    const inner = await membersOf(member.bytes, allowance, depth + 1).catch((error) => {
      if (error instanceof PastLimit) throw error;
      return null;
    });
    members.push(...(inner?.map(({ name, bytes }) => ({ name: `${member.name}/${name}`, bytes })) ?? [member]));
  }
  return members;
}

/** The files in a zip and in the zips inside it, or null if this is no zip of documents. */
export async function unzip(bytes: Buffer): Promise<Member[] | null> {
  try {
    return await membersOf(bytes, { bytes: LIMITS.unzippedBytes, files: LIMITS.files }, 1);
  } catch (error) {
    throw damaged(error);
  }
}

/** The parts of an office file, which are unzipped only as they are read. */
export interface Parts {
  /** Zero for one that is not there. */
  sizeOf(name: string): number;
  text(name: string): AsyncGenerator<string>;
}

export async function partsOfZip(bytes: Buffer): Promise<Parts> {
  const zip = await openZip(bytes, {}).catch((error) => Promise.reject(damaged(error)));
  const entries = await entriesOf(zip).catch((error) => Promise.reject(damaged(error)));
  if (entries.reduce((size, entry) => size + entry.uncompressedSize, 0) > LIMITS.unzippedBytes)
    throw new Unreadable(`The workbook unzips to more than the limit of ${megabytes(LIMITS.unzippedBytes)}. Split it.`);
  const byName = new Map(entries.map((entry) => [entry.fileName.toLowerCase(), entry]));
  return {
    sizeOf: (name) => byName.get(name.toLowerCase())?.uncompressedSize ?? 0,
    async *text(name) {
      const entry = byName.get(name.toLowerCase());
      if (!entry) throw damaged(new Error(`it has no ${name}`));
      const decoder = new StringDecoder();
      for await (const piece of piecesOf(zip, entry)) yield decoder.write(piece);
    },
  };
}

/** Every file of a zip by its name, where they come to no more than this size. */
export async function filesOfZip(bytes: Buffer, mostBytes: number): Promise<Map<string, Buffer>> {
  const zip = await openZip(bytes, {});
  const withFolders: Entry[] = [];
  zip.on('entry', (entry: Entry) => withFolders.push(entry));
  const entries = await entriesOf(zip, Number.POSITIVE_INFINITY);
  if (!(await isPlain(bytes, zip, withFolders))) throw new Error('it holds more, or other names, than it lists');
  if (entries.reduce((size, entry) => size + entry.uncompressedSize, 0) > mostBytes)
    throw new Error(`it unzips to more than ${megabytes(mostBytes)}`);
  const files = new Map<string, Buffer>();
  for (const entry of entries) {
    // Another program could show the copy that was not checked.
    if (files.has(entry.fileName)) throw new Error(`it holds ${entry.fileName} twice`);
    files.set(entry.fileName, await inflate(zip, entry));
  }
  return files;
}
