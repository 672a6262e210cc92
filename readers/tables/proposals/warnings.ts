// What stands around the figures and may change their meaning: remarks, signs, and labels above the headings.
import { seriesOf } from '../../../domain/contracts/contract.ts';
import { quoted } from '../../reader.ts';
import { valueAbove } from '../contracts/layout.ts';
import { type Row, rowName } from '../own/table.ts';
import { cellOf, type Profiled } from './columns.ts';
import { isNear, normalised, whyOtherFigure } from './figures.ts';
import { namesOf } from './once.ts';
import type { Sketch } from './sketch.ts';
import { flowOfCode, isScaled, says, unitNamedIn } from './words.ts';

const QUALIFIES =
  /\b(includ|exclud|cover|ignore|wrong|error|incorrect|typo|twice|double|replac|correct|credit|tenant)/i;

export function doubtRemarks(sketch: Sketch): void {
  const { records, quantities, profile } = sketch;
  const sheet = profile.rows[0]?.sheet ?? '';
  const plan = [sheet, ...sketch.titles.flatMap(({ cells }) => cells)].find(
    (text) => /\b(budget|forecast|projected|quot(e|ation))\b/i.test(text) && !/actual|\bvs?\b/i.test(text),
  );
  if (plan && !sketch.rest.doubts?.labels && !quantities.some(({ name }) => /actual/i.test(name)))
    sketch.doubt('plans', 'rows', `In spite of ${quoted(plan)}, the figures count as energy used.`);
  const own = typeof records.unit === 'object' ? [records.unit.value] : quantities.flatMap(({ unit }) => unit ?? []);
  const bears = (text: string): boolean => {
    const unit = unitNamedIn(text);
    if (unit && own.length > 0 && own.every((each) => normalised(1, each) !== normalised(1, unit))) return true;
    return isScaled(text) || QUALIFIES.test(text) || says(text, 'notional') || /duplicat|supersed|revers/i.test(text);
  };
  const remarks = profile.columns.filter(
    (column) => column.kind === 'text' && (says(column.name, 'remark') || column.unnamed) && !sketch.pins.has(column),
  );
  for (const column of remarks.filter(
    (each) => !sketch.isTicked(each) && !sketch.whose.includes(each) && each.index > 0,
  )) {
    const telling = sketch.valuesOf(column).filter((text) => bears(text) && column.name !== records.unit);
    const row = profile.rows.find((each) => telling.includes(cellOf(each, column)) && sketch.amountOf([each]) !== 0);
    if (row)
      sketch.doubt(
        'remark',
        'rows',
        `${rowName(row)} counts as it stands, in spite of ${quoted(cellOf(row, column))}.`,
      );
  }
}

/** Some systems put the minus of a credit on the money alone. Others put it on everything that is used up. */
export function doubtSigns(sketch: Sketch, refunds: readonly Row[]): void {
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
    const row =
      credits.length * 2 <= rows.length &&
      credits.find((each) => sketch.amountOf([each]) > 0 && !refunds.includes(each));
    if (row)
      sketch.doubt('credit', 'rows', `${rowName(row)} counts as use, though its ${quoted(column.name)} is negative.`);
  }
}

/** Whether the quantity is some other column, or the step between two, times the factor. */
function isApplied(sketch: Sketch, factor: Profiled): boolean {
  const others = sketch.profile.columns.filter((column) => column.kind === 'number' && column !== factor).slice(0, 30);
  const rows = sketch.profile.rows.filter((row) => factor.size(row) > 0 && factor.size(row) !== 1).slice(0, 50);
  const gives = (units: (row: Row) => number): boolean =>
    rows.filter((row) => isNear(units(row) * factor.size(row), sketch.amountOf([row]), 0.02)).length >=
    rows.length * 0.7;
  return others.some((to) => gives(to.size) || others.some((from) => gives((row) => to.size(row) - from.size(row))));
}

