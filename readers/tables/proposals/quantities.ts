// Which columns hold the quantities, and whether they are use or a register's readings.

import type { Fields } from '../../../domain/contracts/contract.ts';
import { QUANTITY_ROLES, type Role } from '../../../domain/contracts/mapping.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { quoted } from '../../reader.ts';
import { cellOf, type Profiled, shareOf } from './columns.ts';
import { familyOf, isEnergy, isNear, restates, scoreOf, whyNotRead } from './figures.ts';
import { activityOf, namesOf, onceEach } from './once.ts';
import { type Course, courseOf, isReading, sketchRegister } from './registers.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, flowOfCode, says } from './words.ts';

const bestOf = (columns: readonly Profiled[]): number => Math.max(-1, ...columns.map(scoreOf));

/** What the grid puts into a battery was bought. */
const isFromGrid = ({ name }: Profiled): boolean => /^grid.to\b/i.test(name);

function roleOf(sketch: Sketch, column: Profiled): Role {
  const { name } = column;
  const pinned = sketch.pins.get(column);
  if (pinned) return pinned;
  if (says(name, 'fedIn') || flowOfCode(name) === 'fed-in') return 'fed-in';
  if (!says(name, 'generated') || isFromGrid(column)) return 'used';
  // A network that nets "generation" from consumption means what it received.
  const nets = sketch.profile.columns.some((other) => says(other.name, 'net'));
  return nets && !sketch.profile.columns.some((other) => says(other.name, 'fedIn')) ? 'fed-in' : 'generated';
}

const openIn = (sketch: Sketch): Profiled[] =>
  sketch.free('number').filter((column) => !whyNotRead(column) && !says(column.name, 'multiplier'));

function possibleIn(sketch: Sketch): Profiled[] {
  const numbersRows = (column: Profiled): boolean =>
    Boolean(column.unnamed) && column.index === 0 && shareOf(column, (value) => /^\d+$/.test(value)) === 1;
  sketch.setAside(openIn(sketch).filter(numbersRows), 'it numbers the rows');
  sketch.setAside(
    openIn(sketch).filter((column) => says(column.name, 'onSite') && !isFromGrid(column)),
    'it moves within the site, and was not bought',
  );
  if (
    sketch.profile.columns.some(({ name }) => says(name, 'heating')) &&
    openIn(sketch).some(({ unit }) => isEnergy(unit))
  )
    sketch.setAside(
      openIn(sketch).filter((column) => familyOf(column.unit) === 'm3' && !activityOf(column)),
      'it is the water that carried the heat',
    );
  if (sketch.profile.columns.some(({ name }) => /^s?cop$/i.test(name)))
    sketch.setAside(
      openIn(sketch).filter(({ name }) => /\bheat (delivered|out|supplied)/i.test(name)),
      'it is what a heat pump made of the electricity',
    );
  const possible = openIn(sketch);
  const nil = possible.filter(
    (column) => scoreOf(column) < 3 && shareOf(column, (value) => /^[0.,]+$/.test(value)) === 1,
  );
  if (nil.length === possible.length) return possible;
  sketch.setAside(nil, 'it holds only zeros');
  return possible.filter((column) => !nil.includes(column));
}

/** The columns of readings, if the table's quantities are those. A stated use already allows for multiplier and rollover. */
function registersAmong(sketch: Sketch, possible: Profiled[], courses: Map<Profiled, Course>): Profiled[] {
  const climbing = possible.filter((column) => courses.get(column)?.kind !== 'use');
  const paired = possible.some((column) => isReading(column) && says(column.name, 'previous'));
  // Beside registers that climb, one with their unit that stands still is a register too.
  const stands = (column: Profiled): boolean =>
    column.values.size === 1 &&
    sketch.profile.rows.length > 10 &&
    climbing.some((other) => other.unit && other.unit === column.unit && !courses.get(other)?.doubtful);
  const named = (column: Profiled): boolean => isReading(column) && (paired || climbing.length > 0);
  const registers = possible.filter(
    (column) => climbing.includes(column) || named(column) || (stands(column) && !climbing.every(isReading)),
  );
  const uses = possible.filter((column) => !registers.includes(column));
  // A volume does not say how far a register of energy went.
  const fallsShort = (column: Profiled): boolean =>
    Boolean(column.unit) &&
    !isEnergy(column.unit) &&
    registers.some((other) => isEnergy(other.unit) && activityOf(other) === activityOf(column));
  const stated = uses.filter(
    (column) => !isReading(column) && !fallsShort(column) && roleOf(sketch, column) === 'used',
  );
  if (registers.length > 0 && (bestOf(stated) < 3 || sketch.mapping.grain === 'register')) return registers;
  if (bestOf(stated) >= 3) {
    // Use that happens to rise is no register, so only a name or a long climb sets a column aside.
    const readings = possible.filter(
      (column) => isReading(column) || (registers.includes(column) && !courses.get(column)?.doubtful),
    );
    sketch.setAside(readings, 'it is a reading of the meter, and the use is stated');
    const lone = readings.filter(
      (column) =>
        activityOf(column) && stated.every((use) => activityOf(use) && activityOf(use) !== activityOf(column)),
    );
    if (lone.length > 0)
      sketch.doubt(
        'lone-readings',
        'quantity',
        `${namesOf(lone)} gives readings with no use beside them, and is not read.`,
      );
  }
  return [];
}

