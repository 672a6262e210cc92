// Who is told what. A notice has a key, and a person gets each key once, so raising it again is harmless.

import { isGap, type MeterFigures } from '../close/coverage.ts';
import type { Meter } from '../meters/meter.ts';
import { canSignOff, may, seesSite, type User } from '../shared/access.ts';
import { groupsOf, remembering } from '../shared/collections.ts';
import type { Period } from '../shared/days.ts';
import { nameKey } from '../shared/names.ts';
import { counted, listed, periodName } from '../shared/wording.ts';

export const NOTICE_KINDS = [
  'run',
  'missing-data',
  'review',
  'approval',
  'returned',
  'overdue',
  'moved',
  'factor',
  'site-list',
  'source',
  'query',
] as const;

export interface Notice {
  key: string;
  kind: (typeof NOTICE_KINDS)[number];
  period: Period | null;
  text: string;
  /** The meters that a chase for missing data names. */
  lacking?: Lacking[];
}

interface Lacking {
  meter: string;
  state: string;
}

export type Addressed = Notice & { user: number };

export const to = (users: readonly User[], notice: Notice): Addressed[] =>
  users.map(({ id }) => ({ ...notice, user: id }));

/** Those who answer for the close: the owners, or the admins where there is none. */
export function ownersAmong(users: readonly User[]): User[] {
  const able = users.filter((user) => may(user, 'own') && user.sites === null);
  const owners = able.filter(({ role }) => role === 'owner');
  return owners.length > 0 ? owners : able;
}

export function reviewersAmong(users: readonly User[]): User[] {
  const reviewers = users.filter((user) => canSignOff(user) && user.role === 'reviewer');
  return reviewers.length > 0 ? reviewers : ownersAmong(users);
}

const isCalled = ({ email, name }: User, written: string): boolean =>
  [email, name].some((own) => nameKey(own) === nameKey(written));

/** Notices go only to users, whose addresses an admin has entered. */
export const userCalled = (name: string | null, users: readonly User[]): User | undefined =>
  users.find((user) => user.active && isCalled(user, name ?? ''));

export const maySetFactors = (user: User): boolean => may(user, 'own') && user.sites === null;

/** A user who could not finish a factor's task. Any other name, such as a department's, is the owners' to follow up. */
export const isBarredFromFactors = (name: string, users: readonly User[]): boolean =>
  users.some((user) => isCalled(user, name)) && !users.some((user) => isCalled(user, name) && maySetFactors(user));

export const missingDataText = (period: Period, lacking: readonly Lacking[]): string =>
  `${periodName(period)} still lacks data for ${counted(lacking.length, 'meter')}: ${listed(
    lacking.map(({ meter, state }) => `${meter} (${state})`),
    20,
  )}.`;

/** Whom to ask for a meter's figure: its owner, where they may send one. Otherwise, `fallback`. */
export function askedAmong(users: readonly User[], fallback: User[] = ownersAmong(users)): (meter: Meter) => User[] {
  const ownerCalled = remembering((name: string) => userCalled(name, users) ?? null);
  return (meter) => {
    const owner = ownerCalled(meter.owner ?? '');
    return owner && may(owner, 'upload') && seesSite(owner, meter.site) ? [owner] : fallback;
  };
}

/** One notice to each person, however many of their meters lack data. Meters with nobody to ask go to the owners. */
export function missingDataNotices(
  period: Period,
  meters: readonly MeterFigures[],
  users: readonly User[],
  round: number,
): Addressed[] {
  // The owners heard of every gap from the run itself.
  const askedFor = askedAmong(users, round > 0 ? ownersAmong(users) : []);
  const asked = meters
    .filter(({ summary }) => isGap(summary.state))
    .flatMap(({ meter, summary }) =>
      askedFor(meter).map((user) => ({ user, gap: { meter: meter.meter, state: summary.state } })),
    );
  return groupsOf(asked, ({ user }) => user).flatMap((own) => {
    const gaps = own.map(({ gap }) => gap);
    const text = missingDataText(period, gaps);
    return to([own[0].user], { key: `missing/${period}/${round}`, kind: 'missing-data', period, text, lacking: gaps });
  });
}

export const removalNotices = (
  files: readonly { id: number; message: string }[],
  users: readonly User[],
): Addressed[] =>
  files.flatMap(({ id, message }) =>
    to(reviewersAmong(users), { key: `removed/${id}`, kind: 'source', period: null, text: message }),
  );

export interface RunOutcome {
  period: Period;
  status: string;
  coverage: string;
  documents: number;
  estimated: number;
  gaps: string[];
  openItems: number;
  warnings: number;
  /** Failed sources, unread documents, and totals that do not agree. */
  faults: string[];
}

export const isReady = ({ gaps, openItems, faults }: RunOutcome): boolean =>
  gaps.length + openItems + faults.length === 0;

export function runSentence(run: RunOutcome): string {
  const { period, status, coverage, estimated, gaps, openItems, warnings, faults } = run;
  const standing =
    status === 'approved' || status === 'in-review'
      ? `is already ${status.replace('-', ' ')}`
      : isReady(run)
        ? 'is ready for review'
        : 'is open, and not ready yet';
  return [
    `${periodName(period)} ${standing}: ${coverage}.`,
    estimated > 0 && `${counted(estimated, 'gap')} estimated by policy.`,
    gaps.length > 0 && `Missing: ${listed(gaps, 20)}.`,
    openItems > 0 && `${counted(openItems, 'item')} to decide.`,
    warnings > 0 && `${counted(warnings, 'warning')} to look at.`,
    ...faults.slice(0, 10),
  ]
    .filter(Boolean)
    .join(' ');
}

/** One message for all that a person has not been sent yet. */
export interface Message {
  id: string;
  to: { email: string; name: string };
  subject: string;
  notices: { kind: string; period: Period | null; text: string; at: string; link: string | null }[];
}

export const subjectOf = (texts: readonly string[]): string =>
  `Closebook: ${(texts[0] ?? '').split(/[:.] /)[0]?.replace(/\.$/, '').slice(0, 120)}${texts.length > 1 ? `, and ${texts.length - 1} more` : ''}`;
