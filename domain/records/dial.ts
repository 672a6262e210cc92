import { z } from 'zod';
import { addDays, type Span } from '../shared/days.ts';
import { compare, type Decimal, isNegative, minus } from '../shared/decimal.ts';
import { quantitySchema } from '../shared/fields.ts';
import { Refusal } from '../shared/refusal.ts';
import { validated } from '../shared/validation.ts';
import { spanName } from '../shared/wording.ts';

export const dialSchema = z
  .strictObject({ first: quantitySchema, last: quantitySchema })
  .describe('The numbers on the meter at the start and at the end, where the quantity is their difference.');

export interface DialReading extends Span {
  dial: z.infer<typeof dialSchema>;
  unit: string;
}

const OTHERWISE = 'If the meter was replaced, give the amount used instead.';

/** What was used between two readings that a person typed. A lower second one is more often a slip than a new meter. */
export function usedBetween(first: string, last: string): Decimal {
  const used = minus(validated(quantitySchema, last), validated(quantitySchema, first));
  if (!isNegative(used)) return used;
  throw new Refusal('invalid', `The reading at the end is lower than at the start. ${OTHERWISE}`);
}

/** People start a reading on the day of the last one, or on the day after. */
const isBefore = (a: Span, b: Span): boolean => a.end <= b.start && a.start < b.start && a.end < b.end;
export const adjoins = (earlier: Span, later: Span): boolean =>
  isBefore(earlier, later) && addDays(earlier.end, 1) >= later.start;

export function follows(earlier: DialReading, later: DialReading): boolean {
  const step = compare(later.dial.first, earlier.dial.last);
  return earlier.unit === later.unit && (adjoins(earlier, later) ? step === 0 : step >= 0);
}

/** A meter goes on from where it stood. Otherwise what lies between two readings would count twice, or not at all. */
export function requireContinuous(reading: DialReading, others: readonly DialReading[]): void {
  const inOrder = others.toSorted((a, b) => a.start.localeCompare(b.start));
  const before = inOrder.findLast((other) => isBefore(other, reading));
  const after = inOrder.find((other) => isBefore(reading, other));
  const clash = (before && !follows(before, reading) && before) || (after && !follows(reading, after) && after);
  if (!clash) return;
  const { dial, unit } = clash;
  throw new Refusal(
    'invalid',
    `These readings do not fit those for ${spanName(clash)}, which went from ${dial.first} to ${dial.last} ${unit}. ${OTHERWISE}`,
  );
}