/** A multiplier, a share or a number of days by which the quantity may still have to be multiplied. */
export function doubtFactors(sketch: Sketch): void {
  const { rest, quantities } = sketch;
  const ask = (id: string, column: Profiled, more = ''): void =>
    sketch.doubt(
      id,
      'quantity',
      `${namesOf(quantities)} counts as it stands, and is not multiplied by ${quoted(column.name)}.${more}`,
    );
  const multiplier = sketch.find('multiplier', 'number');
  if (multiplier && !isApplied(sketch, multiplier)) ask('multiplier', multiplier);
  const share = sketch
    .free('number', 'text')
    .find(
      ({ name, values }) =>
        says(name, 'ours') &&
        /%|share|percent|anteil/i.test(name) &&
        [...values.keys()].some((value) => /^(?!(1|100)([.,]0+)? ?%?$)[\d.,]+ ?%?$/.test(value)),
    );
  if (share && !quantities.some(({ name }) => says(name, 'ours')) && !/renew|green|of total/i.test(share.name))
    ask('share', share, ' A share belongs to the meter, in the scope.');
  const flow = [...quantities.map(({ name }) => name), ...sketch.titles.flatMap(({ cells }) => cells)].find((text) =>
    /(m3|m³|wh|\bl|kg|gal|ft3|btu|j) ?\/ ?(h|hr|hour|min|s)\b/i.test(text),
  );
  if (flow)
    sketch.doubt('flow', 'unit', `${quoted(flow)} is read as the amount of each row, and not as a rate of flow.`);
  const daily = quantities.find(({ name }) => /\bdaily\b/i.test(name));
  if (daily && rest.grain === 'bill')
    sketch.doubt(
      'daily',
      'quantity',
      `${quoted(daily.name)} is read as the use of the whole period, and not of one day.`,
    );
  const annual = quantities.find(({ name }) => /annual|yearly|jahres|jaar|annuel|per (year|annum)/i.test(name));
  if (annual && sketch.records.month)
    sketch.doubt('annual', 'quantity', `${quoted(annual.name)} is read as the use of one month, and not of a year.`);
}

const OWN_POWER = /\b(solar|pv|photovolta\w+|generation|feed.?in|inverter)\b/i;

/** The value of a label such as "Direction" above the table, if it says that the energy was not bought. */
function flowAbove(titles: readonly Row[]): string | undefined {
  return titles
    .flatMap(({ cells }) => cells.map((cell) => cell.split(':')[0] ?? ''))
    .filter((label) => /direction|flow|channel|register|(meter|energy|read\w*) type|grandeur|richt[ui]ng/i.test(label))
    .map((label) => valueAbove(titles, label) ?? '')
    .find((value) => says(value, 'fedIn') || says(value, 'generated') || flowOfCode(value) === 'fed-in');
}

/** A title or a meter's name may be all that says that the energy was made here. */
export function sketchOwnPower(sketch: Sketch): void {
  const { records, quantities, titles, profile } = sketch;
  const isBought = ({ name }: Profiled): boolean => /us(e|age|ed)\b|consum|import|deliver|verbr|bezug/i.test(name);
  if (
    seriesOf(sketch).some(({ direction }) => direction) ||
    sketch.given('used').length > 0 ||
    sketch.rest.grain === 'delivery'
  )
    return;
  const flow = flowAbove(titles);
  if (flow && quantities.length === 1 && !quantities.some(isBought)) {
    const isFedIn = says(flow, 'fedIn');
    records.direction = { value: isFedIn ? 'fed-in' : 'generated' };
    const fate = isFedIn ? 'fed to the grid' : 'generated';
    sketch.doubt('own-power', 'quantity', `Going by ${quoted(flow)}, the energy was ${fate} and not bought.`);
    return;
  }
  const devices = profile.columns.flatMap(({ name }) => (/^inverter\b/i.test(name) ? name : []));
  const title = [profile.rows[0]?.sheet ?? '', ...titles.flatMap(({ cells }) => cells), ...devices].find((text) =>
    OWN_POWER.test(text),
  );
  const meter = sketch.whose
    .flatMap((column) => (sketch.isTicked(column) ? [] : sketch.valuesOf(column)))
    .find((name) => OWN_POWER.test(name));
  if (title && quantities.length === 1 && !quantities.some(isBought)) {
    records.direction = { value: 'generated' };
    sketch.doubt('own-power', 'quantity', `Going by ${quoted(title)}, the energy was generated and not bought.`);
  } else if (meter ?? (sketch.spread.length > 0 && title))
    sketch.doubt(
      'own-power',
      'quantity',
      `In spite of ${quoted(meter ?? title ?? '')}, all of the energy counts as bought.`,
    );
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
