// Tables from finance and operations, in which the plain sum of a column is the wrong figure.
import { expect, test } from 'vitest';
import { asked, count, lines, read, said, workbook } from './read.ts';
import { totalsOf } from './samples/outcome.ts';

const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const summer = (header, july, august) =>
  lines(`Site,Month,${header}`, `Hall,2026-07,${july}`, `Hall,2026-08,${august}`);
const july = (header, ...rows) =>
  lines(
    `Meter,From,To,${header}`,
    rows.map((row) => `A,2026-07-01,2026-07-31,${row}`),
  );
const months = (...figures) => [
  ['Site', 'Jul-26', 'Aug-26'],
  ['Hall', ...figures],
];

/** Each is [file, what the proposal adds up to, what is asked about its figures]. */
const TABLES = {
  'a refund with no minus': [
    lines('Date,Litres,Type,Amount', '2026-09-14,10,Purchase,20', '2026-09-15,4,Refund,-8'),
    '6 L',
    'refunds',
  ],
  'a minus on the money alone': [lines('Date,Litres,Amount', '2026-09-14,10,20', '2026-09-15,4,-8'), '14 L', 'credit'],
  'use that is written as a loss of stock': [lines('Date,Litres', '2026-09-14,-10', '2026-09-15,-4'), '-14 L', 'signs'],
  'a pivot table with subtotals': [
    lines('Sum of kWh', 'Row Labels,Jul-26,Aug-26', 'North,30,33', 'Hall,10,11', 'Gym,20,22', 'South,7,9', 'Shop,7,9'),
    '79 kWh',
    'total-rows',
  ],
  'months under Forecast': [
    lines('Use in kWh', ',Actual,Actual,Forecast', 'Site,Jul-26,Aug-26,Sep-26', 'Hall,10,20,40'),
    '30 kWh',
    'labels',
  ],
  'rows of forecast': [summer('Source,kWh', 'Invoice,10', 'Forecast,20'), '10 kWh'],
  'a budget': [`Budget\n${summer('kWh', '10', '20')}`, '30 kWh', 'plans'],
  'a remark in another unit': [summer('kWh,Comments', '1200,', '1.25,in MWh'), '1201.25 kWh', 'remark'],
  "a heat meter's two registers": [
    lines(
      'Meter,Date,Reading (MWh),Volume (m3),Flow temp',
      'A,2026-07-31,120,3000,78',
      'A,2026-08-31,131,3200,77',
      'A,2026-09-30,140,3390,79',
    ),
    '20000 kWh',
  ],
  'the log of a tank': [
    lines('Date,Type,Litres', '2026-09-13,Delivery,5000', '2026-09-14,Issue,200', '2026-09-15,Issue,90'),
    '290 L',
    'stock',
  ],
  'ordered beside delivered': [
    lines('Ordered on,Delivery date,Ordered (L),Delivered (L)', '27/08/2026,03/09/2026,2000,1900'),
    '1900 L',
  ],
  'a multiplier that may not be applied': [
    summer('Metered kWh,Multiplier', '100,40', '90,40'),
    '190 kWh',
    'multiplier',
  ],
  'a multiplier that the readings prove': [
    july('Previous,Present,Multiplier,Usage kWh', '100,131,80,2480'),
    '2480 kWh',
  ],
  'a share that is not applied': [summer('Building kWh,Tenant share (%)', '800,12.5', '400,12.5'), '1200 kWh', 'share'],
  'use for a day on a bill': [summer('Daily usage (kWh)', '40', '42'), '82 kWh', 'daily'],
  'a kind of row that is not plain': [
    lines('Date,Refrigerant,Action,kg', '2026-09-14,R410A,Top-up,1.5', '2026-09-15,R410A,Recovered,6'),
    '1.5 kg',
    'action-recovered',
  ],
  'a summary for each card': [
    lines('Record,Date,Litres', 'Detail,2026-09-14,50', 'Detail,2026-09-15,60', 'Card summary,2026-09-30,110'),
    '110 L',
  ],
  'gross beside net': [lines('Date,Gross litres,Net litres', '2026-09-14,7500,7460'), '7500 L', 'either'],
  'rows of Scope 3': [
    lines('Month,Category,kWh', '2026-07,Purchased electricity,1000', '2026-07,T&D losses,1000'),
    '1000 kWh',
  ],
  'a rate of flow': [summer('Gas (m3/h)', '4', '5'), '9 m3', 'flow'],
  'solar power under a plain heading': [
    `Solar report\n${summer('Energy (kWh)', '10', '20')}`,
    '30 kWh generated',
    'own-power',
  ],
  'emissions in kilograms': [lines('Carbon emissions (kg)', 'Site,Jul-26,Aug-26', 'Hall,10,20'), '0 unclear', 'unit'],
  'our part under a row of totals': [
    `${summer('Building kWh,Your %,Your kWh', '800,10,80', '400,10,40')}Total,,1200,,120\n`,
    '120 kWh',
  ],
  'bills as columns': [
    lines(
      'From,2026-07-01,2026-08-01,2026-09-01',
      'To,2026-07-31,2026-08-31,2026-09-30',
      'Day kWh,10,20,30',
      'Night kWh,1,2,4',
      'Cost,5,6,7',
    ),
    '67 kWh',
  ],
  'a column among months that names none': [
    lines('Use in kWh', 'Site,Apr 2026,Toukokuu 2026,Jun 2026', 'Hall,1,2,4'),
    '5 kWh',
    'unread',
  ],
  'a cancellation with a minus': [
    july('Invoice,kWh,Status', '1,2000,Billed', '2,-2000,Cancelled', '3,950,Billed'),
    '950 kWh',
    'reversals',
  ],
  'an additive priced on the litres': [
    lines('Date,Product,Litres', '2026-09-14,Diesel,900', '2026-09-14,Diesel additive,900'),
    '900 L',
  ],
  'a rollover that may be a new meter': [
    lines(
      'Meter,Date,Reading (kWh)',
      'A,2026-06-01,98000',
      'A,2026-07-01,98500',
      'A,2026-08-01,99000',
      'A,2026-09-01,300',
    ),
    '2300 kWh',
    'rollover',
  ],
  'a shorter table above': [
    lines('Use in kWh', 'Site,Jul-25,Aug-25', 'Hall,1,2', 'Site,Jul-26,Aug-26', 'Hall,10,20', 'Gym,5,6'),
    '41 kWh',
    'above',
  ],
  'places with the names of other things': [
    lines('Month,Rolling mill (kWh),Stock room (kWh)', '2026-07,100,7', '2026-08,90,5'),
    '202 kWh',
    'added',
  ],
  'kinds of building': [lines('Site,Type,Month,kWh', 'Hall,Library,2026-07,10', 'Gym,School,2026-07,20'), '30 kWh'],
  'fuel bought in Stockport': [lines('Date,Town,Litres', '2026-09-14,Stockport,10', '2026-09-15,Leeds,4'), '14 L'],
  'a rolling year': [summer('Electricity kWh,Rolling 12 month kWh', '100,1500', '90,1490'), '190 kWh'],
  'production beside energy': [summer('Electricity kWh,Production (tonnes)', '100,7', '90,6'), '190 kWh'],
  'a main meter beside others': [summer('Main (kWh),Kitchen (kWh)', '100,20', '90,30'), '190 kWh', 'total'],
  'renewable beside all': [
    summer('Electricity (kWh),Renewable electricity (kWh)', '100,20', '90,30'),
    '190 kWh',
    'total',
  ],
  'a network and a retailer': [
    lines(
      'Account,Month,kWh',
      ['5511', '7780'].flatMap((account) => [`${account},2026-07,900`, `${account},2026-08,800`]),
    ),
    '3400 kWh',
    'twins',
  ],
  'the charges of a bill': [
    july(
      'Charge,Quantity,Unit',
      'Retail peak,300,kWh',
      'Retail off peak,200,kWh',
      'Network peak,300,kWh',
      'Market fee,500,kWh',
    ),
    '500 kWh',
  ],
  'cylinders by the piece': [
    lines('Date,Description,Qty', '2026-09-14,LPG 45kg,4', '2026-09-15,LPG 18kg,10', '2026-09-15,Rental,14'),
    '360 kg',
  ],
  'a block for each fuel': [
    lines(
      'Electricity (kWh)',
      'Site,Jul-26,Aug-26',
      'Hall,10,20',
      'Gas (m3)',
      'Site,Jul-26,Aug-26',
      'Hall,3,4',
      'Cost',
      'Hall,50,60',
    ),
    '30 kWh, 7 m3',
  ],
  'readings as columns': [
    lines('Meter readings (kWh)', 'Meter,2026-06-30,2026-07-31,2026-08-31', 'A,5000,5100,5190'),
    '190 kWh',
  ],
  'a sheet of costs under the same headings': [
    workbook({ Cost: months(5, 6), 'Use in kWh': months(10, 20) }),
    '30 kWh',
  ],
  'a summary sheet': [
    workbook({
      Summary: [
        ['Site', 'Total kWh'],
        ['Hall', 30],
      ],
      'Use in kWh': months(10, 20),
    }),
    '30 kWh',
  ],
  'a format that shows thousands': [
    workbook(
      {
        A: [
          ['Site', 'Month', 'MWh'],
          ['Hall', '2026-07', 12_000],
        ],
      },
      (book) => {
        book.getWorksheet('A').getCell('C2').numFmt = '#,##0,';
      },
    ),
    '12000 kWh',
  ],
};

