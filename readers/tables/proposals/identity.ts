// What tells one row from another: invoice and line, a channel, and the key.
import { cellOf, type Profiled } from './columns.ts';
import type { Sketch } from './sketch.ts';
import { says } from './words.ts';

const FEW_CHANNELS = 12;

const namesOf = (columns: readonly Profiled[]): string[] => [...new Set(columns.map(({ name }) => name))];

/** A column is a channel only if rows for one meter and time need it. A tariff that changes through the day is none. */
function sketchChannel(sketch: Sketch, known: readonly Profiled[]): Profiled[] {
  const tied = (columns: readonly Profiled[]): number =>
    sketch.ties(columns).reduce((count, rows) => count + rows.length, 0);
  const before = tied(known);
  // The repeated hour of autumn ties a few rows of any long series.
  if (before <= (sketch.rest.grain === 'interval' ? sketch.profile.rows.length / 10 : 0)) return [];
  const candidates = [...sketch.channels, ...sketch.free('text', 'number')].filter(
    ({ name, kind, values }) =>
      (kind === 'text' || says(name, 'channel')) &&
      !says(name, 'serial') &&
      values.size > 1 &&
      values.size <= FEW_CHANNELS,
  );
  const channel = candidates
    .sort((a, b) => Number(says(b.name, 'channel')) - Number(says(a.name, 'channel')))
    .find((column) => tied([...known, column]) <= before / 10);
  if (channel) sketch.records.channel = sketch.use(channel, 'text');
  return channel ? [channel] : [];
}

/** Registers that run side by side must be told apart before it can be seen that each one climbs. */
export function sketchRegisterChannel(sketch: Sketch, units: readonly Profiled[]): void {
  if (!sketch.find('reading', 'number') || sketch.find('quantity', 'number')) return;
  sketch.whose.push(...sketchChannel(sketch, [...sketch.whose, ...sketch.when, ...units]));
}

export function sketchIdentity(sketch: Sketch, quantities: readonly Profiled[], units: readonly Profiled[]): void {
  const { records, rest } = sketch;
  const known = [...sketch.whose, ...sketch.when, ...units];
  const billed = rest.grain === 'bill' || rest.grain === 'delivery';
  const invoice = billed
    ? (sketch.find('transaction', 'text', 'number') ?? sketch.find('invoice', 'text', 'number'))
    : undefined;
  if (invoice) {
    records.invoice = sketch.use(invoice, 'text');
    known.unshift(invoice);
  }
  const [quantity] = quantities;
  const ties = sketch.ties(known);
  const repeated = (rows: (typeof ties)[number]): boolean =>
    rows.every((row) => cellOf(row, quantity) === cellOf(rows[0] ?? row, quantity));
  if (rest.grain === 'bill' && quantity && !rest.revision && ties.length > 0 && ties.every(repeated)) {
    sketch.map.push({
      name: "Count once an amount that each of a bill's lines repeats",
      once: { column: quantity.name, per: namesOf(known) },
    });
    sketch.notes.push(`Each line of a bill repeats its "${quantity.name}", so that is counted once a bill.`);
    rest.key = namesOf(known);
    return;
  }
  const line = invoice && sketch.find('line', 'number', 'text');
  if (line) {
    records.line = sketch.use(line, 'text');
    known.push(line);
  }
  if (rest.grain !== 'delivery' && !records.channel && !rest.revision) known.push(...sketchChannel(sketch, known));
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
  for (const column of known)
    sketch.use(
      sketch.profile.columns.find(({ name }) => name === column.name) ?? column,
      column.kind === 'time' ? 'time' : 'text',
    );
  rest.key = [
    ...namesOf(known),
    ...(sketch.spread.length > 0 && typeof records.month === 'string' ? [records.month] : []),
  ];
}
