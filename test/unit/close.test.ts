import { describe, expect, test } from 'vitest';
import {
  checkApproval,
  checkSubmission,
  closeOf,
  decideKeep,
  decideReturn,
  decideRevision,
  isSettled,
  statusOf,
} from '../../domain/close/close.ts';
import { earlyCaution, monthsTogether, parseSubject, subjectName } from '../../domain/close/range.ts';
import { isSubject, standsOn } from '../../domain/close/subject.ts';

const [MONTH, YEAR, DISCLOSURE] = ['2026-09', '2025-07..2026-06', '2025-07..2026-06@nger'];
const user = (id, role) => ({ id, name: role, email: `${role}@example.com`, role, sites: null, active: true });
const [reviewer, owner] = [user(1, 'reviewer'), user(2, 'owner')];
const gaps = { meters: [], documents: [] };
const EVENTS = {
  submitted: { digest: 'a', gaps, by: reviewer },
  returned: { reason: 'No' },
  approved: { digest: 'a', version: 1 },
  revising: { reason: 'Late' },
  kept: { digest: 'b', reason: 'Small' },
};
const after = (period, story) =>
  closeOf(
    period,
    story.split(' ').flatMap((type) => (type ? { type, by: owner, at: '', ...EVENTS[type] } : [])),
  );
const ready = (digest) => ({ digest, empty: false, gaps, items: [], mismatches: [], controls: [], obstacles: [] });

describe.each([MONTH, YEAR, DISCLOSURE])('the close of %s', (period) => {
  const STEPS = {
    submit: (close, digest) => checkSubmission(close, ready(digest), { acceptGaps: false }),
    approve: (close, digest) => checkApproval(close, ready(digest), 'a', owner, [reviewer, owner]),
    return: (close, digest) => decideReturn(close, digest, 'Why'),
    revise: (close, digest) => decideRevision(close, digest, 'Why'),
    keep: (close, digest) => decideKeep(close, digest, { reason: 'Why' }),
  };
  const allowed = (close, digest) =>
    Object.keys(STEPS).filter((name) => {
      try {
        return STEPS[name](close, digest);
      } catch (error) {
        expect(['wrong-status', 'figures-changed']).toContain(error.code);
        return false;
      }
    });

  test.each([
    ['', 'a', 'collecting', 'submit'],
    ['submitted', 'a', 'in-review', 'submit approve return'],
    ['submitted', 'b', 'collecting', 'submit'],
    ['submitted returned', 'a', 'collecting', 'submit'],
    ['submitted approved', 'a', 'approved', 'revise'],
    ['submitted approved revising', 'b', 'revising', 'submit keep'],
    ['submitted approved revising submitted returned', 'a', 'revising', 'submit keep'],
    ['submitted approved kept', 'b', 'approved', 'revise keep'],
  ])('after "%s", with figures %s, is %s and takes: %s', (story, digest, status, steps) => {
    const close = after(period, story);
    expect([statusOf(close, digest), allowed(close, digest).join(' ')]).toEqual([status, steps]);
  });

  test.each([
    ['submitted approved', 'a', true],
    ['submitted approved', 'b', false],
    ['submitted approved kept', 'b', true],
    ['submitted approved kept', 'c', false],
    ['submitted approved revising', 'a', false],
  ])('after "%s", with figures %s, is settled: %s', (story, digest, settled) =>
    expect(isSettled(after(period, story), digest)).toBe(settled),
  );

  test('is not approved by the person who submitted it', () =>
    expect(() => checkApproval(after(period, 'submitted'), ready('a'), 'a', reviewer, [reviewer, owner])).toThrow(
      'someone else must approve it',
    ));
});

test('new figures leave an approved month approved, and reopen what is made of months', () =>
  expect([MONTH, YEAR, DISCLOSURE].map((period) => statusOf(after(period, 'submitted approved'), 'b'))).toEqual([
    'approved',
    'revising',
    'revising',
  ]));

test.each([
  ['2026-09', MONTH, 'September 2026'],
  ['FY2026', YEAR, 'Year to June 2026'],
  ['fy2026-q1', '2025-07..2025-09', 'Quarter to September 2025'],
  ['FY2026@NGER', DISCLOSURE, 'Disclosure (NGER) for the year to June 2026'],
])('%s is the subject %s, called %s', (written, subject, name) =>
  expect([parseSubject(written, 7), subjectName(subject)]).toEqual([subject, name]),
);

test.each(['', 'organisation', 'own:ingest', '2026-09@nger', '2026-13'])('the route "%s" names no period', (route) =>
  expect(isSubject(route)).toBe(false),
);

test.each([
  [YEAR, '2026-06', true],
  [YEAR, '2025-06', false],
  [DISCLOSURE, '2025-06', true],
  [DISCLOSURE, '2026-07', false],
])('%s stands on %s: %s', (subject, month, stands) => expect(standsOn(subject, month)).toBe(stands));

test.each([
  ['2026-09..2026-08', 'no range of months'],
  ['2026-09', 'no range of months'],
  [DISCLOSURE, 'no range of months'],
  ['2010-01..2020-01', 'At most 120 months'],
])('%s cannot be closed together', (range, message) => expect(() => monthsTogether(range)).toThrow(message));

test.each([
  [MONTH, '2026-09', true],
  [MONTH, '2026-10', false],
  [YEAR, '2026-05', true],
  [DISCLOSURE, '2026-07', false],
])('%s, in %s, has not ended: %s', (period, present, early) =>
  expect(earlyCaution(period, present) !== null).toBe(early),
);
