import type { Person } from './access.ts';
import type { CertificateClaim } from './certificates.ts';
import type { MeterFigures, UnreadDocument } from './coverage.ts';
import type { Period } from './days.ts';
import type { Decision } from './decision.ts';
import type { Factor } from './factor.ts';
import { hashOf } from './hash.ts';
import type { Detail } from './meter-month.ts';
import type { Policies } from './policy.ts';
import type { LedgerRecord } from './record.ts';

/** A meter's month with every record that it names. */
export interface MeterEvidence extends MeterFigures, Detail {
  records: LedgerRecord[];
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
  gaps: Gaps;
  gapsReason: string | null;
  revisionReason: string | null;
  previousSeal: string | null;
  seal: string;
}

export const evidenceOf = ({ basis, meters }: Snapshot): string => hashOf({ basis, meters: meters.map(hashOf) });

export const sealed = (version: Omit<Version, 'seal'>): Version => ({ ...version, seal: hashOf(version) });
