import { setImmediate as breathe } from 'node:timers/promises';
import { getVersion, listVersions } from '../db/closes.ts';
import type { Database, Tx } from '../db/database.ts';
import { DamagedOriginal, type Originals } from '../db/originals.ts';
import { packSigner } from '../db/signing-keys.ts';
import { getYearVersion, yearVersions } from '../db/years.ts';
import { calculationSheets } from '../domain/audit/pack/calculation.ts';
import { disclosurePageOf } from '../domain/audit/pack/disclosure.ts';
import { enclosedSheets } from '../domain/audit/pack/enclosures.ts';
import { listSheets } from '../domain/audit/pack/lists.ts';
import {
  DISCLOSURE,
  dataOf,
  MANIFEST,
  type Manifest,
  originalsOf,
  PACK_FORMAT,
  type Pack,
  type PackedMonth,
  REPORT,
  SIGNATURE,
  WORKBOOK,
} from '../domain/audit/pack/pack.ts';
import { reportOf } from '../domain/audit/pack/report.ts';
import type { Signer } from '../domain/audit/pack/signature.ts';
import { isNonEmpty } from '../domain/shared/collections.ts';
import { type Period, periodSchema } from '../domain/shared/days.ts';
import { sha256 } from '../domain/shared/hash.ts';
import { LIMITS, megabytes } from '../domain/shared/limits.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import { sealedView } from '../queries/views.ts';
import { longerSubjectOf } from '../queries/years.ts';
import { enclosuresOf } from './enclosures.ts';
import { writeWorkbook } from './workbook.ts';

/** A plain zip counts its files in 16 bits. */
const MOST_FILES = 65_000;

export async function packedMonth(tx: Tx, period: Period, number: number): Promise<PackedMonth> {
  const { version, snapshot } = await getVersion(tx, period, number);
  const view = await sealedView(tx, snapshot);
  const earlier = (await listVersions(tx, period)).map((each) => each.version).filter((each) => each.version < number);
  return { version, earlier, ...(await view.snapshot(view.meters)) };
}

/** `subject` is a month, a quarter, a year or a disclosure. Without a number, it is its last version. */
export async function loadApproved(db: Database, subject: string, number?: number): Promise<Pack> {
  if (periodSchema.safeParse(subject).success) {
    const read = async (tx: Tx): Promise<PackedMonth> =>
      packedMonth(tx, subject, number ?? ((await listVersions(tx, subject)).length || 1));
    return { months: [await db.read(read)] };
  }
  const year = await db.read(async (tx) => {
    const range = await longerSubjectOf(tx, subject);
    const all = await yearVersions(tx, range);
    const version = await getYearVersion(tx, range, number ?? (all.length || 1));
    return { version, earlier: all.filter((each) => each.version < version.version) };
  });
  // Approved versions never move, so each can have a short transaction of its own.
  const months: PackedMonth[] = [];
  for (const { period, version } of year.version.months)
    months.push(await db.read((tx) => packedMonth(tx, period, version)));
  if (!isNonEmpty(months)) throw new Error('An approved year has no months.');
  return { year, months };
}

export type SignablePack = Pack & { signer: Signer };

/** An approved version, with all that is known about it at this moment. */
export async function loadPack(
  db: Database,
  subject: string,
  number?: number,
  at = new Date().toISOString(),
): Promise<SignablePack> {
  const approved = await loadApproved(db, subject, number);
  return { ...approved, enclosures: await enclosuresOf(db, approved, at), signer: await db.write(packSigner) };
}

const asJson = (value: unknown): Buffer => Buffer.from(`${JSON.stringify(value, null, 1)}\n`);

const tooLarge = (what: string): Refusal =>
  new Refusal('too-large', `A pack holds at most ${what}. Pack its quarters or months one by one.`);

async function* filesOf(pack: Pack, originals: Originals): AsyncGenerator<[string, Buffer]> {
  for (const [hash, { name, path }] of originalsOf(pack)) {
    const bytes = await originals.read(hash).catch((error) => {
      throw error instanceof DamagedOriginal
        ? new Refusal('unavailable', `${name} cannot be packed. ${error.message}`)
        : error;
    });
    yield [path, bytes];
  }
  for (const [path, value] of dataOf(pack)) yield [path, asJson(value)];
  const disclosure = pack.year?.version.disclosure;
  if (disclosure) yield [DISCLOSURE, Buffer.from(disclosurePageOf(pack, disclosure))];
  yield [REPORT, Buffer.from(reportOf(pack))];
  const lists = [...listSheets(pack), ...enclosedSheets(pack)].filter(({ rows }) => rows.length > 0);
  yield [WORKBOOK, await writeWorkbook([...calculationSheets(pack), ...lists])];
}

const PIECE_BYTES = 1 << 20;

export async function zipPack(pack: SignablePack, originals: Originals): Promise<Buffer> {
  if (originalsOf(pack).size > MOST_FILES - 200) throw tooLarge(`${MOST_FILES.toLocaleString('en')} files`);
  const { Zip, ZipDeflate } = await import('fflate');
  const pieces: Uint8Array[] = [];
  const zip = new Zip((error, piece) => {
    if (error) throw error;
    pieces.push(piece);
  });
  const add = async (path: string, bytes: Buffer): Promise<void> => {
    const file = new ZipDeflate(path, { level: 3 });
    zip.add(file);
    // In pieces, so that the server goes on answering.
    for (let at = 0; at === 0 || at < bytes.length; at += PIECE_BYTES) {
      file.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length);
      await breathe();
    }
  };

  const manifest: Manifest = { closebook: 'pack', format: PACK_FORMAT, files: {} };
  let size = 0;
  for await (const [path, bytes] of filesOf(pack, originals)) {
    size += bytes.length;
    if (size > LIMITS.unzippedBytes) throw tooLarge(`${megabytes(LIMITS.unzippedBytes)} unzipped`);
    manifest.files[path] = sha256(bytes);
    await add(path, bytes);
  }
  const listed = asJson(manifest);
  await add(MANIFEST, listed);
  await add(SIGNATURE, asJson(pack.signer.sign(listed)));
  zip.end();
  return Buffer.concat(pieces);
}
