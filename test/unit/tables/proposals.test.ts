import { describe, expect, test } from 'vitest';
import { corrected } from '../../../readers/tables/contracts/correction.ts';
import { yamlOf } from '../../../readers/tables/contracts/yaml.ts';
import { asked, brief, count, lines, read, readUnder, said, two, workbook } from './read.ts';

const halfHours = (make) => count(48, (n) => make(`${two(n >> 1)}:${n % 2 ? '30' : '00'}`, n));
const hours = (make) => count(24, (n) => make(two(n), n));

const TABLES = {
  'bills with a total row': [
    lines(
      'Site,Account No,Period From,Period To,Consumption (kWh),Cost',
      'Depot,100200,15/08/2026,14/09/2026,"1,200.5",$310.20',
      'Depot,100200,15/09/2026,14/10/2026,900,$250.00',
      'Total,,,,"2,100.5",$560.20',
    ),
    ['2026-08-15..2026-09-14 1200.5 kWh', '2026-09-15..2026-10-14 900 kWh'],
  ],
  'bills that share their boundary day': [
    lines('MPRN;Von;Bis;Verbrauch m³', '7001;09.11.2026;12.12.2026;120,5', '7001;12.12.2026;14.01.2027;200'),
    ['7001 2026-11-09..2026-12-11 120.5 m3', '7001 2026-12-12..2027-01-13 200 m3'],
  ],
  'peak and off-peak rows': [
    lines('Meter No,From,To,Tariff,kWh', 'A1,2026-09-01,2026-09-30,Peak,70', 'A1,2026-09-01,2026-09-30,Night,30'),
    ['A1 Peak 2026-09-01..2026-09-30 70 kWh', 'A1 Night 2026-09-01..2026-09-30 30 kWh'],
  ],
  'peak and off-peak columns beside their total': [
    lines('Meter No,From,To,Peak kWh,Off-peak kWh,Total kWh,Demand kW', 'A1,2026-09-01,2026-09-30,70,30,100,12'),
    ['A1 2026-09-01..2026-09-30 100 kWh'],
  ],
  "a bill's quantity on each of its lines": [
    lines(
      'Invoice No,Meter ID,From,To,Charge,Usage kWh,Amount $',
      'I-1,A1,2026-09-01,2026-09-30,Energy,500,100',
      'I-1,A1,2026-09-01,2026-09-30,Network,500,40',
    ),
    ['A1 2026-09-01..2026-09-30 500 kWh'],
  ],
  'months as columns': [
    lines(
      'Electricity in kWh',
      'Shop,Jan-26,Feb-26,Mar-26,Total',
      'North,10,20,,30',
      'South,1,2,,3',
      'Total,11,22,,33',
    ),
    [
      'North 2026-01-01..2026-01-31 10 kWh',
      'North 2026-02-01..2026-02-28 20 kWh',
      'South 2026-01-01..2026-01-31 1 kWh',
      'South 2026-02-01..2026-02-28 2 kWh',
    ],
  ],
  'bare months as columns, with a year': [
    lines('Site,Year,Unit,Jan,Feb', 'North,2026,MWh,1,2'),
    ['North 2026-01-01..2026-01-31 1000 kWh', 'North 2026-02-01..2026-02-28 2000 kWh'],
  ],
  'a year and a month, with two activities': [
    lines('Building,Year,Month,Electricity (kWh),Gas (m3),Water (m3)', 'Hall,2026,September,100,7,55'),
    ['Hall 2026-09-01..2026-09-30 100 kWh', 'Hall 2026-09-01..2026-09-30 7 m3'],
  ],
  'a month a row': [
    lines('Site,Month,kWh', 'Hall,2026-08,5', 'Hall,2026-09,6'),
    ['Hall 2026-08-01..2026-08-31 5 kWh', 'Hall 2026-09-01..2026-09-30 6 kWh'],
  ],
  'a read date and a number of days': [
    lines(
      'Account Number: 4400123',
      '',
      'Read Date,Days,Reading,Usage (CCF),Read Type',
      '10/15/2026,30,5120,10,Estimated',
      '9/15/2026,31,5110,20,Actual',
    ),
    ['2026-09-15..2026-10-14 28.316846592 m3 estimated', '2026-08-15..2026-09-14 56.633693184 m3'],
  ],
  'half hours as columns': [
    lines(
      `MPAN,Date,${halfHours((time) => time)},Total kWh`,
      `190001,2026-09-14,${halfHours(() => 0.5)},24`,
      `190001,2026-09-15,${halfHours((_, n) => (n < 40 ? 1 : ''))},40`,
    ),
    ['190001 2026-09-14 24 kWh', '190001 2026-09-15 40 kWh incomplete'],
  ],
  'numbered half hours as columns, each with a flag': [
    lines(
      `MPAN,Date,${halfHours((_, n) => `kWh_${n + 1},Type_${n + 1}`)}`,
      `190001,14/09/2026,${halfHours(() => '2,A')}`,
    ),
    ['190001 2026-09-14 96 kWh'],
  ],
  'start and end stamps with offsets': [
    lines(
      'Meter,Consumption (kWh), Start, End',
      hours(
        (hour, n) =>
          `A,0.5,2026-09-14T${hour}:00:00+01:00,2026-09-${n === 23 ? '15T00' : `14T${two(n + 1)}`}:00:00+01:00`,
      ),
    ),
    ['A 2026-09-14 12 kWh'],
  ],
  'mean power in twelve-hour time, newest first': [
    lines(
      'Meter ID,Date,Time,Average kW',
      halfHours((time, n) => `A,9/14/2026,${(n >> 1) % 12 || 12}${time.slice(2)} ${n < 24 ? 'AM' : 'PM'},3`).reverse(),
    ),
    ['A 2026-09-14 72 kWh'],
  ],
  'hours by their number': [
    lines(
      'CUPS;Fecha;Hora;Consumo_kWh;Metodo_obtencion',
      hours((_, n) => `ES01;14/09/2026;${n + 1};0,25;R`),
    ),
    ['ES01 2026-09-14 6 kWh'],
  ],
  'time ranges': [
    lines(
      'NMI,Date,Interval,kWh',
      hours((hour, n) => `N1,2026-09-14,${hour}:00-${two(n + 1)}:00,1`),
    ),
    ['N1 2026-09-14 24 kWh'],
  ],
  'import, export and generation as columns': [
    lines(
      'Meter,Timestamp,Import (Wh),Export (Wh),Solar production (Wh)',
      hours((hour) => `A,2026-09-14 ${hour}:00,100,10,999`),
    ),
    ['A 2026-09-14 2.4 kWh', 'A 2026-09-14 0.24 kWh fed-in', 'A 2026-09-14 23.976 kWh generated'],
  ],
  'directions as rows, under a tariff that changes through the day': [
    lines(
      'EAN;Van datum;Van tijdstip;Register;Volume;Eenheid',
      hours((hour, n) =>
        ['Afname', 'Injectie'].map(
          (flow, i) => `541;14-09-2026;${hour}:00:00;${flow} ${n < 7 ? 'Nacht' : 'Dag'};${i ? '0,1' : '1,5'};kWh`,
        ),
      ).flat(),
    ),
    ['541 2026-09-14 36 kWh', '541 2026-09-14 2.4 kWh fed-in'],
  ],
  'meters as columns': [
    lines('Daily use in kWh', 'Date,Kitchen,Pool', '2026-09-14,5,9', '2026-09-15,6,7'),
    ['Kitchen 2026-09-14 5 kWh', 'Kitchen 2026-09-15 6 kWh', 'Pool 2026-09-14 9 kWh', 'Pool 2026-09-15 7 kWh'],
  ],
  'readings that roll over, with a multiplier': [
    lines(
      'Meter,Date,Reading (kWh),Multiplier',
      'A,2026-07-01,99700,40',
      'A,2026-08-01,99900,40',
      'A,2026-09-01,00150,40',
      'A,2026-10-01,00300,40',
    ),
    ['A 2026-07-01..2026-07-31 8000 kWh', 'A 2026-08-01..2026-08-31 10000 kWh', 'A 2026-09-01..2026-09-30 6000 kWh'],
  ],
  'readings across a meter swap': [
    lines(
      'MPAN,Serial,Read date,Reading kWh',
      '19,OLD,2026-08-01,5000',
      '19,OLD,2026-08-20,5200',
      '19,NEW,2026-08-20,3',
      '19,NEW,2026-09-01,103',
    ),
    ['19 2026-08-01..2026-08-19 200 kWh', '19 2026-08-20..2026-08-31 100 kWh'],
  ],
  'previous and present readings': [
    lines('Meter,From,To,Previous reading,Present reading,Unit', 'A,2026-09-01,2026-10-01,100,350,kWh'),
    ['A 2026-09-01..2026-09-30 250 kWh'],
  ],
  'running totals under a heading that does not say so': [
    lines(
      'Meter,time,Import T1 kWh,Import T2 kWh',
      hours((hour, n) => `A,2026-09-14 ${hour}:00,${1000 + n},${500 + 2 * n}`),
      'A,2026-09-15 00:00,1024,548',
    ),
    ['A Import T1 kWh 2026-09-14 24 kWh', 'A Import T2 kWh 2026-09-14 48 kWh'],
  ],
  'fuel cards': [
    lines(
      'Account,Card,Posted,Transaction Date,Site,Product,Litres,Price per litre,Odometer',
      '7700,1,2026-10-01,2026-09-29,Highway,Premium Diesel,50.5,1.9,12000',
      '7700,1,2026-10-01,2026-09-29,Highway,AdBlue,10,1.1,12000',
      '7700,2,2026-10-01,2026-09-30,Town,Unleaded 91,30,1.8,800',
    ),
    ['2026-09-29 50.5 L', '2026-09-30 30 L'],
  ],
};

