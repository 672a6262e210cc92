// What tells one row from another: invoice and line, a channel, and the key.
import { listed } from '../../../domain/shared/wording.ts';
import { quoted } from '../../reader.ts';
import { type Row, rowName } from '../own/table.ts';
import { cellOf, type Profiled, SHEET } from './columns.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, flowOfCode, says } from './words.ts';

const FEW_CHANNELS = 12;

const namesOf = (columns: readonly Profiled[]): string[] => [...new Set(columns.map(({ name }) => name))];

/** The first of the candidates that tells apart the rows which the known columns do not. */
function separator(sketch: Sketch, known: readonly Profiled[], candidates: readonly Profiled[]): Profiled | undefined {
  const tied = (columns: readonly Profiled[]): number =>
    sketch.ties(columns).reduce((count, rows) => count + rows.length, 0);
  const before = tied(known);
  // The repeated hour of autumn ties a few rows of any long series.
  const timed = sketch.spread.length === 0 && sketch.rest.grain !== 'bill';
  if (before <= (timed ? sketch.profile.rows.length / 10 : 0)) return undefined;
  return candidates.find((column) => column.values.size > 1 && tied([...known, column]) <= before / 10);
}

/** Where no heading names a meter, rows for the same days may still differ by a name, or by their sheet. */
export function sketchNames(sketch: Sketch): void {
  const { records, spread } = sketch;
  if (records.meter || records.account) return;
  const texts = sketch.free('text').filter(({ name }) => !says(name, 'channel') || says(name, 'name'));
  const named = texts.filter(
    (column) =>
      column.name === SHEET ||
      column.unnamed ||
      says(column.name, 'name') ||
      says(column.name, 'vehicle') ||
      column.values.size > FEW_CHANNELS,
  );
  const numbered = sketch.free('number').filter(({ name }) => /\bid$/i.test(name.replaceAll('_', ' ')));
  // With months as columns, a row is a meter, whatever its first column is called.
  const wide = spread.length > 0 && sketch.rest.grain === 'bill' && !records.activity && !records.unit;
  const label =
    (wide ? texts[0] : undefined) ??
    separator(
      sketch,
      [...sketch.whose, ...sketch.when],
      [...named, ...numbered.filter(({ values }) => values.size * 2 <= sketch.profile.rows.length)],
    );
  if (!label) return;
  records.meter = sketch.use(label, 'meter');
  sketch.whose.push(label);
}

/** A column is a channel only if rows for one meter and time need it. A tariff that changes through the day is none. */
function sketchChannel(sketch: Sketch, known: readonly Profiled[]): Profiled[] {
  const candidates = [...sketch.channels, ...sketch.free('text', 'number')]
    .filter(({ name, kind }) => kind === 'text' || says(name, 'channel'))
    .filter((column) => column.values.size - (sketch.leftOut.get(column)?.length ?? 0) <= FEW_CHANNELS)
    .filter(({ name }) => !says(name, 'serial') || sketch.quantities.length > 0)
    .sort((a, b) => Number(says(b.name, 'channel')) - Number(says(a.name, 'channel')));
  const channel = sketch.given('channel')[0] ?? separator(sketch, known, candidates);
  if (!channel) return [];
  const values = sketch.valuesOf(channel);
  const areParts =
    sketch.pins.has(channel) ||
    sketch.isTicked(channel) ||
    (['site', 'meter', 'serial'] as const).some((meaning) => says(channel.name, meaning)) ||
    values.every(
      (value) =>
        says(value, 'band') ||
        says(value, 'fedIn') ||
        says(value, 'generated') ||
        flowOfCode(value) ||
        (sketch.channels.includes(channel) && activityNamedIn(value) && !says(value, 'green')),
    );
  if (!areParts)
    sketch.doubt(
      'channels',
      'rows',
      `The rows whose ${quoted(channel.name)} is ${listed(values.map(quoted), 5)} are added up, as separate parts of the use.`,
    );
  sketch.records.channel = sketch.use(channel, 'channel');
  return [channel];
}

