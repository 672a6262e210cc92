// What stands around the figures and may change their meaning: remarks, signs, and labels above the headings.
import { quoted } from '../../reader.ts';
import { rowName } from '../own/table.ts';
import { cellOf, type Profiled } from './columns.ts';
import { normalised, whyOtherFigure } from './figures.ts';
import { namesOf } from './once.ts';
import type { Sketch } from './sketch.ts';
import { isScaled, says, unitNamedIn } from './words.ts';

const QUALIFIES = /\b(includ|exclud|cover|ignore|wrong|error|incorrect|typo|twice|double|replac|correct|credit|tenant)/i;

export function doubtRemarks(sketch: Sketch): void {
  const { records, quantities, profile } = sketch;
  const own = typeof records.unit === 'object' ? [records.unit.value] : quantities.flatMap(({ unit }) => unit ?? []);
  const bears = (text: string): boolean => {
    const unit = unitNamedIn(text);
    if (unit && own.length > 0 && own.every((each) => normalised(1, each) !== normalised(1, unit))) return true;
    return isScaled(text) || QUALIFIES.test(text) || says(text, 'notional') || /duplicat|supersed|revers/i.test(text);
  };
  const remarks = profile.columns.filter(
    (column) => column.kind === 'text' && (says(column.name, 'remark') || column.unnamed) && !sketch.pins.has(column),
  );
  for (const column of remarks.filter((each) => !sketch.isTicked(each) && !sketch.whose.includes(each) && each.index > 0)) {
    const telling = sketch.valuesOf(column).filter((text) => bears(text) && column.name !== records.unit);
    const row = profile.rows.find((each) => telling.includes(cellOf(each, column)) && sketch.amountOf([each]) !== 0);
    if (row)
      sketch.doubt('remark', 'rows', `${rowName(row)} counts as it stands, in spite of ${quoted(cellOf(row, column))}.`);
  }
}

/** Some systems put the minus of a credit on the money alone. Others put it on everything that is used up. */
export function doubtSigns(sketch: Sketch): void {
  const { rows, columns } = sketch.profile;
  if (sketch.rest.grain === 'register' || sketch.records.direction) return;
  const used = sketch.quantities.filter((column) => (sketch.used.get(column)?.role ?? 'used') === 'used');
  if (sketch.amountOf(rows, used) < 0)
    sketch.doubt('signs', 'quantity', 'The quantities add up to less than nothing, and are read as credits.');
  if (used.length < sketch.quantities.length) return;
  const money = columns.filter(
    ({ name, kind }) =>
      kind === 'number' &&
      (says(name, 'money') || /^(amount|total|net|gross|value)\b/i.test(name)) &&
      !/balance|discount|rebate|adjust|price|rate|varia|diff|chang|saving/i.test(name),
  );
  for (const column of sketch.rest.grain === 'interval' ? [] : money) {
    const credits = rows.filter((row) => column.size(row) < 0);
    const row = credits.length * 2 <= rows.length && credits.find((each) => sketch.amountOf([each]) > 0);
    if (row) sketch.doubt('credit', 'rows', `${rowName(row)} counts as use, though its ${quoted(column.name)} is negative.`);
  }
}

/** Of periods that stand as columns, those under a label such as "Forecast" or "Cost". */
export function underOtherLabels(sketch: Sketch): Profiled[] {
  const labels = sketch.titles.findLast(({ cells }) => cells.slice(1).filter(Boolean).length > 1)?.cells ?? [];
  const labelOf = ({ index }: Profiled): string => labels.slice(1, index + 1).findLast(Boolean) ?? '';
  const other = sketch.spread.filter((column) => whyOtherFigure(labelOf(column)) && !sketch.pins.has(column));
  const [first] = other;
  if (!first) return [];
  const all = other.length === sketch.spread.length;
  const fate = all ? 'are read as energy used' : 'are not read, in this file or in later ones';
  sketch.doubt('labels', 'quantity', `${namesOf(other)} stand under ${quoted(labelOf(first))}, and ${fate}.`);
  return all ? [] : other;
}
