// Everything about a pack that can be checked from its files alone.
import { z } from 'zod';
import { originalsIn } from '../../close/snapshot.ts';
import { CALCULATION_VERSION } from '../../emissions/calculation.ts';
import type { Factor } from '../../emissions/factor.ts';
import { totalsSchema } from '../../emissions/totals.ts';
import { hashOf, sha256 } from '../../shared/hash.ts';
import { periodName } from '../../shared/wording.ts';
import { type Fault, fault, faultSchema, faultsOfChain, faultsOfMonth, faultsOfYear } from '../version-faults.ts';
import {
  dataOf,
  MANIFEST,
  originalsOf,
  PACK_FORMAT,
  type Pack,
  packIn,
  REPORT,
  subjectOf,
  TOTALS,
  titleOf,
  totalsIn,
  versionOf,
  WORKBOOK,
} from './pack.ts';
import { reportOf } from './report.ts';

const verdictSchema = z.object({
  holds: z.boolean(),
  label: z.string().nullable(),
  seal: z.string().nullable(),
  sealChecked: z.boolean().describe('Whether it was held against a seal from elsewhere.'),
  emissions: totalsSchema.shape.emissions.nullable().describe('As recomputed. Null unless the pack holds.'),
  faults: z.array(faultSchema),
});
export type Verdict = z.infer<typeof verdictSchema>;

const manifestSchema = z.object({
  closebook: z.literal('pack'),
  format: z.number(),
  files: z.record(z.string(), z.string()),
});

type Files = ReadonlyMap<string, Buffer>;

class Misshapen extends Error {}

function jsonIn(files: Files, path: string): unknown {
  const bytes = files.get(path);
  try {
    return JSON.parse(bytes?.toString() ?? '');
  } catch {
    throw new Misshapen(`${path} is ${bytes ? 'not JSON' : 'missing'}`);
  }
}

const SUBJECTS: [RegExp, Fault['in']][] = [
  [/^originals\//, 'original'],
  [/records\.json$/, 'quantity'],
  [/factors\.json$/, 'factor'],
  [/(sign-offs|year)\.json$/, 'sign-off'],
  [/(totals|figures)\.json$/, 'total'],
];
const about = (path: string, what: string): Fault =>
  fault(SUBJECTS.find(([pattern]) => pattern.test(path))?.[1] ?? 'file', `${path} ${what}.`);

function faultsOfManifest(files: Files): Fault[] {
  const { data } = manifestSchema.safeParse(jsonIn(files, MANIFEST));
  if (!data) throw new Misshapen(`${MANIFEST} is not the manifest of a pack`);
  if (data.format !== PACK_FORMAT)
    throw new Misshapen(`it has format ${data.format}, and this release reads format ${PACK_FORMAT}`);
  return [
    ...Object.entries(data.files).flatMap(([path, hash]) => {
      const bytes = files.get(path);
      return bytes && sha256(bytes) === hash ? [] : about(path, bytes ? 'is not as the manifest says' : 'is missing');
    }),
    ...[...files.keys()]
      .filter((path) => path !== MANIFEST && !Object.hasOwn(data.files, path))
      .map((path) => about(path, 'is not in the manifest')),
  ];
}

function faultsOfOriginals(pack: Pack, files: Files): Fault[] {
  const originals = originalsOf(pack);
  return [...new Set(pack.months.flatMap(originalsIn))].flatMap((hash) => {
    const { name = hash, path = '' } = originals.get(hash) ?? {};
    const bytes = files.get(path);
    return bytes && sha256(bytes) === hash
      ? []
      : fault('original', `The original of ${name} is ${bytes ? 'not the file that was read' : 'missing'}.`);
  });
}

function faultsOfVersions(pack: Pack, published: ReadonlyMap<string, Factor>): Fault[] {
  const { year, months } = pack;
  if (months.some(({ basis }) => basis.calculationVersion > CALCULATION_VERSION))
    throw new Misshapen('it was calculated by a later release');
  const sealOf = (period: string, number: number): string | undefined =>
    months.find(({ version }) => version.period === period && version.version === number)?.version.seal;
  return [
    ...months.flatMap((month) => [
      ...faultsOfChain(periodName(month.version.period), [...month.earlier, month.version]),
      ...faultsOfMonth(month.version, month, published, month.hashes),
    ]),
    ...(year
      ? [
          ...faultsOfChain(subjectOf(pack), [...year.earlier, year.version]),
          ...faultsOfYear(subjectOf(pack), year.version, sealOf),
        ]
      : []),
    ...(months.length === (year?.version.months.length ?? 1)
      ? []
      : [fault('chain', 'It holds other months than were approved.')]),
  ];
}

/** The files that follow from the evidence. A reader trusts these most, so nothing may differ or be added. */
function faultsOfRest(pack: Pack, files: Files): Fault[] {
  const data = dataOf(pack);
  const expected = new Set([
    MANIFEST,
    REPORT,
    WORKBOOK,
    ...data.keys(),
    ...[...originalsOf(pack).values()].map(({ path }) => path),
  ]);
  return [
    ...[...data].flatMap(([path, value]) =>
      hashOf(jsonIn(files, path)) === hashOf(value)
        ? []
        : about(
            path,
            path === TOTALS ? 'is not what the records and factors come to' : 'holds something that was not sealed',
          ),
    ),
    ...(files.get(REPORT)?.toString() === reportOf(pack) ? [] : [about(REPORT, 'does not say what the evidence says')]),
    ...[...files.keys()]
      .filter((path) => !expected.has(path))
      .map((path) => about(path, 'is no part of what was approved')),
  ];
}

/** The workbook is left to the caller, who gets the pack for it. */
export function verifyFiles(files: Files, published: ReadonlyMap<string, Factor>): { pack?: Pack; faults: Fault[] } {
  let faults: Fault[] = [];
  try {
    faults = faultsOfManifest(files);
    const pack = packIn([...files.keys()], (path) => jsonIn(files, path));
    const deeper = [...faultsOfOriginals(pack, files), ...faultsOfVersions(pack, published)];
    faults = [...deeper, ...faults];
    // Once the evidence is at fault, whatever follows from it differs too, and would only bury the cause.
    return { pack, faults: deeper.length > 0 ? faults : [...faults, ...faultsOfRest(pack, files)] };
  } catch (error) {
    const cause =
      error instanceof Misshapen
        ? error.message
        : 'a value in its evidence is missing, or is not of the kind that Closebook writes there';
    return { faults: [...faults, fault('file', `The pack cannot be checked: ${cause}.`)] };
  }
}

export function verdictOn(pack: Pack | undefined, found: readonly Fault[], given: string | undefined): Verdict {
  const seal = pack ? String(versionOf(pack).seal) : null;
  const other =
    given !== undefined && seal && seal !== given.trim().toLowerCase()
      ? [
          fault(
            'seal',
            `Its seal is ${seal}, not the one given. It is another version, or was sealed again after a change to its sign-offs or evidence.`,
          ),
        ]
      : [];
  const faults = [...found, ...other];
  const sound = pack && found.length === 0 ? pack : undefined;
  return {
    holds: faults.length === 0,
    label: sound ? titleOf(sound) : null,
    seal,
    sealChecked: given !== undefined,
    emissions: sound && faults.length === 0 ? totalsIn(sound).emissions : null,
    faults,
  };
}
