// The same energy is priced many times over: by band, by tier, and again for the network, levies and tax. Adding the
// lines would count it several times, so the total is found as a subset-sum problem.
//
// Lines that agree in quantity, band, tier and days are one part. Dynamic programming lists every sum of some of the
// parts, and with each sum a bit mask of the quantities used by any way of reaching it. The total is the smallest sum
// whose mask is full, so that every line is the whole of it or one of its parts, and that is no less than a floor set
// by lines known to be different energy (two bands, two tiers, two periods). For lines of 300, 200 and 500, the sum
// 500 is reached as 300 + 200 and as 500, which uses them all, so the total is 500 and not 1,000.
import { groupsOf } from '../../../domain/shared/collections.ts';
import { intersects, type Span } from '../../../domain/shared/days.ts';
import { compare, type Decimal, divide, round, sum, times } from '../../../domain/shared/decimal.ts';
import { BANDS, LEVY, TIER } from '../../vocabulary/metering.ts';

export interface Priced {
  /** Not negative. */
  quantity: Decimal;
  /** Folded. */
  words: string;
  span?: Span;
}

/** Sums double with each part. Past this many, a further part is tried only by itself. */
const MOST_SUMS = 4000;

export function tierOf(words: string): string | undefined {
  const [, before = '', number] = /^(.*?)(?<![^ ])p?([1-9])(?![^ ])/.exec(words) ?? [];
  return number && (TIER.ending(before.trim()) || words.slice(before.length).startsWith('p')) ? number : undefined;
}
const bandOf = (words: string): number =>
  words === 'day' ? BANDS.length - 1 : BANDS.findIndex((band) => band.in(words));

/** Lines that differ in band, tier or days are different energy, even where their quantities are equal. */
export const partOf = ({ quantity, words, span }: Priced): string =>
  [quantity, bandOf(words), tierOf(words), span?.start, span?.end].join('|');

const largest = (lines: readonly Priced[]): Decimal =>
  lines.reduce((most, { quantity }) => (compare(quantity, most) > 0 ? quantity : most), '0');

/** The least that the total can be. */
function floorOf(lines: readonly Priced[]): Decimal {
  const across = (keyOf: (line: Priced) => unknown, some: readonly Priced[]): Decimal =>
    sum(
      groupsOf(
        some.filter((line) => keyOf(line) !== undefined),
        keyOf,
      ).map(largest),
    );
  const within = (some: readonly Priced[]): Decimal =>
    [
      largest(some),
      across(({ words }) => (bandOf(words) < 0 ? undefined : bandOf(words)), some),
      across(({ words }) => tierOf(words), some),
    ]
      .sort(compare)
      .at(-1) as Decimal;
  const periods = groupsOf(
    lines.filter(({ span }) => span),
    ({ span }) => `${span?.start}${span?.end}`,
  );
  const apart: typeof periods = [];
  // Periods that share only a boundary day are apart.
  const overlap = (a: Span, b: Span): boolean => intersects(a, b) && a.end !== b.start && b.end !== a.start;
  for (const period of periods.sort(([a], [b]) => (a.span as Span).end.localeCompare((b.span as Span).end)))
    if (!apart.some(([other]) => overlap(other.span as Span, period[0].span as Span))) apart.push(period);
  return [within(lines), sum(apart.map(within))].sort(compare).at(-1) as Decimal;
}

const SCALE = '1000000000';
const scaled = (quantity: Decimal): bigint => BigInt(round(times(quantity, SCALE), 0));

export interface Sums {
  /** The quantities that some way of reaching the total uses. None, if the lines must make more. */
  partsOf(total: Decimal): Set<Decimal>;
  /** The smallest total of which every line but the levies is the whole or a part. */
  least: Decimal;
}

export function sumsOf(lines: readonly Priced[]): Sums {
  const own = withoutLevies(lines);
  const parts = groupsOf([...own, ...lines], partOf).map(([{ quantity }]) => quantity);
  // One bit for each quantity.
  const bitOf = (quantity: Decimal): bigint => 1n << BigInt(parts.indexOf(quantity));
  const sums = new Map([[0n, 0n]]);
  for (const part of parts) {
    const [size, bit] = [scaled(part), bitOf(part)];
    for (const [total, used] of sums.size > MOST_SUMS ? [[0n, 0n] as const] : [...sums])
      sums.set(total + size, (sums.get(total + size) ?? 0n) | used | bit);
  }
  const [floor, all] = [scaled(floorOf(own)), own.reduce((bits, { quantity }) => bits | bitOf(quantity), 0n)];
  const [least] = [...sums]
    .filter(([total, used]) => total >= floor && (used & all) === all)
    .sort(([a], [b]) => Number(a - b));
  const everything = groupsOf(own, partOf).map(([{ quantity }]) => quantity);
  return {
    least: least ? divide(String(least[0]), SCALE) : sum(everything),
    partsOf(total) {
      const used = (scaled(total) >= floor && sums.get(scaled(total))) || 0n;
      return new Set(total === sum(everything) && !least ? everything : parts.filter((part) => used & bitOf(part)));
    },
  };
}

/** A levy may fall on any share of the energy, so it says nothing about the total while other lines do. */
export function withoutLevies<T extends Priced>(lines: readonly T[]): readonly T[] {
  const own = lines.filter(({ words }) => !LEVY.in(words));
  // Where a line prices exactly the sum of the bands, the bands are all of the energy, whatever the others are called.
  const bands = groupsOf(
    own.filter(({ words }) => bandOf(words) >= 0),
    partOf,
  );
  const whole = bands.length > 1 && sum(bands.map(([{ quantity }]) => quantity));
  if (
    lines.some(({ quantity }) => quantity === whole) &&
    !own.some(({ quantity }) => whole && compare(quantity, times(whole, '1.2')) > 0)
  )
    return own.filter(({ words, quantity }) => bandOf(words) >= 0 || quantity === whole);
  return own.length > 0 ? own : lines;
}

export const countOnce = (lines: readonly Priced[]): Decimal => sumsOf(lines).least;
