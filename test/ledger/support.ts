import { onTestFinished } from 'vitest';
import { Book } from '../support/book.ts';
import * as tables from '../support/tables.ts';

export const [AUG, SEP, OCT] = ['2026-08', '2026-09', '2026-10'];

export async function open(...meters) {
  const book = await Book.open(
    ...(meters.length > 0 ? meters : [{ meter: 'WH' }, { meter: 'TANK', activity: 'diesel' }]),
  );
  onTestFinished(() => book.dispose());
  return book;
}

export const bill = (invoice, quantity, more) => tables.bill('WH', SEP, invoice, quantity, more);
export const estimate = (quantity, more) => tables.estimate('WH', SEP, quantity, more);
export const fill = (quantity, more) => ({ meter: 'TANK', start: '2026-09-14', unit: 'L', quantity, ...more });
export const days = (start, end) => ({ start: `2026-${start}`, end: `2026-${end}` });

/** A NEM12 file. Each day is [date, kWh in every half hour, options]. */
export function nem12(...readings) {
  const lines = readings.flatMap(([date, each, { channel = 'E1', flag = 'A', stamp = '', events = [] } = {}]) => [
    `200,WH,E1E2B1,1,${channel},N1,1,kWh,30,`,
    `300,2026${date.replace('-', '')},${Array(48).fill(each)},${events.length > 0 ? 'V' : flag},,,${stamp},`,
    ...events.map((event) => `400,${event},,`),
  ]);
  return ['100,NEM12,202610010000,A,B', ...lines, '900', ''].join('\n');
}

export const wholeSeptember = (each, options) =>
  Array.from({ length: 30 }, (_, i) => [`09-${String(i + 1).padStart(2, '0')}`, each, options]);