describe('a proposed contract', () => {
  test.each(Object.entries(TABLES))('reads %s', async (_, [table, records]) => {
    const proposal = await read(table);
    expect([proposal.outcome, ...brief(proposal).sort()], said(proposal)).toEqual([
      'needs-review',
      ...records.toSorted(),
    ]);
    expect(asked(proposal)).toEqual([]);
    const again = await readUnder(yamlOf(proposal.toConfirm.draft.contract), table);
    expect([again.outcome, ...brief(again)], said(again)).toEqual(['parsed', ...brief(proposal)]);
  });

  test('finds the table in a workbook, past a cover sheet and a title', async () => {
    const rows = [
      ['Energy report'],
      [],
      ['Site', 'Month', 'Usage (MWh)'],
      ['Hall', new Date('2026-08-01'), 1.234],
      ['Hall', new Date('2026-09-01'), 2],
    ];
    expect(brief(await read(await workbook({ Cover: [['Prepared for', 'Finance']], Data: rows })))).toEqual([
      'Hall 2026-08-01..2026-08-31 1234 kWh',
      'Hall 2026-09-01..2026-09-30 2000 kWh',
    ]);
  });

  test('asks what the file cannot settle, and reads it as answered', async () => {
    const table = lines('From;To;Gas used', '03/04/2026;05/06/2026;1.000');
    const proposal = await read(table);
    expect(asked(proposal)).toEqual(['date-order', 'decimal-mark', 'end-dates', 'meter', 'unit']);
    const answers = {
      'date-order': 'month-first',
      'decimal-mark': ',',
      'end-dates': 'exclusive',
      meter: 'Boiler',
      unit: 'm3',
    };
    const { contract, open } = corrected(proposal.toConfirm.draft, { answers });
    expect(open).toEqual([]);
    expect(brief(await readUnder(contract, table))).toEqual(['Boiler 2026-03-04..2026-05-05 1000 m3']);
  });

  test.each([
    ['stamps', lines('Meter,Time,kWh', 'A,2026-09-14 10:00,1', 'A,2026-09-14 11:00,3', 'A,2026-09-14 12:00,1')],
    [
      'time-zone',
      lines(
        'Meter,Start,kWh',
        hours((hour) => `A,2026-09-14T${hour}:00:00Z,1`),
      ),
    ],
    ['gallons-gal', lines('Account,Date,Product,Quantity,Unit', '7700,2026-09-14,Diesel,10,gal')],
    ['encoding', Buffer.from(lines('Site,Month,kWh', 'Café,2026-09,5'), 'latin1')],
  ])('asks about %s', async (question, table) => {
    expect(asked(await read(table))).toEqual([question]);
  });

  test('reads headings and names in the encoding that the reviewer gives', async () => {
    const table = Buffer.from(lines('Zählernummer;Monat;Verbrauch m³', 'Café 1;09.2026;5,5'), 'latin1');
    const { contract } = corrected((await read(table)).toConfirm.draft, { answers: { encoding: 'windows-1252' } });
    const reading = await readUnder(contract, table);
    expect([reading.outcome, ...brief(reading)]).toEqual(['parsed', 'Café 1 2026-09-01..2026-09-30 5.5 m3']);
  });

  test('is not made for text without dates and quantities', async () => {
    const reading = await read(lines('Name,Phone', 'Reception,5550100'));
    expect([reading.outcome, said(reading)]).toEqual([
      'failed',
      expect.stringContaining('No table of dates and quantities'),
    ]);
  });
});
