// A year or a quarter is made of named versions of its months, and is approved in its own right.
import { z } from 'zod';
import type { OwnWork } from '../audit/own-work.ts';
import type { User } from '../shared/access.ts';
import type { Period } from '../shared/days.ts';
import { hashOf } from '../shared/hash.ts';
import { Refusal } from '../shared/refusal.ts';
import { listed, periodName } from '../shared/wording.ts';
import { requireSecondPerson, type Status } from './close.ts';
import { type MonthRange, rangeName } from './range.ts';
import type { Restatement } from './restatement.ts';
import type { SignOff } from './snapshot.ts';

const monthVersionSchema = z.object({ period: z.string(), version: z.number(), seal: z.string() });
export type MonthVersion = z.infer<typeof monthVersionSchema>;

export interface YearVersion {
  stretch: MonthRange;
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
  previousSeal: string | null;
  seal: string;
}

export type YearEvent = SignOff &
  (
    | { type: 'submitted'; digest: string; restatement: Restatement | null }
    | { type: 'returned'; reason: string }
    | { type: 'approved' }
  );
type Submission = Extract<YearEvent, { type: 'submitted' }>;

/** A month as it stands now. */
export interface MonthStanding {
  period: Period;
  status: Status;
  approved?: MonthVersion;
  /** Its latest view differs from that version, and nobody has chosen to keep the version. */
  unsettled: boolean;
}

export interface Year {
  stretch: MonthRange;
  digest: string;
  status: Status;
  submission?: Submission;
  last?: YearVersion;
  /** What stands in the way of submitting it. */
  obstacles: string[];
}

export const yearDigest = (stretch: MonthRange, months: readonly MonthVersion[]): string => hashOf({ stretch, months });

export const approvedAmong = (months: readonly MonthStanding[]): MonthVersion[] =>
  months.flatMap(({ approved }) => approved ?? []);

function obstacleIn({ period, status, approved, unsettled }: MonthStanding): string[] {
  const name = periodName(period);
  if (!approved) return [`${name} is not approved`];
  if (status !== 'approved') return [`${name} is being revised`];
  return unsettled ? [`${name} has moved since version ${approved.version}, and must be revised or kept`] : [];
}

export function yearOf(
  stretch: MonthRange,
  months: readonly MonthStanding[],
  lastEvent: YearEvent | undefined,
  last: YearVersion | undefined,
): Year {
  const digest = yearDigest(stretch, approvedAmong(months));
  const submission = lastEvent?.type === 'submitted' ? lastEvent : undefined;
  const status = (): Status => {
    if (submission?.digest === digest) return 'in-review';
    if (!last) return 'collecting';
    return last.digest === digest ? 'approved' : 'revising';
  };
  const obstacles = months.length > 0 ? months.flatMap(obstacleIn) : ['no meter is in scope'];
  return { stretch, digest, status: status(), submission, last, obstacles };
}

function requireReady({ stretch, obstacles }: Year): void {
  if (obstacles.length > 0)
    throw new Refusal('wrong-status', `${rangeName(stretch)} is not ready: ${listed(obstacles)}.`, { obstacles });
}

function requireSeen({ stretch, digest }: Year, seen: string): void {
  if (seen !== digest)
    throw new Refusal('figures-changed', `${rangeName(stretch)} is no longer made of the month versions that you saw.`);
}

export function requireInReview({ stretch, status, submission }: Year, action: string): Submission {
  if (status === 'in-review' && submission) return submission;
  throw new Refusal('wrong-status', `${rangeName(stretch)} cannot be ${action}: its status is ${status}.`);
}

export function checkYearSubmission(year: Year, seen: string | undefined): void {
  if (seen) requireSeen(year, seen);
  requireReady(year);
  if (year.status === 'approved')
    throw new Refusal(
      'wrong-status',
      `${rangeName(year.stretch)} is approved, and none of its months has a newer version.`,
    );
}

export function nextYearVersion(
  year: Year,
  months: readonly MonthStanding[],
  seen: string,
  approver: User,
  users: readonly User[],
  approved: SignOff,
  ownWork?: OwnWork[],
): YearVersion {
  if (year.submission) requireSeen(year, seen);
  const { by, at, restatement } = requireInReview(year, 'approved');
  requireReady(year);
  requireSecondPerson(
    by,
    approver,
    users,
    `the ${rangeName(year.stretch).replace(/^./, (first) => first.toLowerCase())}`,
  );
  const version = {
    stretch: year.stretch,
    version: (year.last?.version ?? 0) + 1,
    digest: year.digest,
    months: approvedAmong(months),
    submitted: { by, at },
    approved,
    selfApproved: by.id === approved.by.id,
    ownWork,
    restatement,
    previousSeal: year.last?.seal ?? null,
  };
  return { ...version, seal: hashOf(version) };
}
