import type { Factor } from '../domain/emissions/factor.ts';
import { type Policies, yearStartOf } from '../domain/shared/policy.ts';
import { AUSTRALIA } from './australia.ts';
import { CANADA } from './canada.ts';
import { GASES } from './gases.ts';
import { NEW_ZEALAND } from './new-zealand.ts';
import { OTHER_GRIDS } from './other-grids.ts';
import { unitedKingdom } from './united-kingdom.ts';
import { UNITED_STATES } from './united-states.ts';

const made = new Map<string, readonly Factor[]>();

/** The days that a DESNZ edition serves depend on the organisation's year. */
export function builtInFactors(policies: Policies): readonly Factor[] {
  const [month, approach] = [yearStartOf(policies), policies['desnz-edition']];
  const key = `${month} ${approach}`;
  const factors = made.get(key) ?? [
    ...AUSTRALIA,
    ...unitedKingdom(month, approach),
    ...UNITED_STATES,
    ...CANADA,
    ...NEW_ZEALAND,
    ...OTHER_GRIDS,
    ...GASES,
  ];
  made.set(key, factors);
  return factors;
}

/** As they stand for a calendar year. */
export const BUILT_IN_FACTORS = builtInFactors({});