/** Each fuel's best-named columns. One that names no fuel must be as well named as any. */
function likeliest(sketch: Sketch, pool: readonly Profiled[]): Profiled[] {
  const used = pool.filter((column) => roleOf(sketch, column) === 'used');
  const kinds = groupsOf(pool, (column) => `${roleOf(sketch, column)} ${activityOf(column)}`);
  return kinds.flatMap((same) => {
    const isPlain = roleOf(sketch, same[0]) === 'used' && !activityOf(same[0]);
    const least = isPlain ? bestOf(used) : Math.max(bestOf(same), Math.min(bestOf(pool), 3));
    return same.filter((column) => scoreOf(column) >= least);
  });
}

/** Beside a column of units, the quantity is the column that has no unit of its own. Another may restate it. */
function underUnitColumn(sketch: Sketch, pool: Profiled[]): Profiled[] {
  const units = sketch.profile.columns.find(({ name }) => name === sketch.records.unit);
  const [plain, another] = pool
    .filter((column) => !column.unit && scoreOf(column) >= 1)
    .sort((a, b) => scoreOf(b) - scoreOf(a));
  if (!units || !plain || (another && scoreOf(another) === scoreOf(plain))) return pool;
  const again = pool.filter((column) => {
    const same = sketch.profile.rows.slice(0, 2000).filter((row) => {
      const [own, other] = [
        { amount: plain.size(row), unit: cellOf(row, units) },
        { amount: column.size(row), unit: column.unit },
      ];
      return !own.amount || own.amount === other.amount || restates(own, other);
    });
    return column.unit && same.length >= Math.min(sketch.profile.rows.length, 2000) * 0.8;
  });
  sketch.setAside(again, `it is ${quoted(plain.name)} in another unit`);
  return pool.filter((column) => !again.includes(column));
}

/** A column for each building: most headings say nothing, and the rest are names too, as "Gas Lab" is. */
function metersAsColumns(sketch: Sketch, pool: readonly Profiled[]): Profiled[] | undefined {
  const { records, rest, profile } = sketch;
  const nameless = pool.filter((column) => scoreOf(column) === 0);
  const stated = pool.some(
    ({ name, unit }) => unit || (says(name, 'quantity') && name.split(' ').length < 2) || says(name, 'reading'),
  );
  if (rest.grain === 'delivery' || records.meter || records.account) return undefined;
  if (nameless.length < pool.length && (stated || nameless.length < 2 || nameless.length * 2 < pool.length))
    return undefined;
  const isTotal = (column: Profiled): boolean =>
    pool.length > 2 &&
    isNear(
      sketch.amountOf(profile.rows, [column]) * 2,
      sketch.amountOf(profile.rows, pool),
      says(column.name, 'total') ? 0.01 : 0,
    );
  const total = pool.find((column) => says(column.name, 'total') && isTotal(column));
  sketch.setAside(total ? [total] : [], 'it adds up the other columns');
  const meters = pool.filter((column) => column !== total);
  const odd = meters.filter((column) => isTotal(column) || says(column.name, 'total') || says(column.name, 'quantity'));
  const passed = sketch
    .free('number')
    .filter(
      (column) =>
        !pool.includes(column) && (activityNamedIn(column.name) === null || /\d/.test(column.name)) && !column.derived,
    );
  if (sketch.pins.size > 0) return meters;
  if (odd.length > 0) sketch.doubt('meters', 'quantity', `Each column is a meter of its own, ${namesOf(odd)} too.`);
  else if (passed.length > 0)
    sketch.doubt('meters', 'quantity', `Each column is a meter, but for ${namesOf(passed)}, which is not read.`);
  return meters;
}

