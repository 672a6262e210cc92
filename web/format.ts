// Figures stay decimal strings, and are rounded here, once.
import { activityName } from '../domain/meters/activity.ts';
import { abs, compare, type Decimal, isNegative, times } from '../domain/shared/decimal.ts';
import { capitalised, figure, monthName } from '../domain/shared/wording.ts';

export { capitalised, counted, dayName, listed, monthName, periodName, spanName } from '../domain/shared/wording.ts';

export const UNKNOWN = '—';

const typeset = (text: string): string => text.replace('-', '−');

/** With exactly this many places, so that a column lines up. */
export function fixed(value: Decimal | null, places: number): string {
  if (value === null) return UNKNOWN;
  const [whole, fraction = ''] = figure(value, places).split('.');
  return typeset(places > 0 ? `${whole}.${fraction.padEnd(places, '0')}` : `${whole}`);
}

export const unitName = (unit: string | null): string => (unit === 'm3' ? 'm³' : (unit ?? ''));

export const quantity = (value: Decimal | null, unit: string | null = null, places = 3): string =>
  value === null ? UNKNOWN : `${typeset(figure(value, places))} ${unitName(unit)}`.trim();

/** For where room is short: whole units, unless the figure is small. */
export const measure = (value: Decimal, unit: string | null): string =>
  quantity(value, unit, compare(abs(value), '100') < 0 ? 3 : 0);

/** Kilograms as tonnes, without the unit. What is too small to show is not shown as zero. */
export function tonnes(kg: Decimal | null): string {
  if (kg === null) return UNKNOWN;
  return fixed(times(kg, '0.001'), kg !== '0' && compare(abs(kg), '5') < 0 ? 5 : 2);
}

export const kilograms = (kg: Decimal | null): string => (kg === null ? 'Not calculated' : `${fixed(kg, 1)} kg CO₂e`);

/** Puts a plus before an increase. */
export const signed = (value: Decimal | null, show: (value: Decimal | null) => string): string =>
  value === null || value === '0' || isNegative(value) ? show(value) : `+${show(value)}`;

export const activityLabel = (activity: string): string => capitalised(activityName(activity));
export const shortMonth = (period: string): string => monthName(period).slice(0, 3);
/** "needs-review" as "Needs review". */
export const words = (code: string): string => capitalised(code.replaceAll('-', ' '));

export const moment = (instant: string, timeZone: string): string =>
  new Intl.DateTimeFormat('en-GB', { dateStyle: 'medium', timeStyle: 'short', timeZone }).format(new Date(instant));

export const fileSize = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
