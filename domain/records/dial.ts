import { type Decimal, isNegative, minus } from '../shared/decimal.ts';
import { quantitySchema } from '../shared/fields.ts';
import { Refusal } from '../shared/refusal.ts';
import { validated } from '../shared/validation.ts';

/** What was used between two readings that a person typed. A lower second one is more often a slip than a new meter. */
export function usedBetween(first: string, last: string): Decimal {
  const used = minus(validated(quantitySchema, last), validated(quantitySchema, first));
  if (!isNegative(used)) return used;
  throw new Refusal(
    'invalid',
    'The reading at the end is lower than at the start. If the meter was replaced, give the amount used instead.',
  );
}
