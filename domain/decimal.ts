import Big from 'big.js';

/** An exact decimal in plain notation, with no trailing zeros, so equal figures are equal strings. */
export type Decimal = string;

/** Sums and products are exact. Only a division rounds, to this many places. */
export const QUANTITY_PLACES = 9;

const Exact = Big();
Exact.RM = Big.roundHalfUp;

export const decimal = (value: string | number): Decimal => new Exact(value).toFixed();
export const plus = (a: Decimal, b: Decimal): Decimal => new Exact(a).plus(b).toFixed();
export const minus = (a: Decimal, b: Decimal): Decimal => new Exact(a).minus(b).toFixed();
export const times = (a: Decimal, b: Decimal | number): Decimal => new Exact(a).times(b).toFixed();
export const negate = (a: Decimal): Decimal => minus('0', a);
export const abs = (a: Decimal): Decimal => (isNegative(a) ? a.slice(1) : a);
export const compare = (a: Decimal, b: Decimal): number => new Exact(a).cmp(b);
export const isNegative = (a: Decimal): boolean => a.startsWith('-');
export const isPositive = (a: Decimal): boolean => a !== '0' && !isNegative(a);
export const round = (a: Decimal, places: number): Decimal => new Exact(a).round(places).toFixed();

export function divide(a: Decimal, b: Decimal | number, places: number = QUANTITY_PLACES): Decimal {
  Exact.DP = places;
  return new Exact(a).div(b).toFixed();
}

export function sum(values: readonly Decimal[]): Decimal {
  if (values.length === 1) return values[0] as Decimal;
  return values.reduce((total, value) => total.plus(value), new Exact(0)).toFixed();
}

/** The sum of the known figures, or null when none is known. */
export function sumKnown(values: readonly (Decimal | null)[]): Decimal | null {
  const known = values.filter((value) => value !== null);
  return known.length > 0 ? sum(known) : null;
}

/**
 * The part of `whole` that lies between two points on a scale from 0 to `size`.
 * The running total is rounded, not the part, so neighbouring parts always sum to the whole.
 */
export function portion(whole: Decimal, from: Decimal | number, to: Decimal | number, size: Decimal | number): Decimal {
  const upTo = (point: Decimal | number): Decimal => {
    if (String(point) === String(size)) return whole;
    return String(point) === '0' ? '0' : divide(times(whole, point), size);
  };
  return String(from) === '0' ? upTo(to) : minus(upTo(to), upTo(from));
}
