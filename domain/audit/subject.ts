// What is audited: a month, as `2026-09`, or a quarter or year, as `2025-07..2026-06`.
import { lastMonthOf } from '../close/subject.ts';
import { type Span, spanOf } from '../shared/days.ts';

export { subjectName } from '../close/range.ts';

export const spanOfSubject = (subject: string): Span => ({
  start: spanOf(subject.slice(0, 7)).start,
  end: spanOf(lastMonthOf(subject)).end,
});
