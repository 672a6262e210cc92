import type { Tx } from '../../db/database.ts';
import { addDenominator, standingDenominators } from '../../db/denominators.ts';
import { mark } from '../../db/work.ts';
import { submittedRanges } from '../../db/years.ts';
import { profileIn } from '../../domain/close/subject.ts';
import { denominatorOf } from '../../domain/inventory/denominators.ts';
import type { Handler } from '../handler.ts';

/** For a change that moves no month, but may move what a disclosure says. */
export const markDisclosures = async (tx: Tx): Promise<void> =>
  mark(tx, 'moved', (await submittedRanges(tx)).filter(profileIn));

export const setDenominator: Handler<'set-denominator'> = async (tx, input, { by, at }) => {
  const denominator = denominatorOf(input, await standingDenominators(tx));
  await addDenominator(tx, { ...denominator, by, at });
  await markDisclosures(tx);
  return denominator;
};
