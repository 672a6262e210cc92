// Every column is read, set aside for a reason, or in doubt.

import { seriesOf } from '../../../domain/contracts/contract.ts';
import { type MappedColumn, QUANTITY_ROLES } from '../../../domain/contracts/mapping.ts';
import { quoted } from '../../reader.ts';
import { cellOf, median, type Profiled } from './columns.ts';
import { isEnergy, isNear, scoreOf, whyNotRead } from './figures.ts';
import { namesOf } from './once.ts';
import { isReading } from './registers.ts';
import type { Sketch } from './sketch.ts';
import { says } from './words.ts';

const SHOWN_ROWS = 5;
const FEW_VALUES = 60;

const isDate = ({ kind }: Profiled): boolean => ['date', 'timestamp', 'month'].includes(kind);

/** A second table to the right has the first one's date heading again, over other dates. */
export function sketchSideTable(sketch: Sketch): void {
  const { rows } = sketch.profile;
  const columns = sketch.profile.columns.filter(({ derived }) => !derived);
  const first = columns.find(isDate);
  const again = columns.find((column) => column !== first && isDate(column) && column.written === first?.written);
  if (!first || !again || sketch.pins.size > 0 || rows.every((row) => cellOf(row, first) === cellOf(row, again)))
    return;
  const beside = columns.filter(({ index }) => index >= again.index);
  const isRepeat = (column: Profiled): boolean =>
    columns.some(
      (other) =>
        !beside.includes(other) &&
        other.kind === 'number' &&
        isNear(sketch.amountOf(rows, [other]), sketch.amountOf(rows, [column]), 0.001),
    );
  const fresh = beside.filter((column) => column.kind === 'number' && !whyNotRead(column) && !isRepeat(column));
  sketch.setAside(beside, `it belongs to a second table${fresh.length > 0 ? '' : ', which has the same total'}`);
  if (fresh.length > 0) sketch.doubt('side-table', 'rows', `The second table, with ${namesOf(fresh)}, is not read.`);
}

function reasonFor(sketch: Sketch, column: Profiled): string {
  const { kind, name } = column;
  if (kind === 'empty') return 'it is empty';
  if (kind === 'text') return 'it describes the row, and changes no figure';
  if (kind !== 'number') return 'it is not when the energy was used';
  if (says(name, 'multiplier')) return 'the stated use allows for it';
  if (isReading(column) && sketch.rest.grain !== 'register')
    return 'it is a reading of the meter, and the use is stated';
  if (sketch.spread.length > 0 && says(name, 'total')) return 'it adds up the other columns';
  return whyNotRead(column) ?? '';
}

/** A meter's units, of which the energy is the same multiple in every row. */
function isConverted(sketch: Sketch, column: Profiled): boolean {
  if (!/\b(units|volume|advance)\b/i.test(column.name) || !sketch.quantities.every(({ unit }) => isEnergy(unit)))
    return false;
  const ratios = sketch.profile.rows.filter(column.size).map((row) => sketch.amountOf([row]) / column.size(row));
  const usual = median(ratios) ?? 0;
  return usual >= 1 && ratios.every((ratio) => isNear(ratio, usual, 0.05));
}

export function accountForRest(sketch: Sketch): void {
  const { quantities, profile } = sketch;
  const rest = sketch
    .free('empty', 'text', 'number', 'date', 'month', 'time', 'timestamp', 'period')
    .filter(({ derived }) => !derived);
  const between = rest.find(
    (column) =>
      isDate(column) &&
      quantities.some(({ index }) => index < column.index) &&
      quantities.some(({ index }) => index > column.index) &&
      profile.rows.some((row) => sketch.when.every((own) => cellOf(row, own) !== cellOf(row, column))),
  );
  if (between)
    sketch.doubt('other-dates', 'dates', `${quoted(between.name)} is not the date of the quantities beside it.`);
  for (const column of rest) if (reasonFor(sketch, column)) sketch.setAside([column], reasonFor(sketch, column));

  const unknown = sketch.free('number').filter(({ derived }) => !derived);
  const total = sketch.amountOf(profile.rows);
  const chosen = sketch.given(...QUANTITY_ROLES).length > 0;
  const isAmongPeriods = ({ index, name }: Profiled): boolean =>
    sketch.spread.length > 0 &&
    (/\b20\d\d\b/.test(name) || [-1, 1].every((side) => sketch.spread.some((each) => each.index === index + side)));
  const weighty = unknown.filter(
    (column) => (scoreOf(column) >= 3 || isAmongPeriods(column)) && sketch.amountOf(profile.rows, [column]) !== 0,
  );
  sketch.setAside(
    weighty.filter((column) => isNear(sketch.amountOf(profile.rows, [column]), total, 0.001)),
    'it gives the same total again',
  );
  if (weighty.length > 1 && isNear(sketch.amountOf(profile.rows, weighty), total, 0.001))
    sketch.setAside(weighty, 'the quantity includes it');
  sketch.setAside(
    weighty.filter((column) => isConverted(sketch, column)),
    "it is the same use in the meter's own units",
  );
  const open = weighty.filter((column) => !sketch.reasons.has(column));
  if (open.length > 0 && !chosen)
    sketch.doubt('unread', 'quantity', `${namesOf(open)} may be energy too, and is not read.`);
  sketch.setAside(open, chosen ? 'a reviewer chose other quantities' : 'it may be energy too, and is in doubt');
  sketch.setAside(unknown, 'nothing marks it as a quantity of energy');

  // Text under the heading of a quantity is a quantity that cannot be read.
  const garbled = rest.filter(
    (column) =>
      column.kind === 'text' &&
      column.unit &&
      !whyNotRead(column) &&
      [...column.values.keys()].some((value) => /^\d/.test(value)),
  );
  if (garbled.length > 0 && !chosen)
    sketch.doubt('garbled', 'quantity', `${namesOf(garbled)} does not hold plain numbers, and is not read.`);
}

/** The columns as a reviewer is shown them. */
export function mappedColumns(sketch: Sketch, firstRows: Sketch['profile']['rows']): MappedColumn[] {
  const all = seriesOf(sketch);
  return sketch.profile.columns
    .filter(({ derived }) => !derived)
    .map((column) => {
      const spread = sketch.spread.includes(column);
      const role = spread ? 'used' : (sketch.used.get(column)?.role ?? sketch.pins.get(column) ?? 'none');
      const { unit, activity } = (spread ? all[0] : all.find(({ quantity }) => quantity === column.name)) ?? {};
      const few =
        column.kind === 'text' ||
        (column.kind === 'number' && ['status', 'meter', 'account', 'channel'].includes(role));
      const gone = sketch.leftOut.get(column) ?? [];
      return {
        heading: column.name,
        role,
        reason: role === 'none' ? sketch.reasons.get(column) : undefined,
        unit: typeof unit === 'object' ? unit.value : undefined,
        activity: typeof activity === 'object' ? activity.value : undefined,
        cells: firstRows.slice(0, SHOWN_ROWS).map((row) => cellOf(row, column)),
        values: [...column.values]
          .filter(([value]) => (few && column.values.size <= FEW_VALUES) || gone.includes(value))
          .map(([value, rows]) => ({ value, rows, excluded: gone.includes(value) })),
      };
    });
}
