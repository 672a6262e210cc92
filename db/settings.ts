// The organisation's versioned inputs: scope, factors and policies.

import { z } from 'zod';
import { type Factor, storedFactorSchema } from '../domain/emissions/factor.ts';
import { Names } from '../domain/meters/former-names.ts';
import { type Meter, storedMeterSchema } from '../domain/meters/meter.ts';
import { aboutPresentMeter, presentFactor } from '../domain/meters/present-names.ts';
import { personSchema } from '../domain/shared/access.ts';
import { byText } from '../domain/shared/collections.ts';
import { nameKey } from '../domain/shared/names.ts';
import { type Policies, policiesOf, policyNameSchema } from '../domain/shared/policy.ts';
import { builtInFactors } from '../factors/built-in.ts';
import type { Tx } from './database.ts';
import { bodiesOf, inOrder, insertAll, insertOne } from './sql.ts';
import { keptUntilRestamped, restamp } from './stamps.ts';

/** By name. */
export const currentMeters: (tx: Tx) => Promise<readonly Meter[]> = keptUntilRestamped(['scope'], async (tx) =>
  bodiesOf<unknown>(
    await tx('meter_revisions')
      .whereIn('id', tx('meter_revisions').groupBy('meter_key').max('id'))
      .whereNotNull('body')
      .select('body'),
  )
    .map((body) => storedMeterSchema.parse(body))
    .sort(byText(({ meter }) => meter)),
);

export const currentNames: (tx: Tx) => Promise<Names> = keptUntilRestamped(
  ['scope'],
  async (tx) => new Names(await currentMeters(tx)),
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
export async function allFactors(tx: Tx): Promise<Factor[]> {
  const names = await currentNames(tx);
  return [
    ...storedFactorSchema
      .array()
      .parse(await inOrder(tx, 'factors'))
      .map((factor) => presentFactor(factor, names)),
    ...builtInFactors(await currentPolicies(tx)),
  ];
}

export async function addFactors(tx: Tx, requestId: string, factors: readonly Factor[]): Promise<void> {
  await restamp(tx, 'pricing');
  await insertAll(tx, 'factors', ['body', 'request_id'], factors, (factor) => [JSON.stringify(factor), requestId]);
}

export const policyChangeSchema = z.object({
  name: policyNameSchema,
  value: z.string(),
  meter: z.string().optional(),
  days: z.object({ start: z.string(), end: z.string() }).optional(),
  reason: z.string(),
  by: personSchema,
  at: z.string(),
});
export type PolicyChange = z.infer<typeof policyChangeSchema>;

export async function policyHistory(tx: Tx): Promise<PolicyChange[]> {
  const names = await currentNames(tx);
  return (await inOrder<unknown>(tx, 'policies')).map((body) =>
    aboutPresentMeter(policyChangeSchema.parse(body), names),
  );
}

export const currentPolicies = async (tx: Tx): Promise<Policies> => policiesOf(await policyHistory(tx));

export async function addPolicy(tx: Tx, change: PolicyChange): Promise<void> {
  await restamp(tx, 'pricing');
  await insertOne(tx, 'policies', { body: JSON.stringify(change) });
}
