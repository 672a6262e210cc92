import type { Activity } from '../../domain/activity.ts';
import { MIXTURE, PRODUCTS, REFRIGERANT } from './energy.ts';

/** The fuel or gas that a folded description names. */
export function productIn(description: string): Activity | undefined {
  const named = PRODUCTS.map(([activity, terms]) => ({ activity, at: terms.at(description) }))
    .filter(({ at }) => at >= 0)
    .sort((a, b) => a.at - b.at)
    .map(({ activity }) => activity);
  if (named.includes('argon') && named.includes('carbon-dioxide')) return 'shielding-gas';
  // Pure argon is sold as a shielding gas too.
  if (MIXTURE.in(description) && (named[0] !== 'argon' || MIXTURE.at(description) <= description.indexOf('argon')))
    return 'shielding-gas';
  const refrigerant = REFRIGERANT.exec(description)?.[1];
  return named[0] ?? (refrigerant && `refrigerant-r${refrigerant}`);
}
