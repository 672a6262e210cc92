// An audit pack, and the files that it is made of. docs/packs.md describes them.

import type { MeterFigures } from '../../close/coverage.ts';
import { approvalName } from '../../close/label.ts';
import { rangeName } from '../../close/range.ts';
import {
  type Hashes,
  hashesOf,
  type MeterEvidence,
  type Snapshot,
  type SnapshotBasis,
  type Version,
} from '../../close/snapshot.ts';
import type { YearVersion } from '../../close/year.ts';
import { type Totals, totalsOf } from '../../emissions/totals.ts';
import type { Period } from '../../shared/days.ts';
import type { Policies } from '../../shared/policy.ts';
import { periodName } from '../../shared/wording.ts';
import type { Enclosures } from './enclosures.ts';

/** Covers the data files, not how the report and the workbook are set. Format 1 has no signature and no enclosures. */
export const PACK_FORMAT = 2;

export interface PackedMonth extends Snapshot {
  version: Version;
  earlier: Version[];
  /** The parts of the version's `evidence`. Present once read from a pack. */
  hashes?: Hashes;
}

export interface Pack {
  months: [PackedMonth, ...PackedMonth[]];
  /** Absent in the pack of one month. */
  year?: { version: YearVersion; earlier: YearVersion[] };
  enclosures?: Enclosures;
}

export interface Manifest {
  closebook: 'pack';
  format: number;
  /** The SHA-256 of every file but itself and its signature. */
  files: Record<string, string>;
}

export const [MANIFEST, SIGNATURE, REPORT, WORKBOOK, TOTALS, YEAR] = [
  'manifest.json',
  'signature.json',
  'report.html',
  'workbook.xlsx',
  'totals.json',
  'year.json',
];

/** Only in the pack of a disclosure. */
export const DISCLOSURE = 'disclosure.html';

export const versionOf = ({ year, months }: Pack): Version | YearVersion => (year ?? months[0]).version;
export const policiesIn = ({ months }: Pack): Policies => (months.at(-1) as PackedMonth).basis.policies;
export const metersIn = ({ months }: Pack): MeterFigures[] => months.flatMap(({ meters }) => meters);
export const totalsIn = (pack: Pack): Totals => totalsOf(metersIn(pack));

/** As `2026-09` or `2025-07..2026-06`. */
export const keyOf = ({ year, months }: Pack): string => year?.version.stretch ?? months[0].version.period;
export const subjectOf = ({ year, months }: Pack): string =>
  year ? rangeName(year.version.stretch) : periodName(months[0].version.period);
export const titleOf = (pack: Pack): string => `${subjectOf(pack)}, ${approvalName(versionOf(pack), policiesIn(pack))}`;

/** By hash. A name is the sender's text, so only its extension reaches the path. */
export function originalsOf({ months }: Pack): Map<string, { name: string; path: string }> {
  return new Map(
    months.flatMap(({ basis }) =>
      (basis.annex?.originals ?? []).map(({ sha256, name }) => {
        const extension = /\.(pdf|csv|tsv|txt|xlsx|xml|json|zip|png|jpe?g)$/i.exec(name)?.[0].toLowerCase() ?? '.bin';
        return [sha256, { name, path: `originals/${sha256}${extension}` }];
      }),
    ),
  );
}

function filesOfMonth(month: PackedMonth): Record<string, unknown> {
  const { version, earlier, meters } = month;
  const { factors, policies, decisions, certificates = [], ...basis } = month.basis;
  return {
    'sign-offs': { version, earlier, hashes: month.hashes ?? hashesOf(month) },
    scope: meters.map(({ meter }) => meter),
    records: meters.map(({ meter, records }) => ({ meter: meter.meter, records })),
    figures: meters.map(({ meter, summary, lines, entries }) => ({ meter: meter.meter, summary, lines, entries })),
    factors,
    policies,
    decisions,
    certificates,
    basis,
  };
}

export const enclosurePath = (name: string): string => `enclosures/${name}.json`;

/** What each JSON file holds, by its path. */
export function dataOf(pack: Pack): Map<string, unknown> {
  const data = new Map<string, unknown>([[TOTALS, totalsIn(pack)]]);
  if (pack.year) data.set(YEAR, pack.year);
  for (const month of pack.months)
    for (const [name, value] of Object.entries(filesOfMonth(month)))
      data.set(`months/${month.version.period}/${name}.json`, value);
  for (const [name, value] of Object.entries(pack.enclosures ?? {})) if (value) data.set(enclosurePath(name), value);
  return data;
}

function monthIn(period: Period, read: (path: string) => unknown): PackedMonth {
  const part = <T>(name: string): T => read(`months/${period}/${name}.json`) as T;
  const [records, figures] = [part<MeterEvidence[]>('records'), part<MeterEvidence[]>('figures')];
  const { version, earlier, hashes } = part<PackedMonth>('sign-offs');
  return {
    version,
    earlier,
    hashes,
    basis: {
      ...part<SnapshotBasis>('basis'),
      factors: part('factors'),
      policies: part('policies'),
      decisions: part('decisions'),
      certificates: part('certificates'),
    },
    meters: part<MeterEvidence['meter'][]>('scope').map((meter, index) => {
      const { summary, lines, entries } = figures[index] as MeterEvidence;
      return { meter, summary, lines, entries, records: (records[index] as MeterEvidence).records };
    }),
  };
}

/** The reverse of `dataOf`. It throws on files of another shape. */
export function packIn(paths: readonly string[], read: (path: string) => unknown): Pack {
  const periods = paths.flatMap((path) => /^months\/(\d{4}-\d\d)\/sign-offs\.json$/.exec(path)?.[1] ?? []).sort();
  const [first, ...rest] = periods.map((period) => monthIn(period, read));
  if (!first) throw new Error('it holds no month');
  const enclosed = paths.flatMap((path) => /^enclosures\/([a-z-]+)\.json$/.exec(path)?.[1] ?? []);
  return {
    months: [first, ...rest],
    year: paths.includes(YEAR) ? (read(YEAR) as Pack['year']) : undefined,
    enclosures: Object.fromEntries(enclosed.map((name) => [name, read(enclosurePath(name))])),
  };
}
