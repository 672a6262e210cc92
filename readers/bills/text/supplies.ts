// Which supply a figure is of. Units and supply-point codes decide, and words only choose among what those allow.
import type { Activity } from '../../../domain/meters/activity.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { LEGAL_FORM } from '../../vocabulary/documents.ts';
import {
  ELECTRIC_MEASURE,
  GAS_MEASURE,
  GAS_VOLUMES,
  GREENHOUSE_GAS,
  SUPPLIES,
  WATER,
} from '../../vocabulary/energy.ts';
import { OF_A_SUPPLY, USAGE } from '../../vocabulary/metering.ts';
import { CHARGES } from '../../vocabulary/money.ts';
import { foldedOf, isProse, leadWordsOf, remembered, rowsBeside } from './bill.ts';
import { meterTokens } from './fields.ts';
import type { ValuedBill } from './notation.ts';
import { type Cell, heightOf } from './sheet.ts';
import type { Row, Token } from './tokens.ts';
import { chargeOn, isMoney } from './totals.ts';

export const suppliesIn = (text: string): Activity[] =>
  [...SUPPLIES, ['water', WATER] as const]
    .filter(([activity, terms]) => terms.in(text) && !(activity === 'natural-gas' && GREENHOUSE_GAS.in(text)))
    .map(([activity]) => activity);

const isShare = (cells: readonly Cell[]): boolean =>
  cells.some(({ text }) => /^[\d.,]+ ?%$/.test(text)) && !cells.some(({ text }) => /\d\s?[$€£]|[$€£]\s?\d/.test(text));

interface Heading {
  activity: Activity;
  cell: Cell;
  row: Row;
}

/** The short cells that name one supply, in reading order. */
const headingsOf = remembered(({ rows }: ValuedBill): Heading[] =>
  rows.flatMap((row) =>
    // A table of the fuels that power is made from names gas too.
    (isShare(row.cells) ? [] : row.cells).flatMap((cell) => {
      if (cell.words.length > 8) return [];
      const text = foldedOf(cell);
      const [activity, other] = suppliesIn(text);
      if (!activity || other || /\d{3}[- ]\d{3}/.test(cell.text)) return [];
      return LEGAL_FORM.ending(text) && !/ (by|par|por|durch|door) /.test(text) ? [] : [{ activity, cell, row }];
    }),
  ),
);

/** The supply that the last heading before a figure names, passing over those of a column to the left of its own. */
export function sectionAt(bill: ValuedBill, token: Token): Activity | undefined {
  const before = headingsOf(bill).filter(({ row }) => row.index <= token.row.index);
  const last = before.find(({ row }) => row === before.at(-1)?.row);
  const own = before.findLast(
    ({ cell, row }) =>
      row.page === token.row.page &&
      cell.left <= token.left &&
      token.row.cells.some((other) => other !== token.cell && Math.abs(other.left - cell.left) < heightOf(cell) / 2) &&
      last !== undefined &&
      cell.left > last.cell.right,
  );
  return (own ?? last)?.activity;
}

/** The most often named first. Small print, which speaks of every supply that the seller has, counts only if nothing else names one. */
const namedSupplies = remembered(({ rows }: ValuedBill): Activity[] => {
  const namedIn = (cells: Cell[]): Activity[] => cells.flatMap((cell) => suppliesIn(foldedOf(cell)));
  const cells = rows.flatMap((row) => (isShare(row.cells) ? [] : row.cells));
  const short = namedIn(cells.filter((cell) => !isProse(cell)));
  return groupsOf(short.some((each) => each !== 'water') ? short : namedIn(cells), (activity) => activity)
    .sort((a, b) => b.length - a.length)
    .map(([activity]) => activity);
});
export const mainSupplyOf = (bill: ValuedBill): Activity | undefined =>
  namedSupplies(bill).find((each) => each !== 'water');
const measuresGas = remembered(({ rows }: ValuedBill): boolean =>
  rows.some(({ cells, tokens }) =>
    cells.some(
      (cell) => GAS_MEASURE.in(foldedOf(cell)) && (!isProse(cell) || tokens.some(({ kind }) => kind === 'number')),
    ),
  ),
);

/** Gas that is sold by the therm or the cubic foot is not also given in kWh, unless by a calorific value. */
const sellsGasOtherwise = remembered(
  ({ values, folded }: ValuedBill): boolean =>
    values.some(({ unit }) => unit === 'therm' || unit === 'CCF' || unit === 'Mcf') && !folded.includes('calorific'),
);

