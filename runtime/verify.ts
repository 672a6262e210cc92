// Checks a pack with no server and no database.
import { faultsOfDisclosurePage } from '../domain/audit/pack/disclosure.ts';
import { DISCLOSURE, type Pack, REPORT, WORKBOOK } from '../domain/audit/pack/pack.ts';
import { faultsOfReport, faultsOfWorkbook } from '../domain/audit/pack/statements.ts';
import {
  type Findings,
  isKeyChecked,
  type Trusted,
  type Verdict,
  verdictOn,
  verifyFiles,
} from '../domain/audit/pack/verify.ts';
import { type Fault, fault } from '../domain/audit/version-faults.ts';
import { factorKey } from '../domain/emissions/factor.ts';
import { LIMITS } from '../domain/shared/limits.ts';
import { BUILT_IN_FACTORS } from '../factors/built-in.ts';
import { Content } from '../readers/reader.ts';
import { gridsOfWorkbook, rowsByHeading } from '../readers/tables/workbooks/workbook.ts';
import { filesOfZip } from '../readers/zip.ts';

const MANIFEST_ROOM = 20_000_000;

async function faultsOfStatements({ pack, format, faults }: Findings, files: Map<string, Buffer>): Promise<Fault[]> {
  if (!pack || !format || faults.length > 0) return faults;
  const sheets = gridsOfWorkbook(new Content(files.get(WORKBOOK) as Buffer));
  const rowsOf = (name: string): ReturnType<typeof rowsByHeading> =>
    sheets.then((grids) => rowsByHeading(grids.find(({ sheet }) => sheet === name))).catch(() => []);
  const [summary, lines] = [await rowsOf('Summary'), await rowsOf('Lines')];
  const disclosure = pack.year?.version.disclosure;
  return [
    ...(disclosure ? faultsOfDisclosurePage(disclosure, String(files.get(DISCLOSURE))) : []),
    ...faultsOfReport(pack, format, String(files.get(REPORT))),
    ...faultsOfWorkbook(pack, summary, lines),
  ];
}

/** The pack comes back only if it holds. */
export async function openPack(zip: Buffer, trusted: Trusted): Promise<{ verdict: Verdict; pack?: Pack }> {
  let files: Map<string, Buffer>;
  try {
    files = await filesOfZip(zip, LIMITS.unzippedBytes + MANIFEST_ROOM);
  } catch (error) {
    const faults = [fault('file', `This is not a whole zip: ${(error as Error).message}.`)];
    return { verdict: verdictOn({ faults }, trusted) };
  }
  const findings = verifyFiles(files, new Map(BUILT_IN_FACTORS.map((factor) => [factorKey(factor), factor])));
  const faults = isKeyChecked(findings, trusted) ? findings.faults : await faultsOfStatements(findings, files);
  const verdict = verdictOn({ ...findings, faults }, trusted);
  return { verdict, pack: verdict.holds ? findings.pack : undefined };
}

export const verifyPack = async (zip: Buffer, seal?: string, key?: string): Promise<Verdict> =>
  (await openPack(zip, { seal, key })).verdict;
