// A reading is sure only if the bill proves it, and says nothing that it leaves unexplained.
import { activityName } from '../../../domain/meters/activity.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { sum } from '../../../domain/shared/decimal.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { BANDS, LEVY } from '../../vocabulary/metering.ts';
import { textAt } from './anchors.ts';
import { headerOf, labelOf, leadWordsOf } from './bill.ts';
import { type Chosen, type Evidence, meterNameAt, meterOf, supplyKey, unprovenDoubt } from './choice.ts';
import { supplyCharges } from './cost.ts';
import { billDoubt, layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { pageName, type Supply } from './findings.ts';
import type { Quantity } from './quantities.ts';
import type { Advance } from './readings.ts';
import { isProven, isRounding, tokenOf } from './support.ts';
import type { Token } from './tokens.ts';
import { isAmount } from './totals.ts';

/** Networks charge on the energy with its losses, which add up to about this much. */
const WITH_LOSSES = 1.15;

const nameOf = (token: Token): string => labelOf(token) || headerOf(token);

/** Figures of the same supply that the total is neither made of nor large enough to hold. */
function strays({ bill }: Evidence, { support, quantities }: Chosen, others: readonly Chosen[]): Quantity[] {
  const { total, checks, parts, addends } = support;
  const has = (check: (typeof checks)[number]): boolean => checks.includes(check);
  const explained = new Set([
    total,
    sum(others.map((each) => each.support.total)),
    ...parts.map(({ size }) => size),
    ...addends.map(({ exact }) => exact),
  ]);
  const isStated = (size: string): boolean => quantities.some((each) => each.stated && each.size === size);
  const isWholePriced = has('stated') && quantities.some(({ size, charge }) => charge && size === total);
  return quantities.filter(({ size, charge, stated, figure: { token } }) => {
    if (explained.has(size) || size === '0' || isRounding(size, total)) return false;
    const isLarger = Number(size) > Number(total);
    if (charge && LEVY.in(leadWordsOf(token))) return Number(size) > Number(total) * WITH_LOSSES && !has('readings');
    // A part of a total that is known may be priced apart, as peak hours are.
    if (charge)
      return isLarger
        ? Number(size) > Number(total) * WITH_LOSSES || !has('stated')
        : !has('readings') && !(isWholePriced && !isStated(size));
    if (has('readings')) return stated && isLarger && !has('charges') && !has('stated');
    if (stated) return isLarger && !(has('charges') && has('stated'));
    // Where only the charges give the total, a line whose price could not be followed may be missing from it.
    return (
      !has('stated') &&
      token.unit !== undefined &&
      bill.figuresIn(token.row).some((other) => isAmount(other) && other.token.index > token.index)
    );
  });
}

/**
 * Each pair of readings proves its own quantity, but not that they add up: one may be part of another, or measure
 * something else. Unless the bill prints or prices their sum, they must be of different meters or times of use.
 */
function unprovenSum({ meters }: Evidence, { support, unit }: Chosen): PlacedDoubt[] {
  const { advances, checks, whole, total } = support;
  if (whole.length > 0 || checks.includes('charges') || checks.includes('stated')) return [];
  const moved = advances.filter(({ difference }) => difference !== '0');
  const bandAt = (token: Token): number =>
    BANDS.findIndex((band) => band.in(leadWordsOf(token)) || band.in(headerOf(token)));
  const isFollowed = (advance: Advance): boolean => moved.some(({ from }) => from.exact === advance.to.exact);
  const unclear = groupsOf(
    moved.filter((advance) => !isFollowed(advance)),
    ({ to }) => meterNameAt(meters, to.token),
  ).find((same) => {
    const bands = same.map(({ to }) => bandAt(to.token));
    return same.length > 1 && (bands.includes(-1) || unique(bands).length < bands.length);
  });
  if (!unclear) return [];
  const message = `${amount(total, unit)} adds up ${unclear.length} pairs of readings, but the bill neither prints nor prices that sum.`;
  return [
    layoutDoubt(
      'sum-of-readings',
      'quantity',
      message,
      ...unclear.map(({ to, quantity }) => (quantity?.figure ?? to).token),
    ),
  ];
}

/** What keeps one supply's total from being sure. */
export function doubtsOnTotal(evidence: Evidence, chosen: Chosen, all: readonly Chosen[]): PlacedDoubt[] {
  const { support, rival, unit, direction } = chosen;
  const [said, tokens] = [amount(support.total, unit), [tokenOf(support) ?? []].flat()];
  if (rival)
    return [
      billDoubt(
        'quantity',
        `The bill supports ${amount(rival.total, unit)} about as well as ${said}.`,
        ...tokens,
        ...[tokenOf(rival) ?? []].flat(),
      ),
    ];
  if (direction !== 'consumed') return [];
  const left = strays(
    evidence,
    chosen,
    all.filter((each) => supplyKey(each) === supplyKey(chosen)),
  );
  return [
    ...(isProven(support) ? unprovenSum(evidence, chosen) : [unprovenDoubt(chosen)]),
    ...left
      .slice(0, 5)
      .map(({ size, charge, figure: { token } }) =>
        charge
          ? billDoubt(
              'quantity',
              `${pageName(token)} also charges for ${amount(size, unit)}, which is no part of ${said}.`,
              token,
            )
          : layoutDoubt(
              `also ${nameOf(token)}`,
              'quantity',
              `${pageName(token)} also gives ${amount(size, unit)}, which ${said} does not explain.`,
              token,
            ),
      ),
  ];
}

/** Signs that the bill holds more, or other, energy than was found. */
export function leftOver(
  { bill, quantities: all, advances, meters }: Evidence,
  chosen: readonly Chosen[],
  supplies: readonly Supply[],
): PlacedDoubt[] {
  const counted = new Set(chosen.flatMap(({ support }) => [...support.advances, ...support.within]));
  const lost = advances.find(
    (advance) =>
      !counted.has(advance) &&
      advance.quantity &&
      advance.difference !== '0' &&
      !chosen.some(
        ({ support }) =>
          support.total === advance.quantity?.size ||
          support.addends.some(({ exact }) => exact === advance.quantity?.size),
      ),
  );
  const priced = all.find(
    (each) => each.charge && !chosen.some((one) => supplyKey(one) === supplyKey(each) || one.quantities.includes(each)),
  );
  const unmeasured = supplyCharges(bill).find(
    ({ activity }) => activity !== 'water' && chosen.length > 0 && !chosen.some((each) => each.activity === activity),
  );
  const unread =
    unique(meters.map(textAt)).length > 1 &&
    meters.find(
      (meter) =>
        !supplies.some((supply) => supply.meter === textAt(meter)) &&
        all.some(({ figure }) => meterOf(meters, figure.token) === meter),
    );
  const charges = chosen
    .filter(({ direction }) => direction === 'consumed')
    .flatMap(({ quantities }) => quantities.filter(({ charge }) => charge));
  const reversed = charges.some(({ figure }) => figure.value > 0) && charges.find(({ figure }) => figure.value < 0);
  const at = (about: string, token: Token, says: string): PlacedDoubt =>
    billDoubt(about, `${pageName(token)} ${says}.`, token);
  return [
    lost?.quantity &&
      at(
        'quantity',
        lost.to.token,
        `has readings for ${amount(lost.quantity.size, lost.quantity.unit)} that are not part of the total`,
      ),
    priced &&
      at(
        'rows',
        priced.figure.token,
        `also charges for ${amount(priced.size, priced.unit)} of ${activityName(priced.activity)}`,
      ),
    !priced &&
      unmeasured &&
      at(
        'rows',
        unmeasured.figure.token,
        `charges for ${activityName(unmeasured.activity)}, for which no quantity was found`,
      ),
    unread && at('rows', unread, `names meter ${textAt(unread)}, for which no quantity was found`),
    reversed &&
      at(
        'quantity',
        reversed.figure.token,
        `takes back ${amount(reversed.size, reversed.unit)}, which may belong to an earlier bill`,
      ),
  ].flatMap((doubt) => doubt || []);
}
