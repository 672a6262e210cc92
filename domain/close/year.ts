// What a quarter, a year or a disclosure is made of: named versions of its months. Its close is that of close.ts.

import { z } from 'zod';
import type { OwnWork } from '../audit/own-work.ts';
import { figuresOf, type SealedDisclosure } from '../inventory/disclosures/disclosure.ts';
import type { Period } from '../shared/days.ts';
import { hashOf } from '../shared/hash.ts';
import { counted, periodName } from '../shared/wording.ts';
import { type Close, type Readiness, type Status, signOffsOf, statusOf } from './close.ts';
import type { Restatement } from './restatement.ts';
import type { SignOff } from './snapshot.ts';
import type { Subject } from './subject.ts';

const monthVersionSchema = z.object({ period: z.string(), version: z.number(), seal: z.string() });
export type MonthVersion = z.infer<typeof monthVersionSchema>;

export interface YearVersion {
  /** Its months, and a disclosure’s profile. Seals cover the name of this field. */
  stretch: Subject;
  version: number;
  digest: string;
  /** Months in which no meter is in scope are left out. */
  months: MonthVersion[];
  submitted: SignOff;
  approved: SignOff;
  selfApproved: boolean;
  /** What the approver did to these figures, where they did anything. */
  ownWork?: OwnWork[];
  restatement: Restatement | null;
  disclosure?: SealedDisclosure;
  previousSeal: string | null;
  seal: string;
}

/** A month as it stands now. */
export interface MonthStanding {
  period: Period;
  status: Status;
  approved?: MonthVersion;
  /** Its latest view differs from that version, and nobody has chosen to keep the version. */
  unsettled: boolean;
  /** A bill that is held for an unknown meter moves no figure, and may still belong to the month. */
  openItems: number;
}

export interface Year {
  subject: Subject;
  digest: string;
  status: Status;
  close: Close;
  months: MonthVersion[];
  disclosure?: SealedDisclosure;
  last?: YearVersion;
  /** What stands in the way of submitting it. */
  obstacles: string[];
}

export const yearDigest = (subject: Subject, months: readonly MonthVersion[], disclosure?: SealedDisclosure): string =>
  hashOf({ stretch: subject, months, ...(disclosure && { figures: figuresOf(disclosure.document) }) });

export const approvedAmong = (months: readonly MonthStanding[]): MonthVersion[] =>
  months.flatMap(({ approved }) => approved ?? []);

function obstacleIn({ period, status, approved, unsettled, openItems }: MonthStanding): string[] {
  const name = periodName(period);
  if (!approved) return [`${name} is not approved`];
  if (status !== 'approved') return [`${name} is being revised`];
  if (openItems > 0) return [`${name} has ${counted(openItems, 'open item')} to decide`];
  return unsettled ? [`${name} has moved since version ${approved.version}, and must be revised or kept`] : [];
}

export function yearOf(
  close: Close,
  standings: readonly MonthStanding[],
  last: YearVersion | undefined,
  disclosure?: SealedDisclosure,
): Year {
  const months = approvedAmong(standings);
  const digest = yearDigest(close.period, months, disclosure);
  const obstacles = standings.length > 0 ? standings.flatMap(obstacleIn) : ['no meter is in scope'];
  return { subject: close.period, digest, status: statusOf(close, digest), close, months, disclosure, last, obstacles };
}

/** Gaps, items and reconciliation were settled when each month was approved. */
export const readinessOfYear = ({ digest, obstacles }: Year): Readiness => ({
  digest,
  obstacles,
  empty: false,
  gaps: { meters: [], documents: [] },
  items: [],
  mismatches: [],
  controls: [],
});

export function nextYearVersion(
  { subject, close, months, disclosure, last }: Year,
  approved: SignOff,
  ownWork?: OwnWork[],
): YearVersion {
  const version = {
    stretch: subject,
    ...signOffsOf(close, approved, last),
    months,
    ownWork,
    restatement: close.submission?.restatement ?? null,
    ...(disclosure && { disclosure }),
  };
  return { ...version, seal: hashOf(version) };
}

/** The months whose version is no longer the one that was submitted. */
export function monthsChangedSince(
  submitted: readonly MonthVersion[],
  now: readonly MonthVersion[],
): { period: Period; from: number | null; to: number }[] {
  return now
    .map(({ period, version }) => ({
      period,
      from: submitted.find((each) => each.period === period)?.version ?? null,
      to: version,
    }))
    .filter(({ from, to }) => from !== to);
}
