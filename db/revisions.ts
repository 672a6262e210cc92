// Every store's history in one shape, for the change log.
import { type Asked, answerOf, type Revision, revisionsAsked, UNLOGGED_COMMANDS } from '../domain/audit/change-log.ts';
import { USUAL_MATERIALITY } from '../domain/audit/known-since.ts';
import { personOf, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { periodsOf } from '../domain/shared/days.ts';
import { CHECK_DEFAULTS } from '../domain/shared/policy.ts';
import { spanName } from '../domain/shared/wording.ts';
import { contractHistory } from './contracts.ts';
import type { Tx } from './database.ts';
import { decisionHistory } from './decisions.ts';
import { policyHistory } from './settings.ts';
import { forAll } from './sql.ts';
import { userChanges } from './user-changes.ts';
import { listUsers } from './users.ts';

interface RequestRow {
  id: string;
  type: string;
  input: string;
  user_id: number;
  created_at: string;
}

const requests = (tx: Tx) => tx('requests').select('id', 'type', 'input', 'user_id', 'created_at');

function askedOf({ type, input, user_id, created_at }: RequestRow, users: readonly User[]): Asked {
  const user = users.find(({ id }) => id === user_id);
  return { type, input: JSON.parse(input), by: user ? personOf(user) : null, at: created_at };
}

type Row = { body: string | null; request_id: string; meter_key: string };
type Body = Record<string, string>;

/** For a table whose rows name the request that made them. */
async function requested(
  tx: Tx,
  table: string,
  users: readonly User[],
  describe: (body: Body | null, row: Row) => Omit<Revision, 'by' | 'at' | 'reason'>,
): Promise<Revision[]> {
  const rows: Row[] = await tx(table).orderBy('id');
  const made = await forAll<RequestRow>(unique(rows.map((row) => row.request_id)), (some) =>
    requests(tx).whereIn('id', some),
  );
  const asked = new Map(made.map((row) => [row.id, askedOf(row, users)]));
  return rows.map((row) => {
    const { by = null, at = '', type = '', input } = asked.get(row.request_id) ?? {};
    const file = input?.document ? `From a table with the SHA-256 ${input.document}` : null;
    const reason = (input?.reason as string | undefined) ?? file;
    return {
      ...describe(JSON.parse(row.body ?? 'null'), row),
      by,
      at,
      reason,
      told: !UNLOGGED_COMMANDS.includes(type),
    };
  });
}

const without = (body: Body | null, ...names: string[]): object | null =>
  body && Object.fromEntries(Object.entries(body).filter(([name]) => !names.includes(name)));

async function ofPeople(tx: Tx): Promise<Revision[]> {
  const stateOf = (user: User | null): object | null =>
    user && { name: user.name, email: user.email, role: user.role, sites: user.sites ?? 'all', active: user.active };
  return (await userChanges(tx)).map(({ before, after, by, at, reason = null }) => ({
    ...{ area: 'people', subject: after.email, key: String(after.id), by, at, reason },
    usual: stateOf(before),
    state: stateOf(after),
  }));
}

async function ofPolicies(tx: Tx): Promise<Revision[]> {
  const usual: Record<string, string> = { ...CHECK_DEFAULTS, materiality: USUAL_MATERIALITY };
  return (await policyHistory(tx)).map(({ name, value, meter, days, by, at, reason }) => ({
    area: name === 'split' ? 'splits' : 'policies',
    subject: [name, meter && `for ${meter}`, days && `from ${spanName(days)}`].filter(Boolean).join(' '),
    ...{ state: value, usual: usual[name], by, at, reason },
    meters: meter ? [meter] : undefined,
    periods: days && periodsOf(days),
  }));
}

const ofContracts = async (tx: Tx): Promise<Revision[]> =>
  (await contractHistory(tx)).all.map(({ id, version, contract, acceptance, retired, by, at }) => ({
    ...{ area: 'contracts', subject: id, by, at, reason: null },
    state: contract ? { version, ...contract, id: undefined } : { version, ...acceptance },
    action: contract ? undefined : retired ? 'retired' : acceptance ? 'accepted a file under' : 'took back',
  }));

const ofDecisions = async (tx: Tx): Promise<Revision[]> =>
  (await decisionHistory(tx)).flatMap(({ question, choice, value, meters, periods, by, at, reason, undone }) => {
    const [about, answer] = [{ area: 'decisions', subject: question, meters, periods }, answerOf({ choice, value })];
    return [
      { ...about, action: 'decided', state: answer, by, at, reason },
      ...(undone ? [{ ...about, action: 'undone', usual: answer, state: null, ...undone }] : []),
    ];
  });

export async function allRevisions(tx: Tx): Promise<Revision[]> {
  const users = await listUsers(tx);
  const others: RequestRow[] = await requests(tx)
    .whereNotIn('type', UNLOGGED_COMMANDS)
    .whereNot({ status: 'pending' })
    .whereNull('error')
    .orderBy(['created_at', 'id']);
  return [
    await ofPeople(tx),
    await requested(tx, 'meter_revisions', users, (meter, { meter_key: key }) => ({
      ...{ area: 'meters', subject: meter?.meter ?? key, key, meters: [meter?.meter ?? key] },
      state: without(meter, 'meter'),
    })),
    await requested(tx, 'factors', users, (factor) => ({
      area: 'factors',
      subject: factor?.id ?? '',
      state: without(factor, 'id', 'rate', 'per'),
    })),
    await ofPolicies(tx),
    await requested(tx, 'templates', users, (template) => ({
      area: 'templates',
      subject: template?.id ?? '',
      state: without(template, 'id'),
    })),
    await requested(tx, 'retractions', users, (saved) => ({
      area: 'templates',
      subject: saved?.id ?? '',
      state: without(saved, 'id'),
      action: 'took back',
    })),
    await ofContracts(tx),
    await ofDecisions(tx),
    others.flatMap((row) => revisionsAsked(askedOf(row, users))),
  ].flat();
}
