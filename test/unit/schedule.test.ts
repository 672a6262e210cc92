import { expect, test } from 'vitest';
import { duePeriods, nextRun, USUAL_PACE } from '../../domain/close/schedule.ts';
import { organisationReminders } from '../../domain/notices/reminders.ts';

const schedule = { day: 1, time: '06:00', timeZone: 'Australia/Adelaide', paused: false, ...USUAL_PACE };
const set = (at, more) => ({ ...schedule, at, ...more });

test("a run is due by the clock of the schedule's zone", () => {
  const history = [set('2026-09-15T00:00:00Z')];
  expect(duePeriods(history, '2026-09-30T20:29:59Z')).toEqual([]);
  expect(duePeriods(history, '2026-09-30T20:30:00Z')).toEqual(['2026-09']);
  expect(nextRun(schedule, '2026-09-30T20:30:00Z')).toEqual({ at: '2026-11-01 06:00', period: '2026-10' });
});

test('a time that the clocks skip is still due', () => {
  expect(duePeriods([set('2026-09-15T00:00:00Z', { day: 4, time: '02:30' })], '2026-10-03T16:31:00Z')).toEqual([
    '2026-09',
  ]);
});

test('moving the day earlier does not lose a month, and a pause is not caught up', () => {
  expect(
    duePeriods(
      [set('2026-09-15T00:00:00Z', { day: 10 }), set('2026-10-05T00:00:00Z', { day: 3 })],
      '2026-10-05T00:00:01Z',
    ),
  ).toEqual(['2026-09']);
  const paused = [set('2026-01-15T00:00:00Z'), set('2026-01-16T00:00:00Z', { paused: true })];
  expect(duePeriods(paused, '2026-12-15T00:00:00Z')).toEqual([]);
  expect(duePeriods([...paused, set('2026-11-15T00:00:00Z')], '2026-12-15T00:00:00Z')).toEqual(['2026-11']);
});

test('moving the day later does not bring back a month from before the schedule was set', () => {
  const history = [set('2026-09-22T00:00:00Z', { day: 20 }), set('2026-11-02T00:00:00Z', { day: 25 })];
  expect(duePeriods(history, '2026-11-26T00:00:00Z')).toEqual(['2026-09', '2026-10']);
});

test("a factor's owner is chased after its due date, and the owners are asked about the sites each quarter", () => {
  const users = ['owner', 'admin', 'viewer'].map((role, id) => ({
    id,
    role,
    email: `${role}@example.com`,
    name: role,
    sites: null,
    active: true,
  }));
  const on = (today, owner = 'admin@example.com') =>
    organisationReminders(
      {
        today,
        factorTasks: [{ factor: 'proxy', message: '', owner, due: '2026-09-30' }],
        sitesConfirmedOn: '2026-07-01',
      },
      { users, pace: USUAL_PACE, now: `${today}T12:00:00Z` },
    ).notices;
  expect(on('2026-09-30')).toMatchObject([{ kind: 'factor', user: 1 }]);
  expect(on('2026-09-30', 'viewer@example.com')).toMatchObject([{ kind: 'factor', user: 0 }]);
  expect(on('2026-10-01')).toMatchObject([
    { kind: 'factor', text: expect.stringContaining('which has passed') },
    { kind: 'site-list', user: 0 },
  ]);
  expect(
    new Set(['2026-09-01', '2026-09-30', '2026-10-01', '2026-10-02', '2026-10-03'].map((today) => on(today)[0].key))
      .size,
  ).toBe(3);
});

test('a month that lacks the day runs on its last', () => {
  expect(nextRun({ ...schedule, day: 31 }, '2027-02-10T00:00:00Z')).toEqual({
    at: '2027-02-28 06:00',
    period: '2027-01',
  });
});
