import { addClaim, claimHistory, standingClaims, withdrawClaim } from '../../db/certificates.ts';
import { mark } from '../../db/work.ts';
import { sharedClaim } from '../../domain/emissions/certificates.ts';
import { requireMeter } from '../../domain/review/review.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { monthsToClaimFor } from '../../queries/certificates.ts';
import { calculateAll } from '../calculation/calculate.ts';
import type { Handler } from '../handler.ts';

export const claimCertificates: Handler<'claim-certificates'> = async (tx, input, { by, at }) => {
  const ledger = await calculateAll(tx);
  const meter = requireMeter(ledger.scope, input.meter);
  const months = await monthsToClaimFor(tx, ledger, meter, input);
  const claim = {
    ...input,
    meter: meter.meter,
    ...sharedClaim(input, meter, months, await standingClaims(tx), ledger.policies),
    by,
    at,
  };
  await mark(tx, 'stale-meter', [meter.meter]);
  return { id: await addClaim(tx, claim), ...claim };
};

export const withdrawCertificates: Handler<'withdraw-claim'> = async (tx, { claim: id, reason }, { by, at }) => {
  const claim = (await claimHistory(tx)).find((each) => each.id === id);
  if (!claim) throw new Refusal('not-found', `There is no claim ${id}.`);
  if (claim.withdrawn) throw new Refusal('already-decided', `Claim ${id} was withdrawn by ${claim.withdrawn.by.name}.`);
  await withdrawClaim(tx, id, { reason, by, at });
  await mark(tx, 'stale-meter', [claim.meter]);
  return { id };
};
