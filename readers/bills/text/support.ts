// Which total the bill's own arithmetic supports best, for one supply.

import type { CheckName } from '../../../domain/bills/template.ts';
import { groupsOf, type NonEmpty, unique } from '../../../domain/shared/collections.ts';
import { abs, type Decimal, sum } from '../../../domain/shared/decimal.ts';
import { isKind } from './anchors.ts';
import { leadWordsOf } from './bill.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { countOnce, type Priced, partOf, sumsOf, withoutLevies } from './once.ts';
import { rangeIn } from './period.ts';
import { isStated, type Quantity } from './quantities.ts';
import type { Advance } from './readings.ts';

export interface Support {
  total: Decimal;
  score: number;
  checks: CheckName[];
  /** The readings that add up to it. */
  advances: Advance[];
  /** Figures that give all of it, and charges that give a part. */
  whole: Figure[];
  parts: Quantity[];
}

const WEIGHT = {
  readings: 6,
  onlyAPart: -4,
  someReadings: 1.5,
  charges: 4,
  stated: 2.5,
  statedAndCharged: 1,
  mention: 0.2,
};

export const pricedOf = (bill: ValuedBill, { size, figure: { token } }: Quantity): Priced => ({
  quantity: size,
  words: leadWordsOf(token),
  span: rangeIn(bill, token.row),
});

/** Returns the totals worth trying, and a way to weigh any total. `quantities` share a supply and a unit. */
export function scalesFor(
  bill: ValuedBill,
  quantities: readonly Quantity[],
  all: readonly Advance[],
): { totals: Decimal[]; weigh(total: Decimal): Support } {
  const proven = all.filter(({ quantity }) => quantity && quantities.includes(quantity));
  const unprinted = all.filter(({ quantity, from, to }) => !quantity && from.token.row === to.token.row);
  const sizeOf = ({ quantity, difference }: Advance): Decimal => quantity?.size ?? difference;
  // A total register is printed beside the bands that it adds up.
  const bands = proven.filter(
    (one) => proven.length < 3 || sum(proven.filter((other) => other !== one).map(sizeOf)) !== sizeOf(one),
  );
  const readingSets = [bands, [...bands, ...unprinted]].filter((set) => set.length > 0);
  const charged = quantities.filter(({ charge, size }) => charge && size !== '0');
  const priced = charged.map((quantity) => pricedOf(bill, quantity));
  const [own, sums] = [withoutLevies(priced), sumsOf(priced)];
  const stated = quantities.filter((quantity) => quantity.stated);
  const statedParts = groupsOf(
    stated.map((quantity) => pricedOf(bill, quantity)),
    partOf,
  ).map(([first]) => first);

  const weigh = (total: Decimal): Support => {
    const advances = readingSets.find((set) => sum(set.map(sizeOf)) === total);
    const single = proven.filter((advance) => sizeOf(advance) === total).slice(0, 1);
    const used = sums.partsOf(total);
    const explained = own.filter(({ quantity }) => used.has(quantity)).length;
    const same = quantities.filter(({ size }) => size === total);
    const unitless = bill.figures.filter(
      ({ exact, token }) => abs(exact) === total && !token.unit && isKind(token, 'quantity') && isStated(token),
    );
    const isCharged = own.length > 0 && explained === own.length;
    const isSaid =
      same.some((quantity) => quantity.stated) ||
      unitless.length > 0 ||
      (statedParts.length > 1 && sum(statedParts.map(({ quantity }) => quantity)) === total);
    const isBand =
      total !== sums.least && sums.partsOf(sums.least).has(total) && quantities.some(({ size }) => size === sums.least);
    const score =
      (advances ? WEIGHT.readings : single.length * WEIGHT.someReadings) +
      (isCharged ? WEIGHT.charges : (WEIGHT.charges / 2) * (explained / (own.length || 1))) +
      (isSaid ? WEIGHT.stated : 0) +
      (isBand ? WEIGHT.onlyAPart : 0) +
      (isSaid && same.some(({ charge }) => charge) ? WEIGHT.statedAndCharged : 0) +
      Math.min(same.length, 5) * WEIGHT.mention;
    const checks = (['readings', 'charges', 'stated'] as const).filter(
      (_, index) => [advances, isCharged, isSaid][index],
    );
    const whole = unique([...same.filter((each) => each.stated), ...same].map(({ figure }) => figure));
    return {
      total,
      score,
      checks,
      advances: advances ?? single,
      whole,
      parts: charged.filter(({ size }) => size !== total && used.has(size)),
    };
  };
  const totals = [
    ...(bands.length > 0 ? [sum(bands.map(sizeOf))] : []),
    ...(priced.length > 0 ? [sums.least] : []),
    ...quantities.filter(({ figure, stated, charge }) => stated || charge || figure.token.unit).map(({ size }) => size),
    ...(statedParts.length > 1 && priced.length === 0 ? [countOnce(statedParts)] : []),
  ];
  return { totals: unique(totals), weigh };
}

/** The best supported total, and any other that is supported as well. */
export function bestSupported(
  bill: ValuedBill,
  quantities: NonEmpty<Quantity>,
  advances: readonly Advance[],
): [Support?, Support?] {
  const { totals, weigh } = scalesFor(bill, quantities, advances);
  const [best, next] = totals.map(weigh).sort((a, b) => b.score - a.score);
  return [best, best && next && best.score - next.score < 1 ? next : undefined];
}
