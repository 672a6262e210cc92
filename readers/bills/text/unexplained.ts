// A reading is sure only if the bill proves it, and says nothing that it leaves unexplained.

import { activityName } from '../../../domain/meters/activity.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { type Decimal, minus, sum } from '../../../domain/shared/decimal.ts';
import { normalise } from '../../../domain/shared/units.ts';
import { amount } from '../../../domain/shared/wording.ts';
import { ESTIMATED } from '../../vocabulary/energy.ts';
import { LEVY, NOT_ENERGY, OF_ANOTHER_BILL } from '../../vocabulary/metering.ts';
import { textAt } from './anchors.ts';
import { headerOf, isProse, labelOf, leadWordsOf } from './bill.ts';
import { type Chosen, type Evidence, meterOf, supplyKey, unprovenDoubt } from './choice.ts';
import { subtractionsOf } from './columns.ts';
import { supplyCharges } from './cost.ts';
import { billDoubt, layoutDoubt, type PlacedDoubt } from './doubts.ts';
import { pageName, type Supply } from './findings.ts';
import { directionAt, isInHistory, type Quantity } from './quantities.ts';
import { rangeIn } from './ranges.ts';
import { nameOfPart, repeatedLabel, repeatedLine, repeatedPeriod, unprovenSum } from './sums.ts';
import { sectionAt } from './supplies.ts';
import { isProven, isRounding, tokenOf, WITH_LOSSES } from './support.ts';
import type { Token } from './tokens.ts';
import { isAmount } from './totals.ts';

/** A figure under this share of the total is a price or a daily average, and no rival to it. */
const LEAST_RIVAL = 0.25;

const nameOf = (token: Token): string => labelOf(token) || headerOf(token);

/** With its unit beside it and money after it, whether or not a price leads from one to the other. */
const isBilled = ({ bill }: Evidence, token: Token): boolean =>
  token.unit !== undefined &&
  bill.figuresIn(token.row).some((other) => isAmount(other) && other.token.index > token.index);

/** Smaller lines that are billed, name no band, tier or days, and are too few to be the total in pieces. */
function linesApart(evidence: Evidence, total: Decimal, quantities: readonly Quantity[]): Set<Token> {
  const { bill } = evidence;
  const lines = quantities.filter(
    ({ size, charge, figure: { token } }) =>
      Number(size) < Number(total) &&
      (charge || (isBilled(evidence, token) && !isInHistory(token) && !isProse(token.cell))),
  );
  if (Number(sum(lines.map(({ size }) => size))) >= Number(total)) return new Set();
  const hasRest = ({ size }: Quantity): boolean =>
    bill.figures.some(({ exact, token }) => !token.money && exact === minus(total, size));
  return new Set(
    lines
      .filter((line) => !hasRest(line))
      .map(({ figure }) => figure.token)
      .filter((token) => !LEVY.in(leadWordsOf(token)) && !nameOfPart(token) && !rangeIn(bill, token.row)),
  );
}

