// Every figure that may be an amount of energy, with its unit and what it is of.
import type { Activity } from '../../../domain/meters/activity.ts';
import type { Direction } from '../../../domain/records/record.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { abs, type Decimal } from '../../../domain/shared/decimal.ts';
import { DAYS, MONTHS, TOTAL } from '../../vocabulary/documents.ts';
import { ENERGY_UNITS, EXPORT, EXPORT_ALONE, GAS_VOLUMES, PRICE, UNITS } from '../../vocabulary/energy.ts';
import {
  ASIDE,
  BANDS,
  HISTORY,
  MULTIPLIER,
  NOT_ENERGY,
  REACTIVE,
  READING,
  THRESHOLD,
  USAGE,
} from '../../vocabulary/metering.ts';
import { GENERATED } from '../../vocabulary/other-energy.ts';
import { productIn } from '../../vocabulary/products.ts';
import { isKind } from './anchors.ts';
import {
  foldedOf,
  followsLabel,
  headerOf,
  headingOf,
  isProse,
  labelOf,
  leadOf,
  leadWordsOf,
  remembered,
  rowsBeside,
  wordsAfter,
  wordsOf,
} from './bill.ts';
import { axisMarksOf, subtractionsOf } from './columns.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { overlapOf } from './sheet.ts';
import { activityAt, mainSupplyOf, sectionAt, suppliesIn } from './supplies.ts';
import type { Token } from './tokens.ts';
import { type Charge, chargeOn } from './totals.ts';

export interface Quantity {
  figure: Figure;
  size: Decimal;
  unit: string;
  activity: Activity;
  direction: Direction;
  charge?: Charge;
  /** The bill calls it the consumption. */
  stated: boolean;
}

const METERED_UNITS = [...ENERGY_UNITS, ...GAS_VOLUMES, 'klb'];
export const unitIn = (text: string): string | undefined => UNITS.find(({ terms }) => terms.in(text))?.unit;

/** The unit of a table of bands and totals whose caption, such as "Consumption (kWh)", gives it once for all. */
function unitOfCaption(token: Token): string | undefined {
  const heading = token.cell.text === token.text ? headerOf(token) : '';
  if (![TOTAL, ...BANDS].some((terms) => terms.opening(heading) === heading)) return undefined;
  const caption = rowsBeside(token, -12).find(({ cells }) => cells.length === 1);
  const words = caption?.tokens.length && caption.tokens.length <= 6 ? caption.folded : '';
  const isOfUse = USAGE.in(words) && ![ASIDE, HISTORY, PRICE].some((terms) => terms.in(words));
  return isOfUse && !READING.in(leadWordsOf(token)) ? unitIn(words) : undefined;
}

/** Beside the figure, or else in the label of its row or the heading of its column. */
export const unitOf = remembered((token: Token): string | undefined => {
  if (token.unit || !isKind(token, 'quantity')) return token.unit;
  const standsAlone = token.cell.words.length <= 2;
  const before = token.row.tokens[token.index - 1];
  const isUnitOfAnother =
    token.row.tokens[token.index - 2]?.kind === 'number' && before?.cell === token.row.tokens[token.index - 2]?.cell;
  const heading = standsAlone ? headerOf(token) : '';
  if (PRICE.in(heading) || NOT_ENERGY.in(heading) || DAYS.in(heading) || (MULTIPLIER.in(heading) && !USAGE.in(heading)))
    return undefined;
  const label = followsLabel(token) && !isUnitOfAnother && !wordsAfter(token) ? labelOf(token) : '';
  const fromLabel =
    PRICE.in(label) || MULTIPLIER.in(label) || / (per|x|at)( |$)/.test(label) ? undefined : unitIn(label);
  // A row that opens with its unit may have its readings before its consumption.
  const [opening] = token.row.tokens.filter(({ cell }) => cell.words.length <= 3 && unitIn(foldedOf(cell))).slice(0, 1);
  const isTotalOfRow =
    opening &&
    opening.index < token.index &&
    opening.kind === 'word' &&
    !opening.cell.text.includes('/') &&
    token.row.tokens.every((other) => other.cell !== opening.cell || other.kind === 'word') &&
    (USAGE.in(heading) || TOTAL.in(heading));
  return unitIn(heading) ?? fromLabel ?? (isTotalOfRow ? unitIn(foldedOf(opening.cell)) : unitOfCaption(token));
});

/** Under a heading such as "Usage history", in the same part of the page. */
export function isInHistory(token: Token): boolean {
  const reach = token.row.page.width * 0.3;
  return rowsBeside(token, -14).some(({ cells }) =>
    cells.some(
      (cell) =>
        cell.words.length <= 7 &&
        overlapOf(cell, token) > -reach &&
        cell.left <= token.right &&
        HISTORY.in(foldedOf(cell)),
    ),
  );
}

