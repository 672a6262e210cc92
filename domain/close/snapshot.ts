import type { OwnWork } from '../audit/own-work.ts';
import type { CertificateClaim } from '../emissions/certificates.ts';
import type { Factor } from '../emissions/factor.ts';
import type { Detail } from '../emissions/meter-month.ts';
import type { Change } from '../explanation/change.ts';
import type { LedgerRecord } from '../records/record.ts';
import type { Decision } from '../review/decision.ts';
import type { Person } from '../shared/access.ts';
import { unique } from '../shared/collections.ts';
import type { Period } from '../shared/days.ts';
import { hashOf } from '../shared/hash.ts';
import type { Agreement, Policies } from '../shared/policy.ts';
import type { Warning } from './checks.ts';
import type { MeterFigures, UnreadDocument } from './coverage.ts';

/** A meter's month with every record that it names. */
export interface MeterEvidence extends MeterFigures, Detail {
  records: LedgerRecord[];
}

/** What an approval adds to the evidence. It may name files, people and times, since the digest does not cover it. */
export interface Annex {
  selectionPolicy: number;
  originals: { sha256: string; name: string }[];
  /** Who agreed each policy in force, and why. */
  agreements: (Agreement & SignOff & { reason: string })[];
  /** Why the figures differ from the version before. */
  changes: Change[];
  /** The public key that must have signed any pack of this version. */
  packKey?: string;
}

export interface SnapshotBasis {
  period: Period;
  digest: string;
  calculationVersion: number;
  policies: Policies;
  /** Every factor that could serve a meter of the period, so that later records can be explained at the old factors. */
  factors: Factor[];
  certificates?: CertificateClaim[];
  decisions: Decision[];
  unread: UnreadDocument[];
  annex?: Annex;
}

/** A period's figures at one moment, with all that is needed to trace and recompute them. */
export interface Snapshot {
  basis: SnapshotBasis;
  /** Ordered by meter name. */
  meters: MeterEvidence[];
}

export interface SignOff {
  by: Person;
  at: string;
}

export interface Gaps {
  meters: { meter: string; state: string }[];
  documents: { sha256: string; name: string }[];
}

/** A period as approved. */
export interface Version {
  period: Period;
  version: number;
  digest: string;
  /** The hash of the whole snapshot, which also names the originals and the decisions. */
  evidence: string;
  submitted: SignOff;
  approved: SignOff;
  selfApproved: boolean;
  /** What the approver did to these figures, where they did anything. */
  ownWork?: OwnWork[];
  gaps: Gaps;
  gapsReason: string | null;
  /** Those that were flagged at submission. */
  warnings: Warning[];
  revisionReason: string | null;
  previousSeal: string | null;
  seal: string;
}

export type Hashes = Record<
  'scope' | 'records' | 'figures' | 'factors' | 'policies' | 'decisions' | 'certificates' | 'basis',
  string
>;

/** The evidence is hashed in parts, so that a change can be traced to one of them. */
export function hashesOf({ basis, meters }: Snapshot): Hashes {
  const { factors, policies, decisions, certificates = [], ...rest } = basis;
  return {
    scope: hashOf(meters.map(({ meter }) => meter)),
    records: hashOf(meters.map(({ records }) => hashOf(records))),
    figures: hashOf(meters.map(({ summary, lines, entries }) => hashOf({ summary, lines, entries }))),
    factors: hashOf(factors),
    policies: hashOf(policies),
    decisions: hashOf(decisions),
    certificates: hashOf(certificates),
    basis: hashOf(rest),
  };
}

export const evidenceOf = (snapshot: Snapshot): string => hashOf(hashesOf(snapshot));

/** The documents that a snapshot rests on, or lists as gaps. */
export const originalsIn = ({ basis, meters }: Snapshot): string[] =>
  unique([
    ...meters.flatMap(({ records }) => unique(records.map(({ document }) => document))),
    ...basis.unread.map(({ sha256 }) => sha256),
    ...(basis.certificates ?? []).flatMap(({ document }) => document ?? []),
  ]).sort();

export const sealed = (version: Omit<Version, 'seal'>): Version => ({ ...version, seal: hashOf(version) });
