// Market-based Scope 2: green power and certificates first, then a supplier's rate, then a residual mix, else the grid factor.

import { z } from 'zod';
import type { Meter } from '../meters/meter.ts';
import { groupsOf } from '../shared/collections.ts';
import type { Span } from '../shared/days.ts';
import { compare, type Decimal, isNegative, isPositive, minus, sum, sumKnown, times } from '../shared/decimal.ts';
import { shareByDays } from './allocation.ts';
import { type FactorBook, type FactorRef, factorKey } from './factor.ts';
import type { Line } from './meter-month.ts';

export const marketBasisSchema = z.enum([
  'renewable-share',
  'green-power',
  'certificates',
  'supplier',
  'residual',
  'grid',
]);
export type MarketBasis = z.infer<typeof marketBasisSchema>;

/** Whether energy on this basis is renewable by law, contract or certificate, and so carries no emissions. */
export const isRenewable = (basis: MarketBasis): boolean =>
  ['renewable-share', 'green-power', 'certificates'].includes(basis);

export interface MarketPart {
  basis: MarketBasis;
  quantity: Decimal;
  factor?: FactorRef;
  /** Null where no factor applies. */
  rate: Decimal | null;
  provisional?: true;
}

export interface Market {
  kgCo2e: Decimal | null;
  /** Their quantities add up to what was consumed. */
  parts: MarketPart[];
  /** kWh of certificates that the month has no consumption left for. */
  unused?: Decimal;
}

export const kgCo2eOfPart = ({ quantity, rate }: MarketPart): Decimal | null =>
  rate === null ? (quantity === '0' ? '0' : null) : times(quantity, rate);

/** Purchased energy is renewable only where a contract, a certificate or the law says so. A low rate does not. */
export function renewableKwhOf(market: Market | undefined): Decimal {
  const free = (market?.parts ?? []).filter(({ basis }) => isRenewable(basis));
  const kWh = sum(free.map(({ quantity }) => quantity));
  return isPositive(kWh) ? kWh : '0';
}

interface Piece extends MarketPart {
  renewableShare?: Decimal;
  /** kWh of green power, beyond what is renewable by law. */
  green: Decimal;
}

/** A bill for both fuels may state one share, which is the electricity's. */
export const greenPercentOf = (
  { activity }: Meter,
  { greenPercent }: { greenPercent?: Decimal },
): Decimal | undefined =>
  activity === 'electricity' && greenPercent && !isNegative(greenPercent) && compare(greenPercent, '100') <= 0
    ? greenPercent
    : undefined;

/** What a bill states comes before what is set for its meter. */
function greenSharesOf(meter: Meter, line: Line, days: Span, book: FactorBook): (Span & { share: Decimal })[] {
  if (line.greenPercent) return [{ ...days, share: times(line.greenPercent, '0.01') }];
  return book.green
    .over(meter, line.unit, days)
    .map(({ factor, ...run }) => ({ ...run, share: factor?.renewableShare ?? '0' }));
}

function piecesOf(meter: Meter, line: Line, book: FactorBook): Piece[] {
  return book.market.over(meter, line.unit, line).map(({ factor, ...days }) => {
    const quantity = shareByDays(line.quantity, line, days);
    // A green product includes the share that is renewable by law, which must not come off twice.
    const green = sum(
      greenSharesOf(meter, line, days, book).map(({ share, ...run }) => {
        const beyond = minus(share, factor?.renewableShare ?? '0');
        return isPositive(beyond) ? times(shareByDays(line.quantity, line, run), beyond) : '0';
      }),
    );
    if (!factor?.market)
      return {
        basis: 'grid',
        quantity,
        factor: line.factor ?? undefined,
        rate: line.rate,
        provisional: line.provisional,
        green,
      };
    const { id, version, rate, renewableShare } = factor;
    const provisional = factor.status === 'provisional' || undefined;
    return { basis: factor.market, quantity, factor: { id, version }, rate, provisional, renewableShare, green };
  });
}

const nameOf = ({ factor }: MarketPart): string => (factor ? factorKey(factor) : '');
const byRate = (a: MarketPart, b: MarketPart): number =>
  compare(a.rate ?? '0', b.rate ?? '0') || (nameOf(a) < nameOf(b) ? -1 : 1);

/**
 * `certified` is the kWh of certificates surrendered, less those created on site. They offset the lowest rate first,
 * so they never flatter. Undefined where the location-based figure stands for the market-based one.
 */
export function marketOf(
  meter: Meter,
  consumed: readonly Line[],
  factors: FactorBook,
  certified: Decimal,
): Market | undefined {
  const isServed = (line: Line, book: FactorBook): boolean =>
    book.candidates(meter).some(({ from, to }) => from <= line.end && line.start <= to);
  const isPlain =
    certified === '0' &&
    !consumed.some((line) => line.greenPercent || isServed(line, factors.market) || isServed(line, factors.green));
  if (consumed.length === 0 || isPlain) return undefined;
  const pieces = consumed.flatMap((line) => piecesOf(meter, line, factors));
  if (certified === '0' && pieces.every(({ basis, green }) => basis === 'grid' && green === '0')) return undefined;

  const renewable: Decimal[] = [];
  const parts = groupsOf(pieces, nameOf)
    .map((same): MarketPart => {
      const { renewableShare = '0', green: _, ...part } = same[0];
      const quantity = sum(same.map((piece) => piece.quantity));
      const byLaw = times(quantity, renewableShare);
      renewable.push(byLaw);
      return { ...part, quantity: minus(quantity, sum([byLaw, ...same.map(({ green }) => green)])) };
    })
    .sort(byRate);

  let left = certified;
  for (const part of isNegative(certified) ? parts.slice(-1) : parts.filter(({ quantity }) => isPositive(quantity))) {
    const taken = compare(left, part.quantity) < 0 || isNegative(left) ? left : part.quantity;
    [part.quantity, left] = [minus(part.quantity, taken), minus(left, taken)];
  }
  const free: MarketPart[] = [
    { basis: 'renewable-share', quantity: sum(renewable), rate: '0' },
    { basis: 'green-power', quantity: sum(pieces.map(({ green }) => green)), rate: '0' },
    { basis: 'certificates', quantity: minus(certified, left), rate: '0' },
  ];
  return {
    kgCo2e: sumKnown(parts.map(kgCo2eOfPart)),
    parts: [...free.filter(({ quantity }) => quantity !== '0'), ...parts],
    unused: left === '0' ? undefined : left,
  };
}
