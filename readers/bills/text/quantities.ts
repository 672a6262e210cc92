// Every figure that may be an amount of energy, with its unit and what it is of.
import type { Activity } from '../../../domain/meters/activity.ts';
import type { Direction } from '../../../domain/records/record.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { abs, type Decimal } from '../../../domain/shared/decimal.ts';
import { DAYS, LEGAL_FORM, TOTAL } from '../../vocabulary/documents.ts';
import {
  ENERGY_UNITS,
  EXPORT,
  GAS_MEASURE,
  GAS_VOLUMES,
  PRICE,
  SUPPLIES,
  UNITS,
  WATER,
} from '../../vocabulary/energy.ts';
import { ASIDE, HISTORY, MULTIPLIER, NOT_ENERGY, THRESHOLD, USAGE } from '../../vocabulary/metering.ts';
import { productIn } from '../../vocabulary/products.ts';
import { isKind } from './anchors.ts';
import {
  foldedOf,
  followsLabel,
  headerOf,
  headingOf,
  isProse,
  labelOf,
  leadWordsOf,
  remembered,
  rowsBeside,
  wordsAfter,
} from './bill.ts';
import type { Figure, ValuedBill } from './notation.ts';
import { type Cell, overlapOf } from './sheet.ts';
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

/** Beside the figure, or else in the label of its row or the heading of its column. */
export function unitOf(token: Token): string | undefined {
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
  return unitIn(heading) ?? fromLabel ?? (isTotalOfRow ? unitIn(foldedOf(opening.cell)) : undefined);
}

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

const isAside = (token: Token): boolean =>
  ASIDE.in(labelOf(token)) ||
  ASIDE.in(wordsAfter(token)) ||
  (token.cell.words.length <= 2 ? ASIDE.in(headerOf(token)) : ASIDE.in(leadWordsOf(token)));

export const isStated = (token: Token): boolean =>
  !isAside(token) &&
  [
    labelOf(token),
    wordsAfter(token),
    token.cell.words.length <= 2 ? `${headerOf(token)} ${leadWordsOf(token)}` : '',
  ].some((text) => USAGE.in(text) || (token.unit && TOTAL.in(text))) &&
  !isInHistory(token);

export const suppliesIn = (text: string): Activity[] =>
  [...SUPPLIES, ['water', WATER] as const].filter(([, terms]) => terms.in(text)).map(([activity]) => activity);

/** For each row, the supply that the last heading before it names. */
const sectionsOf = remembered(({ rows }: ValuedBill): (Activity | undefined)[] => {
  let current: Activity | undefined;
  return rows.map(({ cells }) => {
    const headings = cells.filter(
      (cell) =>
        cell.words.length <= 8 &&
        (!LEGAL_FORM.ending(foldedOf(cell)) || / (by|par|por|durch|door) /.test(foldedOf(cell))) &&
        !/\d{3}[- ]\d{3}/.test(cell.text),
    );
    const named = headings.map((cell) => suppliesIn(foldedOf(cell))).find((some) => some.length === 1);
    current = named?.[0] ?? current;
    return current;
  });
});

const mainSupplyOf = remembered(
  ({ rows }: ValuedBill): Activity | undefined =>
    groupsOf(
      rows.flatMap(({ folded }) => suppliesIn(folded)).filter((activity) => activity !== 'water'),
      (activity) => activity,
    ).sort((a, b) => b.length - a.length)[0]?.[0],
);
const measuresGas = remembered(({ folded }: ValuedBill): boolean => GAS_MEASURE.in(folded));

/** The unit rules some supplies out. Among the rest, the row's own words outrank the heading above. */
export function activityAt(bill: ValuedBill, token: Token, unit: string): Activity {
  if (unit === 'klb') return 'steam';
  const main = mainSupplyOf(bill);
  // Small print names gas on many an electricity bill, but not in the row over a charge.
  const [above] = rowsBeside(token, -2);
  const isUnderGas =
    above?.cells.length === 1 &&
    !isProse(above.cells[0] as Cell) &&
    suppliesIn(above.folded).join() === 'natural-gas' &&
    SUPPLIES.some(([, terms]) => terms.opening(above.folded));
  const isVolume = GAS_VOLUMES.includes(unit);
  const fits = (activity: Activity | undefined): boolean => {
    if (isVolume) return activity === 'natural-gas' || activity === 'water';
    if (activity === 'natural-gas') return !unit.endsWith('Wh') || measuresGas(bill) || main === activity || isUnderGas;
    if (activity === 'electricity') return unit.endsWith('Wh');
    return activity !== undefined && activity !== 'water' && unit !== 'therm';
  };
  const own = suppliesIn(leadWordsOf(token)).filter(fits);
  const found = [own.length === 1 ? own[0] : undefined, sectionsOf(bill)[token.row.index], main].find(fits);
  return found ?? (unit.endsWith('Wh') ? 'electricity' : 'natural-gas');
}

export const directionAt = (token: Token): Direction =>
  EXPORT.in(leadWordsOf(token)) ||
  EXPORT.in(wordsAfter(token)) ||
  (token.cell.words.length <= 2 && EXPORT.in(headerOf(token)))
    ? 'fed-in'
    : 'consumed';

/** A bare figure that is priced takes the unit of its rate: "1,200 × 0.25 €/kWh". */
function unitOfRate({ rate: { token } }: Charge): string | undefined {
  return unitIn(token.money === 'rate' ? wordsAfter(token) : '') ?? unitIn(headerOf(token));
}

/** For a bill that says "Units used 742" and leaves the unit to be understood. */
function impliedUnit(bill: ValuedBill): string | undefined {
  const named = UNITS.filter(({ unit, terms }) => METERED_UNITS.includes(unit) && terms.in(bill.folded));
  if (named.length === 0) return mainSupplyOf(bill) === 'electricity' ? 'kWh' : undefined;
  return named.length === 1 ? named[0]?.unit : undefined;
}

function figuresWithUnits(bill: ValuedBill, implied?: string): Quantity[] {
  return bill.figures.flatMap((figure): Quantity[] => {
    const { token } = figure;
    if (!isKind(token, 'quantity')) return [];
    const priced = chargeOn(bill, figure);
    // Multiplication works both ways round, but a rate has more decimal places.
    const charge = priced && (token.unit || figure.places < Math.max(priced.rate.places, 3)) ? priced : undefined;
    const unit =
      unitOf(token) ??
      (charge && unitOfRate(charge)) ??
      (implied && isStated(token) && (charge || figure.places !== 2) ? implied : undefined);
    if (!unit || !METERED_UNITS.includes(unit) || (priced && !charge)) return [];
    if (GAS_VOLUMES.includes(unit) && productIn(token.row.folded)) return [];
    if (!charge && !token.unit && figure.places === 2 && headingOf(token).distance > 3 && !unitIn(labelOf(token)))
      return [];
    if (!charge && (isAside(token) || THRESHOLD.ending(labelOf(token)))) return [];
    if (
      !token.unit &&
      !charge &&
      bill.figuresIn(token.row).some((other) => other.token.unit === unit && chargeOn(bill, other)?.amount === figure)
    )
      return [];
    const [activity, direction] = [activityAt(bill, token, unit), directionAt(token)];
    return [{ figure, size: abs(figure.exact), unit, activity, direction, charge, stated: !charge && isStated(token) }];
  });
}

export function quantitiesOf(bill: ValuedBill): Quantity[] {
  const printed = figuresWithUnits(bill);
  const found = printed.some(({ stated, charge }) => stated || charge)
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
  }
  return found.filter(({ activity }) => activity !== 'water');
}
