// The unit of the quantities: in a column, in the rows' labels, in a heading or in the title.
import { seriesOf } from '../../../domain/contracts/contract.ts';
import { traitsOf } from '../../../domain/meters/activity.ts';
import { groupsOf, unique } from '../../../domain/shared/collections.ts';
import { literal, named } from '../contracts/sql.ts';
import type { Row } from '../own/table.ts';
import { cellOf, MOST_VALUES, type Profiled, shareOf } from './columns.ts';
import { familyOf, isEnergy, isQuantityName, normalised, restates, whyNoQuantity, whyOtherFigure } from './figures.ts';
import { doubtTwoUnits, sketchScales, unitOfPrice } from './scales.ts';
import type { Sketch } from './sketch.ts';
import { labelAbove } from './whose.ts';
import { activityNamedIn, isPower, isReactive, isScaled, isUnit, says, unitNamedIn } from './words.ts';

const isAnyUnit = (value: string): boolean => isUnit(value) || isReactive(value);

/** Quantities that each have a column of units to their right. */
export function sketchOwnUnits(sketch: Sketch): void {
  const pairs = sketch.free('text').flatMap((units) => {
    const numbers = sketch.profile.columns.find(({ index, kind }) => index === units.index - 1 && kind === 'number');
    const fits = shareOf(units, isUnit) > 0.5 || /(\b|_)(units?|uom)( \d+)?$/i.test(units.name);
    return numbers && fits && !whyNoQuantity(numbers.name) ? { numbers, units } : [];
  });
  for (const { numbers, units } of pairs.length > 1 ? pairs : []) {
    numbers.unitFrom = units;
    numbers.unit ??= sketch.valuesOf(units).find(isUnit);
    sketch.setAside([units], `it is the unit of "${numbers.name}"`);
  }
}

export function unitColumn(sketch: Sketch): Profiled | undefined {
  // A status such as "W" or "A" is no unit.
  const texts = sketch
    .free('text')
    .filter(({ name, values }) => says(name, 'unit') || [...values.keys()].some((value) => value.length > 1));
  return (
    sketch.given('unit')[0] ??
    texts.find(
      (column) => shareOf(column, isUnit) > 0.2 && (says(column.name, 'unit') || shareOf(column, isAnyUnit) > 0.8),
    ) ??
    texts.find(
      ({ name, values }) =>
        /^(units?|uom|unit of measure\w*)$/i.test(name) &&
        values.size < 20 &&
        !sketch.free('number').some(({ unit }) => unit),
    )
  );
}

const isOtherFigure = (label: string): boolean =>
  Boolean(whyOtherFigure(label)) || /^((no|number)\.? of |bill\w* )?days$/i.test(label);

/** A column whose values say what each row's numbers are, such as "Diesel (gal)" or "Cost". */
export function labelColumn(sketch: Sketch): Profiled | undefined {
  const stated = sketch.free('number').some(({ name, unit }) => unit && !whyNoQuantity(name, unit));
  const isFigure = (value: string): boolean =>
    (isQuantityName(value) || says(value, 'actual')) && !isOtherFigure(value);
  const tells = (value: string): boolean =>
    says(value, 'notional') ||
    (!stated && (Boolean(unitNamedIn(value)) || (isOtherFigure(value) && activityNamedIn(value) !== null)));
  return sketch.free('text').find(
    (column) =>
      column.values.size < MOST_VALUES &&
      shareOf(column, isFigure) > 0 &&
      shareOf(column, (value) => isFigure(value) || isOtherFigure(value)) > 0.6 &&
      shareOf(column, tells) > 0.1 &&
      // "LPG 45kg" gives the size of a cylinder.
      shareOf(column, (value) => /\b\d+ ?(kg|l|lb|gal)\b/i.test(value) && !isOtherFigure(value)) === 0,
  );
}

