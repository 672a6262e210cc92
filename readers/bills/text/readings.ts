// Meter readings, and the quantity that their difference leads to.
import { groupsOf } from '../../../domain/shared/collections.ts';
import { abs, type Decimal, minus } from '../../../domain/shared/decimal.ts';
import { DAYS } from '../../vocabulary/documents.ts';
import { ENERGY_UNITS } from '../../vocabulary/energy.ts';
import { MULTIPLIER, NOT_ENERGY, READING, READING_ALONE, USAGE } from '../../vocabulary/metering.ts';
import { isKind } from './anchors.ts';
import { foldedOf, headerOf, headingOf, labelOf, leadOf, leadWordsOf, rowsBeside, wordsAfter } from './bill.ts';
import { axisMarksOf, subtractionsOf } from './columns.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { isInHistory, type Quantity } from './quantities.ts';
import { type Cell, heightOf, overlapOf } from './sheet.ts';
import type { Token } from './tokens.ts';

export interface Advance {
  from: Figure;
  to: Figure;
  difference: Decimal;
  /** What the difference is multiplied by, and the quantity that this gives. */
  factors: Figure[];
  quantity?: Quantity;
}

function isReading({ token, places }: Figure, meters: ReadonlySet<Token>): boolean {
  if (!isKind(token, 'quantity') || meters.has(token)) return false;
  const [heading, label] = [token.cell.words.length <= 4 ? headerOf(token) : '', labelOf(token)];
  // Far down a column, two decimal places are the money of another table.
  if (DAYS.in(heading) || (places === 2 && !READING.in(label) && heading && headingOf(token).distance > 10))
    return false;
  if (READING.in(heading) || [heading, label].some((text) => READING_ALONE.ending(text) === text)) return true;
  if (READING.ending(wordsAfter(token))) return true;
  if (MULTIPLIER.in(label) || USAGE.in(label)) return false;
  // Beyond a wide gap lies the page's other column, or a chart.
  const before = leadOf(token).at(-1);
  if (!before || token.left - before.right > token.row.page.width * 0.45) return false;
  const [above] = rowsBeside(token, -1.8);
  const isLabelled = (cell: Cell): boolean =>
    overlapOf(cell, before) > 0 && cell.words.length <= 3 && READING.in(foldedOf(cell));
  const isSecond =
    leadOf(token).some((other) => other.kind === 'number' && other.cell !== token.cell) &&
    token.left - before.right > 8 * heightOf(token);
  return !isSecond && (READING.in(leadWordsOf(token)) || (above?.cells.some(isLabelled) ?? false));
}

function pairsAmong(readings: readonly Figure[]): [Figure, Figure][] {
  return readings.flatMap((first, index) => {
    const later = readings.slice(index + 1, index + 12).filter(({ token }) => token.row.page === first.token.row.page);
    const beside = later.filter(({ token }) => token.row === first.token.row).slice(0, 2);
    const under = later.find(
      ({ token }) =>
        token.row !== first.token.row &&
        overlapOf(token, first.token) > 0 &&
        token.top - first.token.top < 6 * heightOf(token),
    );
    return [...beside, ...(under ? [under] : [])].map((second): [Figure, Figure] => [first, second]);
  });
}

/** Pressure and temperature corrections, and heat contents in kWh or MJ per cubic metre. */
const isGasFactor = ({ value, places }: Figure): boolean =>
  places > 0 && ((value > 0.8 && value < 1.4) || (value > 8 && value < 13) || (value > 30 && value < 46));
/** MJ to kWh, hundreds of cubic feet to cubic metres, and Britain's volume correction are not always printed. */
const GAS_CONSTANTS = [1, 1 / 3.6, 2.83 / 3.6, 1.02264 / 3.6, (2.83 * 1.02264) / 3.6];

const product = (factors: readonly Figure[]): number => factors.reduce((all, { value }) => all * value, 1);

function leadsTo(difference: number, factors: readonly Figure[], { figure, activity, unit }: Quantity): boolean {
  const [wanted, got] = [Math.abs(figure.value), difference * product(factors)];
  const converts = factors.some(isGasFactor) && activity === 'natural-gas';
  const step = 10 ** -figure.places;
  if (!converts) return Math.abs(got - wanted) < (Number.isInteger(got) ? 1e-6 : step);
  return (unit === 'kWh' ? GAS_CONSTANTS : [1]).some(
    (constant) => Math.abs(got * constant - wanted) <= step * 0.51 + wanted * 0.001,
  );
}

