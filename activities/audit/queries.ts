import { addQuery, addQueryStep, getQuery } from '../../db/audit-queries.ts';
import type { Tx } from '../../db/database.ts';
import { loadLedger } from '../../db/ledger.ts';
import { raiseNotices } from '../../db/notices.ts';
import { recordsById } from '../../db/records.ts';
import { listUsers } from '../../db/users.ts';
import { type AuditQuery, isAsking, type Raised, requireAsking, requireUnclosed } from '../../domain/audit/query.ts';
import { spanOfSubject, subjectName } from '../../domain/audit/subject.ts';
import { USUAL_PACE } from '../../domain/close/schedule.ts';
import type { CommandOf } from '../../domain/commands.ts';
import { queryNotices } from '../../domain/notices/queries.ts';
import { recordSummary } from '../../domain/records/record.ts';
import { requireMeter } from '../../domain/review/review.ts';
import { intersection, periodsOf } from '../../domain/shared/days.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { subjectOf } from '../../queries/years.ts';
import type { Handler } from '../handler.ts';

async function tell(tx: Tx, id: number, now: string): Promise<AuditQuery> {
  const query = await getQuery(tx, id);
  await raiseNotices(tx, queryNotices(query, { users: await listUsers(tx), pace: USUAL_PACE, now }), now);
  return query;
}

async function topicOf(tx: Tx, input: CommandOf<'raise-query'>): Promise<Omit<Raised, 'text' | 'by' | 'at'>> {
  const subject = await subjectOf(tx, input.subject);
  const [{ scope }, span, name] = [await loadLedger(tx), spanOfSubject(subject), subjectName(subject)];
  if (input.record === undefined) {
    const meter = input.meter && requireMeter(scope, input.meter).meter;
    return { subject, periods: periodsOf(span), about: meter ? `${meter}, ${name}` : name, meter };
  }
  const [record] = await recordsById(tx, [input.record]);
  if (!record) throw new Refusal('not-found', `There is no record ${input.record}.`);
  const meter = scope.meterOf(record)?.meter;
  // A correction may have moved the record into the period from days outside it.
  const periods = periodsOf(intersection(record, span) ?? span);
  return {
    subject,
    periods,
    about: `${recordSummary(record)}${meter ? ` for ${meter}` : ''}`,
    meter,
    record: record.id,
  };
}

export const raiseQuery: Handler<'raise-query'> = async (tx, input, { by, at }) =>
  tell(tx, await addQuery(tx, { ...(await topicOf(tx, input)), text: input.text, by, at }), at);

export const replyToQuery: Handler<'reply-to-query'> = async (tx, { query: id, text }, { user, by, at }) => {
  const query = await getQuery(tx, id);
  requireUnclosed(query);
  await addQueryStep(tx, id, { type: isAsking(query, user) ? 'follow-up' : 'answer', text, by, at });
  return tell(tx, id, at);
};

export const closeQuery: Handler<'close-query'> = async (
  tx,
  { query: id, outcome, text, kgCo2e },
  { user, by, at },
) => {
  const query = await getQuery(tx, id);
  requireUnclosed(query);
  requireAsking(query, user);
  if (kgCo2e && outcome !== 'finding') throw new Refusal('invalid', 'Only a finding has a misstatement.');
  await addQueryStep(tx, id, { type: outcome, text, kgCo2e, by, at });
  return tell(tx, id, at);
};