/** Before the quantities are chosen: leaves out the rows that hold something else, and names the source of the unit. */
export function sketchUnitOfRows(sketch: Sketch, units: Profiled | undefined, labels: Profiled | undefined): void {
  const { records } = sketch;
  if (labels) sketch.leaveOut(labels, 'Leave out the rows that are no quantity of energy', isOtherFigure);
  const source = units ?? labels;
  if (!source) return;
  const unitOf = (value: string): string | undefined => (isUnit(value) ? value : unitNamedIn(value));
  const energy = sketch.valuesOf(source).some((value) => isEnergy(unitOf(value)));
  sketch.leaveOut(source, 'Leave out reactive energy, demand, money and daily charges', (value) => {
    if (energy && isPower(unitOf(value) ?? '')) return true;
    if (source !== units || isUnit(value)) return false;
    return (
      isReactive(value) || Boolean(whyOtherFigure(value, unitOf(value))) || (energy && /^(days?|months?)$/i.test(value))
    );
  });
  const values = sketch.valuesOf(source);
  if (!units && !values.some(unitOf)) return;
  records.unit = source.name;
  if (units) sketch.use(units, 'unit');
  else sketch.use(source, 'none');
  const described = values.flatMap((value) => (!isUnit(value) && unitOf(value) ? [[value, unitOf(value)]] : []));
  if (described.length > 0) sketch.rest.units = Object.fromEntries(described);
}

/** Rows that give the energy of other rows again, in another unit. */
function sketchRestated(sketch: Sketch, source: Profiled): void {
  const unitIn = (row: Row): string => sketch.rest.units?.[cellOf(row, source)] ?? cellOf(row, source);
  const per = [...sketch.whose, ...sketch.when].filter((column) => column !== source);
  const pairs = sketch.groups(per).flatMap((rows) => {
    const [first, second] = groupsOf(rows, unitIn).sort((a, b) => unitIn(a[0]).localeCompare(unitIn(b[0])));
    return first && second ? [[first, second] as const] : [];
  });
  const restated = groupsOf(pairs, ([a, b]) => `${cellOf(a[0], source)}\n${cellOf(b[0], source)}`);
  for (const same of restated) {
    const sides = ([0, 1] as const).map((side) => ({
      amount: sketch.amountOf(same.flatMap((pair) => pair[side])),
      unit: unitIn(same[0][side][0]),
      value: cellOf(same[0][side][0], source),
    }));
    const [a, b] = sides as [(typeof sides)[number], (typeof sides)[number]];
    if (!restates(a, b) && (a.amount || b.amount)) {
      sketch.doubt(
        'units',
        'quantity',
        `Rows in "${a.value}" and in "${b.value}" for the same supply and days both count.`,
      );
      continue;
    }
    const activity = activityNamedIn(a.value);
    const order: readonly string[] = activity ? traitsOf(activity).units : ['L', 'kWh', 'kg', 'm3'];
    const [read, again] = sides.sort(
      (x, y) => order.indexOf(familyOf(x.unit) ?? '') - order.indexOf(familyOf(y.unit) ?? ''),
    );
    const name = 'Count energy once where it is given in two units';
    if (!isUnit(a.value) || per.length === 0) sketch.leaveOut(source, name, (value) => value === again?.value);
    else if (restated.length > 1)
      sketch.doubt('units', 'quantity', 'Rows that give the same energy in several units all count.');
    else
      sketch.map.push({
        name,
        prefer: { column: source.name, value: read?.value ?? '', per: per.map((column) => column.name) },
      });
  }
}

/** DuckDB is given the same pattern. */
const SIZE = String.raw`\b(\d+(?:\.\d\d?)?) ?(kg|lb|m3|l|litres?)\b`;

/** "4" of "LPG 45kg" is 180 kg. */
export function sketchContainers(sketch: Sketch, product: Profiled): void {
  const { records, quantities } = sketch;
  const [count, another] = quantities;
  const units = sketch.profile.columns.find(({ name }) => name === records.unit);
  if (!count || another || (units ? sketch.valuesOf(units).some(isUnit) : records.unit)) return;
  if (!sketch.valuesOf(product).every((value) => new RegExp(SIZE, 'i').test(value))) return;
  const part = (group: number): string => `regexp_extract(${named(product.name)}, ${literal(`(?i)${SIZE}`)}, ${group})`;
  const contents = `${named(count.name)} * try_cast(${part(1)} as decimal(12, 2))`;
  records.quantity = sketch.derive('Multiply the containers by their size', 'Contents', contents);
  records.unit = sketch.derive('Take the unit from the size', 'Unit of contents', part(2));
  if (
    !units &&
    !sketch.profile.rows.every((row) => Math.abs(count.size(row)) < 100 && Number.isInteger(count.size(row)))
  )
    sketch.doubt('containers', 'quantity', `"${count.name}" counts containers of the size in "${product.name}".`);
}

