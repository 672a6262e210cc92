// Which columns hold the quantity, in what unit, and whether they are use or a register's readings.

import type { Fields } from '../../../domain/contracts/contract.ts';
import { rolloverDigits } from '../../../domain/meter-data/registers.ts';
import { groupsOf } from '../../../domain/shared/collections.ts';
import { conversionOf } from '../../../domain/shared/units.ts';
import { listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { type Profiled, shareOf } from './columns.ts';
import type { Sketch } from './sketch.ts';
import { labelAbove } from './whose.ts';
import { activityNamedIn, isPower, isReactive, isUnit, says, unitNamedIn } from './words.ts';

const isEnergy = (unit = ''): boolean => conversionOf(unit)?.unit === 'kWh';

const isAnyUnit = (value: string): boolean => isUnit(value) || isReactive(value);

export function unitColumn(sketch: Sketch): Profiled | undefined {
  // A status such as "W" or "A" is no unit.
  const texts = sketch
    .free('text')
    .filter(({ name, values }) => says(name, 'unit') || [...values.keys()].some((value) => value.length > 1));
  const isFew = ({ values }: Profiled): boolean => values.size < 20;
  return (
    texts.find(
      (column) => shareOf(column, isUnit) > 0.2 && (says(column.name, 'unit') || shareOf(column, isAnyUnit) > 0.8),
    ) ??
    texts.find((column) => /^(units?|uom|unit of measure\w*)$/i.test(column.name) && isFew(column)) ??
    (sketch.free('number').some(({ unit }) => unit)
      ? undefined
      : texts.find(
          (column) =>
            isFew(column) && shareOf(column, (value) => /[()]/.test(value) && Boolean(unitNamedIn(value))) > 0.8,
        ))
  );
}

/** How sure a heading makes it that its column is the quantity. Zero is not at all, and below that it is something else. */
function scoreOf({ name, values, unit }: Profiled): number {
  const isCode = [...values.keys()].every((value) => /^\d{11,}$/.test(value));
  const priced = [...values.keys()].some((value) => /[$€£]/.test(value));
  const unitPrice =
    /\/ ?(kwh|l|gal|therm|unit|day|m2)/i.test(name) || (says(name, 'rate') && !unit && !says(name, 'quantity'));
  if (isCode || priced || unitPrice || says(name, 'notQuantity') || activityNamedIn(name) === null) return -1;
  if (unit) return isPower(unit) ? 2 : 4;
  return says(name, 'quantity') || says(name, 'fedIn')
    ? 3
    : Number(says(name, 'value') || says(name, 'reading')) * (/amount|total/i.test(name) ? 0.5 : 1);
}

/** Whether each meter's values climb as a register's do. Without a heading that says so, it takes a long climb. */
function climbs(sketch: Sketch, column: Profiled, lines: ReturnType<Sketch['timelines']>): boolean {
  const pairs = lines.flatMap((rows) => {
    const values = rows.map((row) => column.size(row)).filter((value) => !Number.isNaN(value));
    return values.slice(1).map((value, at) => [values[at] as number, value] as const);
  });
  const [falls, rises] = [pairs.filter(([a, b]) => b < a), pairs.filter(([a, b]) => b > a)];
  const slight = rises.filter(([a, b]) => b < a * 1.5).length >= rises.length * 0.7;
  const isRegister =
    says(column.name, 'reading') && !says(column.name, 'quantity')
      ? pairs.length === 0 ||
        ((rises.length > 0 || pairs.length < 10) &&
          falls.length <= Math.max(lines.length, rises.length / 5) &&
          falls.length < rises.length + Number(falls.length === 0))
      : rises.length >= 10 && falls.length <= rises.length / 50 && slight;
  const digits = falls
    .map(([a, b]) => (a < 1e15 && b >= 0 ? rolloverDigits(a.toFixed(), b.toFixed()) : undefined))
    .find(Boolean);
  if (isRegister && digits) sketch.rest.registerDigits = digits;
  return isRegister;
}

/** Of columns that state the same energy, the ones to read: energy before volume, and a total or else its parts. */
function onceEach(sketch: Sketch, columns: readonly Profiled[]): Profiled[] {
  const unit = columns.map((column) => column.unit).sort((a, b) => Number(isEnergy(b)) - Number(isEnergy(a)))[0];
  const inUnit = columns.filter((column) => column.unit === unit);
  // Beside what came from the grid, "consumption" includes the site's own solar power.
  const imported = inUnit.filter(({ name }) => says(name, 'imported'));
  const alike = imported.length > 0 ? imported : inUnit;
  const gross = alike.filter(({ name }) => !says(name, 'net'));
  const same = gross.length > 0 ? gross : alike;
  const rows = sketch.profile.rows.slice(0, 2000);
  const totals = same.map((column) => rows.reduce((sum, row) => sum + (column.size(row) || 0), 0));
  const all = totals.reduce((a, b) => a + b, 0);
  const whole =
    same.find(({ name }) => says(name, 'total')) ??
    same.find(
      ({ name }, at) => !says(name, 'band') && all > 0 && Math.abs(all - 2 * (totals[at] as number)) <= all * 0.001,
    );
  return whole ? [whole] : same;
}

function chosenOf(sketch: Sketch): { columns: Profiled[]; register: boolean } {
  const possible = sketch
    .free('number')
    .map((column) => ({ column, score: scoreOf(column) }))
    .filter(({ score }) => score >= 0);
  const isNil = ({ column, score }: (typeof possible)[number]): boolean =>
    score < 3 && shareOf(column, (value) => /^[0.,]+$/.test(value)) === 1;
  const scored = possible.every(isNil) ? possible : possible.filter((each) => !isNil(each));
  const lines = sketch.rest.grain === 'delivery' ? [] : sketch.timelines();
  const climbing = lines.length > 0 ? scored.filter(({ column }) => climbs(sketch, column, lines)) : [];
  // Beside registers that climb, one with their unit that stands still is a register too.
  const registers = scored.filter(
    (each) =>
      climbing.includes(each) ||
      (each.column.values.size === 1 &&
        sketch.profile.rows.length > 10 &&
        climbing.some(({ column }) => column.unit && column.unit === each.column.unit)),
  );
  const uses = scored.filter((each) => !registers.includes(each));
  const best = (some: typeof scored): number => Math.max(-1, ...some.map(({ score }) => score));
  // A stated use already allows for the multiplier and for a rollover.
  const register = registers.length > 0 && (best(uses) < 3 || best(uses) < best(registers) - 1);
  if (!register) sketch.rest.registerDigits = undefined;
  const pool = register ? registers : uses;
  const taken = pool.filter(({ column }) => !says(column.name, 'generated') || says(column.name, 'fedIn'));
  const top = best(taken.filter(({ column }) => !says(column.name, 'fedIn')));
  const likely = taken
    .filter(({ column, score }) => score >= top || (score >= 3 && says(column.name, 'fedIn')))
    .map(({ column }) => column);
  return { columns: likely.length > 0 ? likely : pool.slice(0, 1).map(({ column }) => column), register };
}

function sketchRegister(sketch: Sketch, columns: Profiled[]): Profiled[] {
  const { records, rest } = sketch;
  rest.grain = 'register';
  const previous = columns.length > 1 ? columns.find(({ name }) => says(name, 'previous')) : undefined;
  const serial = sketch.find('serial', 'text', 'number');
  if (serial && !previous) records.serial = sketch.use(serial, 'text');
  if (previous) {
    records.previousReading = sketch.use(previous);
    if (!records.end) [records.end, records.start] = [records.start, undefined];
    if (records.start) rest.endDates = 'exclusive';
  }
  if (records.month) [records.start, records.month] = [records.month, undefined];
  const present = columns.filter((column) => column !== previous);
  return previous ? present.slice(0, 1) : present;
}

export function sketchUnit(sketch: Sketch, units: Profiled | undefined, stated: string | undefined): void {
  const { records } = sketch;
  if (!units) {
    const inTitle = sketch.titles
      .flatMap(({ cells }) => cells)
      .map(unitNamedIn)
      .find((unit) => unit && unit.length > 1);
    const above = stated ? undefined : labelAbove(sketch, (label, value) => says(label, 'unit') && isUnit(value));
    const value = stated ?? inTitle;
    records.unit = above ?? (value ? { value } : undefined);
    return;
  }
  records.unit = units.name;
  const values = [...units.values.keys()];
  const described = values.flatMap((value) =>
    !isUnit(value) && unitNamedIn(value) ? [[value, unitNamedIn(value)]] : [],
  );
  if (described.length > 0) sketch.rest.units = Object.fromEntries(described);
  const energy = values.find(isEnergy);
  const others = values.filter(
    (value) => isReactive(value) || (energy && (isPower(value) || /^(days?|months?)$/i.test(value))),
  );
  if (others.length > 0)
    sketch.map.push({
      name: 'Leave out reactive energy, demand and daily charges',
      exclude: { column: units.name, in: others },
    });
  const per = [...sketch.whose, ...sketch.when];
  const isVolume = (value: string): boolean => conversionOf(value)?.unit === 'm3';
  const twice = (rows: (typeof sketch.profile)['rows']): boolean =>
    [isEnergy, isVolume].every((test) => rows.some(({ cells }) => test(cells[units.index] ?? '')));
  if (energy && sketch.groups(per).some(twice))
    sketch.map.push({
      name: 'Count gas once where it is given as volume and as energy',
      prefer: { column: units.name, value: energy, per: per.map(({ name }) => name) },
    });
}

/** Returns the columns that hold quantities, which is none if the table has no such thing. */
export function sketchQuantities(sketch: Sketch, units: Profiled | undefined): Profiled[] {
  const { records } = sketch;
  const multiplier = sketch.find('multiplier', 'number');
  const { columns: likely, register } = chosenOf(sketch);
  if (register && multiplier) records.multiplier = sketch.use(multiplier);
  const pool = register ? sketchRegister(sketch, likely) : likely;
  const kindOf = ({ name }: Profiled): string =>
    `${says(name, 'fedIn')} ${activityNamedIn(name.replace(/therms?|power/i, ''))}`;
  const nameless = pool.every((column) => scoreOf(column) === 0);
  const asMeters = nameless && !records.meter && !records.account;
  // The volume beside district heat is its water.
  const heats = pool.some(({ name }) => activityNamedIn(name) === 'heat');
  const energy = pool.filter(
    ({ name, unit }) => !heats || activityNamedIn(name) || conversionOf(unit ?? '')?.unit !== 'm3',
  );
  const columns =
    nameless && !asMeters ? pool.slice(0, 1) : groupsOf(energy, kindOf).flatMap((same) => onceEach(sketch, same));
  const [first] = columns;
  if (!first) return [];
  const left = likely.filter((column) => !columns.includes(column) && !sketch.used.has(column));
  if (left.length > 0)
    sketch.notes.push(
      `${listed(left.map(({ name }) => quoted(name)))} seems to state the same energy again, and is not read.`,
    );
  sketchUnit(sketch, units, first.unit);

  const fieldsOf = (column: Profiled): Fields => {
    const { name, unit } = column;
    const activity = records.activity ? undefined : activityNamedIn(name);
    const several = columns.filter((other) => kindOf(other) === kindOf(column)).length > 1;
    return {
      quantity: sketch.use(column),
      unit: unit && !units ? { value: unit } : undefined,
      activity: activity ? { value: activity } : undefined,
      direction: says(name, 'fedIn') || says(name, 'generated') ? { value: 'fed-in' } : undefined,
      [asMeters ? 'meter' : 'channel']: several ? { value: name } : undefined,
    };
  };
  const series = columns.map((column) =>
    Object.fromEntries(Object.entries(fieldsOf(column)).filter(([, source]) => source)),
  );
  if (series.length > 1) sketch.series = series;
  else Object.assign(records, series[0]);
  return columns;
}