/** In a small table whose caption, over its headings, is such as "Annual consumption". */
function isUnderAsideCaption(token: Token): boolean {
  if (
    token.cell.words.length > 2 ||
    token.row.tokens.some(({ kind, index }) => kind === 'word' && !token.row.tokens[index - 1]?.unit)
  )
    return false;
  return rowsBeside(token, -5).some(({ cells }) => {
    const cell = cells.findLast(({ left }) => left <= token.right);
    return cell && cell.words.length <= 8 && USAGE.opening(foldedOf(cell)) && ASIDE.in(foldedOf(cell));
  });
}

const isAside = (token: Token): boolean =>
  isUnderAsideCaption(token) ||
  ASIDE.in(labelOf(token)) ||
  ASIDE.in(wordsAfter(token)) ||
  (token.cell.words.length <= 2 ? ASIDE.in(headerOf(token)) : ASIDE.in(leadWordsOf(token)));

/** The total of a column that is headed by nothing but its unit. */
const isFootOfUnits = (token: Token): boolean =>
  TOTAL.opening(leadWordsOf(token)) === leadWordsOf(token) &&
  UNITS.some(({ terms }) => terms.opening(headerOf(token)) === headerOf(token));

export const isStated = (token: Token): boolean =>
  !isAside(token) &&
  [
    labelOf(token),
    wordsAfter(token),
    token.cell.words.length <= 2 ? `${headerOf(token)} ${leadWordsOf(token)}` : '',
  ].some(
    (text) => USAGE.in(text) || (TOTAL.in(text) && (token.unit || unitOfCaption(token) || isFootOfUnits(token))),
  ) &&
  !isInHistory(token);

export const directionAt = (token: Token): Direction =>
  EXPORT.in(leadWordsOf(token)) ||
  leadOf(token).some(({ cell }) => EXPORT_ALONE.opening(foldedOf(cell)) === foldedOf(cell)) ||
  EXPORT.in(wordsAfter(token)) ||
  (token.cell.words.length <= 2 && EXPORT.in(headerOf(token)))
    ? 'fed-in'
    : 'consumed';

/** A bare figure that is priced takes the unit of its rate: "1,200 × 0.25 €/kWh". */
function unitOfRate({ rate: { token } }: Charge): string | undefined {
  // The unit of a price may have a column of its own.
  const per = token.row.cells.find(({ text }) => /^(€|\$|£|R\$|euro?|c€) ?\/ ?\S+$/i.test(text));
  return (
    unitIn(token.money === 'rate' ? wordsAfter(token) : '') ?? unitIn(headerOf(token)) ?? (per && unitIn(foldedOf(per)))
  );
}

/** For a bill that says "Units used 742" and leaves the unit to be understood. */
function impliedUnit(bill: ValuedBill): string | undefined {
  const named = UNITS.filter(({ unit, terms }) => METERED_UNITS.includes(unit) && terms.in(bill.folded));
  if (named.length === 0) return mainSupplyOf(bill) === 'electricity' ? 'kWh' : undefined;
  return named.length === 1 ? named[0]?.unit : undefined;
}

/** What readings give in a table with no units takes that of its supply: the one that a price beside it is per. */
function unitOfSubtraction(bill: ValuedBill, figure: Figure): string | undefined {
  const { token } = figure;
  const results = subtractionsOf(bill).map(({ result }) => result);
  if (!results.includes(figure) || [headerOf(token), leadWordsOf(token)].some((text) => NOT_ENERGY.in(text)))
    return undefined;
  if (bill.figuresIn(token.row).some((other) => other.token.unit && other.token.index > token.index)) return undefined;
  if (results.some((other) => other.token.row === token.row && unitOf(other.token))) return undefined;
  const supply = sectionAt(bill, token);
  if (supply === 'electricity') return 'kWh';
  if (!supply) return impliedUnit(bill);
  return supply !== 'water'
    ? [token.row, ...rowsBeside(token, 2), ...rowsBeside(token, -2)]
        .filter(({ folded }) => suppliesIn(folded).every((named) => named === supply))
        .map(({ folded }) => unitIn(folded))
        .find(Boolean)
    : undefined;
}

/** "4,405 excess solar units" */
function isExportedUnits({ row, index, text, cell }: Token): boolean {
  const next = row.tokens.slice(index + 1, index + 4);
  return (
    next[0]?.kind === 'word' &&
    /^\d+$/.test(text) &&
    !cell.text.includes(`(${text})`) &&
    EXPORT.opening(wordsOf(next)) !== undefined
  );
}

