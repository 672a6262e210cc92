// Checks a pack with no server and no database.
import { unzipSync } from 'fflate';
import { type Pack, WORKBOOK } from '../domain/audit/pack/pack.ts';
import { sheetsOf } from '../domain/audit/pack/sheets.ts';
import { type Verdict, verdictOn, verifyFiles } from '../domain/audit/pack/verify.ts';
import { type Fault, fault } from '../domain/audit/version-faults.ts';
import { factorKey } from '../domain/emissions/factor.ts';
import { LIMITS, megabytes } from '../domain/shared/limits.ts';
import { cellsOf, writeWorkbook } from '../exports/workbook.ts';
import { BUILT_IN_FACTORS } from '../factors/built-in.ts';

const MANIFEST_ROOM = 20_000_000;

function filesIn(zip: Buffer): Map<string, Buffer> {
  const names = new Set<string>();
  let size = 0;
  const files = unzipSync(zip, {
    filter({ name, originalSize }) {
      size += originalSize;
      if (size > LIMITS.unzippedBytes + MANIFEST_ROOM)
        throw new Error(`it unzips to more than ${megabytes(LIMITS.unzippedBytes)}`);
      // Another program could show the copy that was not checked.
      if (names.has(name)) throw new Error(`it holds ${name} twice`);
      names.add(name);
      return !name.endsWith('/');
    },
  });
  return new Map(
    Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)]),
  );
}

async function faultsOfWorkbook(pack: Pack, bytes: Buffer | undefined): Promise<Fault[]> {
  const found = bytes && (await cellsOf(bytes).catch(() => undefined));
  const same = found === (await cellsOf(await writeWorkbook(sheetsOf(pack))));
  return same ? [] : [fault('file', `${WORKBOOK} does not hold the figures and formulas of the evidence.`)];
}

export async function verifyPack(zip: Buffer, seal?: string): Promise<Verdict> {
  let files: Map<string, Buffer>;
  try {
    files = filesIn(zip);
  } catch (error) {
    return verdictOn(undefined, [fault('file', `This is not a whole zip: ${(error as Error).message}.`)], seal);
  }
  const { pack, faults } = verifyFiles(files, new Map(BUILT_IN_FACTORS.map((factor) => [factorKey(factor), factor])));
  return verdictOn(
    pack,
    pack && faults.length === 0 ? await faultsOfWorkbook(pack, files.get(WORKBOOK)) : faults,
    seal,
  );
}
