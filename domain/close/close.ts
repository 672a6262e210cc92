// The life of a month, a quarter, a year or a disclosure: collecting, in review, approved, revising.

import { z } from 'zod';
import type { Item } from '../review/item.ts';
import { canSignOff, type Person, personOf, type User } from '../shared/access.ts';
import { Refusal } from '../shared/refusal.ts';
import { counted, listed } from '../shared/wording.ts';
import type { Warning } from './checks.ts';
import { isGap, type MeterFigures, type UnreadDocument } from './coverage.ts';
import { subjectName, theSubject } from './range.ts';
import type { Restatement } from './restatement.ts';
import { type Gaps, type SignOff, sealed, type Version } from './snapshot.ts';
import { isMonth, type Subject } from './subject.ts';
import type { MonthVersion } from './year.ts';

export const statusSchema = z.enum(['collecting', 'in-review', 'approved', 'revising']);
export type Status = z.infer<typeof statusSchema>;

/** What a submission keeps besides its digest. The first three are a month's, and the last two a longer period's. */
export interface Submitted {
  snapshot?: number;
  warnings?: Warning[];
  /** The range of months that it was submitted with. */
  together?: string;
  months?: MonthVersion[];
  restatement?: Restatement | null;
}

export type CloseStep =
  | ({ type: 'submitted'; digest: string; gaps: Gaps; reason?: string } & Submitted)
  | { type: 'returned'; reason: string }
  | { type: 'figures-changed'; digest: string }
  | { type: 'approved'; digest: string; version: number }
  | { type: 'moved'; digest: string }
  | { type: 'kept'; digest: string; reason: string }
  | { type: 'revising'; reason: string };

/** `by` is null for what the system noticed. */
export type CloseEvent = CloseStep & { by: Person | null; at: string };
type EventOf<T> = Extract<CloseEvent, { type: T }>;
export type Submission = EventOf<'submitted'>;

export interface Close {
  period: Subject;
  status: Status;
  /** The last submission since the last approval, also after it went back. */
  submission: Submission | null;
  approval: EventOf<'approved'> | null;
  revision: EventOf<'revising'> | null;
  kept: EventOf<'kept'> | null;
  /** The latest digest that the timeline knows of since the approval. */
  noticed: string | null;
}

const openStatus = (close: Close): Status => (close.approval ? 'revising' : 'collecting');

function evolve(close: Close, event: CloseEvent): Close {
  switch (event.type) {
    case 'submitted':
      return { ...close, status: 'in-review', submission: event };
    case 'returned':
    case 'figures-changed':
      return { ...close, status: openStatus(close) };
    case 'approved':
      return {
        ...close,
        status: 'approved',
        approval: event,
        submission: null,
        revision: null,
        kept: null,
        noticed: event.digest,
      };
    case 'moved':
      return { ...close, noticed: event.digest };
    case 'kept':
      return { ...close, status: 'approved', kept: event, submission: null, revision: null, noticed: event.digest };
    case 'revising':
      return { ...close, status: 'revising', revision: event, kept: null };
  }
}

export function closeOf(period: Subject, events: readonly CloseEvent[]): Close {
  const start: Close = {
    period,
    status: 'collecting',
    submission: null,
    approval: null,
    revision: null,
    kept: null,
    noticed: null,
  };
  return events.reduce(evolve, start);
}

/** What a change in the latest view does to the close, if anything. */
export function noticeFigures(close: Close, digest: string): CloseStep | null {
  if (close.status === 'in-review' && close.submission?.digest !== digest) return { type: 'figures-changed', digest };
  if (close.status !== 'approved' || close.noticed === digest) return null;
  // A month moves with data that nobody has approved. What is made of months moves only when an owner has decided so.
  return isMonth(close.period)
    ? { type: 'moved', digest }
    : { type: 'revising', reason: 'What it is made of has changed since it was approved.' };
}

/** The status even before the period's workflow has heard that the figures changed. */
export function statusOf(close: Close, digest: string): Status {
  const step = noticeFigures(close, digest);
  return step ? evolve(close, { ...step, by: null, at: '' }).status : close.status;
}

/** Nothing is left to wait for: the figures are those that were approved, or that an owner chose to pass over. */
export const isSettled = (close: Close, digest: string): boolean =>
  statusOf(close, digest) === 'approved' && [close.approval?.digest, close.kept?.digest].includes(digest);

/** The latest figures, as far as the close is concerned. */
export interface Readiness {
  digest: string;
  /** No meter is in scope. */
  empty: boolean;
  gaps: Gaps;
  items: readonly Item[];
  mismatches: readonly string[];
  /** Control totals that disagree. */
  controls: readonly string[];
  /** What a longer period's months have yet to settle. */
  obstacles: readonly string[];
}

export const gapsOf = ({
  meters,
  unread,
}: {
  meters: readonly MeterFigures[];
  unread: readonly UnreadDocument[];
}): Gaps => ({
  meters: meters
    .filter(({ summary }) => isGap(summary.state))
    .map(({ meter, summary }) => ({ meter: meter.meter, state: summary.state })),
  documents: unread.map(({ sha256, name }) => ({ sha256, name })),
});

const gapNames = ({ meters, documents }: Gaps): string[] => [
  ...meters.map(({ meter, state }) => `${meter} is ${state}`),
  ...documents.map(({ name }) => `${name} has not been read`),
];

function requireStatus(close: Close, status: Status, allowed: readonly Status[], action: string): void {
  if (allowed.includes(status)) return;
  const hint = status === 'approved' ? ' An owner can revise it.' : '';
  throw new Refusal(
    'wrong-status',
    `${subjectName(close.period)} cannot be ${action}: its status is ${status}.${hint}`,
  );
}

