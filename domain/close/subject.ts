// What is closed. Workflows import this file, so it imports no code.
import type { Period } from '../shared/days.ts';

/** A month `2026-09`, a quarter or year `2025-07..2026-06`, or a year's disclosure `2025-07..2026-06@nger`. */
export type Subject = string;

const MONTH = '(?:19|20)\\d\\d-(?:0[1-9]|1[0-2])';
const SUBJECT = new RegExp(`^${MONTH}(?:\\.\\.${MONTH}(?:@[a-z0-9-]+)?)?$`);

export const isSubject = (text: string): boolean => SUBJECT.test(text);

export const isMonth = (subject: Subject): boolean => isSubject(subject) && !subject.includes('..');

export const profileIn = (subject: Subject): string | undefined => subject.split('@')[1];

export const lastMonthOf = (subject: Subject): Period => (isMonth(subject) ? subject : subject.slice(9, 16));

/** Whether a new version of the month can change it. A disclosure also compares itself with earlier years. */
export const standsOn = (subject: Subject, month: Period): boolean =>
  month <= lastMonthOf(subject) && (subject.slice(0, 7) <= month || profileIn(subject) !== undefined);
