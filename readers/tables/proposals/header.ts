// Finding the header of a table whose headings nobody knows: a row of names above a run of rows with numbers.
import { isMonthHeading } from '../contracts/layout.ts';
import type { Found } from '../own/book.ts';
import type { Grid, Row } from '../own/table.ts';
import { kindOfCell } from './columns.ts';
import { isUnit } from './words.ts';

const WITHIN_ROWS = 50;
const LONG_RUN = 40;

const filledIn = ({ cells }: Row): string[] => cells.filter(Boolean);

/** Months, times of day and period numbers can be headings too, where there is a run of them. */
function isNames(row: Row): boolean {
  const filled = filledIn(row);
  const data = filled.filter((cell) => !['text', 'empty'].includes(kindOfCell(cell)));
  if (filled.length < 2 || data.length === filled.length) return false;
  const isSeries =
    data.length >= 23 && data.every((cell, at) => kindOfCell(cell) === 'time' || Number(cell) === Number(data[0]) + at);
  const isMonths =
    data.every((cell) => isMonthHeading(cell, false)) &&
    !data.every((cell) => /^[\d.]+$/.test(cell) && !/^20\d{4}$/.test(cell));
  return data.length === 0 || isSeries || isMonths;
}

function bestIn(grid: Grid): (Found & { score: number }) | undefined {
  const { top } = grid;
  const hasNumber = top
    .slice(0, WITHIN_ROWS + LONG_RUN)
    .map((row) => row.cells.some((cell) => kindOfCell(cell) === 'number'));
  const names = hasNumber.map(
    (_, at) => isNames(top[at] as Row) && !(hasNumber[at] && filledIn(top[at] as Row).length < 23),
  );
  const scored = top.slice(0, WITHIN_ROWS).flatMap((header, at) => {
    const filled = filledIn(header);
    if (!names[at] || (at > 0 && names[at - 1] && filled.every((cell) => isUnit(cell.replace(/[()[\]]/g, '')))))
      return [];
    let run = 0;
    for (let below = at + 1; below < Math.min(hasNumber.length, at + 1 + LONG_RUN); below += 1) {
      const row = top[below] as Row;
      if (names[below] && below > at + 1) break;
      if (names[below] && filledIn(row).length >= filled.length) return [];
      if (hasNumber[below] && row.cells.findLastIndex(Boolean) < header.cells.length) run += 1;
    }
    return run > 0 ? { grid, header, score: run * 1000 + filled.length } : [];
  });
  return scored.sort((a, b) => b.score - a.score)[0];
}

/** At most one for each sheet or delimiter, the likeliest first. */
export const likelyHeaders = (grids: readonly Grid[]): Found[] =>
  grids.flatMap((grid) => bestIn(grid) ?? []).sort((a, b) => b.score - a.score);
