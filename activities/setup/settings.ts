import { currentEntities } from '../../db/entities.ts';
import { loadLedger } from '../../db/ledger.ts';
import { addPolicy, currentMeters, reviseMeters } from '../../db/settings.ts';
import { markEverythingStale, markScopeChange } from '../../db/staleness.ts';
import { mark } from '../../db/work.ts';
import { lifeOf } from '../../domain/meters/meter.ts';
import { scopeChange } from '../../domain/meters/scope-change.ts';
import { requireMeter } from '../../domain/review/review.ts';
import { movesFigures, policyValue } from '../../domain/shared/policy.ts';
import type { Handler } from '../handler.ts';
import { markDisclosures } from './denominators.ts';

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

export const setPolicy: Handler<'set-policy'> = async (tx, input, { by, at }) => {
  const { name, reason } = input;
  const value = policyValue(name, input.value, input.meter);
  const { scope, policies } = await loadLedger(tx);
  const meter = input.meter && requireMeter(scope, input.meter).meter;
  await addPolicy(tx, { name, value, meter, reason, by, at });
  if (movesFigures(name) && (meter || policies[name] !== value))
    await mark(tx, 'stale-meter', meter ? [meter] : scope.meters.map((each) => each.meter));
  await markDisclosures(tx);
  return { name, value };
};

export const rebuild: Handler<'rebuild'> = async (tx) => {
  await markEverythingStale(tx);
  return { meters: (await currentMeters(tx)).length };
};