function requireSettled({ period }: Close, { items, mismatches, controls, obstacles }: Readiness): void {
  if (obstacles.length > 0)
    throw new Refusal('wrong-status', `${subjectName(period)} is not ready: ${listed(obstacles)}.`, { obstacles });
  if (items.length > 0) {
    const message = `${subjectName(period)} has ${counted(items.length, 'open item')} to decide first.`;
    throw new Refusal('open-items', message, {
      items: items.slice(0, 100).map(({ id, kind, message }) => ({ id, kind, message })),
    });
  }
  if (controls.length > 0) throw new Refusal('control-total', controls.join(' '), { controls });
  if (mismatches.length > 0) {
    const message = `${subjectName(period)} does not reconcile with its records. ${mismatches[0]} An admin can rebuild the figures.`;
    throw new Refusal('not-reconciled', message, { mismatches: mismatches.slice(0, 100) });
  }
}

/** Returns the gaps that the submission accepts. `digest` is what the submitter saw, where they say so. */
export function checkSubmission(
  close: Close,
  latest: Readiness,
  given: { acceptGaps: boolean; reason?: string; digest?: string },
): Gaps {
  const name = subjectName(close.period);
  requireStatus(close, close.status, ['collecting', 'revising', 'in-review'], 'submitted');
  if (given.digest) requireSeen(close, latest.digest, given.digest);
  requireSettled(close, latest);
  if (latest.empty)
    throw new Refusal('invalid', `No meter is in scope in ${theSubject(close.period)}, so there is nothing to submit.`);
  const { gaps } = latest;
  if (gapNames(gaps).length === 0) return gaps;
  if (!given.acceptGaps)
    throw new Refusal(
      'gaps',
      `${name} has gaps: ${listed(gapNames(gaps))}. Fill them, or accept them with a reason.`,
      gaps,
    );
  if (!given.reason) throw new Refusal('invalid', 'Accepting gaps needs a reason.');
  return gaps;
}

function requireSeen({ period }: Close, latest: string, seen: string): void {
  if (seen === latest) return;
  throw new Refusal('figures-changed', `The figures for ${theSubject(period)} are no longer the ones that you saw.`);
}

function requireSecondPerson(submitter: Person | null, approver: User, users: readonly User[], what: string): void {
  if (submitter?.id !== approver.id || !users.some((user) => user.id !== approver.id && canSignOff(user))) return;
  throw new Refusal(
    'same-person',
    `You submitted ${what}, so someone else must approve it, or submit it for you to approve.`,
  );
}

export function checkApproval(
  close: Close,
  latest: Readiness,
  seen: string,
  approver: User,
  users: readonly User[],
): Submission {
  if (close.submission) requireSeen(close, latest.digest, seen);
  requireStatus(close, statusOf(close, latest.digest), ['in-review'], 'approved');
  requireSettled(close, latest);
  const submission = close.submission as Submission;
  const accepted = new Set(submission.gaps.documents.map(({ sha256 }) => sha256));
  const fresh = { meters: [], documents: latest.gaps.documents.filter(({ sha256 }) => !accepted.has(sha256)) };
  if (fresh.documents.length > 0) {
    throw new Refusal('gaps', `There is a gap that the submission did not accept: ${listed(gapNames(fresh))}.`, fresh);
  }
  requireSecondPerson(submission.by, approver, users, theSubject(close.period));
  return submission;
}

/** What every version says of its place in the chain and of who signed it. */
export function signOffsOf(
  close: Close,
  approved: SignOff,
  previous: { version: number; seal: string } | undefined,
): Pick<Version, 'version' | 'digest' | 'submitted' | 'approved' | 'selfApproved' | 'previousSeal'> {
  const { digest, by, at } = close.submission as Submission & SignOff;
  return {
    version: (previous?.version ?? 0) + 1,
    digest,
    submitted: { by: personOf(by), at },
    approved,
    selfApproved: by.id === approved.by.id,
    previousSeal: previous?.seal ?? null,
  };
}

export function nextVersion(
  close: Close,
  approved: SignOff,
  evidence: string,
  gaps: Gaps,
  previous: Version | undefined,
  ownWork?: Version['ownWork'],
): Version {
  return sealed({
    period: close.period,
    ...signOffsOf(close, approved, previous),
    evidence,
    ownWork,
    gaps,
    gapsReason: gapNames(gaps).length > 0 ? (close.submission?.reason ?? null) : null,
    warnings: close.submission?.warnings ?? [],
    revisionReason: close.revision?.reason ?? null,
  });
}

export function decideReturn(close: Close, digest: string, reason: string): CloseStep {
  requireStatus(close, statusOf(close, digest), ['in-review'], 'returned');
  return { type: 'returned', reason };
}

export function decideRevision(close: Close, digest: string, reason: string): CloseStep {
  requireStatus(close, statusOf(close, digest), ['approved'], 'revised');
  return { type: 'revising', reason };
}

/** Keeps the approved version in the face of these latest figures, or gives up a revision. */
export function decideKeep(close: Close, digest: string, given: { reason: string; digest?: string }): CloseStep {
  const status = statusOf(close, digest);
  requireStatus(close, status, ['approved', 'revising'], 'kept');
  if (given.digest) requireSeen(close, digest, given.digest);
  if (status === 'approved' && close.approval?.digest === digest) {
    throw new Refusal('wrong-status', `${subjectName(close.period)} has not moved since it was approved.`);
  }
  return { type: 'kept', digest, reason: given.reason };
}
