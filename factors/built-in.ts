import type { Factor } from '../domain/factor.ts';
import { AUSTRALIA } from './australia.ts';

export const BUILT_IN_FACTORS: readonly Factor[] = AUSTRALIA;
