// Everything about a pack that can be checked from its files alone.

import { z } from 'zod';
import { originalsIn } from '../../close/snapshot.ts';
import { CALCULATION_VERSION } from '../../emissions/calculation.ts';
import type { Factor } from '../../emissions/factor.ts';
import { type Totals, totalsSchema } from '../../emissions/totals.ts';
import { groupsOf } from '../../shared/collections.ts';
import { hashOf, sha256 } from '../../shared/hash.ts';
import { periodName } from '../../shared/wording.ts';
import { type Fault, fault, faultSchema, faultsOfChain, faultsOfMonth, faultsOfYear } from '../version-faults.ts';
import { faultsOfDisclosure } from './disclosure.ts';
import { faultsOfEnclosures, isEnclosure, requiredEnclosures } from './enclosures.ts';
import {
  DISCLOSURE,
  dataOf,
  enclosurePath,
  MANIFEST,
  originalsOf,
  PACK_FORMAT,
  type Pack,
  packIn,
  REPORT,
  SIGNATURE,
  subjectOf,
  TOTALS,
  titleOf,
  totalsIn,
  versionOf,
  WORKBOOK,
} from './pack.ts';
import { isSigned, signatureSchema } from './signature.ts';

const verdictSchema = z.object({
  holds: z.boolean(),
  label: z.string().nullable(),
  seal: z.string().nullable(),
  sealChecked: z.boolean().describe('Whether it was held against a seal from elsewhere.'),
  key: z.string().nullable().describe('The public key that signed it. Null for format 1, which has no signature.'),
  keyChecked: z.boolean().describe('Whether that is the key that was given, or the one that the given seal names.'),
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
  [/^enclosures\//, 'enclosure'],
];
const about = (path: string, what: string): Fault =>
  fault(SUBJECTS.find(([pattern]) => pattern.test(path))?.[1] ?? 'file', `${path} ${what}.`);

function manifestIn(files: Files): z.infer<typeof manifestSchema> {
  const { data } = manifestSchema.safeParse(jsonIn(files, MANIFEST));
  if (!data) throw new Misshapen(`${MANIFEST} is not the manifest of a pack`);
  if (data.format !== 1 && data.format !== PACK_FORMAT)
    throw new Misshapen(`it has format ${data.format}, and this release reads formats 1 and ${PACK_FORMAT}`);
  return data;
}

/** Null unless the manifest is as that key signed it. */
function signingKeyOf(files: Files): string | null {
  const { data } = signatureSchema.safeParse(files.has(SIGNATURE) && jsonIn(files, SIGNATURE));
  return data && isSigned(files.get(MANIFEST) as Buffer, data) ? data.publicKey : null;
}

/** The keys that the installation had when it sealed these months. The first release's versions name none. */
const sealedKeysOf = ({ months }: Pack): string[] => months.flatMap(({ basis }) => basis.annex?.packKey ?? []);

function faultsOfSignature(pack: Pack, format: number, key: string | null): Fault[] {
  const sealed = sealedKeysOf(pack);
  if (key === null)
    return format === 1 && sealed.length === 0
      ? []
      : [fault('signature', 'Its signature is missing, or it has been changed since it was signed.')];
  return sealed.every((each) => each === key)
    ? []
    : [fault('signature', 'It is signed with another key than the one that its approval names.')];
}

function faultsOfManifest(files: Files, data: z.infer<typeof manifestSchema>): Fault[] {
  return [
    ...Object.entries(data.files).flatMap(([path, hash]) => {
      const bytes = files.get(path);
      return bytes && sha256(bytes) === hash ? [] : about(path, bytes ? 'is not as the manifest says' : 'is missing');
    }),
    ...[...files.keys()]
      .filter((path) => path !== MANIFEST && path !== SIGNATURE && !Object.hasOwn(data.files, path))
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

/** A later release may work out more totals than a pack states, so only what it states is compared. */
function states(stated: unknown, known: unknown): boolean {
  // Format 1 states a zero where a figure was still awaited.
  if ([stated, known].includes(null) && [stated, known].includes('0')) return true;
  if (typeof stated !== 'object' || typeof known !== 'object' || !stated || !known) return stated === known;
  if (Array.isArray(known) && (stated as unknown[]).length !== known.length) return false;
  return Object.entries(stated).every(([key, value]) => states(value, (known as Record<string, unknown>)[key]));
}

/** The files that follow from the evidence. Nothing may differ, be added or be left out. */
function faultsOfRest(pack: Pack, format: number, files: Files): Fault[] {
  const unknown = Object.keys(pack.enclosures ?? {}).find((name) => format === 1 || !isEnclosure(name));
  if (unknown) throw new Misshapen(`this release does not know ${enclosurePath(unknown)}`);
  const data = dataOf(pack);
  const expected = new Set([
    ...[MANIFEST, REPORT, WORKBOOK],
    ...(format === 1 ? [] : [SIGNATURE, ...requiredEnclosures().map(enclosurePath)]),
    ...(pack.year?.version.disclosure ? [DISCLOSURE] : []),
    ...data.keys(),
    ...[...originalsOf(pack).values()].map(({ path }) => path),
  ]);
  const totals = jsonIn(files, TOTALS) as Totals;
  return [
    ...[...data].flatMap(([path, value]) =>
      path === TOTALS || hashOf(jsonIn(files, path)) === hashOf(value)
        ? []
        : about(path, 'holds something that was not sealed'),
    ),
    ...(states(totals, data.get(TOTALS)) && states(totalsIn(pack).emissions, totals.emissions)
      ? []
      : [about(TOTALS, 'is not what the records and factors come to')]),
    ...[...expected].filter((path) => !files.has(path)).map((path) => about(path, 'is missing')),
    ...[...files.keys()]
      .filter((path) => !expected.has(path))
      .map((path) => about(path, 'is no part of what was approved')),
    ...faultsOfEnclosures(pack),
    ...faultsOfDisclosure(pack),
  ];
}

export interface Findings {
  pack?: Pack;
  format?: number;
  key?: string | null;
  faults: Fault[];
}

/** What the report and the workbook state is left to the caller, who gets the pack for it. */
export function verifyFiles(files: Files, published: ReadonlyMap<string, Factor>): Findings {
  let faults: Fault[] = [];
  try {
    const manifest = manifestIn(files);
    const [{ format }, key] = [manifest, signingKeyOf(files)];
    faults = faultsOfManifest(files, manifest);
    const pack = packIn([...files.keys()], (path) => jsonIn(files, path));
    const deeper = [...faultsOfOriginals(pack, files), ...faultsOfVersions(pack, published)];
    faults = [...deeper, ...faults, ...faultsOfSignature(pack, format, key)];
    // Once the evidence is at fault, whatever follows from it differs too, and would only bury the cause.
    if (deeper.length === 0) faults = [...faults, ...faultsOfRest(pack, format, files)];
    return { pack, format, key, faults: groupsOf(faults, ({ message }) => message).map(([first]) => first) };
  } catch (error) {
    const cause =
      error instanceof Misshapen
        ? error.message
        : 'a value in its evidence is missing, or is not of the kind that Closebook writes there';
    return { faults: [...faults, fault('file', `The pack cannot be checked: ${cause}.`)] };
  }
}

/** What the reader was told by another way than the pack. */
export interface Trusted {
  seal?: string;
  key?: string;
}

const differs = (given: string | undefined, found: string | null): boolean =>
  given !== undefined && given.trim().toLowerCase() !== found;

/** Whether something from outside the pack says whose key signed it. */
export const isKeyChecked = ({ pack }: Findings, { seal, key }: Trusted): boolean =>
  key !== undefined || (seal !== undefined && pack !== undefined && sealedKeysOf(pack).length > 0);

export function verdictOn(findings: Findings, trusted: Trusted): Verdict {
  const { pack, key = null } = findings;
  const seal = pack ? String(versionOf(pack).seal) : null;
  const faults = [...findings.faults];
  if (seal && differs(trusted.seal, seal)) {
    const message = `Its seal is ${seal}, not the one given. It is another version, or was sealed again after a change to its sign-offs or evidence.`;
    faults.push(fault('seal', message));
  }
  if (pack && differs(trusted.key, key))
    faults.push(fault('signature', `It is not signed with the key given${key ? `, but with ${key}` : ''}.`));
  const sound = pack && findings.faults.length === 0 ? pack : undefined;
  return {
    holds: faults.length === 0,
    label: sound ? titleOf(sound) : null,
    seal,
    sealChecked: trusted.seal !== undefined,
    key,
    keyChecked: isKeyChecked(findings, trusted),
    emissions:
      sound && faults.length === 0
        ? (sound.year?.version.disclosure?.document.exact ?? totalsIn(sound)).emissions
        : null,
    faults,
  };
}