function unitOfTable(sketch: Sketch): string | undefined {
  const { spread, profile, titles } = sketch;
  const inHeadings =
    spread.length > 0 ? profile.columns.filter(({ name, kind }) => kind === 'text' || says(name, 'total')) : [];
  const texts = [
    ...inHeadings.map(({ name }) => name),
    ...titles.flatMap(({ cells }) => cells),
    profile.rows[0]?.sheet ?? '',
    ...profile.rows.slice(-5).flatMap(({ cells }) => (cells.filter(Boolean).length === 1 ? cells : [])),
  ];
  const units = unique(
    texts.flatMap((text) =>
      whyNoQuantity(text) && (says(text, 'intensity') || (says(text, 'emissions') && !isEnergy(unitNamedIn(text))))
        ? []
        : (unitNamedIn(text) ?? []),
    ),
  );
  const [only, another] = units.filter((unit) => unit.length > 1);
  return another ? undefined : only;
}

function mentionsWater({ profile, titles }: Sketch): boolean {
  const labels = profile.columns
    .filter(({ kind }) => kind === 'text')
    .flatMap(({ values }) => [...values.keys()].slice(0, 20));
  const texts = [
    ...profile.columns.map(({ name }) => name),
    ...titles.flatMap(({ cells }) => cells),
    profile.rows[0]?.sheet ?? '',
    ...labels,
  ];
  return texts.some((text) => says(text, 'water'));
}

/** Once the quantities are chosen. */
export function sketchUnit(sketch: Sketch): void {
  const { records, series, spread, quantities, titles, mapping } = sketch;
  const source = sketch.profile.columns.find(({ name }) => name === records.unit);
  if (source && sketch.rest.grain !== 'delivery') sketchRestated(sketch, source);
  const scaled = sketchScales(sketch);
  const given = spread.map(({ name }) => mapping.units?.[name]).find(Boolean);
  if (given) records.unit = { value: given };
  if (!records.unit && !(series.length > 0 && series.every(({ unit }) => unit))) {
    const above = labelAbove(sketch, (label, value) => says(label, 'unit') && isUnit(value));
    // An export column shares the unit of the import beside it, where another fuel does not.
    const oneFuel = new Set(series.map(({ activity }) => JSON.stringify(activity))).size <= 1;
    const value = oneFuel
      ? (quantities.find(({ unit }) => unit)?.unit ??
        (above ? undefined : (unitOfTable(sketch) ?? unitOfPrice(sketch))))
      : undefined;
    records.unit = value ? { value } : above;
  }
  const units = source
    ? sketch.valuesOf(source)
    : [...quantities.map(({ unit }) => unit), typeof records.unit === 'object' ? records.unit.value : undefined];
  const unnamed = seriesOf(sketch).every(({ activity }) => !activity);
  if (unnamed && units.some((unit) => ['m3', 'L'].includes(familyOf(unit) ?? '')) && mentionsWater(sketch))
    sketch.doubt('water', 'activity', 'The file speaks of water and names no fuel. Its volumes are taken to be fuel.');
  const clash =
    source &&
    quantities.find(
      ({ unit, measured }) =>
        unit && !measured && units.some((other) => isUnit(other ?? '') && normalised(1, other) !== normalised(1, unit)),
    );
  if (clash && source)
    sketch.doubt(
      'unit-source',
      'unit',
      `The unit is taken from "${source.name}", and not from the heading "${clash.name}".`,
    );
  doubtTwoUnits(sketch);
  const texts = [...quantities.map(({ name }) => name), ...titles.flatMap(({ cells }) => cells)];
  const scale = texts.find((text) => isScaled(text) && !scaled.includes(text));
  if (scale && records.unit && !mapping.units && !unitNamedIn(scale.replace(/^.*?\(/, '(')))
    sketch.doubt('scale', 'unit', `In spite of "${scale.slice(0, 80)}", the numbers are read as they stand.`);
}
