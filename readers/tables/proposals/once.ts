// Of columns that may state the same energy, the ones to read: each thing once, and a total or else its parts.
import { traitsOf } from '../../../domain/meters/activity.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import type { Row } from '../own/table.ts';
import type { Profiled } from './columns.ts';
import { familyOf, isEnergy, isNear, normalised, restates } from './figures.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, says, wordsOf } from './words.ts';

const COMPARED_ROWS = 2000;

export const namesOf = (columns: readonly Profiled[]): string => listed(columns.map(({ name }) => quoted(name)));
export const activityOf = ({ name }: Profiled): string | undefined =>
  activityNamedIn(name.replace(/power/i, '')) ?? undefined;

const rowsOf = (sketch: Sketch): Row[] => sketch.profile.rows.slice(0, COMPARED_ROWS);

/** Whether the test holds for nearly all of the rows in which either side has an amount. */
function agree(sketch: Sketch, own: Profiled[], other: Profiled[], test: (a: number, b: number) => boolean): boolean {
  const pairs = rowsOf(sketch)
    .map((row) => [sketch.amountOf([row], own), sketch.amountOf([row], other)] as const)
    .filter(([a, b]) => a || b);
  return pairs.length > 0 && pairs.filter(([a, b]) => test(a, b)).length >= pairs.length * 0.9;
}

/** A landlord's statement gives the building, a share, and the tenant's part. */
function sharedPart(sketch: Sketch, columns: readonly Profiled[]): Profiled | undefined {
  const shares = sketch.profile.columns.filter(({ name }) => /%|share|percent|anteil|aandeel|apportion/i.test(name));
  const shareIn = ({ cells }: Row, { index }: Profiled): number =>
    Number.parseFloat(cells[index]?.replace(',', '.') ?? '');
  const isPart = (part: Profiled, whole: Profiled, share: Profiled): boolean =>
    [1, 100].some((scale) =>
      rowsOf(sketch).every(
        (row) =>
          !Number.isNaN(part.size(row)) === isNear(part.size(row) * scale, whole.size(row) * shareIn(row, share), 0.01),
      ),
    );
  return columns.find(
    (part) =>
      says(part.name, 'ours') &&
      columns.some((whole) => whole !== part && shares.some((share) => isPart(part, whole, share))),
  );
}

/** Three headings that differ only in A, B and C, or in L1, L2 and L3. */
function arePhases(columns: readonly Profiled[]): boolean {
  const names = columns.map(({ name }) => wordsOf(name).replace(/\b([abc]|(l|phase )[123])\b/, '*'));
  return names.length === 3 && names.every((name) => name.includes('*') && name === names[0]);
}