test.each(Object.entries(TABLES))('%s', async (_, [file, totals, ...questions]) => {
  const reading = await read(await file);
  const open = asked(reading).filter((id) => id !== 'meter' && id !== 'account');
  expect([totalsOf(reading.records).join(', '), open], said(reading)).toEqual([totals, questions]);
});

test('a month in an unknown language is flagged, and not taken for the total of a year', async () => {
  const reading = await read(
    lines(
      'Meter,Month,kWh',
      MONTHS.map((month) => `A,${month.replace('May', 'Toukokuu')} 2025,10`),
    ),
  );
  expect(said(reading)).toContain('cannot read "Toukokuu 2025"');
});

test('twelve months in order show when a financial year starts', async () => {
  const { records, doubts } = await read(
    lines('kWh, 2024/25', `Site,${count(12, (n) => MONTHS[(n + 6) % 12])}`, `Hall,${count(12, () => 5)}`),
  );
  expect([records.map(({ start }) => start).sort()[0], doubts]).toEqual(['2024-07-01', []]);
});

test('a day that joined NEM12 files give twice counts as last updated', async () => {
  const file = (value, updated) =>
    lines(
      '100,NEM12,202609200101,A,B',
      '200,6102000001,E1,1,E1,N1,M1,KWH,30,',
      `300,20260914,${count(48, () => value)},A,,,${updated},`,
      '900',
    );
  const { records } = await read(file(2, '20260919000000') + file(1, '20260915000000'));
  expect(totalsOf(records)).toEqual(['96 kWh']);
});

test('the use beside a reading on the first of a month is that of the month before', async () => {
  const { records } = await read(
    lines('Date,Reading,Used (kWh)', '2026-07-01,4000,90', '2026-08-01,4100,100', '2026-09-01,4180,80'),
  );
  expect(records.at(-1)).toMatchObject({ start: '2026-08-01', end: '2026-08-31', quantity: '80' });
});
