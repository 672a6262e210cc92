// Who is told of an auditor's query. Whoever it waits for is reminded until it moves on.
import { type AuditQuery, isClosed } from '../audit/query.ts';
import { type Addressed, ownersAmong, reviewersAmong, to } from './notices.ts';
import { type Audience, type Reminders, roundSince } from './reminders.ts';

function remindersOf(query: AuditQuery, audience: Audience): { notices: Addressed[]; waits: number[] } {
  const { id, about, status, steps } = query;
  const last = steps.at(-1) ?? query;
  const others = audience.users.filter((user) => user.active && user.id !== last.by.id);
  const { round, waits } = isClosed(query) ? { round: 0, waits: [] } : roundSince(last.at, audience);
  const told =
    status === 'answered'
      ? others.filter((user) => user.id === query.by.id)
      : [...reviewersAmong(others), ...ownersAmong(others)];
  const standing = {
    open: `${round > 0 ? 'still ' : ''}waits for an answer`,
    answered: 'has an answer',
    resolved: 'is resolved',
    finding: 'is closed with a finding',
  }[status];
  const text = `Query ${id} ${standing}. It is about ${about}. ${last.by.name}: ${last.text}`;
  const key = `query/${id}/${steps.length}/${round}`;
  return { notices: to([...new Set(told)], { key, kind: 'query', period: null, text }), waits };
}

/** What to say at once, when a query is raised, answered or closed. */
export const queryNotices = (query: AuditQuery, audience: Audience): Addressed[] =>
  remindersOf(query, audience).notices;

export function queryReminders(queries: readonly AuditQuery[], audience: Audience): Reminders {
  const due = queries.filter((query) => !isClosed(query)).map((query) => remindersOf(query, audience));
  const waits = due.flatMap((each) => each.waits);
  return {
    notices: due.flatMap(({ notices }) => notices),
    waitMs: waits.length > 0 ? Math.ceil(Math.min(...waits)) : null,
  };
}
