// Figures that a formula, a logger or a bill for several months has left in a table.
import { quoted } from '../../reader.ts';
import { named } from '../contracts/sql.ts';
import { type Row, rowName } from '../own/table.ts';
import { cellOf } from './columns.ts';
import { isReading } from './registers.ts';
import type { Sketch } from './sketch.ts';
import { says } from './words.ts';

const FEWEST_FIGURES = 10;
const SPIKE = 1000;

/** A formula that is filled down past the last reading gives minus that reading as use. */
export function sketchUnread(sketch: Sketch): void {
  const { profile, quantities, rest } = sketch;
  const [use, another] = quantities;
  if (!use || another || rest.grain === 'register' || sketch.spread.length > 0) return;
  const readings = profile.columns.filter((column) => column.kind === 'number' && column !== use && isReading(column));
  const present = readings.find(({ name }) => !says(name, 'previous'));
  const isArtefact = (row: Row, at: number): boolean =>
    !cellOf(row, present) && use.size(row) < 0 && present?.size(profile.rows[at - 1] ?? row) === -use.size(row);
  const unread = profile.rows.filter((row) => !cellOf(row, present) && use.size(row) < 0);
  if (!present || unread.length === 0 || profile.rows.filter(isArtefact).length < unread.length) return;
  sketch.map.push({
    name: 'Leave out rows whose reading is still to come',
    exclude: { where: `${named(sketch.use(present, 'none'))} is null and ${named(use.name)} < 0` },
  });
  profile.rows = profile.rows.filter((row) => !unread.includes(row));
}

/** A counter that overflows or restarts leaves one figure that outweighs all the rest. */
export function doubtSpikes(sketch: Sketch): void {
  if (sketch.rest.grain !== 'interval') return;
  for (const rows of sketch.groups(sketch.whose)) {
    const sizes = rows.map((row) => Math.abs(sketch.amountOf([row])));
    const sorted = Float64Array.from(sizes.filter(Boolean)).sort();
    const [high = 0, most = 0] = [sorted[Math.floor((sorted.length - 1) * 0.9)], sorted.at(-1)];
    const row = rows[sizes.indexOf(most)];
    if (row && sorted.length >= FEWEST_FIGURES && most > high * SPIKE)
      sketch.doubt('spike', 'quantity', `${rowName(row)} counts, though it is over ${SPIKE} times the usual figure.`);
  }
}

/** A quarterly bill is often written against its last month, with the other two left blank. */
export function doubtQuarters(sketch: Sketch): void {
  if (!sketch.records.month || sketch.rest.grain !== 'bill' || sketch.spread.length > 0) return;
  for (const rows of sketch.timelines())
    for (const column of sketch.quantities) {
      const pattern = rows.map((row) => (column.size(row) ? 'x' : '-')).join('');
      if (/^-{0,2}(x--){2,}x-*$/.test(pattern))
        sketch.doubt(
          'quarters',
          'dates',
          `${quoted(column.name)} has a figure every third month, and each is read as the use of that month alone.`,
        );
    }
}
