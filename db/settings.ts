// The organisation's versioned inputs: scope, factors and policies.

import type { SignOff } from '../domain/close/snapshot.ts';
import type { Factor } from '../domain/emissions/factor.ts';
import type { Meter } from '../domain/meters/meter.ts';
import { byText } from '../domain/shared/collections.ts';
import { nameKey } from '../domain/shared/names.ts';
import { type Agreement, type Policies, policiesOf } from '../domain/shared/policy.ts';
import { BUILT_IN_FACTORS } from '../factors/built-in.ts';
import type { Tx } from './database.ts';
import { bodiesOf, inOrder, insertAll, insertOne } from './sql.ts';
import { keptUntilRestamped, restamp } from './stamps.ts';

/** By name. */
export const currentMeters: (tx: Tx) => Promise<readonly Meter[]> = keptUntilRestamped(['scope'], async (tx) =>
  bodiesOf<Meter>(
    await tx('meter_revisions')
      .whereIn('id', tx('meter_revisions').groupBy('meter_key').max('id'))
      .whereNotNull('body')
      .select('body'),
  ).sort(byText(({ meter }) => meter)),
);

/** Null takes the meter of that name out of the scope. */
export async function reviseMeters(
  tx: Tx,
  requestId: string,
  revisions: readonly [name: string, meter: Meter | null][],
): Promise<void> {
  await restamp(tx, 'scope');
  await insertAll(tx, 'meter_revisions', ['meter_key', 'body', 'request_id'], revisions, ([name, meter]) => [
    nameKey(name),
    meter && JSON.stringify(meter),
    requestId,
  ]);
}

/** Every version, the built-in factors included. */
export const allFactors = async (tx: Tx): Promise<Factor[]> => [
  ...(await inOrder<Factor>(tx, 'factors')),
  ...BUILT_IN_FACTORS,
];

export const addFactors = (tx: Tx, requestId: string, factors: readonly Factor[]): Promise<void> =>
  insertAll(tx, 'factors', ['body', 'request_id'], factors, (factor) => [JSON.stringify(factor), requestId]);

export interface PolicyChange extends Agreement, SignOff {
  reason: string;
}

export const policyHistory = (tx: Tx): Promise<PolicyChange[]> => inOrder(tx, 'policies');

export const currentPolicies = async (tx: Tx): Promise<Policies> => policiesOf(await policyHistory(tx));

export async function addPolicy(tx: Tx, change: PolicyChange): Promise<void> {
  await insertOne(tx, 'policies', { body: JSON.stringify(change) });
}
