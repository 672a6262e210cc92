import type { Factor } from '../domain/emissions/factor.ts';
import { AUSTRALIA } from './australia.ts';
import { GASES } from './gases.ts';
import { OTHER_GRIDS } from './other-grids.ts';
import { UNITED_KINGDOM } from './united-kingdom.ts';
import { UNITED_STATES } from './united-states.ts';

export const BUILT_IN_FACTORS: readonly Factor[] = [
  ...AUSTRALIA,
  ...UNITED_KINGDOM,
  ...UNITED_STATES,
  ...OTHER_GRIDS,
  ...GASES,
];
