// The example organisation's files, dated from the month that it has just closed. Every figure is made up.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { monthsIn, placeInYear } from '../../domain/close/range.ts';
import { addDays, addMonths, lengthOf, type Period, periodsOf, spanOf } from '../../domain/shared/days.ts';
import { dayName, monthName } from '../../domain/shared/wording.ts';
import { typeset } from './typeset.ts';

export const YEAR_START = 7;

export interface Calendar {
  /** Closed on an estimate, and since moved by a late bill. */
  month: Period;
  /** From the start of the base year to the month before. */
  history: Period[];
  baseYear: { year: string; name: string };
  /** The last year that ended before the month. */
  filedYear: { year: string; name: string };
}

export function calendarOf(month: Period): Calendar {
  const [baseYear, filedYear] = [
    placeInYear(addMonths(month, -24), YEAR_START),
    placeInYear(addMonths(month, -12), YEAR_START),
  ];
  const history = periodsOf({ start: `${baseYear.year.slice(0, 7)}-01`, end: `${addMonths(month, -1)}-01` });
  return { month, history, baseYear, filedYear };
}

const SUPPLIES = {
  electricity: { supplier: 'Example Energy', unit: 'kWh', price: 0.28, swing: 0.1 },
  'natural-gas': { supplier: 'Example Gas', unit: 'MJ', price: 0.03, swing: -0.35 },
  diesel: { supplier: 'Example Fuels', unit: 'L', price: 1.9, swing: 0.04 },
};

const [BOUGHT, VENTURE, ESTIMATED, AWAITED] = [
  'Example Couriers',
  'Example Terminal',
  'Warehouse',
  'Mount Gambier office',
];

/** With what it used in the month that has just closed. */
type Meter = [
  meter: string,
  site: string,
  state: string,
  activity: keyof typeof SUPPLIES,
  used: number,
  entity?: string,
];

const METERS: Meter[] = [
  [ESTIMATED, 'Warehouse', 'SA', 'electricity', 11_900],
  ['Warehouse gas', 'Warehouse', 'SA', 'natural-gas', 62_951],
  ['Head office', 'Head office', 'SA', 'electricity', 3209],
  ['Depot', 'Depot', 'SA', 'electricity', 5071],
  ['Depot diesel', 'Depot', 'SA', 'diesel', 3423],
  ['Workshop', 'Workshop', 'SA', 'electricity', 7054],
  ['Workshop gas', 'Workshop', 'SA', 'natural-gas', 37_194],
  ['Cold store', 'Cold store', 'SA', 'electricity', 20_499],
  ['Melbourne hub', 'Melbourne hub', 'VIC', 'electricity', 8793],
  ['Sydney hub', 'Sydney hub', 'NSW', 'electricity', 8205],
  ['Brisbane hub', 'Brisbane hub', 'QLD', 'electricity', 6548, BOUGHT],
  ['Port terminal', 'Port terminal', 'VIC', 'electricity', 9620, VENTURE],
  ['Hobart office', 'Hobart office', 'TAS', 'electricity', 1350],
  [AWAITED, AWAITED, 'SA', 'electricity', 940],
];

const accountOf = (meter: string): number => 70_011 + METERS.findIndex(([name]) => name === meter);
const csv = (heading: string, rows: readonly unknown[][]): string =>
  `${[heading, ...rows.map((row) => row.join())].join('\n')}\n`;

/** Use follows the southern seasons, and was about 6% higher a year before. */
function usedIn(period: Period, [, , , activity, used]: Meter, { month, history }: Calendar): number {
  const season = (each: Period): number =>
    lengthOf(spanOf(each)) * (1 + SUPPLIES[activity].swing * Math.cos(((Number(each.slice(5)) - 1) * Math.PI) / 6));
  const ago = period === month ? 0 : history.length - history.indexOf(period);
  return Math.round(used * (season(period) / season(month)) * (1 + 0.005 * ago + 0.015 * Math.sin(ago * used)));
}

