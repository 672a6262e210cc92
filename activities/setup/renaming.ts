import { standingClaims } from '../../db/certificates.ts';
import type { Tx } from '../../db/database.ts';
import { loadLedger, loadRecords } from '../../db/ledger.ts';
import { allFactors, currentMeters, reviseMeters } from '../../db/settings.ts';
import { markScopeChange } from '../../db/staleness.ts';
import { listUsers } from '../../db/users.ts';
import { currentFactors } from '../../domain/emissions/factor.ts';
import { refuseTies } from '../../domain/emissions/own-factors.ts';
import type { Meter } from '../../domain/meters/meter.ts';
import * as rules from '../../domain/meters/renaming.ts';
import type { Scope } from '../../domain/meters/scope.ts';
import { requireSoundParts } from '../../domain/meters/sub-meters.ts';
import { requireMeter } from '../../domain/review/review.ts';
import { seesSite } from '../../domain/shared/access.ts';
import { nameKey } from '../../domain/shared/names.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { counted, listed } from '../../domain/shared/wording.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Handler } from '../handler.ts';

/** Figures are stored by name, so they are calculated at once: no reader may find a renamed meter empty. */
async function revise(tx: Tx, requestId: string, before: Scope, revisions: readonly rules.Revision[]): Promise<void> {
  await reviseMeters(tx, requestId, revisions);
  requireSoundParts(await currentMeters(tx));
  await markScopeChange(
    tx,
    before,
    revisions.map(([name]) => name),
  );
  await calculateAll(tx);
}

export const renameMeter: Handler<'rename-meter'> = async (tx, { meter: name, to }, { requestId }) => {
  const { scope } = await loadLedger(tx);
  const meter = requireMeter(scope, name);
  await revise(tx, requestId, scope, rules.renameMeter(scope, meter, to));
  return { changes: [`The meter ${meter.meter} is now called ${to}.`] };
};

export const mergeMeters: Handler<'merge-meters'> = async (tx, input, { requestId }) => {
  const { scope, policies } = await loadLedger(tx);
  const [meter, into] = [requireMeter(scope, input.meter), requireMeter(scope, input.into)];
  const revisions = rules.mergeMeters(scope, meter, into);
  const methodOf = (each: Meter): string | undefined => policies[`allocation|${nameKey(each.meter)}`];
  if (methodOf(meter) !== methodOf(into)) {
    throw new Refusal(
      'invalid',
      `${meter.meter} and ${into.meter} have different methods for bills that span months. Set the same one for both first.`,
    );
  }
  const own = currentFactors(await allFactors(tx)).filter(
    (factor) => factor.meter && [meter, into].includes(scope.find(factor.meter) as Meter),
  );
  refuseTies(own.map((factor) => ({ ...factor, meter: into.meter })));
  await revise(tx, requestId, scope, revisions);
  return { changes: [`The meter ${meter.meter} is now part of ${into.meter}.`] };
};

async function removeUnused(tx: Tx, requestId: string, scope: Scope, meters: readonly Meter[]): Promise<void> {
  const { byMeter } = await loadRecords(tx, scope, meters);
  const claims = await standingClaims(tx);
  for (const meter of meters) {
    const [inner] = rules.subMetersOf(scope, meter).filter((each) => !meters.includes(each));
    if (inner) throw new Refusal('invalid', `${meter.meter} holds the sub-meter ${inner.meter}. Remove that first.`);
    const records = byMeter.get(meter)?.length;
    const use = records
      ? counted(records, 'record')
      : claims.some((claim) => claim.meter === meter.meter) && 'certificates';
    if (!use) continue;
    throw new Refusal(
      'invalid',
      `${meter.meter} has ${use}, so it cannot be removed. Give it a last day if it has closed, or merge it into the meter that it duplicates.`,
    );
  }
  await revise(
    tx,
    requestId,
    scope,
    meters.map(({ meter }) => [meter, null]),
  );
}

export const removeMeter: Handler<'remove-meter'> = async (tx, { meter: name }, { requestId }) => {
  const { scope } = await loadLedger(tx);
  const meter = requireMeter(scope, name);
  await removeUnused(tx, requestId, scope, [meter]);
  return { changes: [`The meter ${meter.meter} was removed from ${meter.site}.`] };
};

export const renameSite: Handler<'rename-site'> = async (tx, { site, to }, { requestId }) => {
  const { scope } = await loadLedger(tx);
  await revise(tx, requestId, scope, rules.renameSite(scope, site, to));
  return { changes: [`The site ${scope.names.site(site)} is now called ${to}.`] };
};

export const mergeSites: Handler<'merge-sites'> = async (tx, input, { requestId }) => {
  const { scope } = await loadLedger(tx);
  const [site, into] = [scope.names.site(input.site), scope.names.site(input.into)];
  const gaining = (await listUsers(tx)).filter((user) => user.active && seesSite(user, site) !== seesSite(user, into));
  await revise(tx, requestId, scope, rules.mergeSites(scope, site, into));
  const names = gaining.map(({ name }) => name);
  const access = names.length > 0 ? [`${listed(names, 10)} had one of the two, and can now see all of ${into}.`] : [];
  return { changes: [`The site ${site} is now part of ${into}.`, ...access] };
};

export const removeSite: Handler<'remove-site'> = async (tx, { site }, { requestId }) => {
  const { scope } = await loadLedger(tx);
  const meters = rules.requireSite(scope, site);
  await removeUnused(tx, requestId, scope, meters);
  return {
    changes: [`The site ${scope.names.site(site)} was removed, with ${counted(meters.length, 'meter')}.`],
  };
};
