import { type AuditQuery, type QueryStep, queryOf, type Raised } from '../domain/audit/query.ts';
import { groupBy } from '../domain/shared/collections.ts';
import { Refusal } from '../domain/shared/refusal.ts';
import type { Tx } from './database.ts';
import { bodiesOf, insertOne } from './sql.ts';

export const addQuery = (tx: Tx, raised: Raised): Promise<number> =>
  insertOne(tx, 'audit_queries', { body: JSON.stringify(raised) });

export const addQueryStep = (tx: Tx, query: number, step: QueryStep): Promise<number> =>
  insertOne(tx, 'audit_query_steps', { query_id: query, body: JSON.stringify(step) });

/** Oldest first. */
export async function allQueries(tx: Tx): Promise<AuditQuery[]> {
  const rows: { query_id: number; body: string }[] = await tx('audit_query_steps').orderBy('id');
  const steps = groupBy(rows, (row) => row.query_id);
  return (await tx('audit_queries').orderBy('id')).map(({ id, body }) =>
    queryOf(id, JSON.parse(body), bodiesOf(steps.get(id) ?? [])),
  );
}

export async function getQuery(tx: Tx, id: number): Promise<AuditQuery> {
  const row = await tx('audit_queries').where({ id }).first('body');
  if (!row) throw new Refusal('not-found', `There is no query ${id}.`);
  return queryOf(
    id,
    JSON.parse(row.body),
    bodiesOf(await tx('audit_query_steps').where({ query_id: id }).orderBy('id').select('body')),
  );
}