function explain(
  bill: ValuedBill,
  advance: Advance,
  quantities: readonly Quantity[],
  multipliers: readonly Figure[],
  gasFactors: readonly Figure[],
): Advance {
  const { from, to } = advance;
  const rows = new Set(
    [from, to].flatMap(({ token }) => [token.row, ...rowsBeside(token, -1.2), ...rowsBeside(token, 1.2)]),
  );
  const beside = [...rows]
    .flatMap(bill.figuresIn)
    .filter((figure) => figure !== from && figure !== to && isKind(figure.token, 'quantity') && figure.value > 0);
  const distance = ({ token }: Figure): number => Math.abs(token.row.index - to.token.row.index);
  const nearest = (figures: readonly Figure[], most: number): Figure[] =>
    figures.toSorted((a, b) => distance(a) - distance(b)).slice(0, most);
  const [named, gas] = [nearest(multipliers, 3), nearest(gasFactors, 6)];
  // The longest explanation that the bill names comes first: a bare difference is often printed as a step on the way.
  const ways: Figure[][] = [
    ...gas.flatMap((a, index) => gas.slice(index + 1).map((b) => [a, b])),
    ...gas.flatMap((factor) => [
      [factor],
      ...named.filter((other) => other !== factor).map((other) => [other, factor]),
    ]),
    ...named.map((factor) => [factor]),
    [],
    ...beside.filter(({ value }) => value > 1 && advance.difference !== '1').map((factor) => [factor]),
  ];
  const difference = Number(advance.difference);
  const targets = quantities
    .filter(({ figure }) => figure !== from && figure !== to && (difference > 0 || rows.has(figure.token.row)))
    .sort(
      (a, b) =>
        Number(ENERGY_UNITS.includes(b.unit)) - Number(ENERGY_UNITS.includes(a.unit)) ||
        distance(a.figure) - distance(b.figure),
    );
  for (const isEnergy of [true, false]) {
    for (const factors of ways) {
      const fitting = targets.filter(
        (each) =>
          ENERGY_UNITS.includes(each.unit) === isEnergy &&
          !factors.includes(each.figure) &&
          (each.activity === 'natural-gas' ||
            !factors.some((factor) => gas.includes(factor) && !named.includes(factor))) &&
          leadsTo(difference, factors, each),
      );
      // The exact product may be printed beside the readings, and its rounding be what is charged.
      const quantity =
        fitting.find(({ size }) => fitting.some((each) => each.charge && each.size === size)) ?? fitting[0];
      if (quantity) return { ...advance, factors, quantity };
    }
  }
  return advance;
}

/** The difference of two readings, and what it would be had the dial gone past its last digit. */
function advancesOf([a, b]: [Figure, Figure]): Advance[] {
  const [from, to] = Math.abs(a.value) <= Math.abs(b.value) ? [a, b] : [b, a];
  const difference = minus(abs(to.exact), abs(from.exact));
  const dial = `1${'0'.repeat(abs(to.exact).split('.')[0]?.length ?? 0)}`;
  const wrapped = /^9\d{3}/.test(abs(to.exact))
    ? [{ from: to, to: from, difference: minus(dial, difference), factors: [] }]
    : [];
  return [{ from, to, difference, factors: [] }, ...wrapped];
}

const isOtherMeasure = (words: string): boolean => NOT_ENERGY.in(words) && !words.includes('kwh');

const MOST_MULTIPLIER = 100_000;

/** Each pair of readings once. Those with no quantity are pairs whose difference the bill does not print. */
export function advancesIn(bill: ValuedBill, quantities: readonly Quantity[], meters: readonly Token[]): Advance[] {
  const names = new Set(meters);
  const priced = new Set(
    quantities.flatMap(({ charge }) => (charge ? [charge.quantity, charge.rate, charge.amount] : [])),
  );
  const subtractions = subtractionsOf(bill);
  const [subtracted, factors] = [
    subtractions.flatMap(({ readings }) => readings),
    subtractions.map(({ factor }) => factor),
  ];
  const readings = bill.figures.filter(
    (figure) =>
      !priced.has(figure) &&
      !axisMarksOf(bill).has(figure.token) &&
      (subtracted.includes(figure) || isReading(figure, names)) &&
      !isInHistory(figure.token),
  );
  const multipliers = bill.figures.filter((figure) => {
    const { token, value } = figure;
    // Transformer ratios are whole, and other factors are small.
    if (value > MOST_MULTIPLIER || (value > 100 && !Number.isInteger(value))) return false;
    if (value <= 0 || value === 1 || !isKind(token, 'quantity')) return false;
    return (
      factors.includes(figure) ||
      MULTIPLIER.in(labelOf(token) === 'x' ? leadWordsOf(token) : labelOf(token)) ||
      MULTIPLIER.in(headerOf(token))
    );
  });
  const gasFactors = quantities.some(({ activity }) => activity === 'natural-gas')
    ? bill.figures.filter(
        (figure) =>
          isGasFactor(figure) &&
          !figure.token.money &&
          !priced.has(figure) &&
          (figure.places !== 2 || figure.value > 8),
      )
    : [];
  // Where readings run down the columns, those side by side are of different registers.
  const isAcrossColumns = ([a, b]: [Figure, Figure]): boolean =>
    a.token.row === b.token.row &&
    subtractions.some(
      ({ readings: [top, under] }) =>
        top.token.row !== under.token.row && [top, under].some((each) => each === a || each === b),
    );
  const all = pairsAmong(readings)
    .filter((pair) => !isAcrossColumns(pair))
    .filter((pair) => !pair.some(({ token }) => [labelOf(token), headerOf(token)].some(isOtherMeasure)))
    .map((pair) => {
      const tried = advancesOf(pair).map((advance) => explain(bill, advance, quantities, multipliers, gasFactors));
      return tried.find(({ quantity }) => quantity) ?? (tried[0] as Advance);
    });
  // Readings side by side pair up before readings one above the other, and a reading ends only one pair.
  const rank = ({ from, to, quantity }: Advance): number =>
    (quantity ? 0 : 2) + Number(from.token.row !== to.token.row);
  const kept: Advance[] = [];
  for (const advance of all.sort((a, b) => rank(a) - rank(b) || Math.abs(b.from.value) - Math.abs(a.from.value))) {
    const own = [advance.from, advance.to];
    const clashes = ({ from, to, quantity, factors }: Advance): boolean =>
      from === advance.from ||
      to === advance.to ||
      [quantity?.figure, ...factors].some((figure) => figure && own.includes(figure)) ||
      ([from, to].some((figure) => own.includes(figure)) && (!advance.quantity || from.token.row === to.token.row)) ||
      [from, to].some((figure) => figure === advance.quantity?.figure);
    if (!kept.some(clashes)) kept.push(advance);
  }
  return groupsOf(kept, ({ from, to }) => `${abs(from.exact)} ${abs(to.exact)}`).map(([first]) => first);
}
