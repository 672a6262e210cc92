// Certificates, suppliers' rates and residual mixes move only the market-based figure.

import type { MeterEvidence, SnapshotBasis } from '../close/snapshot.ts';
import { Certified, vintageFault } from '../emissions/certificates.ts';
import type { FactorBook } from '../emissions/factor.ts';
import { type Market, marketOf } from '../emissions/market.ts';
import { isConsumed } from '../emissions/meter-month.ts';
import { unique } from '../shared/collections.ts';
import { type Decimal, minus, sumKnown } from '../shared/decimal.ts';
import { BASIS_NAMES } from '../shared/terms.ts';
import { amount, listed } from '../shared/wording.ts';
import { placeOf } from './sentences.ts';

const groundsOf = (market: Market | undefined): string =>
  listed(
    unique(
      market?.parts.map(({ basis, quantity, factor }) => {
        if (basis === 'certificates') return `certificates for ${amount(quantity, 'kWh')}`;
        if (basis === 'green-power') return `green power for ${amount(quantity, 'kWh')}`;
        return factor && basis !== 'grid' ? `${factor.id} (version ${factor.version})` : BASIS_NAMES[basis];
      }) ?? [BASIS_NAMES.grid],
    ),
    4,
  );

const certifiedIn = (market: Market | undefined): Decimal | undefined =>
  market?.parts.find(({ basis }) => basis === 'certificates')?.quantity;

/** What the new instruments do to the later view's quantities, if anything. */
export function marketMovement(
  after: MeterEvidence,
  old: SnapshotBasis,
  oldFactors: FactorBook,
): { kgCo2e: Decimal; story: string } | undefined {
  const { meter, summary } = after;
  const consumed = after.lines.filter(isConsumed);
  const was = marketOf(meter, consumed, oldFactors, new Certified(old.certificates).of(meter, old.period));
  if (JSON.stringify(was) === JSON.stringify(summary.market)) return undefined;
  const kgCo2eOf = (market: Market | undefined): Decimal =>
    (market ? market.kgCo2e : sumKnown(consumed.map((line) => line.kgCo2e))) ?? '0';
  const [lapsed] = (certifiedIn(summary.market) === certifiedIn(was) ? [] : (old.certificates ?? [])).flatMap(
    (claim) => (claim.meter === meter.meter && vintageFault(claim, old.period, old.policies)) || [],
  );
  return {
    kgCo2e: minus(kgCo2eOf(summary.market), kgCo2eOf(was)),
    story: `${placeOf(meter)} now rests on ${groundsOf(summary.market)}, instead of ${groundsOf(was)}${lapsed ? `, since ${lapsed}` : ''}`,
  };
}
