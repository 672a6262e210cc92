// Where a contract's columns stand in one file.
import { type Contract, columnsOf } from '../../../domain/contracts/contract.ts';
import { monthNumber, parseMonth } from '../../dates.ts';
import { type Found, findHeader } from '../own/book.ts';
import { columnKey, type Grid, type Row } from '../own/table.ts';
import { headerAt } from './headings.ts';
import { namesTime, spanNameIn } from './spans.ts';

export interface Placed {
  name: string;
  /** -1 for an optional column that is absent. */
  index: number;
}

export interface Layout extends Found {
  columns: Placed[];
  /** The months or times of day that stand as columns. */
  spread: Placed[];
  /** Values from the title rows and from headings, which every row is given. */
  constants: Record<string, string | undefined>;
  missing: string[];
  /** Headings that the contract does not read. */
  others: string[];
  /** Columns that the header has more than once. */
  doubled: string[];
}

/** "Usage (kWh)" as "Usage" and "kWh". */
export function splitHeading(heading: string): { stem: string; bracket?: string } {
  const [, stem, bracket] = /^(.*?)\s*[([]([^()[\]]*)[)\]]$/s.exec(heading) ?? [];
  return stem ? { stem, bracket: bracket?.trim() } : { stem: heading };
}

export const patternOf = (heading: string): string =>
  heading
    .toLowerCase()
    .replace(/\d+/g, '#')
    .replace(/#:#:#/g, '#:#')
    .replace(/\b[ap]m\b/g, 'am');
export const isMonthHeading = (heading: string, bare: boolean): boolean =>
  bare ? monthNumber(heading) > 0 : parseMonth(heading) !== null;

function isSpread({ clean, map }: Contract, heading: string): boolean {
  return [...clean, ...map].some(({ months, periods, addUp }) => {
    if (months) return isMonthHeading(heading, Boolean(months.year));
    if (addUp) return patternOf(heading) === patternOf(addUp.headings);
    const name = periods && spanNameIn(heading);
    return (
      name &&
      namesTime(name) &&
      columnKey(name.rest) === columnKey(periods.beside ?? '') &&
      /[$€£%]/.test(name.rest) === /[$€£%]/.test(periods.beside ?? '')
    );
  });
}

function placesOf(
  contract: Contract,
  cells: readonly string[],
): (Placed & { optional?: boolean; all: number[]; unit?: string })[] {
  const [keys, stems] = [cells.map(columnKey), cells.map((cell) => columnKey(splitHeading(cell).stem))];
  return columnsOf(contract).map(({ name, also = [], optional, unitInHeading }) => {
    const exact = cells.flatMap((cell, index) => (cell === name ? index : []));
    const loose = [name, ...also].map((heading) =>
      cells.flatMap((_, index) => ((unitInHeading ? stems : keys)[index] === columnKey(heading) ? index : [])),
    );
    const all = [exact, ...loose].find((found) => found.length > 0) ?? [];
    const index = all[0] ?? -1;
    return { name, index, optional, all, unit: splitHeading(cells[index] ?? '').bracket };
  });
}

/** The value that goes with a label in the title rows: after a colon, in the next cell, or under it in a small table. */
export function valueAbove(titles: readonly Row[], label: string): string | undefined {
  for (const [at, { cells }] of titles.entries()) {
    for (const [index, cell] of cells.entries()) {
      const [, before = cell, after] = /^([^:]+):\s*(.+)$/.exec(cell) ?? [];
      if (columnKey(before) !== columnKey(label)) continue;
      const filled = cells.filter(Boolean);
      const isTable = filled.length > 2 && !filled.some((each) => /\d{3}|:$/.test(each)) && titles[at + 1];
      return after ?? ((isTable ? titles[at + 1]?.cells[index] : cells.slice(index + 1).find(Boolean)) || undefined);
    }
  }
  return undefined;
}

export const titlesOf = ({ grid, header }: Found): Row[] => grid.top.filter(({ number }) => number < header.number);

export const isLone = ({ cells }: Row): boolean => Boolean(cells[0]) && !cells.slice(1).some(Boolean);

export const titleText = (titles: readonly Row[]): string =>
  titles.flatMap(({ cells }) => cells.filter(Boolean)).join(' ');

export function layoutAt(contract: Contract, found: Found): Layout {
  const { sheetAs, titleAs, sectionAs } = contract.load;
  const { cells } = found.header;
  const places = placesOf(contract, cells);
  const taken = new Set(places.map(({ index }) => index));
  const spread = cells.flatMap((name, index) => (!taken.has(index) && isSpread(contract, name) ? { name, index } : []));
  const needsSpread = [...contract.clean, ...contract.map].some(
    ({ months, periods, addUp }) => months ?? periods ?? addUp,
  );
  const inHeading = columnsOf(contract).filter(({ unitInHeading }) => unitInHeading);
  return {
    ...found,
    columns: places.map(({ name, index }) => ({ name, index })),
    spread,
    constants: Object.fromEntries([
      ...(contract.load.above ?? []).map((label) => [label, valueAbove(titlesOf(found), label)]),
      ...(sheetAs ? [[sheetAs, found.grid.sheet]] : []),
      ...(titleAs ? [[titleAs, titleText(titlesOf(found))]] : []),
      ...(sectionAs ? [[sectionAs, titlesOf(found).findLast(isLone)?.cells[0]]] : []),
      ...inHeading.map(({ name }) => [`${name} unit`, places.find((place) => place.name === name)?.unit]),
    ]),
    missing: [
      ...places.filter(({ index, optional }) => index < 0 && !optional).map(({ name }) => name),
      ...(needsSpread && spread.length === 0 ? ['(one for each month or time)'] : []),
    ],
    others: cells.filter((cell, index) => cell && !taken.has(index) && !spread.some((each) => each.index === index)),
    doubled: [
      ...places.filter(({ all }) => all.length > 1).map(({ name }) => name),
      ...spread.filter(({ name }, at) => spread.findIndex((other) => other.name === name) < at).map(({ name }) => name),
    ],
  };
}

/** The header that has most of the contract's required columns, if any has more than half of them. */
export function layoutOf(contract: Contract, grids: readonly Grid[]): Layout | undefined {
  const required = columnsOf(contract).filter(({ optional }) => !optional).length;
  const { sheet } = contract.load;
  const named = grids.filter((grid) => sheet && columnKey(grid.sheet ?? '') === columnKey(sheet));
  const searched = named.length > 0 ? named : grids;
  const headed = searched.map((grid) => ({ ...grid, top: grid.top.map((row) => headerAt(contract.load, grid, row)) }));
  const found = findHeader(headed, (cells) => {
    if (cells.length < required / 2) return 0;
    const present = placesOf(contract, cells).filter(({ index, optional }) => index >= 0 && !optional).length;
    return present * 2 > required ? present : 0;
  });
  const grid = found && searched[headed.indexOf(found.grid)];
  return grid && layoutAt(contract, { grid, header: found.header });
}
