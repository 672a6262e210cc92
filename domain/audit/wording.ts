// How the audit's papers write times, signatures and tonnes.
import type { SignOff } from '../close/snapshot.ts';
import { type Decimal, isPositive, times } from '../shared/decimal.ts';
import { figure } from '../shared/wording.ts';

export const when = (at: string): string => `${at.slice(0, 16).replace('T', ' ')} UTC`;
export const signed = ({ by, at }: SignOff): string => `${by.name}, ${when(at)}`;

/** Always three places, so that a column lines up. */
export function tonnes(kgCo2e: Decimal): string {
  const [whole, fraction = ''] = figure(times(kgCo2e, '0.001')).split('.');
  return `${whole}.${fraction.padEnd(3, '0')}`;
}

export const signedTonnes = (kgCo2e: Decimal): string => `${isPositive(kgCo2e) ? '+' : ''}${tonnes(kgCo2e)}`;
