import { currentEntities } from '../../db/entities.ts';
import { addFactorChange } from '../../db/factor-changes.ts';
import { loadLedger } from '../../db/ledger.ts';
import { addFactors, addPolicy, currentMeters, reviseMeters } from '../../db/settings.ts';
import { markEverythingStale, markScopeChange } from '../../db/staleness.ts';
import { mark } from '../../db/work.ts';
import { substanceOf } from '../../domain/meters/activity.ts';
import { lifeOf } from '../../domain/meters/meter.ts';
import { scopeChange } from '../../domain/meters/scope-change.ts';
import { requireMeter } from '../../domain/review/review.ts';
import { movesFigures, policyValue } from '../../domain/shared/policy.ts';
import { tryFactors } from '../../queries/factor-effects.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Handler } from '../handler.ts';

export const changeScope: Handler<'change-scope'> = async (tx, input, { requestId }) => {
  const { scope } = await loadLedger(tx);
  const { meters: changed, changes } = scopeChange(scope.meters, input.meters, input.move);
  const entities = await currentEntities(tx);
  for (const meter of changed) entities.holdings(meter.entity, lifeOf(meter));
  await reviseMeters(
    tx,
    requestId,
    changed.map((meter) => [meter.meter, meter]),
  );
  await markScopeChange(
    tx,
    scope,
    changed.map(({ meter }) => meter),
  );
  const added = changed.filter(({ meter }) => !scope.find(meter)).length;
  return {
    added,
    changed: changed.length - added,
    meters: scope.meters.length + added,
    ...(changes.length > 0 && { changes }),
  };
};

export const addOwnFactors: Handler<'add-factors'> = async (tx, input, { requestId, by, at }) => {
  const { scope } = await calculateAll(tx);
  const { added, substances, factors, effects } = await tryFactors(tx, input.factors);
  await addFactors(tx, requestId, added);
  if (effects.length > 0) await addFactorChange(tx, { factors, effects, by, at });
  const served = scope.meters.filter(({ activity }) => substances.has(substanceOf(activity)));
  await mark(
    tx,
    'stale-meter',
    served.map(({ meter }) => meter),
  );
  return { added: added.length, effects };
};

export const setPolicy: Handler<'set-policy'> = async (tx, input, { by, at }) => {
  const { name, reason } = input;
  const value = policyValue(name, input.value, input.meter);
  const { scope, policies } = await loadLedger(tx);
  const meter = input.meter && requireMeter(scope, input.meter).meter;
  await addPolicy(tx, { name, value, meter, reason, by, at });
  if (movesFigures(name) && (meter || policies[name] !== value))
    await mark(tx, 'stale-meter', meter ? [meter] : scope.meters.map((each) => each.meter));
  return { name, value };
};

export const rebuild: Handler<'rebuild'> = async (tx) => {
  await markEverythingStale(tx);
  return { meters: (await currentMeters(tx)).length };
};
