import { addDenominator, standingDenominators } from '../../db/denominators.ts';
import { denominatorOf } from '../../domain/inventory/denominators.ts';
import type { Handler } from '../handler.ts';

export const setDenominator: Handler<'set-denominator'> = async (tx, input, { by, at }) => {
  const denominator = denominatorOf(input, await standingDenominators(tx));
  await addDenominator(tx, { ...denominator, by, at });
  return denominator;
};
