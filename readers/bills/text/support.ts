// Which total the bill's own arithmetic supports best, for one supply.

import type { CheckName } from '../../../domain/bills/template.ts';
import { groupsOf, type NonEmpty, unique } from '../../../domain/shared/collections.ts';
import { abs, type Decimal, sum } from '../../../domain/shared/decimal.ts';
import { BANDS, LEVY } from '../../vocabulary/metering.ts';
import { isKind } from './anchors.ts';
import { followsLabel, headerOf, labelOf, leadWordsOf } from './bill.ts';
import { addendsOf } from './columns.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { countOnce, type Priced, partOf, sumsOf, withoutLevies } from './once.ts';
import { isInHistory, isStated, type Quantity } from './quantities.ts';
import { rangeIn } from './ranges.ts';
import type { Advance } from './readings.ts';
import type { Token } from './tokens.ts';

export interface Support {
  total: Decimal;
  score: number;
  checks: CheckName[];
  /** The readings that add up to it. */
  advances: Advance[];
  /** Figures that give all of it, and charges that give a part. */
  whole: Figure[];
  parts: Quantity[];
  /** Figures that stand together and add up to it. */
  addends: Figure[];
  /** Readings of some of the hours, or of all the registers together, which add nothing. */
  within: Advance[];
}

/**
 * Only the order that these give matters. Each is set against the combinations that it must beat or lose to, and two
 * totals within `CLOSE` of each other are a doubt.
 */
const WEIGHT = {
  /** The meter itself. It beats charges with their repeated mentions (5), but not charges that are also stated (6.5). */
  readings: 6,
  /** Arithmetic, but tiers and levies can be added up in more than one way. */
  charges: 4,
  /** Words prove nothing, so they lose to charges, but they beat charges that are only partly explained (under 2). */
  stated: 2.5,
  /** Bands that add up to a stated total lift it clear of those bands, which are stated too. */
  parts: 2,
  /** One register of several: more than a mention, and less than being called the consumption. */
  someReadings: 1.5,
  /** Settles a tie between a printed total and a sum of printed parts. */
  statedAndCharged: 1,
  /** Up to five mentions, which together make no more than `CLOSE`. */
  mention: 0.2,
  /** A band of a larger printed total loses as much as charges give. */
  onlyAPart: -4,
};
const CLOSE = 1;

/** Networks charge on the energy with its losses, which add up to about this much. */
export const WITH_LOSSES = 1.15;

/** Whether arithmetic confirms the total. */
export const isProven = ({ checks }: Pick<Support, 'checks'>): boolean =>
  checks.includes('readings') || checks.includes('charges') || checks.includes('parts');

/** Where the total, or the first thing that it is made of, stands. */
export const tokenOf = ({ whole, parts, advances: [advance] }: Support): Token | undefined =>
  (whole[0] ?? parts[0]?.figure ?? advance?.quantity?.figure ?? advance?.to)?.token;

/** Whether one is the other with fewer decimal places, as a bill's summary prints it. */
export function isRounding(a: Decimal, b: Decimal): boolean {
  const [least = 0, most = 0] = [a, b].map((each) => each.split('.')[1]?.length ?? 0).sort();
  const apart = Math.abs(Number(a) - Number(b));
  return a === b || (least < most && apart <= 0.5 * 10 ** -least && apart < Number(a) / 200);
}