/** Of columns with one activity, direction and unit. */
function totalOrParts(sketch: Sketch, all: Profiled[]): Profiled[] {
  let columns = all;
  const narrow = (kept: Profiled[], reason: string): void => {
    if (kept.length === 0) return;
    sketch.setAside(
      columns.filter((column) => !kept.includes(column)),
      reason,
    );
    columns = kept;
  };
  const part = columns.length > 1 && columns.length < 6 ? sharedPart(sketch, columns) : undefined;
  if (part) narrow([part], `it is the whole, of which ${quoted(part.name)} is our share`);
  const imported = columns.filter(({ name }) => says(name, 'imported'));
  // Beside what came from the grid, "consumption" includes the site's own solar power.
  if (sketch.profile.columns.some(({ name }) => says(name, 'generated') || says(name, 'fedIn'))) {
    narrow(imported, 'it includes what was generated on site');
    narrow(
      columns.filter(({ name }) => !says(name, 'net')),
      'it is net of what was fed in',
    );
  }
  const added = columns.filter(({ name }) => /\b(added|top(ped)?.?up)\b/i.test(name));
  if (added.length > 0 && columns.some(({ name }) => /\b(charge|recovered|removed)\b/i.test(name))) {
    sketch.doubt('added', 'quantity', `Only ${namesOf(added)} is read, as what replaced a leak.`);
    narrow(added, 'it is what the system holds or gave back, and not what was added');
  }
  if (columns.length === 1) return columns;

  const othersOf = (column: Profiled): Profiled[] => columns.filter((other) => other !== column);
  const isSum = (column: Profiled): boolean =>
    agree(sketch, [column], othersOf(column), (a, b) => isNear(a, b, columns.length > 2 ? 0.01 : 0.001));
  const named = columns.find(({ name }) => says(name, 'total'));
  const ours = columns.filter(({ name }) => says(name, 'ours') && !says(name, 'total'));
  if (
    columns.length === 2 &&
    ours.length === 1 &&
    columns.some(({ name }) => /total|building|whole|gesamt/i.test(name))
  ) {
    sketch.doubt('total', 'quantity', `${namesOf(ours)} is read as our part, and the whole is not read.`);
    narrow(ours, `it is the whole, of which ${namesOf(ours)} is our share`);
    return columns;
  }
  const whole = named ?? columns.find((column) => !says(column.name, 'band') && isSum(column));
  if (whole) {
    const parts = othersOf(whole);
    if (!isSum(whole) && !parts.every(({ name }) => says(name, 'band')))
      sketch.doubt(
        'total',
        'quantity',
        `${quoted(whole.name)} is read as the whole of our use, and ${namesOf(parts)} is not read.`,
      );
    narrow([whole], `${quoted(whole.name)} includes it`);
    return columns;
  }
  const mains = columns.filter(({ name }) => says(name, 'whole'));
  const outer = mains.length > 0 ? mains : columns.filter(({ name }) => !says(name, 'green'));
  const inner = columns.filter((column) => !outer.includes(column));
  const isRest = outer.some(({ name }) => /\b(non|other|brown|grey|standard)/i.test(name));
  if (inner.length > 0 && !isRest && agree(sketch, outer, inner, (a, b) => a >= b)) {
    sketch.doubt(
      'total',
      'quantity',
      `${namesOf(outer)} is read as the whole of our use, and ${namesOf(inner)} is not read.`,
    );
    narrow(outer, `${namesOf(outer)} includes it`);
    return columns;
  }
  const takeTurns = rowsOf(sketch).every((row) => columns.filter((column) => column.size(row)).length <= 1);
  if (takeTurns || arePhases(columns) || columns.every(({ name }) => says(name, 'band'))) return columns;
  // What is drawn from a tank was delivered to it before.
  const isDrawn = ({ name }: Profiled): number => Number(/\b(used|usage|consum|issued|dispensed)/i.test(name));
  const [first, second] = columns.toSorted((a, b) => isDrawn(b) - isDrawn(a)) as [Profiled, Profiled];
  // Panels and their inverter measure the same energy, either side of a small loss.
  const loss = says(first.name, 'generated') ? 0.06 : 0.02;
  const alike =
    [first, second].every(({ name }) => says(name, 'stage')) ||
    says(second.name, 'net') ||
    agree(sketch, [first], [second], (a, b) => isNear(a, b, loss)) ||
    (isDrawn(first) && /deliver|purchase|bought/i.test(second.name));
  if (columns.length === 2 && alike) {
    sketch.doubt(
      'either',
      'quantity',
      `${quoted(first.name)} is read, and ${quoted(second.name)} is taken to be the same energy.`,
    );
    narrow([first], `it seems to state ${quoted(first.name)} again`);
  } else
    sketch.doubt(
      'added',
      'quantity',
      `${namesOf(columns)} are added up, as separate supplies of which none is inside another.`,
    );
  return columns;
}

/** Gas is read as energy, and a fuel as it was bought. */
function rankOf([column]: readonly Profiled[], activity: string | undefined): number {
  const order: readonly string[] = activity ? traitsOf(activity).units : ['L', 'kWh', 'kg', 'm3'];
  const at = order.indexOf(familyOf(column?.unit) ?? '');
  return at < 0 ? order.length : at;
}

