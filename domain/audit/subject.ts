// What is audited: a month, as `2026-09`, or a quarter or year, as `2025-07..2026-06`.
import { rangeName } from '../close/range.ts';
import { type Span, spanOf } from '../shared/days.ts';
import { periodName } from '../shared/wording.ts';

export const subjectName = (subject: string): string =>
  subject.includes('..') ? rangeName(subject) : periodName(subject);

export const spanOfSubject = (subject: string): Span => ({
  start: spanOf(subject.slice(0, 7)).start,
  end: spanOf(subject.slice(-7)).end,
});