/** In a table with a column for each register, one headed by the bare unit holds those headed by a time of use. */
function isWithinAnother({ to, quantity, difference }: Advance, all: readonly Advance[]): boolean {
  return (
    BANDS.some((band) => band.in(headerOf(to.token))) &&
    all.some(
      (other) =>
        other.to.token.row === to.token.row &&
        headerOf(other.to.token) === quantity?.unit.toLowerCase() &&
        Number(other.difference) >= Number(difference),
    )
  );
}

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
    (one) =>
      !isWithinAnother(one, proven) &&
      (proven.length < 3 || sum(proven.filter((other) => other !== one).map(sizeOf)) !== sizeOf(one)),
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

  const listed =
    stated.length > 0 && quantities.length > 2
      ? quantities.map(({ figure }) => figure).filter(({ token }) => !isInHistory(token))
      : [];
  const addendsBy = new Map(
    unique(stated.map(({ size }) => size)).map((size) => [size, addendsOf(Number(size), listed) ?? []]),
  );

  const weigh = (total: Decimal): Support => {
    const advances = readingSets.find((set) => isRounding(sum(set.map(sizeOf)), total));
    const single = proven.filter((advance) => sizeOf(advance) === total).slice(0, 1);
    const used = sums.partsOf(total);
    const explained = own.filter(({ quantity }) => used.has(quantity)).length;
    const same = quantities.filter(({ size }) => size === total);
    const unitless = bill.figures.filter(
      (figure) =>
        abs(figure.exact) === total &&
        !figure.token.unit &&
        isKind(figure.token, 'quantity') &&
        isStated(figure.token) &&
        !(total !== sums.least && charged.some((each) => each.figure === figure)),
    );
    const isCharged = own.length > 0 && explained === own.length;
    const isSaid =
      same.some((quantity) => quantity.stated) ||
      unitless.length > 0 ||
      (statedParts.length > 1 && sum(statedParts.map(({ quantity }) => quantity)) === total);
    const isBand =
      total !== sums.least && sums.partsOf(sums.least).has(total) && quantities.some(({ size }) => size === sums.least);
    const addends = addendsBy.get(total) ?? [];
    const isAddend = [...addendsBy.values()].flat().some(({ exact }) => exact === total);
    const score =
      (addends.length > 0 ? WEIGHT.parts : 0) +
      (advances ? WEIGHT.readings : single.length * WEIGHT.someReadings) +
      (isCharged ? WEIGHT.charges : (WEIGHT.charges / 2) * (explained / (own.length || 1))) +
      (isSaid ? WEIGHT.stated : 0) +
      (isBand || (isAddend && !isCharged) ? WEIGHT.onlyAPart : 0) +
      (isSaid && same.some(({ charge }) => charge) ? WEIGHT.statedAndCharged : 0) +
      Math.min(same.length, 5) * WEIGHT.mention;
    const checks = (['readings', 'charges', 'stated', 'parts'] as const).filter(
      // Parts are the proof only where there is no better, as the next bill may have one band and no sum.
      (_, index) => [advances, isCharged, isSaid, addends.length > 0 && !advances && !isCharged][index],
    );
    const whole = unique([...same.filter((each) => each.stated), ...same].map(({ figure }) => figure));
    return {
      total,
      score,
      checks,
      advances: advances ?? single,
      whole,
      addends,
      within: advances ? proven.filter((advance) => !bands.includes(advance)) : [],
      parts: charged.filter(({ size }) => size !== total && used.has(size)),
    };
  };
  const totals = [
    ...(bands.length > 0 ? [sum(bands.map(sizeOf))] : []),
    ...(priced.length > 0 ? [sums.least] : []),
    ...quantities.filter(({ figure, stated, charge }) => stated || charge || figure.token.unit).map(({ size }) => size),
    ...(statedParts.length > 1 && priced.length === 0 ? [countOnce(statedParts)] : []),
  ];
  // Rows such as "kWh peak" with no price and no total are all that some bills give.
  const rows = quantities.filter(({ figure: { token } }) => !isInHistory(token) && followsLabel(token));
  const isBanded =
    totals.length === 0 && rows.some(({ figure }) => BANDS.some((band) => band.in(labelOf(figure.token))));
  return { totals: isBanded ? [sum(rows.map(({ size }) => size))] : unique(totals), weigh };
}

/** The best supported total, and any other that is supported as well. */
export function bestSupported(
  bill: ValuedBill,
  quantities: NonEmpty<Quantity>,
  advances: readonly Advance[],
): [Support?, Support?] {
  const { totals, weigh } = scalesFor(bill, quantities, advances);
  const [best, ...others] = totals.map(weigh).sort((a, b) => b.score - a.score);
  if (!best) return [];
  const isWithLosses = ({ total, whole }: Support): boolean =>
    Number(total) > Number(best.total) &&
    Number(total) <= Number(best.total) * WITH_LOSSES &&
    whole.length > 0 &&
    whole.every(({ token }) => LEVY.in(leadWordsOf(token)));
  const isRival = (other: Support): boolean =>
    best.score - other.score < CLOSE && !isRounding(other.total, best.total) && !isWithLosses(other);
  return [best, others.find(isRival)];
}
