import { type Decimal, times } from '../shared/decimal.ts';
import type { Factor } from './factor.ts';
import type { Line } from './meter-month.ts';

export type Priced = Pick<Line, 'factor' | 'rate' | 'provisional' | 'kgCo2e' | 'biogenicKg' | 'nonKyotoKgCo2e'>;

/** With no factor the emissions are unknown, never zero. Nothing used emits nothing, whatever the factor. */
export function emissionsOf(quantity: Decimal, factor: Factor | null): Priced {
  if (!factor) return { factor: null, rate: null, kgCo2e: quantity === '0' ? '0' : null };
  return {
    factor: { id: factor.id, version: factor.version },
    rate: factor.rate,
    provisional: factor.status === 'provisional' || undefined,
    kgCo2e: times(quantity, factor.rate),
    biogenicKg: factor.biogenicRate && times(quantity, factor.biogenicRate),
    nonKyotoKgCo2e: factor.nonKyotoRate && times(quantity, factor.nonKyotoRate),
  };
}

/** Energy fed to the grid is kept apart, and carries no emissions. */
export const NOT_PRICED: Priced = { factor: null, rate: null, kgCo2e: null };
