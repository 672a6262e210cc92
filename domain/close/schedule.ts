// When the monthly run is due. Times are compared as the clock in the schedule's zone shows them.
import { z } from 'zod';
import { addMonths, isTimeZone, type Period, spanOf, wallClock } from '../shared/days.ts';
import type { SignOff } from './snapshot.ts';

export const USUAL_PACE = { remindDays: 3, deadlineDays: 10 };
export const USUAL_SCHEDULE = { time: '06:00', paused: false, ...USUAL_PACE };
const LONGEST_CATCH_UP_MONTHS = 24;

export const scheduleSchema = z.object({
  day: z.number().int().min(1).max(31).describe('A month that is too short runs on its last day.'),
  time: z.string().regex(/^([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?$/, 'must be a time such as 06:00'),
  timeZone: z.string().refine(isTimeZone, 'must be a time zone such as Australia/Adelaide'),
  paused: z.boolean(),
  remindDays: z.number().positive().max(90).describe('Days between reminders.'),
  deadlineDays: z
    .number()
    .positive()
    .max(365)
    .describe('Days from the run until a month that is not approved is escalated.'),
});
export type Schedule = z.infer<typeof scheduleSchema>;
export type ScheduleChange = Schedule & SignOff;
export type Pace = Pick<Schedule, 'remindDays' | 'deadlineDays'>;

function slotIn(month: Period, { day, time }: Schedule): string {
  const [wanted, last] = [`${month}-${String(day).padStart(2, '0')}`, spanOf(month).end];
  return `${wanted < last ? wanted : last} ${`${time}:00`.slice(0, 8)}`;
}

export const lastMonth = (now: string, timeZone: string): Period => addMonths(wallClock(now, timeZone).slice(0, 7), -1);

/** The months whose run has come since the schedule was set or last resumed, oldest first. */
export function duePeriods(history: readonly ScheduleChange[], now: string): Period[] {
  const schedule = history.at(-1);
  const running = history.slice(history.findLastIndex(({ paused }) => paused) + 1);
  const [resumed] = running;
  if (!schedule || !resumed) return [];
  const clock = (instant: string): string => wallClock(instant, schedule.timeZone);
  const [since, until] = [clock(resumed.at), clock(now)];
  // A later change of day does not reach back into a month that has ended.
  const slotOf = (month: Period): string =>
    slotIn(month, running.findLast(({ at }) => clock(at).slice(0, 7) <= month) ?? resumed);
  return Array.from({ length: LONGEST_CATCH_UP_MONTHS }, (_, back) => addMonths(until.slice(0, 7), -back))
    .filter((month) => since < slotOf(month) && slotOf(month) <= until)
    .map((month) => addMonths(month, -1))
    .reverse();
}

export function nextRun(schedule: Schedule, now: string): { at: string; period: Period } | null {
  if (schedule.paused) return null;
  const clock = wallClock(now, schedule.timeZone);
  const month = addMonths(clock.slice(0, 7), slotIn(clock.slice(0, 7), schedule) > clock ? 0 : 1);
  return { at: slotIn(month, schedule).slice(0, 16), period: addMonths(month, -1) };
}
