// What is due to be said about a period or the organisation now, and how long until there is more.

import type { Close } from '../close/close.ts';
import type { MeterFigures } from '../close/coverage.ts';
import { monthsName, subjectName } from '../close/range.ts';
import type { Pace } from '../close/schedule.ts';
import { isMonth } from '../close/subject.ts';
import { canSignOff, may, type User } from '../shared/access.ts';
import { sha256 } from '../shared/hash.ts';
import { counted, dayName, periodName } from '../shared/wording.ts';
import {
  type Addressed,
  maySetFactors,
  missingDataNotices,
  ownersAmong,
  reviewersAmong,
  to,
  userCalled,
} from './notices.ts';

const DAY_MS = 86_400_000;
/** After this many, a reminder that nobody acts on is only noise. */
const MOST_REMINDERS = 10;

export interface Reminders {
  notices: Addressed[];
  /** Null when no later time will bring another. */
  waitMs: number | null;
}

export interface Audience {
  users: readonly User[];
  pace: Pace;
  now: string;
}

/** Rounds are counted from a start, so time that the server was off gives one reminder and not many. */
export function roundSince(start: string, { pace, now }: Audience): { round: number; waits: number[] } {
  const [elapsed, every] = [Math.max(Date.parse(now) - Date.parse(start), 0), pace.remindDays * DAY_MS];
  const round = Math.min(Math.floor(elapsed / every), MOST_REMINDERS);
  return { round, waits: round < MOST_REMINDERS ? [(round + 1) * every - elapsed] : [] };
}

export interface PeriodStanding {
  close: Close;
  /** When the monthly run opened it. A period that no run opened is not chased. */
  openedAt?: string;
  meters: readonly MeterFigures[];
  openItems: number;
  /** Why the last submission went back, if it did. */
  wentBack?: string;
}

export function periodReminders(
  { close, openedAt, meters, openItems, wentBack }: PeriodStanding,
  audience: Audience,
): { notices: Addressed[]; reminderMs: number | null; deadlineMs: number | null } {
  const { users, pace, now } = audience;
  const { period, status, submission, approval, revision } = close;
  const name = subjectName(period);
  let deadlineMs: number | null = null;
  const notices: Addressed[] = [];
  const waits: number[] = [];
  const remind = (start: string, say: (round: number) => Addressed[]): void => {
    const due = roundSince(start, audience);
    notices.push(...say(due.round));
    waits.push(...due.waits);
  };

  if (submission && status === 'in-review') {
    const others = users.filter(({ id }) => id !== submission.by?.id);
    // Months that were submitted together share their keys, so that they make one notice.
    const { together, by, at } = submission;
    const text = together
      ? `${monthsName(together)} wait for approval. ${by?.name} submitted them together.`
      : `${name} waits for approval. ${by?.name} submitted it.`;
    remind(at, (round) =>
      to(ownersAmong(others), { key: `approval/${together ?? period}/${at}/${round}`, kind: 'approval', period, text }),
    );
  } else if (submission && wentBack) {
    const submitter = users.filter((user) => user.id === submission.by?.id && canSignOff(user));
    notices.push(
      ...to(submitter, {
        key: `returned/${period}/${submission.at}`,
        kind: 'returned',
        period,
        text: `${name} went back. ${wentBack}`,
      }),
    );
  }

  if (!isMonth(period) && revision && !revision.by && !submission) {
    const text = `${name} has changed since version ${approval?.version} was approved. Submit it again with its restatement note, or keep that version.`;
    notices.push(...to(ownersAmong(users), { key: `moved/${period}/${revision.at}`, kind: 'moved', period, text }));
  }

  if (openedAt && status === 'collecting') {
    const text =
      openItems > 0 ? `${name} has ${counted(openItems, 'item')} to decide.` : `${name} has not been submitted yet.`;
    remind(openedAt, (round) => [
      ...missingDataNotices(period, meters, users, round),
      ...(round > 0 || openItems > 0
        ? to(reviewersAmong(users), { key: `review/${period}/${round}`, kind: 'review', period, text })
        : []),
    ]);
  }

  if (openedAt && !close.approval) {
    const left = Date.parse(openedAt) + pace.deadlineDays * DAY_MS - Date.parse(now);
    const seniors = users.filter((user) => may(user, 'own') && user.sites === null);
    if (left > 0) deadlineMs = Math.ceil(left);
    else
      notices.push(
        ...to(seniors, {
          key: `overdue/${period}`,
          kind: 'overdue',
          period,
          text: `${name} is past its deadline and not approved. Its status is ${status}.`,
        }),
      );
  }
  return { notices, reminderMs: waits.length > 0 ? Math.ceil(Math.min(...waits)) : null, deadlineMs };
}

export function movedNotices(
  { period, approval }: Close,
  digest: string,
  sentences: readonly string[],
  users: readonly User[],
): Addressed[] {
  const more = sentences.length > 3 ? [`And ${counted(sentences.length - 3, 'more change')}.`] : [];
  const why =
    sentences.length > 0 ? [...sentences.slice(0, 3), ...more] : ['No total has moved, but the state of a meter has.'];
  const text = [
    `${periodName(period)} has moved since version ${approval?.version} was approved.`,
    ...why,
    'Revise it, or keep the approved version.',
  ].join(' ');
  return to(ownersAmong(users), { key: `moved/${period}/${approval?.version}/${digest}`, kind: 'moved', period, text });
}

export interface OrganisationStanding {
  /** Today, where the schedule runs. */
  today: string;
  factorTasks: readonly { factor: string; message: string; owner: string; due: string }[];
  /** The day on which the site list was last confirmed, or else the schedule was first set. */
  sitesConfirmedOn: string;
}

const quarterOf = (day: string): string => `${day.slice(0, 4)}-Q${Math.ceil(Number(day.slice(5, 7)) / 3)}`;

export const isSiteListDue = (confirmedOn: string, today: string): boolean => quarterOf(confirmedOn) < quarterOf(today);

export function organisationReminders(standing: OrganisationStanding, audience: Audience): Reminders {
  const { today, factorTasks, sitesConfirmedOn } = standing;
  const { users, pace } = audience;
  const owners = ownersAmong(users);
  const factors = factorTasks.flatMap(({ factor, message, owner, due }) => {
    const named = userCalled(owner, users);
    const late = due < today;
    // Once when it first applies, and in rounds after it falls due.
    const round = late ? roundSince(`${due}T00:00:00Z`, audience).round : 'new';
    const text = `Factor ${factor} needs a final value by ${dayName(due)}${late ? ', which has passed' : ''}. ${message}`;
    return to(named && maySetFactors(named) ? [named] : owners, {
      key: `factor/${sha256(factor).slice(0, 16)}/${due}/${round}`,
      kind: 'factor',
      period: null,
      text,
    });
  });
  const text = 'A new quarter has begun. Check that the list of sites and meters is complete, and confirm it.';
  const sites = isSiteListDue(sitesConfirmedOn, today)
    ? to(owners, { key: `site-list/${today.slice(0, 7)}`, kind: 'site-list', period: null, text })
    : [];
  return { notices: [...factors, ...sites], waitMs: Math.ceil(Math.min(pace.remindDays, 1) * DAY_MS) };
}
