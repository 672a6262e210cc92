// Exact arithmetic on scaled whole numbers. An import does tens of millions of these, and BigInt is several times
// quicker than a decimal library's arrays of digits.

/** An exact decimal in plain notation, with no trailing zeros, so equal figures are equal strings. */
export type Decimal = string;

/** Sums and products are exact. Only a division rounds, to this many places. */
const QUANTITY_PLACES = 9;

/** `units` ÷ 10^`places`. */
interface Scaled {
  units: bigint;
  places: number;
}

const WRITTEN = /^(-?)(?=\.?\d)(\d*)\.?(\d*)(?:e([+-]?\d{1,4}))?$/i;
const POWERS = Array.from({ length: 64 }, (_, power) => 10n ** BigInt(power));
const tenTo = (power: number): bigint => POWERS[power] ?? 10n ** BigInt(power);

/** A double holds this many digits exactly. */
const SAFE_DIGITS = 15;

/** Nearly every figure is short and plain, and BigInt is made far sooner from a number than from text. */
function scaledIfShort(text: string): Scaled | undefined {
  if (text.length > SAFE_DIGITS || text.length === 0) return undefined;
  let units = 0;
  let point = -1;
  for (let at = 0; at < text.length; at += 1) {
    const digit = text.charCodeAt(at) - 48;
    if (digit >= 0 && digit <= 9) units = units * 10 + digit;
    else if (text[at] === '.' && point < 0 && at > 0) point = at;
    else return undefined;
  }
  return { units: BigInt(units), places: point < 0 ? 0 : text.length - point - 1 };
}

function scaled(value: string | number): Scaled {
  const text = String(value);
  const short = scaledIfShort(text);
  if (short) return short;
  const [, sign, whole, fraction = '', exponent = 0] = WRITTEN.exec(text) ?? [];
  if (sign === undefined) throw new Error(`"${text}" is not a number.`);
  const [units, places] = [BigInt(sign + whole + fraction), fraction.length - Number(exponent)];
  return places < 0 ? { units: units * tenTo(-places), places: 0 } : { units, places };
}

function written(units: bigint, places: number): Decimal {
  if (places === 0 || units === 0n) return units.toString();
  const digits = (units < 0n ? -units : units).toString().padStart(places + 1, '0');
  const point = digits.length - places;
  let end = digits.length;
  while (end > point && digits[end - 1] === '0') end -= 1;
  const whole = (units < 0n ? '-' : '') + digits.slice(0, point);
  return end === point ? whole : `${whole}.${digits.slice(point, end)}`;
}

function added(a: Scaled, b: Scaled): Scaled {
  if (a.places === b.places) return { units: a.units + b.units, places: a.places };
  return a.places < b.places
    ? added(b, a)
    : { units: a.units + b.units * tenTo(a.places - b.places), places: a.places };
}

function difference(a: Decimal, b: Decimal): Scaled {
  const { units, places } = scaled(b);
  return added(scaled(a), { units: -units, places });
}

const asDecimal = ({ units, places }: Scaled): Decimal => written(units, places);

export const decimal = (value: string | number): Decimal => asDecimal(scaled(value));
export const plus = (a: Decimal, b: Decimal): Decimal => asDecimal(added(scaled(a), scaled(b)));
export const minus = (a: Decimal, b: Decimal): Decimal => asDecimal(difference(a, b));
export const negate = (a: Decimal): Decimal => minus('0', a);
export const abs = (a: Decimal): Decimal => (isNegative(a) ? a.slice(1) : a);
export const compare = (a: Decimal, b: Decimal): number => Math.sign(Number(difference(a, b).units));
export const isNegative = (a: Decimal): boolean => a.startsWith('-');
export const isPositive = (a: Decimal): boolean => a !== '0' && !isNegative(a);
export const round = (a: Decimal, places: number): Decimal => divide(a, '1', places);

export function times(a: Decimal, b: Decimal | number): Decimal {
  if (b === '1') return a;
  const [one, other] = [scaled(a), scaled(b)];
  return written(one.units * other.units, one.places + other.places);
}

/** A half rounds away from zero. Negative places round to tens, hundreds and so on. */
export function divide(a: Decimal, b: Decimal | number, places: number = QUANTITY_PLACES): Decimal {
  const [top, bottom] = [scaled(a), scaled(b)];
  const shift = places + bottom.places - top.places;
  const halves = (2n * top.units * tenTo(Math.max(shift, 0))) / (bottom.units * tenTo(Math.max(-shift, 0)));
  const units = (halves + (halves < 0n ? -1n : 1n)) / 2n;
  return places < 0 ? written(units * tenTo(-places), 0) : written(units, places);
}

export function sum(values: readonly Decimal[]): Decimal {
  if (values.length < 2) return values[0] ?? '0';
  return asDecimal(values.reduce((total, value) => added(total, scaled(value)), { units: 0n, places: 0 }));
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