function withoutRestated(sketch: Sketch, groups: Profiled[][]): Profiled[][] {
  const kept: Profiled[][] = [];
  const amountIn = (group: Profiled[], others: Profiled[]): Parameters<typeof restates>[0] => ({
    amount: sketch.amountOf(
      rowsOf(sketch).filter((row) => others.some((other) => !Number.isNaN(other.size(row)))),
      group,
    ),
    unit: group[0]?.unit,
  });
  for (const group of groups) {
    const own = activityOf(group[0] as Profiled);
    const at = kept.findIndex((other) => {
      const theirs = activityOf(other[0] as Profiled);
      const oneEmpty = !agree(sketch, group, other, (a, b) => a !== 0 && b !== 0);
      // Small amounts round to nothing in the larger unit, but only a fuel's own name makes up for that.
      if (own && theirs ? own !== theirs : oneEmpty && !says(group[0]?.name ?? '', 'quantity')) return false;
      if ((own ?? theirs) === 'electricity' && !(isEnergy(group[0]?.unit) && isEnergy(other[0]?.unit))) return false;
      return restates(amountIn(group, other), amountIn(other, group));
    });
    const other = kept[at];
    if (!other) {
      kept.push(group);
      continue;
    }
    const activity = own ?? activityOf(other[0] as Profiled);
    const [read, again] = rankOf(group, activity) < rankOf(other, activity) ? [group, other] : [other, group];
    kept[at] = read;
    sketch.setAside(again, `it is ${namesOf(read)} in another unit`);
    const lacking = (row: Row): boolean =>
      sketch.amountOf([row], again) > 1 && read.every((column) => Number.isNaN(column.size(row)));
    if (rowsOf(sketch).some(lacking))
      sketch.doubt('blanks', 'quantity', `Rows that have ${namesOf(again)} and no ${namesOf(read)} are not counted.`);
  }
  return kept;
}

/** Beside columns that name their fuels, one in energy that names none is most often their total. */
function withoutOverall(sketch: Sketch, groups: Profiled[][]): Profiled[][] {
  const named = groups.flat().filter(activityOf);
  if (named.length === 0) return groups;
  const energyIn = (columns: Profiled[]): number =>
    columns.reduce((sum, column) => sum + normalised(sketch.amountOf(rowsOf(sketch), [column]), column.unit), 0);
  return groups.filter((group) => {
    const [first] = group as [Profiled];
    if (activityOf(first)) return true;
    const isTotal = says(first.name, 'total') || says(first.name, 'overall');
    const isSum =
      isEnergy(first.unit) && isNear(energyIn(group), energyIn(named.filter(({ unit }) => isEnergy(unit))), 0.01);
    // The volume beside district heat is its water.
    const isWater = familyOf(first.unit) === 'm3' && named.some((column) => activityOf(column) === 'heat');
    if (isWater) sketch.setAside(group, 'it is the water that carried the heat');
    else if (isSum) sketch.setAside(group, 'it adds up the fuels, which are read one by one');
    else if (!(first.unit === 'kWh' && !isTotal && named.every((column) => activityOf(column) !== 'electricity')))
      sketch.doubt('beside', 'quantity', `${namesOf(group)} is counted as well as ${namesOf(named)}.`);
    return !sketch.reasons.has(first);
  });
}

/** For columns of one direction. */
export function onceEach(sketch: Sketch, columns: readonly Profiled[]): Profiled[] {
  const fuels = new Set(columns.map(activityOf).filter(Boolean));
  const totals = columns.filter(
    (column) => !activityOf(column) && fuels.size > 1 && (says(column.name, 'total') || says(column.name, 'overall')),
  );
  sketch.setAside(totals, 'it adds up the fuels, which are read one by one');
  const alike = groupsOf(
    columns.filter((column) => !totals.includes(column)),
    (column) => `${activityOf(column)} ${column.unit}`,
  );
  const groups = withoutOverall(
    sketch,
    withoutRestated(
      sketch,
      alike.map((same) => totalOrParts(sketch, same)),
    ),
  );
  for (const [first, ...others] of groupsOf(groups, ([column]) => activityOf(column as Profiled))) {
    const both = (row: Row): boolean =>
      sketch.amountOf([row], first) !== 0 && sketch.amountOf([row], others.flat()) !== 0;
    if (others.length > 0 && rowsOf(sketch).some(both))
      sketch.doubt('units', 'quantity', `${namesOf([...first, ...others.flat()])} all count, as different energy.`);
  }
  return groups.flat();
}