function doubtChoice(sketch: Sketch, columns: Profiled[], courses: Map<Profiled, Course>, register: boolean): void {
  const unsure = columns.find((column) => courses.get(column)?.doubtful);
  if (unsure && !sketch.mapping.grain)
    sketch.doubt(
      'readings',
      'quantity',
      `${quoted(unsure.name)} is read as ${register ? 'meter readings, so that use is the step between them' : 'use, and not as meter readings'}.`,
    );
  if (sketch.given(...QUANTITY_ROLES).length > 0) return;
  const rivals = openIn(sketch).filter(
    (column) => !columns.includes(column) && column.values.size > 1 && !isReading(column),
  );
  const named = sketch.records.meter ?? sketch.records.account;
  const weak =
    bestOf(columns) < 1 || (bestOf(columns) < 4 && !named && rivals.length > 1 && sketch.rest.grain !== 'delivery');
  if (weak && rivals.length > 0 && !rivals.some((column) => scoreOf(column) >= 3)) {
    const whole = isNear(
      sketch.amountOf(sketch.profile.rows, columns),
      sketch.amountOf(sketch.profile.rows, rivals),
      0.001,
    );
    if (whole) sketch.setAside(rivals, `${namesOf(columns)} includes it`);
    else sketch.doubt('quantity', 'quantity', `${namesOf(columns)} is the quantity, and ${namesOf(rivals)} is not.`);
  }
  const [made] = columns.filter(
    (column) => roleOf(sketch, column) === 'generated' && sketch.amountOf(sketch.profile.rows, [column]) !== 0,
  );
  const bought = columns.filter(
    (column) => roleOf(sketch, column) === 'used' && (activityOf(column) ?? 'electricity') === 'electricity',
  );
  // An inverter's "consumption" is all that the site used, whether or not it also tells what was fed in.
  // A network's, under the number of the supply point, is what it delivered.
  const isNetwork = sketch.profile.columns.some(({ name }) => says(name, 'supplyPoint'));
  const isLoad = !isNetwork && bought.some(({ name }) => /consum|verbr|\b(load|home|house)\b/i.test(name));
  const metered = columns.some(
    (column) => says(column.name, 'imported') || (roleOf(sketch, column) === 'fed-in' && !isLoad),
  );
  if (made && bought.length > 0 && !metered)
    sketch.doubt(
      'own-power',
      'quantity',
      `All of ${namesOf(bought)} was bought, and none of it is ${quoted(made.name)}.`,
    );
}

function sketchSeries(sketch: Sketch, columns: readonly Profiled[], asMeters: boolean): void {
  const { records, mapping } = sketch;
  const activityFor = (column: Profiled): string | undefined =>
    mapping.activities?.[column.name] ?? (records.activity || asMeters ? undefined : activityOf(column));
  const kindOf = (column: Profiled): string => `${roleOf(sketch, column)} ${activityFor(column)}`;
  const series = columns.map((column): Fields => {
    const { name, measured, unitFrom } = column;
    const [role, activity] = [roleOf(sketch, column), activityFor(column)];
    const unit = mapping.units?.[name] ?? (measured || unitFrom || records.unit ? undefined : column.unit);
    const several = columns.filter((other) => kindOf(other) === kindOf(column)).length > 1;
    const fields = {
      quantity: sketch.use(column, role, measured ? 'measure' : 'number'),
      unit: unit ? { value: unit } : unitFrom ? sketch.use(unitFrom, 'unit') : measured && `${name} unit`,
      quality: !records.quality && /^estimated\b/i.test(name) && { value: 'estimated' },
      activity: activity && { value: activity },
      direction: role !== 'used' && { value: role },
      [asMeters ? 'meter' : 'channel']: several && { value: name },
    };
    return Object.fromEntries(Object.entries(fields).filter(([, source]) => source));
  });
  if (series.length > 1) sketch.series = series;
  else Object.assign(records, series[0]);
}

/** Leaves `sketch.quantities` empty if the table has no such thing. */
export function sketchQuantities(sketch: Sketch): void {
  const { rest, mapping } = sketch;
  const given = sketch.given(...QUANTITY_ROLES);
  const guessed = possibleIn(sketch);
  const possible = given.length > 0 ? given : guessed;
  const lines = rest.grain === 'delivery' ? [] : sketch.timelines();
  const judged = lines.length > 0 && (mapping.grain ?? 'register') === 'register';
  const courses = new Map(judged ? possible.map((column) => [column, courseOf(sketch, column, lines)]) : []);
  const found = judged ? registersAmong(sketch, possible, courses) : [];
  const register = found.length > 0 || mapping.grain === 'register' || sketch.given('previous-reading').length > 0;
  const open = possible.filter((column) => !sketch.reasons.has(column));
  const candidates = found.length > 0 ? found : open;
  const meters = metersAsColumns(sketch, candidates);
  const likely = given.length > 0 ? given : (meters ?? likeliest(sketch, underUnitColumn(sketch, candidates)));
  const pool = register
    ? sketchRegister(
        sketch,
        likely,
        likely.flatMap((column) => courses.get(column) ?? []),
      )
    : likely;
  const chosen = (): Profiled[] =>
    bestOf(pool) === 0
      ? pool.slice(0, 1)
      : groupsOf(pool, (column) => roleOf(sketch, column)).flatMap((same) => onceEach(sketch, same));
  const columns = (given.length > 0 || meters ? pool : chosen()).toSorted((a, b) => a.index - b.index);
  if (columns.length === 0) return;
  sketch.quantities = columns;
  sketchSeries(sketch, columns, meters !== undefined);
  doubtChoice(sketch, columns, courses, register);
}