const BILLS = 'meter,start,end,quantity,unit,supplier,account,invoice,cost,currency';

function billOf(period: Period, meter: Meter, calendar: Calendar, series = 'N'): unknown[] {
  const [name, , , activity] = meter;
  const [{ supplier, unit, price }, used, account] = [
    SUPPLIES[activity],
    usedIn(period, meter, calendar),
    accountOf(name),
  ];
  const { start, end } = activity === 'diesel' ? { start: `${period}-14`, end: '' } : spanOf(period);
  return [
    name,
    start,
    end,
    used,
    unit,
    supplier,
    account,
    `${series}${account}-${period}`,
    (used * price).toFixed(2),
    'AUD',
  ];
}

function lateBill(month: Period): Promise<Buffer> {
  const { start, end } = spanOf(month);
  const days = lengthOf({ start, end });
  const money = (dollars: number): string =>
    `$${dollars.toLocaleString('en', { minimumFractionDigits: 2, maximumFractionDigits: 2 })}`.padStart(9);
  const subtotal = 3332 + days * 1.5;
  return typeset(`^Example Energy                                            Electricity tax invoice

Example Freight, Warehouse

Invoice number      INV-9
Issue date          ${dayName(addDays(end, 1))}
Account             ${accountOf(ESTIMATED)}
Meter               2001045871
Billing period      ${dayName(start)} to ${dayName(end)} (${days} days)

^Usage

Previous reading (actual)                                 418,250
Current reading (actual)                                  430,150
Total usage                                               11,900 kWh

^Charges

Description               Quantity          Rate             Amount
Electricity used          11,900 kWh        $0.2800       $3,332.00
Daily supply charge       ${days} days           $1.5000       ${money(days * 1.5)}
Subtotal                                                  ${money(subtotal)}
GST 10%                                                   ${money(subtotal * 0.1)}
Total due                                                 ${money(subtotal * 1.1)}

A made-up bill from a made-up supplier, for the Closebook demo.`);
}

export async function writeFiles(folder: string, calendar: Calendar): Promise<void> {
  const { month, history, filedYear } = calendar;
  const { start, end } = spanOf(month);
  const bills = (periods: Period[], meters = METERS, series?: string): string =>
    csv(
      BILLS,
      periods.flatMap((period) => meters.map((meter) => billOf(period, meter, calendar, series))),
    );
  const files = {
    'entities.csv': csv('entity,category,interest,operated,from', [
      [BOUGHT, 'subsidiary', 100, 'yes', `${monthsIn(filedYear.year)[6]}-01`],
      [VENTURE, 'joint', 50, 'no', ''],
    ]),
    'scope.csv': csv(
      'site,region,meter,activity,from,account,aliases,use,entity',
      METERS.map(([meter, site, state, activity, , entity]) => [
        ...[site, `AU-${state}`, meter, activity, `${history[0]}-01`, accountOf(meter)],
        ...[meter === ESTIMATED ? 2001045871 : '', activity === 'diesel' ? 'transport' : 'stationary', entity],
      ]),
    ),
    'history/bills.csv': bills(history),
    'month/bills.csv': bills(
      [month],
      METERS.filter(([meter]) => meter !== ESTIMATED && meter !== AWAITED),
    ),
    'month/warehouse-estimate.csv': csv('meter,start,end,quantity,unit,quality', [
      [ESTIMATED, start, end, 12_400, 'kWh', 'estimated'],
    ]),
    'late/depot-logbook.csv': csv('meter,start,quantity,unit', [['Depot diesel', `${month}-27`, 55, 'gal']]),
    'late/head-office-resent.csv': bills(
      [month],
      METERS.filter(([meter]) => meter === 'Head office'),
      'R',
    ),
    [`late/warehouse-${monthName(month).toLowerCase()}.pdf`]: await lateBill(month),
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}
