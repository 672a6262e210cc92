// Blocks of one table that each open with a label, such as "Gas (m3)". The label becomes a column of its rows.
import { isLone } from '../contracts/layout.ts';
import type { Row } from '../own/table.ts';
import { whyOtherFigure } from './figures.ts';
import type { Sketch } from './sketch.ts';
import { activityNamedIn, unitNamedIn } from './words.ts';

const isLabel = (text = ''): boolean =>
  text.length < 60 && (activityNamedIn(text) !== undefined || Boolean(unitNamedIn(text) ?? whyOtherFigure(text)));

export function sketchSections(sketch: Sketch): void {
  const { profile, titles, load } = sketch;
  const last = profile.rows.findLastIndex((row) => !isLone(row));
  const openers = profile.rows.slice(0, Math.max(last, 0)).filter(isLone);
  if (!profile.whole || profile.columns.length < 3 || openers.length === 0) return;
  const first = openers[0] === profile.rows[0] ? undefined : titles.at(-1);
  if (openers[0] !== profile.rows[0] && !(first && isLone(first) && isLabel(first.cells[0]))) return;
  if (!openers.every(({ cells }) => isLabel(cells[0]))) return;

  const labels = new Map<string, string>();
  const values = new Map<string, number>();
  const placeOf = ({ sheet, number }: Row): string => `${sheet} ${number}`;
  let label = first?.cells[0] ?? '';
  for (const row of profile.rows) {
    if (openers.includes(row)) label = row.cells[0] ?? '';
    labels.set(placeOf(row), label);
    values.set(label, (values.get(label) ?? 0) + 1);
  }
  profile.rows = profile.rows.filter((row) => !openers.includes(row));
  load.sectionAs = sketch.fresh('Section');
  profile.columns.push({
    name: load.sectionAs,
    index: -1,
    kind: 'text',
    values,
    size: () => Number.NaN,
    derived: (row) => labels.get(placeOf(row)) ?? '',
  });
}
