// The tables of a file, each drawn as a contract.
import { type Contract, contractSchema, seriesOf } from '../../../domain/contracts/contract.ts';
import type { Mapping } from '../../../domain/contracts/mapping.ts';
import { unique } from '../../../domain/shared/collections.ts';
import { sha256 } from '../../../domain/shared/hash.ts';
import { type DecimalMark, parseAmount } from '../../numbers.ts';
import type { ReadContext } from '../../reader.ts';
import type { Opened } from '../contracts/apply.ts';
import { partsAt } from '../contracts/headings.ts';
import { titlesOf, titleText } from '../contracts/layout.ts';
import type { Found } from '../own/book.ts';
import { Convention } from '../own/convention.ts';
import { columnKey, type Row } from '../own/table.ts';
import { BLANK_WORD, type Profile, profileOf, SHEET } from './columns.ts';
import { draw } from './draw.ts';
import { type Headed, isOtherSheet } from './header.ts';
import { Sketch } from './sketch.ts';
import { activityNamedIn, says, unitNamedIn, wordsOf } from './words.ts';

export const GRAIN_NAMES = {
  bill: 'bills',
  delivery: 'deliveries',
  interval: 'interval data',
  register: 'register readings',
};

export interface Drawn {
  found: Headed;
  parts: Found[];
  sketch: Sketch;
  /** Before any was left out. */
  rows: Row[];
  /** The same for files with the same headings. */
  layout: string;
  /** Absent where the table lacks dates or quantities. */
  contract?: Contract;
  lacks?: ReturnType<typeof draw>;
}

/** A price or a cost often shows the decimal mark where the quantity does not. */
function decimalMarkIn({ columns }: Profile): DecimalMark | undefined {
  const numbers = new Convention(['.', ','] as const, parseAmount);
  for (const { values } of columns.filter(({ kind }) => kind === 'number'))
    for (const value of values.keys()) numbers.learn(value);
  return numbers.style;
}

function contractOf({ sketch, found, layout }: Drawn, { content }: Opened): Contract | undefined {
  const { records, series, clean, map, above, rest, used, spread, profile, reasons } = sketch;
  const { grid, header, headerRows } = found;
  const read = [...used].filter(([{ derived }]) => !derived).sort(([a], [b]) => a.index - b.index);
  const typed = [...read.filter(([, { type }]) => type !== 'text').map(([column]) => column), ...spread];
  const empty = unique(typed.flatMap(({ values }) => [...values.keys()].filter((value) => BLANK_WORD.test(value))));
  const heading = sketch.titles
    .map(({ cells }) => cells.filter(Boolean))
    .find((cells) => cells.length === 1 && /^\D{4,60}$/.test(cells[0] ?? '') && !cells[0]?.includes('='))?.[0];
  const grain = GRAIN_NAMES[rest.grain ?? 'bill'];
  const sign = profile.columns.find(({ name }) => !says(name, 'date'))?.name ?? '';
  const stem = wordsOf(heading ?? grain)
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 30)
    .replace(/^-|-$/g, '');
  const others = profile.columns.filter((column) => !used.has(column) && !spread.includes(column) && !column.derived);
  const contract = {
    id: `${stem || 'export'}-${layout.slice(0, 6)}`,
    title: heading ?? `Export of ${grain} with "${sign.slice(0, 40)}"`,
    load: {
      encoding: content.startsWith('\xff\xfe') || content.startsWith('\xfe\xff') ? 'utf-16le' : undefined,
      delimiter: grid.delimiter,
      decimalMark: grid.sheet ? undefined : decimalMarkIn(profile),
      titleRows: header.number - 1,
      headerRows,
      above: above.length > 0 ? above : undefined,
      empty: empty.length > 0 ? empty : undefined,
      ...sketch.load,
    },
    columns: Object.fromEntries(read.map(([{ name }, { type }]) => [name, type])),
    otherColumns: Object.fromEntries(others.map((column) => [column.name, reasons.get(column) ?? 'it has no part'])),
    ...rest,
    clean,
    map,
    records,
    series: series.length > 0 ? series : undefined,
  };
  return contractSchema.safeParse(JSON.parse(JSON.stringify(contract))).data;
}

export async function drawnAt(file: Opened, found: Headed, context: ReadContext, mapping: Mapping): Promise<Drawn> {
  const alike = partsAt({ headerRows: found.headerRows }, file.grids, found);
  // Sheets for different fuels or in different units are different tables, whatever their headings.
  const subjectOf = (part: Found): string =>
    `${activityNamedIn(part.grid.sheet ?? '')} ${isOtherSheet(part.grid)} ${unitNamedIn(`${part.grid.sheet} ${titleText(titlesOf(part))}`)}`;
  const alone = mapping.sheet !== undefined || alike.length === 0 || unique(alike.map(subjectOf)).length > 1;
  const parts = alone ? [found] : alike;
  const profile = await profileOf(parts, found);
  const { rows, columns } = profile;
  const sketch = new Sketch(profile, titlesOf(found), mapping);
  if (alone) sketch.load.sheet = found.grid.sheet;
  if (parts.length > 1) sketch.load.sheetAs = SHEET;
  const lacks = draw(sketch, context.inScope);
  const activity = activityNamedIn(found.grid.sheet ?? '');
  if (activity && seriesOf(sketch).every((fields) => !fields.activity)) sketch.records.activity = { value: activity };
  const headings = columns.filter((column) => !sketch.spread.includes(column) && !column.derived);
  const layout = sha256(
    headings
      .map(({ name }) => columnKey(name))
      .sort()
      .join(),
  ).slice(0, 24);
  const drawn = { found, parts, sketch, rows, layout, lacks };
  return { ...drawn, contract: lacks ? undefined : contractOf(drawn, file) };
}

/** One that names none is taken for electricity, so that it is never read beside another that may be the same. */
export function activitiesOf(contract: Contract): string[] {
  const looked = contract.map.flatMap(({ lookup }) =>
    lookup?.into === contract.records.activity ? Object.values(lookup?.values ?? {}) : [],
  );
  return seriesOf(contract).flatMap(({ activity }) =>
    typeof activity === 'string' ? looked : (activity?.value ?? 'electricity'),
  );
}