/** A year after its month, reactive energy, or a demand that only stands under a column of energy. */
function isOtherThing(token: Token): boolean {
  const name = leadOf(token).findLast(({ kind, cell }) => kind === 'word' && !unitIn(foldedOf(cell)));
  const words = name ? foldedOf(name.cell) : '';
  if (name && !isProse(name.cell) && REACTIVE.in(words)) return true;
  if (token.unit) return false;
  const before = token.row.tokens[token.index - 1];
  const isYear = /^20\d\d$/.test(token.text) && before?.cell === token.cell && MONTHS.flat().includes(before.folded);
  return isYear || (name?.index === token.index - 1 && NOT_ENERGY.opening(words) !== undefined);
}

/** A bare figure that is priced, and that the meter's table gives as kVAh and not as kWh. */
function isApparent(bill: ValuedBill, { token, value }: Figure): boolean {
  const headings = token.unit
    ? []
    : bill.figures.flatMap((each) => (each.value === value && !chargeOn(bill, each) ? headerOf(each.token) : []));
  return headings.includes('kvah') && !headings.includes('kwh');
}

function figuresWithUnits(bill: ValuedBill, implied?: string): Quantity[] {
  return bill.figures.flatMap((figure): Quantity[] => {
    const { token } = figure;
    if (!isKind(token, 'quantity') || isOtherThing(token)) return [];
    const priced = chargeOn(bill, figure);
    // Multiplication works both ways round, but a rate has more decimal places.
    const charge = priced && (token.unit || figure.places < Math.max(priced.rate.places, 3)) ? priced : undefined;
    if (charge ? isApparent(bill, figure) : axisMarksOf(bill).has(token)) return [];
    const subtracted = unitOf(token) ? undefined : unitOfSubtraction(bill, figure);
    const unit =
      unitOf(token) ??
      subtracted ??
      (charge && unitOfRate(charge)) ??
      (isExportedUnits(token) && impliedUnit(bill) === 'kWh' ? 'kWh' : undefined) ??
      (implied && isStated(token) && !DAYS.in(labelOf(token)) && (charge || figure.places !== 2) ? implied : undefined);
    if (!unit || !METERED_UNITS.includes(unit) || (priced && !charge)) return [];
    if (GAS_VOLUMES.includes(unit) && productIn(token.row.folded)) return [];
    if (!charge && !token.unit && figure.places === 2 && headingOf(token).distance > 3 && !unitIn(labelOf(token)))
      return [];
    const isMoney = (other: Figure): boolean => other.token.money === 'amount' && other.exact === figure.exact;
    if (!charge && !token.unit && figure.places === 2 && figure.value !== 0 && bill.figures.some(isMoney)) return [];
    if (!charge && (isAside(token) || THRESHOLD.ending(labelOf(token)))) return [];
    if (
      !token.unit &&
      !charge &&
      bill.figuresIn(token.row).some((other) => other.token.unit === unit && chargeOn(bill, other)?.amount === figure)
    )
      return [];
    const [activity, direction] = [
      activityAt(bill, token, unit),
      isExportedUnits(token) ? 'fed-in' : directionAt(token),
    ] as const;
    return [
      {
        figure,
        size: abs(figure.exact),
        unit,
        activity,
        direction,
        charge,
        stated: !charge && (isStated(token) || isExportedUnits(token)),
      },
    ];
  });
}

export function quantitiesOf(bill: ValuedBill): Quantity[] {
  const printed = figuresWithUnits(bill);
  const found = printed.some(({ stated, charge, figure }) => charge || (stated && unitOf(figure.token)))
    ? printed
    : figuresWithUnits(bill, impliedUnit(bill));
  // One figure is of one supply, wherever it is repeated. Charges and rows that name the supply know best.
  for (const same of groupsOf(found, ({ size, unit }) => `${size} ${unit}`)) {
    const weight = ({ charge, figure, activity }: Quantity): number =>
      1 + Number(Boolean(charge)) + 3 * Number(suppliesIn(leadWordsOf(figure.token)).includes(activity));
    const votes = groupsOf(same, ({ activity }) => activity).map((each) => ({
      activity: each[0].activity,
      votes: each.reduce((sum, one) => sum + weight(one), 0),
    }));
    const { activity } = votes.reduce((best, each) => (each.votes > best.votes ? each : best));
    for (const quantity of same) quantity.activity = activity;
    // A register that is only called "Solar" measures what the bill elsewhere credits as fed in.
    if (same.some(({ direction }) => direction === 'fed-in'))
      for (const each of same.filter(({ charge, figure }) => !charge && GENERATED.in(leadWordsOf(figure.token))))
        each.direction = 'fed-in';
  }
  return found.filter(({ activity }) => activity !== 'water');
}
