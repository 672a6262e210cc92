import type { Place } from '../records/record.ts';
import type { Day, Period, Span } from './days.ts';
import { type Decimal, round } from './decimal.ts';

export const MONTH_NAMES = [
  'January',
  'February',
  'March',
  'April',
  'May',
  'June',
  'July',
  'August',
  'September',
  'October',
  'November',
  'December',
] as const;

export const monthName = (period: Period): string => MONTH_NAMES[Number(period.slice(5, 7)) - 1] ?? period;
export const periodName = (period: Period): string => `${monthName(period)} ${period.slice(0, 4)}`;
export const dayName = (day: Day): string => `${Number(day.slice(8))} ${periodName(day)}`;

export function spanName({ start, end }: Span): string {
  if (start === end) return dayName(start);
  const sameMonth = start.slice(0, 7) === end.slice(0, 7);
  return `${sameMonth ? Number(start.slice(8)) : dayName(start)} to ${dayName(end)}`;
}

/** A figure rounded for display, with thousands marked. */
export function figure(value: Decimal, places = 3): string {
  const [whole = '', fraction] = round(value, places).split('.');
  return whole.replace(/\B(?=(\d{3})+$)/g, ',') + (fraction ? `.${fraction}` : '');
}

export function costName({ currency, amount }: { currency: string | null; amount: Decimal }): string {
  const [whole, cents = ''] = figure(amount, 2).split('.');
  return `${whole}.${cents.padEnd(2, '0')} ${currency ?? '(currency not stated)'}`;
}

export const amount = (quantity: Decimal, unit: string): string => `${figure(quantity)} ${unit}`.trim();
export const counted = (count: number, noun: string): string =>
  `${figure(String(count))} ${noun}${count === 1 ? '' : 's'}`;
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** "a, b and c", or "a, b, c and 7 more". */
export function listed(names: readonly string[], most = 3): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

export function placeName({ sheet, row, page, path }: Place): string {
  return [sheet && `sheet ${sheet}`, row && `row ${row}`, page && `page ${page}`, path].filter(Boolean).join(', ');
}
