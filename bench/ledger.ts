// A made-up estate of 10,000 meters, two to a site, with one bill a month each.
import { closeSync, openSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { addMonths, type Period, spanOf } from '../domain/shared/days.ts';
import { decimal } from '../domain/shared/decimal.ts';
import { mustEqual } from './measure.ts';
import type { Server } from './server.ts';

export const METERS = 10_000;
export const LAST_MONTH = '2026-09';
export const BILL_COLUMNS = 'meter,start,end,quantity,unit,quality,supplier,account,invoice,line'.split(',');

export const meterName = (meter: number): string => `M${100_000 + meter}`;
const isGas = (meter: number): boolean => meter % 2 === 1;
const tenthsOf = (meter: number, monthsBack: number): number =>
  5000 + ((meter * 7919 + (monthsBack + 1) * 104_729) % 190_000);

export function billRow(meter: number, period: Period, quantity: string, invoice: string, quality = 'actual'): string {
  const { start, end } = spanOf(period);
  const supplier = isGas(meter) ? 'Sample Gas' : 'Sample Power';
  return `${meterName(meter)},${start},${end},${quantity},kWh,${quality},${supplier},${700_000 + meter},${invoice},1\n`;
}

/** The last month of every hundredth meter is an estimate, for a late bill to replace. */
export const ESTIMATED_EVERY = 100;

export interface Bills {
  file: string;
  months: number;
  /** How many months before the last month its newest is. */
  first: number;
}

/** Month after month, as an export of several years is ordered. */
export function writeBills(scratch: string, months: number, first = 0): Bills {
  const file = join(scratch, `bills-${months}.csv`);
  const out = openSync(file, 'w');
  writeSync(out, `${BILL_COLUMNS.join()}\n`);
  for (let back = months - 1 + first; back >= first; back -= 1) {
    const rows = Array.from({ length: METERS }, (_, meter) => {
      const quality = back === 0 && meter % ESTIMATED_EVERY === 0 ? 'estimated' : 'actual';
      const quantity = (tenthsOf(meter, back) / 10).toFixed(1);
      return billRow(meter, addMonths(LAST_MONTH, -back), quantity, `INV-${500 - back}-${100_000 + meter}`, quality);
    });
    writeSync(out, rows.join(''));
  }
  closeSync(out);
  return { file, months, first };
}

export const writeNextMonth = (scratch: string): Bills => writeBills(scratch, 1, -1);

function writeTable(scratch: string, name: string, header: string, rows: readonly string[]): string {
  writeFileSync(join(scratch, name), [header, ...rows, ''].join('\n'));
  return join(scratch, name);
}

/** Own factors, so that every month is calculated whatever the built-in editions cover. */
export async function addMeters(
  server: Server,
  scratch: string,
  rows: readonly string[],
  ...more: string[]
): Promise<void> {
  const factors = ['electricity,AU,2010-01-01,2030-12-31,kWh,0.5', 'natural-gas,AU,2010-01-01,2030-12-31,kWh,0.185'];
  const header = 'id,version,activity,region,from,to,unit,kg_co2e,source';
  const numbered = factors.map((factor, index) => `sample-${index},1,${factor},Made up`);
  await server.command('factors', 'import', writeTable(scratch, 'factors.csv', header, numbered));
  await server.command(
    'scope',
    'import',
    writeTable(scratch, 'scope.csv', ['site,region,meter,activity,from', ...more].join(), rows),
  );
}

export function addEstate(server: Server, scratch: string, { months }: Bills): Promise<void> {
  const from = `${addMonths(LAST_MONTH, 1 - months)}-01`;
  const row = (_: unknown, meter: number): string =>
    `Site ${Math.floor(meter / 2)},AU-NSW,${meterName(meter)},${isGas(meter) ? 'natural-gas' : 'electricity'},${from}`;
  return addMeters(server, scratch, Array.from({ length: METERS }, row));
}

/** Every month's quantities and emissions, against whole-number sums of what was written. */
export async function checkTotals(server: Server, { months, first }: Bills): Promise<void> {
  for (let back = first; back < months + Math.min(first, 0); back += 1) {
    const period = addMonths(LAST_MONTH, -back);
    const report = await server.api.get(`/periods/${period}`, { limit: 1 });
    let [power, gas] = [0, 0];
    for (let meter = 0; meter < METERS; meter += 2)
      [power, gas] = [power + tenthsOf(meter, back), gas + tenthsOf(meter + 1, back)];
    const { totals, emissions, openItems, mismatches } = report;
    mustEqual(
      period,
      [...totals.map(({ quantity }) => quantity), emissions.scope2Location, emissions.scope1, openItems, ...mismatches],
      [`${power}e-1`, `${gas}e-1`, `${power * 5}e-2`, `${gas * 185}e-4`, 0].map(decimal),
    );
  }
}
