// A register counts up, so what was used is the step from one reading to the next.
import { compare, type Decimal, isNegative, minus, plus, times } from '../shared/decimal.ts';

/**
 * The use between two readings, or null if the register fell and cannot have rolled over.
 * A rollover is believed only if it takes less than a fifth of a turn: a corrected estimate falls too.
 */
export function advance(
  previous: Decimal,
  present: Decimal,
  digits: number | undefined,
  multiplier: Decimal = '1',
): Decimal | null {
  const step = minus(present, previous);
  if (!isNegative(step)) return times(step, multiplier);
  if (!digits) return null;
  const turn = `1${'0'.repeat(digits)}`;
  const rolled = plus(step, turn);
  return compare(previous, turn) < 0 && compare(times(rolled, 5), turn) < 0 ? times(rolled, multiplier) : null;
}

/** How many digits a register must have for this fall to be a rollover. */
export function rolloverDigits(previous: Decimal, present: Decimal): number | undefined {
  const digits = previous.split('.')[0]?.length ?? 0;
  return digits >= 4 && compare(present, previous) < 0 && advance(previous, present, digits) !== null
    ? digits
    : undefined;
}