/** Registers that run side by side must be told apart before it can be seen that each one climbs. */
export function sketchRegisterChannel(sketch: Sketch, units: readonly Profiled[]): void {
  const reads =
    sketch.mapping.grain === 'register' || (sketch.find('reading', 'number') && !sketch.find('quantity', 'number'));
  if (!reads) return;
  // "Day register (kWh)" gives the unit, and names the register as well.
  const bare = units.map((column) => ({
    ...column,
    derived: (row: Row): string => sketch.rest.units?.[cellOf(row, column)] ?? cellOf(row, column),
  }));
  sketch.channels.push(...units);
  sketch.whose.push(...sketchChannel(sketch, [...sketch.whose, ...sketch.when, ...bare]));
}

function doubtTies(sketch: Sketch, known: readonly Profiled[]): void {
  const hasUse = (row: Row): boolean => sketch.amountOf([row]) !== 0;
  const [first, second] =
    sketch
      .ties(known)
      .map((rows) => rows.filter(hasUse))
      .find((rows) => rows.length > 1) ?? [];
  if (first && second)
    sketch.doubt(
      'same-days',
      'rows',
      `${rowName(first)} and ${rowName(second).toLowerCase()} are for the same supply and days, and both count.`,
    );
}

export function sketchIdentity(sketch: Sketch, units: readonly Profiled[]): void {
  const { records, rest } = sketch;
  const known = [...sketch.whose, ...sketch.when, ...units];
  const billed = rest.grain === 'bill' || rest.grain === 'delivery';
  const invoice =
    sketch.given('invoice')[0] ??
    (billed ? (sketch.find('transaction', 'text', 'number') ?? sketch.find('invoice', 'text', 'number')) : undefined);
  if (invoice) {
    records.invoice = sketch.use(invoice, 'invoice');
    known.unshift(invoice);
  }
  const [quantity] = sketch.spread.length > 0 ? [] : sketch.quantities;
  const ties = sketch.ties(known);
  const repeated = (rows: (typeof ties)[number]): boolean =>
    rows.every((row) => cellOf(row, quantity) === cellOf(rows[0] ?? row, quantity));
  if (
    rest.grain === 'bill' &&
    quantity &&
    !rest.revision &&
    !sketch.given('channel', 'line')[0] &&
    ties.length > 0 &&
    ties.every(repeated)
  ) {
    sketch.map.push({
      name: "Count once an amount that each of a bill's lines repeats",
      once: { column: quantity.name, per: namesOf(known) },
    });
    sketch.notes.push(`Each line of a bill repeats its "${quantity.name}", so that is counted once a bill.`);
    if (!invoice)
      sketch.doubt('repeated', 'rows', `Rows with the same supply, days and ${quoted(quantity.name)} count once.`);
    rest.key = namesOf(known);
    return;
  }
  const line = invoice && sketch.pick('line', 'number', 'text');
  if (line) {
    records.line = sketch.use(line, 'line');
    known.push(line);
  }
  if (rest.grain !== 'delivery' && !records.channel && !rest.revision) known.push(...sketchChannel(sketch, known));
  if (rest.grain === 'bill' && !rest.revision && !line) doubtTies(sketch, known);
  if (rest.grain === 'delivery' && !line && (!invoice || sketch.ties(known).length > 0)) {
    // Without a number, two equal deliveries are the same one only if they share a time of day.
    const [time] = sketch.free('time');
    if (!time) return;
    known.push(
      time,
      ...sketch
        .free('text', 'number')
        .filter(({ name }) => says(name, 'vehicle'))
        .slice(0, 1),
    );
  }
  const unique = rest.grain === 'interval' || rest.revision || sketch.ties(known).length === 0;
  if (!unique || known.length === 0) return;
  for (const column of sketch.profile.columns.filter(({ name }) => namesOf(known).includes(name)))
    sketch.use(column, column.kind === 'time' ? 'time' : 'none', column.kind === 'time' ? 'time' : 'text');
  const period = records.month ?? records.span;
  rest.key = [...new Set([...namesOf(known), ...(typeof period === 'string' ? [period] : [])])];
}
