// Rows that give the energy of other rows again: totals, and charges on what another line supplies.
import { groupsOf } from '../../../domain/shared/collections.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { FEE } from '../../vocabulary/energy.ts';
import { LEVY } from '../../vocabulary/metering.ts';
import { isAncillary } from '../../vocabulary/products.ts';
import { fold } from '../../vocabulary/terms.ts';
import { type Row, TOTAL_LABEL } from '../own/table.ts';
import { cellOf, MOST_VALUES, type Profiled, shareOf } from './columns.ts';
import { isNear, isQuantityName } from './figures.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, isTotalName, says } from './words.ts';

const FEW_CHARGES = 40;
const MOST_LOSSES = 0.12;

/** Rows named "Total", "All sites" or "North total", among others that are not. */
export function sketchTotals(sketch: Sketch): void {
  // One that stands in place of a date is never loaded.
  const dates = sketch.free('date', 'timestamp', 'month', 'period');
  const isFooter = (row: Row): boolean =>
    dates.length > 0 &&
    dates.every((column) => !/\d/.test(cellOf(row, column))) &&
    TOTAL_LABEL.test(row.cells.find(Boolean) ?? '');
  if (dates.some(({ index }) => index === 0)) sketch.profile.rows = sketch.profile.rows.filter((row) => !isFooter(row));
  for (const column of sketch.profile.columns.filter(({ kind, values }) => kind === 'text' && values.size > 0)) {
    const share = shareOf(column, isTotalName);
    const isLabel =
      column.index <= 0 ||
      (['site', 'meter', 'product', 'month', 'channel', 'name'] as const).some((meaning) => says(column.name, meaning));
    if (share > 0 && share <= 0.5 && isLabel && column.values.size > 2 - Number(column.index <= 0))
      sketch.leaveOut(column, 'Leave out totals of other rows', isTotalName);
    // Either alone may be a person's name.
    const extremes = [...column.values.keys()].filter((value) => /^(max|min)\.?$/i.test(value));
    if (column.index === 0 && extremes.length === 2 && column.values.size > 2)
      sketch.leaveOut(column, 'Leave out the highest and lowest of other rows', (value) => extremes.includes(value));
  }
  for (const column of sketch.free('time').filter(({ index }) => index > 0))
    sketch.leaveOut(column, "Leave out each day's total", isTotalName);
}

/** Each of a column's values, with its figures by period. */
function linesOf(sketch: Sketch, column: Profiled): { name: string; amounts: Map<string, number>; total: number }[] {
  return sketch.groups([column]).map((rows) => {
    const amounts = new Map<string, number>();
    for (const row of rows)
      for (const quantity of sketch.quantities) {
        const key = `${sketch.timeOf(row)} ${quantity.index}`;
        amounts.set(key, (amounts.get(key) ?? 0) + (quantity.size(row) || 0));
      }
    return { name: cellOf(rows[0] as Row, column), amounts, total: sketch.amountOf(rows) };
  });
}

/** The network and the retailer each bill the same energy, under accounts of their own. */
export function doubtTwins(sketch: Sketch): void {
  if (sketch.rest.grain !== 'bill') return;
  const parties = [...sketch.used].filter(([, { role }]) => role === 'account' || role === 'supplier');
  for (const [column] of parties.filter(([each]) => !sketch.isTicked(each))) {
    const varied = linesOf(sketch, column).filter(
      ({ amounts, total }) => new Set(amounts.values()).size > 2 || total > 1000,
    );
    const [first, second] =
      groupsOf(varied, ({ amounts }) => `${[...amounts].sort()}`).find((same) => same.length > 1) ?? [];
    if (first && second)
      sketch.doubt(
        'twins',
        'rows',
        `${quoted(first.name)} and ${quoted(second.name)} have the same quantities throughout, and both count.`,
      );
  }
}

/** The names whose figures are, period by period, the sum of those just above or below, as in a pivot table. */
function subtotalsIn(sketch: Sketch, column: Profiled): string[] {
  const lines = linesOf(sketch, column);
  /** How many lines it adds up, or 0. */
  const reachOf = ({ amounts, total }: (typeof lines)[number], at: number): number => {
    // Small or equal numbers add up by chance.
    if (new Set(amounts.values()).size < 2 && total < 1000) return 0;
    for (const beside of [lines.slice(at + 1), lines.slice(0, at).reverse()]) {
      let sum = 0;
      const run = beside.filter((line) => {
        if (sum >= total * 0.9999) return false;
        sum += line.total;
        return true;
      });
      const sumAt = (key: string): number => run.reduce((all, line) => all + (line.amounts.get(key) ?? 0), 0);
      if (isNear(sum, total, 1e-4) && [...amounts].every(([key, amount]) => isNear(amount, sumAt(key), 1e-4)))
        return run.length;
    }
    return 0;
  };
  const reaches = lines.map(reachOf);
  if (!reaches.some((reach) => reach > 1)) return [];
  // Of a group with one member, either row will do.
  return lines.flatMap(({ name }, at) => ((reaches[at] ?? 0) > (reaches[at - 1] === 1 ? 1 : 0) ? name : []));
}

