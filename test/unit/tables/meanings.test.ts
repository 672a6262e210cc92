import { expect, test } from 'vitest';
import { asked, count, read, said, two } from './read.ts';
import { at, oneDay, text, twoDays } from './samples/make.ts';
import { totalsOf } from './samples/outcome.ts';

const days = (header, figures) => text(`Meter,Date,${header}`, `A,2026-09-14,${figures}`, `A,2026-09-15,${figures}`);
const months = (header, ...rows) =>
  text(
    `Site,Month,${header}`,
    rows.map((row, n) => `Hall,2026-${two(n + 1)},${row}`),
  );
const card = (header, first, second) =>
  text(`Date,Card,Product,${header}`, `2026-09-14,1,Diesel,${first}`, `2026-09-15,1,Diesel,${second}`);
const wide = (...rows) => text('Site,Unit,Jul 2026,Aug 2026', 'Hall,kWh,100,90', 'Gym,kWh,30,20', rows);
const READINGS = ['2026-07-01,1000', '2026-08-01,1010', '2026-09-01,1030'];
const STAMP = 'YYYY-MM-DD HH:mm';

/** Each is [file, what it adds up to, what is asked about its figures]. */
const FILES = {
  'generation in German': [days('Stromerzeugung (kWh)', 5), '10 kWh generated'],
  'generation in Italian': [days('Energia prodotta (kWh)', 5), '10 kWh generated'],
  'feed-in in French': [days('Énergie injectée (kWh)', 5), '10 kWh fed-in'],
  'bought beside sold': [days('Electricity bought (kWh),Electricity sold (kWh)', '5,1'), '10 kWh, 2 kWh fed-in'],
  'the grid beside the load': [days('Yield(kWh),Load(kWh),Grid(kWh)', '8,10,5'), '10 kWh, 16 kWh generated'],
  'a yield beside its peak': [days('Yield (kWh),Peak power (kW)', '8,2'), '16 kWh generated'],
  'a load with no import': [
    days('Consumption (kWh),Generation (kWh),Export (kWh)', '10,8,3'),
    '20 kWh, 6 kWh fed-in, 16 kWh generated',
    'own-power',
  ],
  'a direction above the table': [text('Direction,Export', days('kWh', 5)), '10 kWh fed-in', 'own-power'],
  'a heat pump': [days('Electricity used (kWh),Heat delivered (kWh),COP', '5,15,3'), '10 kWh'],
  'three phases': [days('L1 (kWh),L2 (kWh),L3 (kWh)', '5,2,1'), '16 kWh'],
  benchmarks: [months('kWh,PY kWh,Typical (kWh)', '100,120,150', '90,95,150'), '190 kWh'],
  thousands: [months("Electricity ('000 kWh),Gas (100 m3)", '1.5,3', '2,4'), '3500 kWh, 700 m3', 'scale-1', 'scale-2'],
  'readings in tens': [text('Date,Reading (kWh x10)', READINGS), '300 kWh', 'scale-1'],
  'a multiplier above the table': [text('Multiplier,40', 'Date,Reading (kWh)', READINGS), '1200 kWh'],
  'two units in a heading': [months('Usage (kWh or m3)', 100, 90), '190 kWh', 'two-units'],
  'a year in each month': [months('Annual use (kWh)', 100, 90), '190 kWh', 'annual'],
  'use to date': [months('Consumption to date (kWh)', 100, 210, 300), '200 kWh', 'read-on'],
  'every third month': [months('kWh', 30, '', '', 33, '', '', 31), '94 kWh', 'quarters'],
  'a reading still to come': [months('Reading,Used (kWh)', '1100,100', '1190,90', ',-1190'), '190 kWh'],
  'rows of statistics': [wide('Year to date,kWh,130,240', 'Maximum,kWh,100,90', 'Pool,kWh,1,2'), '243 kWh'],
  'credits by their letter': [card('Litres,Debit/Credit', '50,D', '20,C'), '30 L', 'refunds'],
  'private fuel': [card('Litres,Use', '50,Business', '20,Private'), '70 L', 'unlike'],
  'rows that are marked out': [months('kWh,Include', '100,Yes', '90,No'), '100 kWh', 'marked'],
  'a price for each litre': [card('Quantity,Price per litre', '50,1.4', '20,1.5'), '70 L'],
  'the stock of a tank': [card('Opening (L),Used (L),Closing (L)', '900,300,600', '600,200,400'), '500 L'],
  'a spike': [
    text(
      'Meter,Date,kWh',
      count(12, (n) => `A,2026-09-${n + 10},${n === 4 ? 99_000 : 5}`),
    ),
    '99055 kWh',
    'spike',
  ],
  'registers that are named with their unit': [
    text(
      'Meter,Read Value,Read Type,Read Date',
      count(3, (n) => [
        `A,${1000 + n * 5},Day Import Register (kWh),2026-09-1${n}`,
        `A,${3000 + n * 2},Night Import Register (kWh),2026-09-1${n}`,
      ]),
    ),
    '14 kWh',
  ],
  "each day's total among its hours": [
    text(
      'Date,Time,kWh',
      oneDay(60, (minutes) => `${at(minutes, 'YYYY-MM-DD,HH:mm')},2`),
      '2026-09-14,Total,48',
    ),
    '48 kWh',
  ],
};

const figuresAsked = (reading) => asked(reading).filter((id) => !/^(meter|account)\b/.test(id));

test.each(Object.entries(FILES))('a table with %s', async (_, [file, totals, ...doubts]) => {
  const reading = await read(file);
  expect([totalsOf(reading.records).join(', '), figuresAsked(reading)], said(reading)).toEqual([totals, doubts]);
});

test('use beside readings begins at the opening reading', async () => {
  const { records } = await read(
    text('Date,Reading,Used (kWh)', '2026-06-20,1000,', '2026-08-01,1100,100', '2026-09-01,1190,90'),
  );
  expect(records.map(({ start, end }) => `${start}..${end}`)).toEqual([
    '2026-06-20..2026-07-31',
    '2026-08-01..2026-08-31',
  ]);
});

test('local time is read where UTC stands beside it', async () => {
  const rows = twoDays(60, (minutes) => `${at(minutes - 600, STAMP)},${at(minutes, STAMP)},1`);
  const { records } = await read(text('datetime_utc,datetime_local,kWh', rows));
  expect(records.map(({ start, quantity }) => `${start} ${quantity}`)).toEqual(['2026-09-14 24', '2026-09-15 24']);
});
