// Finding the header of a table whose headings nobody knows: a row of names above a run of rows with numbers.
import type { Mapping } from '../../../domain/contracts/mapping.ts';
import { headerAt, joined } from '../contracts/headings.ts';
import { isMonthHeading } from '../contracts/layout.ts';
import { spanNameIn } from '../contracts/spans.ts';
import type { Found } from '../own/book.ts';
import { columnKey, type Grid, type Row } from '../own/table.ts';
import { BLANK_WORD, kindOfCell } from './columns.ts';
import { activityNamedIn, isRowOfUnits, isUnit, unitNamedIn } from './words.ts';

const WITHIN_ROWS = 50;
const LONG_RUN = 40;
const MOST_ROWS = 3;

/** `headerRows` is absent where the header is one row of different names. */
export type Headed = Found & { headerRows?: number };

const isFilled = (cell: string): boolean => cell !== '' && !BLANK_WORD.test(cell);
const filledIn = ({ cells }: Row): string[] => cells.filter(isFilled);
const dataIn = (row: Row): string[] =>
  filledIn(row).filter((cell) => kindOfCell(cell) !== 'text' && !/^(19|20)\d\d \p{L}+\d?$/u.test(cell));

function areYears(cells: readonly string[]): boolean {
  const years = cells.map((cell) => (/^(19|20)\d\d([-/]\d\d)?$/.test(cell) ? (spanNameIn(cell).year ?? 0) : 0));
  const steps = years.slice(1).map((year, at) => Math.abs(year - (years[at] as number)));
  return years.every(Boolean) && steps.includes(1) && steps.every((step) => step <= 10);
}

/** Years, months, times of day and period numbers can be headings too, where there is a run of them. */
export function isNames(row: Row): boolean {
  const [filled, data] = [filledIn(row), dataIn(row)];
  if (filled.length < 2 || (data.length === filled.length && row.cells[0])) return false;
  const isSeries =
    data.length >= 23 && data.every((cell, at) => kindOfCell(cell) === 'time' || Number(cell) === Number(data[0]) + at);
  const isMonths = data.every((cell) => isMonthHeading(cell, false) && /[^\d.]|^20\d{4}$/.test(cell));
  const areMonthEnds =
    data.length > 2 &&
    data.every((cell) => kindOfCell(cell) === 'date' && spanNameIn(cell).month && !spanNameIn(cell).rest);
  const totalsParts =
    data.every((cell) => /^20\d\d$/.test(cell)) &&
    filled.filter((cell) => spanNameIn(cell).part ?? spanNameIn(cell).month).length > 3;
  return data.length === 0 || isSeries || isMonths || areMonthEnds || areYears(data) || totalsParts;
}

function bestIn(grid: Grid): (Found & { score: number }) | undefined {
  const top = grid.top.slice(0, WITHIN_ROWS + LONG_RUN);
  const names = top.map(isNames);
  const hasNumber = top.map((row, at) => !names[at] && row.cells.some((cell) => kindOfCell(cell) === 'number'));
  const scored = top.slice(0, WITHIN_ROWS).flatMap((header, at) => {
    const filled = filledIn(header);
    if (!names[at] || (at > 0 && names[at - 1] && filled.every((cell) => isUnit(cell.replace(/[()[\]]/g, '')))))
      return [];
    let run = 0;
    for (let below = at + 1; below < Math.min(top.length, at + 1 + LONG_RUN); below += 1) {
      const row = top[below] as Row;
      // A row whose figures are all missing has only names in it, and is no header.
      const isHeader = names[below] && (run === 0 || filledIn(row).length >= Math.min(filled.length, 4));
      if (isHeader && below > at + 1) break;
      if (isHeader && filledIn(row).length >= filled.length) return [];
      if (hasNumber[below] && row.cells.findLastIndex(Boolean) < header.cells.length * (grid.sheet ? 2 : 1)) run += 1;
    }
    // Of long tables on several sheets, the first is most often the main one.
    return run > 0 ? { grid, header, score: run * 1000 + filled.length, run } : [];
  });
  const [best] = scored.sort((a, b) => b.score - a.score);
  // The longest block under a repeated header need not be the first.
  const header = best && top.find((row) => row.cells.join() === best.header.cells.join());
  return best && { ...best, header: header ?? best.header, score: grid.sheet ? best.run : best.score };
}

