// What a workbook is made of, apart from the library that writes it.
import type { Decimal } from '../../shared/decimal.ts';

/** Text is always text. Only an object is a formula, and it carries our own result for viewers that do not calculate. */
export type Cell = string | number | null | { formula: string; result: number } | { text: string; hyperlink: string };

export interface Sheet {
  name: string;
  columns: [heading: string, width: number, format?: string][];
  rows: Cell[][];
}

const FORMATS: Record<string, string> = { '#': '#,##0.000', '~': '#,##0.0########' };

/** As `Site:22|kg CO2e:14#`. After the width, `#` shows three places and `~` all that a figure has. */
export const columns = (written: string): Sheet['columns'] =>
  written.split('|').map((column) => {
    const [, heading = '', width = 12, format = ''] = /^(.*?)(?::(\d+))?([#~])?$/.exec(column) ?? [];
    return [heading, Number(width), FORMATS[format]];
  });

export const formula = (text: string, result: Decimal | null): Cell => ({ formula: text, result: Number(result ?? 0) });
export const numeric = (value: Decimal | null | undefined): Cell => (value ? Number(value) : null);
