import type { Activity } from '../../domain/meters/activity.ts';
import { TAX, TOTAL } from './documents.ts';
import { EQUIPMENT, FEE, INCLUDED, MIXTURE, PRODUCTS, REFRIGERANT } from './energy.ts';
import { particularFuelIn } from './fuels.ts';

/** Equipment, or a fee or tax that may name the fuel it falls on. A fuel's own row may add "duty paid". */
export const isAncillary = (words: string): boolean =>
  EQUIPMENT.in(words) || ([FEE, TAX, TOTAL].some((terms) => terms.in(words)) && !INCLUDED.in(words));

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
  return particularFuelIn(description) ?? named[0] ?? (refrigerant && `refrigerant-r${refrigerant}`);
}