/** A total under a name of its own is known by its sum, or by the word. */
export function doubtTotals(sketch: Sketch): void {
  const labels = [...sketch.used].flatMap(([column, { role }]) =>
    ['meter', 'channel', 'activity'].includes(role) ? column : [],
  );
  for (const column of labels.filter((each) => !sketch.isTicked(each) && each.values.size < MOST_VALUES)) {
    const groups = sketch
      .groups([column])
      .map((rows) => ({ rows, name: cellOf(rows[0] as Row, column), amount: sketch.amountOf(rows) }));
    const subtotals = subtotalsIn(sketch, column).filter(Boolean);
    if (subtotals.length > 0) {
      sketch.leaveOut(column, 'Leave out subtotals', (value) => subtotals.includes(value));
      const names = listed(subtotals.map(quoted), 5);
      sketch.doubt('total-rows', 'rows', `The rows of ${names} add up the rows beside them, and do not count.`);
      continue;
    }
    const all = groups.reduce((sum, { amount }) => sum + amount, 0);
    const total = groups.find(({ rows, name, amount }) => {
      const peers = groups.filter(
        (other) => other.name !== name && activityNamedIn(other.name) === activityNamedIn(name),
      );
      if (says(name, 'total') && peers.some((other) => !says(other.name, 'total'))) return true;
      return (
        groups.length > 2 && rows.length * sketch.quantities.length > 2 && all > 0 && isNear(amount * 2, all, 0.0005)
      );
    });
    if (total)
      sketch.doubt(
        'total-rows',
        'rows',
        `The rows of ${quoted(total.name)} count, though they may be a total of others.`,
      );
  }
}

const supplies = (label: string): boolean =>
  (says(label, 'band') || isQuantityName(label)) && !LEVY.in(fold(label)) && !FEE.in(fold(label));

/** A fuel invoice repeats the litres on its lines for duty and additives. */
export function sketchFuelCharges(sketch: Sketch, product: Profiled): void {
  if (sketch.isTicked(product)) return;
  const charges = new Set(
    sketch.valuesOf(product).filter((value) => activityNamedIn(value) && isAncillary(fold(value))),
  );
  if (charges.size === 0) return;
  const isCharge = (row: Row): boolean => charges.has(cellOf(row, product));
  const lone = sketch.groups([...sketch.when, ...sketch.quantities]).find((rows) => rows.every(isCharge));
  if (lone?.[0])
    sketch.doubt('charges', 'rows', `${quoted(cellOf(lone[0], product))} counts as fuel, and not as a charge on it.`);
  else sketch.leaveOut(product, 'Leave out charges on the fuel of other lines', (value) => charges.has(value));
}

/** A bill prices its energy again for the network and for each levy. */
export function sketchCharges(sketch: Sketch): void {
  if (sketch.rest.grain !== 'bill') return;
  for (const column of [...sketch.free('text'), ...sketch.channels].filter(
    ({ values }) => values.size <= FEW_CHARGES,
  )) {
    const charges = sketch.valuesOf(column).filter((value) => !supplies(value));
    const isLevied = charges.some((value) => LEVY.in(fold(value)) || FEE.in(fold(value)));
    if (!isLevied || sketch.isTicked(column)) continue;
    const bills = groupsOf(
      sketch.profile.rows,
      (row) =>
        `${[...sketch.whose, ...sketch.when].filter(({ name }) => name !== column.name).map((each) => cellOf(row, each))}`,
    );
    const repeat = (share: number): boolean =>
      bills.every((rows) => {
        const own = rows.filter((row) => supplies(cellOf(row, column)));
        const amounts = [0, sketch.amountOf(own), ...own.map((row) => sketch.amountOf([row]))];
        return rows.every((row) => amounts.some((amount) => isNear(amount, sketch.amountOf([row]), share)));
      });
    if (!repeat(MOST_LOSSES)) continue;
    if (!repeat(0.001))
      sketch.doubt(
        'charges',
        'rows',
        `${listed(charges.map(quoted), 5)} price the same energy again, and do not count.`,
      );
    sketch.leaveOut(column, 'Leave out charges on the energy of other lines', (value) => charges.includes(value));
    if (sketch.valuesOf(column).length > 1) sketch.channels.push(column);
    sketch.lookup('Check what each line is for', column, 'status', () => 'counted');
  }
}