/** Figures of the same supply that the total is neither made of nor large enough to hold. */
function strays(evidence: Evidence, { support, quantities }: Chosen, others: readonly Chosen[]): Quantity[] {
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
  const apart = linesApart(
    evidence,
    total,
    quantities.filter(({ size }) => !explained.has(size)),
  );
  return quantities.filter(({ size, charge, stated, figure: { token } }) => {
    if (explained.has(size) || size === '0' || isRounding(size, total)) return false;
    const isLarger = Number(size) > Number(total);
    if (charge && LEVY.in(leadWordsOf(token))) return Number(size) > Number(total) * WITH_LOSSES && !has('readings');
    if (apart.has(token)) return true;
    // A part of a total that is known may be priced apart, as peak hours are.
    if (charge)
      return isLarger
        ? Number(size) > Number(total) * WITH_LOSSES || !has('stated')
        : !has('readings') && !(isWholePriced && !isStated(size));
    if (
      Number(size) > Number(total) * WITH_LOSSES &&
      isBilled(evidence, token) &&
      !isInHistory(token) &&
      !isProse(token.cell)
    )
      return true;
    if (has('readings')) return stated && isLarger && !has('charges') && !has('stated');
    if (stated)
      return isLarger
        ? !(has('charges') && has('stated'))
        : !has('stated') && Number(size) > Number(total) * LEAST_RIVAL;
    // Where only the charges give the total, a line whose price could not be followed may be missing from it.
    return !has('stated') && isBilled(evidence, token);
  });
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
    ...repeatedLine(evidence, chosen),
    ...repeatedPeriod(evidence, chosen),
    ...(left.length > 0 || support.advances.length > 1 ? [] : repeatedLabel(chosen)),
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

/** The kWh that a cubic metre of gas can hold, by any heat content and pressure. */
const [LEANEST_GAS, RICHEST_GAS] = [7, 15];

/** One supply may be priced in two units, but a part cannot be more than the whole that they convert to. */
function isSameEnergy({ unit, support }: Chosen, other: Quantity): boolean {
  const [whole, part] = [normalise(support.total, unit), normalise(other.size, other.unit)];
  if (!whole || !part || whole.unit === part.unit) return true;
  return Number(part.quantity) <= Number(whole.quantity) * (whole.unit === 'm3' ? RICHEST_GAS : 1 / LEANEST_GAS);
}

/** The minus may stand on the amount alone. Unlike a discount, such a line names an estimate or has the energy's price. */
function takesBack({ figure, charge }: Quantity, all: readonly Quantity[]): boolean {
  if (figure.value < 0) return true;
  if (!charge || charge.amount.value >= 0 || charge.rate.value < 0) return false;
  const words = leadWordsOf(figure.token);
  const hasPrice = all.some((each) => each.charge?.rate.value === charge.rate.value && each.charge.amount.value > 0);
  return ESTIMATED.in(words) || (hasPrice && !LEVY.in(words));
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
    (each) =>
      each.charge &&
      !chosen.some(
        (one) => (supplyKey(one) === supplyKey(each) && isSameEnergy(one, each)) || one.quantities.includes(each),
      ),
  );
  const named = all.find(
    ({ activity, stated, size, figure: { token } }) =>
      chosen.length > 0 &&
      size !== '0' &&
      !chosen.some((one) => one.activity === activity || one.support.total === size) &&
      token.unit &&
      !isProse(token.cell) &&
      (stated || !isInHistory(token)),
  );
  const steps = new Set(advances.flatMap(({ quantity, from, to }) => (quantity ? [from, to] : [])));
  // A new meter starts near zero, where a subtraction proves little, but headings may still call them readings.
  const headed = advances.flatMap(({ from, to, difference, quantity }) => {
    const result = bill
      .figuresIn(to.token.row)
      .find((figure) => figure.exact === difference && figure !== to && figure !== from && figure.value > 0);
    return result && !quantity ? [{ readings: [from, to], result }] : [];
  });
  const subtracted = [...subtractionsOf(bill), ...headed].find(
    ({ readings, result: { token, exact } }) =>
      chosen.length > 0 &&
      readings.every((figure) => figure.token.row === token.row && !steps.has(figure)) &&
      !supplies.some(({ quantity }) => quantity === exact) &&
      !chosen.some(({ support }) => support.advances.some(({ to }) => readings.includes(to))) &&
      !NOT_ENERGY.in(`${token.row.folded} ${headerOf(token)}`) &&
      sectionAt(bill, token) !== 'water' &&
      directionAt(token) === 'consumed',
  )?.result.token;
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
  const reversed = charges.some(({ figure }) => figure.value > 0) && charges.find((each) => takesBack(each, charges));
  const other = all.find(
    ({ size, charge, figure: { token } }) =>
      size !== '0' && (charge || !isProse(token.cell)) && OF_ANOTHER_BILL.in(leadWordsOf(token)),
  );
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
    !priced &&
      !unmeasured &&
      named &&
      layoutDoubt(
        `also ${named.activity}`,
        'rows',
        `${pageName(named.figure.token)} also gives ${amount(named.size, named.unit)} of ${activityName(named.activity)}, which is not counted.`,
        named.figure.token,
      ),
    subtracted &&
      layoutDoubt(
        'other-readings',
        'rows',
        `${pageName(subtracted)} has readings that give ${subtracted.text}, with no unit or supply that is known. They are not counted.`,
        subtracted,
      ),
    unread && at('rows', unread, `names meter ${textAt(unread)}, for which no quantity was found`),
    other &&
      !reversed &&
      at('quantity', other.figure.token, `gives ${amount(other.size, other.unit)} that may belong to another bill`),
    reversed &&
      at(
        'quantity',
        reversed.figure.token,
        `takes back ${amount(reversed.size, reversed.unit)}, which may belong to an earlier bill`,
      ),
  ].flatMap((doubt) => doubt || []);
}