/** Whether a column with something in it has no heading, or another's. */
function lacksNames(headings: readonly string[], below: readonly Row[]): boolean {
  const keys = headings.map(columnKey).filter(Boolean);
  const blank = headings.some((heading, index) => !heading && below.some(({ cells }) => cells[index]));
  return blank || new Set(keys).size < keys.length;
}

function completes(upper: Row | undefined, rows: readonly Row[], below: readonly Row[]): upper is Row {
  if (!upper || upper.number + 1 !== rows[0]?.number || !(dataIn(upper).length === 0 || isNames(upper))) return false;
  const later = upper.cells.slice(1).filter(isFilled);
  const isLabelled = Boolean(upper.cells[0] && upper.cells[1]) && later.length === 1;
  if (later.length === 0 || isLabelled) return false;
  const telling = later.some((cell) => activityNamedIn(cell) || unitNamedIn(cell) || spanNameIn(cell).year);
  return (telling && later.length > 1) || lacksNames(joined(rows), below);
}

/** The header that ends on this row, with the rows above that belong to it. */
function headedAt(grid: Grid, last: Row, count?: number): Headed {
  const at = grid.top.indexOf(last);
  const [rows, below] = [[last], grid.top.slice(at + 1, at + 1 + LONG_RUN)];
  for (let upper = grid.top[at - 1]; rows.length < MOST_ROWS && completes(upper, rows, below); ) {
    rows.unshift(upper);
    upper = grid.top[at - rows.length];
  }
  const length = count ?? rows.length;
  const headerRows = length > 1 || lacksNames(last.cells, below) ? length : undefined;
  return { grid, header: headerAt({ headerRows }, grid, last), headerRows };
}

function withLowerRow({ grid, header }: Found): Headed {
  const next = grid.top[grid.top.indexOf(header) + 1];
  const subheads = next?.cells.some((cell) => unitNamedIn(`(${cell})`) ?? unitNamedIn(cell));
  const isLower = next?.number === header.number + 1 && isNames(next) && subheads && !isRowOfUnits(next.cells);
  return isLower ? headedAt(grid, next, 2) : headedAt(grid, header);
}

/** A sheet that is named for money, emissions, a plan or water. */
export const isOtherSheet = ({ sheet = '' }: Grid): boolean =>
  /^(water|(\w+ )?(costs?|spend|charges|emissions|co2e?|budget|forecast|targets?))( \d{4}| data)?$/i.test(sheet) &&
  !unitNamedIn(sheet);

/** At most one for each sheet or delimiter, the likeliest first. */
export const likelyHeaders = (grids: readonly Grid[]): Headed[] =>
  grids
    .flatMap((grid) => bestIn(grid) ?? [])
    .sort((a, b) => Number(isOtherSheet(a.grid)) - Number(isOtherSheet(b.grid)) || b.score - a.score)
    .map(withLowerRow);

/** The headers to try, as far as a reviewer has chosen the sheet and the row. */
export function chosenHeaders(grids: readonly Grid[], { sheet, headerRow, headerRows }: Mapping): Headed[] {
  const named = grids.filter((grid) => sheet === undefined || grid.sheet === sheet);
  const likely = likelyHeaders(named);
  if (!headerRow && !headerRows && (likely.length > 0 || sheet === undefined)) return likely;
  const widthIn = ({ top }: Grid): number => top.find(({ number }) => number === headerRow)?.cells.length ?? 0;
  const [grid] = named[0]?.sheet ? [likely[0]?.grid ?? named[0]] : named.toSorted((a, b) => widthIn(b) - widthIn(a));
  const last = grid?.top.find(({ number }) => number === (headerRow ?? likely[0]?.header.number ?? number));
  return grid && last ? [headedAt(grid, last, headerRows)] : [];
}