/** Gas that is priced by its volume, and nowhere by the kWh, leaves the kWh to another supply. */
const pricesGasByVolume = remembered((bill: ValuedBill): boolean => {
  const units = bill.figures.flatMap((figure) =>
    figure.token.unit && suppliesIn(leadWordsOf(figure.token)).join() === 'natural-gas' && chargeOn(bill, figure)
      ? figure.token.unit
      : [],
  );
  return (
    units.length > 0 && units.every((unit) => GAS_VOLUMES.includes(unit)) && namedSupplies(bill).includes('electricity')
  );
});

/** "Gas" or "Your gas charges for ...", but not "Gas emergencies". */
function opensSupply(cell: Cell): boolean {
  const words = foldedOf(cell).split(' ');
  const at = words.findIndex((word) => suppliesIn(word).length > 0);
  return words
    .slice(0, at + 2)
    .every((word, index) => index === at || [CHARGES, USAGE, OF_A_SUPPLY].some((each) => each.in(word)));
}

/** Gas that has a meter of its own, on its row or under its heading, may be in kWh with no conversion printed. */
const hasGasMeter = remembered((bill: ValuedBill): boolean =>
  headingsOf(bill).some(({ activity, cell, row }) => {
    if (activity !== 'natural-gas' || !opensSupply(cell)) return false;
    const reach = cell === row.cells[0] && !bill.figuresIn(row).some(isMoney) ? 3 : 0;
    return meterTokens(bill).some((meter) => meter.row.index >= row.index && meter.row.index - row.index <= reach);
  }),
);

/** The unit rules some supplies out. Among the rest, the row's own words outrank the heading above. */
export function activityAt(bill: ValuedBill, token: Token, unit: string): Activity {
  if (unit === 'klb') return 'steam';
  if (unit === 'ton-hour') return 'cooling';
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
    if (activity === 'natural-gas' && unit.endsWith('Wh') && (sellsGasOtherwise(bill) || pricesGasByVolume(bill)))
      return false;
    if (activity === 'natural-gas')
      return !unit.endsWith('Wh') || measuresGas(bill) || main === activity || isUnderGas || hasGasMeter(bill);
    if (activity === 'electricity') return unit.endsWith('Wh');
    return activity !== undefined && activity !== 'water' && unit !== 'therm';
  };
  const own = suppliesIn(leadWordsOf(token)).filter(fits);
  const found = [own.length === 1 ? own[0] : undefined, sectionAt(bill, token), main].find(fits);
  return found ?? (unit.endsWith('Wh') ? 'electricity' : 'natural-gas');
}

/** Water is sold by the same volumes as gas, so on a bill that names water, gas must be named at the figure. */
export const mayBeWater = (bill: ValuedBill, token: Token, unit: string): boolean =>
  GAS_VOLUMES.includes(unit) &&
  namedSupplies(bill).includes('water') &&
  !suppliesIn(leadWordsOf(token)).includes('natural-gas') &&
  sectionAt(bill, token) !== 'natural-gas';

/** Whether the bill shows that it is of this supply. A word alone does not, where another supply is named too. */
export function isSupplyShown(bill: ValuedBill, activity: Activity, unit: string, all: readonly Activity[]): boolean {
  const named = namedSupplies(bill);
  const isElectric = ELECTRIC_MEASURE.in(bill.folded);
  const others = named.filter((each) => each !== 'water' && !all.includes(each));
  if (activity === 'electricity') {
    if (isElectric || sellsGasOtherwise(bill)) return true;
    // Gas in kWh comes with a conversion, and heat says that it is heat.
    return named.includes(activity)
      ? others.length === 0 || !measuresGas(bill)
      : others.length === 0 && !measuresGas(bill);
  }
  if (['therm', 'klb', 'ton-hour'].includes(unit)) return true;
  if (!named.includes(activity)) return false;
  if (activity !== 'natural-gas') return !isElectric || all.includes('electricity') || mainSupplyOf(bill) === activity;
  if (GAS_VOLUMES.includes(unit)) return true;
  return (
    !unit.endsWith('Wh') || measuresGas(bill) || all.includes('electricity') || (!isElectric && others.length === 0)
  );
}
