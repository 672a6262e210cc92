// Tables as people keep them. Each is [file, what it adds up to, the days it covers, what must be asked].
import { count, workbook } from '../read.ts';
import { at, BOTH, text, twoDays } from './make.ts';

const SUMMER = '2026-07-01..2026-08-31';
const YEAR = '2025-01-01..2025-12-31';
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const use = (n) => 100 + ((n * 37) % 50);
const summer = (header, july, august) => text(`Site,Month,${header}`, `Hall,2026-07,${july}`, `Hall,2026-08,${august}`);

/** Read with no doubt about the figures. */
export const SURE = {
  'years as columns': [
    text('Building,Unit,2024,2025', 'Hall,kWh,100,150', 'Gym,MWh,1,2'),
    '3250 kWh',
    '2024-01-01..2025-12-31',
  ],
  'years as columns, each with use and cost': [
    text('Site,2024 kWh,2024 Cost,2025 kWh,2025 Cost', 'Hall,100,30,150,45', 'Gym,10,3,20,6'),
    '280 kWh',
    '2024-01-01..2025-12-31',
  ],
  'months as rows and years as columns': [
    text(
      'Electricity use (kWh)',
      'Month,2024,2025',
      MONTHS.map((month) => `${month},10,20`),
      'Total,120,240',
    ),
    '360 kWh',
    '2024-01-01..2025-12-31',
  ],
  'quarters as columns, beside their year': [
    text('Site,Unit,Q1 2025,Q2 2025,Q3 2025,Q4 2025,2025', 'Hall,kWh,1,2,3,4,10'),
    '10 kWh',
    YEAR,
  ],
  'bare months as columns, with the year in the title': [
    text('Gas in m3, 2025', `Site,${MONTHS},Total`, `Hall,${MONTHS.map(() => 5)},60`, `Gym,${MONTHS.map(() => 1)},12`),
    '72 m3',
    YEAR,
  ],
  'numbered quarters': [
    text(
      'Site,Year,Quarter,kWh',
      count(4, (n) => `Hall,2025,${n + 1},${use(n)}`),
    ),
    '472 kWh',
    YEAR,
  ],
  'a year that is written once': [
    text(
      'Year,Month,Electricity (kWh)',
      MONTHS.map((month, n) => `${n ? '' : 2025},${month},${use(n)}`),
    ),
    '1492 kWh',
    YEAR,
  ],
  'rising use, year by year': [
    text(
      'Year,Consumption (MWh)',
      count(14, (n) => `${2012 + n},${100 + n}`),
    ),
    '1491000 kWh',
    '2012-01-01..2025-12-31',
  ],
  'a year that ends on a date, with totals and intensities': [
    text(
      'Property Name,Year Ending,Floor area (m²),Electricity (kWh),Electricity (GJ),Natural Gas (GJ),Site Energy Use (GJ),Source Energy Use (GJ),Site EUI (GJ/m²),Emissions (t CO2e)',
      'Hall,2025-12-31,900,10000,36,72,108,150,0.12,5',
      'Gym,2025-12-31,500,5000,18,Not Available,18,35,0.04,1',
    ),
    '35000 kWh',
    YEAR,
  ],
  weeks: [text('Meter,Week ending,kWh', 'A,2026-09-13,70', 'A,2026-09-20,60'), '130 kWh', '2026-09-07..2026-09-20'],
  'rows of use, cost and carbon': [
    text(
      'Measure,Jul-26,Aug-26',
      'Electricity (kWh),100,200',
      'Electricity cost (£),30,60',
      'Gas (m3),7,8',
      'Carbon (kg CO2e),35,57',
    ),
    '300 kWh, 15 m3',
    SUMMER,
  ],
  'rows that give a fuel again as energy': [
    text(',2024,2025', 'Diesel (litres),1000,2000', 'Diesel (GJ),38.6,77.2', 'Petrol (litres),10,20'),
    '3030 L',
    '2024-01-01..2025-12-31',
  ],
  'rows of actuals and budgets': [
    text(
      'Site,Month,Scenario,kWh',
      ['07', '08'].map((month) => [`Hall,2026-${month},Actual,90`, `Hall,2026-${month},Budget,100`]),
    ),
    '180 kWh',
    SUMMER,
  ],
  'rows of fuels, and of all of them together': [
    text(
      'building,date,type,unit,value',
      ['07', '08'].map((month) =>
        ['Electric,kWh,1000', 'Steam,GJ,3.6', 'Combined,GJ,7.2'].map((row) => `B1,2026-${month}-01,${row}`),
      ),
    ),
    '4000 kWh',
    SUMMER,
  ],
  'a row for all sites': [
    text(
      'Site,Month,kWh',
      ['07', '08'].map((month) =>
        ['Hall,5', 'Gym,7', 'All sites,12'].map((row) => row.replace(',', `,2026-${month},`)),
      ),
    ),
    '24 kWh',
    SUMMER,
  ],
  'gas as volume beside its energy': [summer('Gas (m3),Energy (kWh)', '100,1110', '50,556'), '1666 kWh', SUMMER],
  'electricity beside gas, with no fuel named': [
    summer('Usage (kWh),Usage (therms)', '1000,0', '900,36'),
    '2955.05585262 kWh',
    SUMMER,
  ],
  'a target, an average and last year': [
    summer(
      'Use (kWh),Target (kWh),Daily average (kWh),Last year (kWh),kWh/m2',
      '310,300,10,350,1.5',
      '620,300,20,500,3',
    ),
    '930 kWh',
    SUMMER,
  ],
  'a month with no figure': [summer('kWh', '310', 'n/a'), '310 kWh', '2026-07-01..2026-07-31'],
  "a landlord's statement": [
    summer('Building total kWh,Share %,Tenant kWh', '80000,12.5,10000', '40000,12.5,5000'),
    '15000 kWh',
    SUMMER,
  ],
  'a unit after each number': [summer('Usage', '"1,200 kWh"', '1.1 MWh'), '2300 kWh', SUMMER],
  'a header of two rows': [
    text(',Electricity,,Gas,', 'Month,kWh,Cost,m3,Cost', '2026-07,100,30,10,9', '2026-08,200,60,20,18'),
    '300 kWh, 30 m3',
    SUMMER,
  ],
  'a header of three rows': [
    text(
      ',Electricity,,,Gas',
      ',Peak,Off-peak,Demand,Use',
      'Month,kWh,kWh,kVA,m3',
      '2026-07,100,30,10,9',
      '2026-08,200,60,20,18',
    ),
    '390 kWh, 27 m3',
    SUMMER,
  ],
  'units and money under the headings': [
    text('Month,Electricity,Electricity bill,Gas', ',kWh,£,m3', '2026-07,100,30,9', '2026-08,200,60,18'),
    '300 kWh, 27 m3',
    SUMMER,
  ],
  'a sheet for each site': [
    workbook(
      Object.fromEntries(
        ['Hall', 'Gym', 'Total'].map((site, n) => [
          site,
          [
            ['Month', 'kWh'],
            ['2026-07', n + 1],
            ['2026-08', 10 * (n + 1)],
          ],
        ]),
      ),
    ),
    '33 kWh',
    SUMMER,
  ],
  'a sheet for each year': [
    workbook(
      Object.fromEntries(
        [2024, 2025].map((year) => [`Use ${year}`, [['Month', 'kWh'], ...MONTHS.map((month, n) => [month, use(n)])]]),
      ),
    ),
    '2984 kWh',
    '2024-01-01..2025-12-31',
  ],
  'a sheet for each fuel': [
    workbook({
      Electricity: [
        ['Site', 'Month', 'kWh'],
        ['Hall', '2026-07', 100],
        ['Hall', '2026-08', 50],
      ],
      Gas: [
        ['Site', 'From', 'To', 'Usage (m3)'],
        ['Hall', '2026-07-01', '2026-07-31', 7],
        ['Hall', '2026-08-01', '2026-08-31', 3],
      ],
    }),
    '150 kWh, 10 m3',
    SUMMER,
  ],
  'sheets with the same headings and other units': [
    workbook(
      Object.fromEntries(
        [
          ['Electricity', 'kWh'],
          ['Gas', 'm3'],
        ].map(([fuel, unit]) => [
          fuel,
          [[`In ${unit}`], ['Site', 'Month', 'Usage'], ['Hall', '2026-07', 5], ['Hall', '2026-08', 4]],
        ]),
      ),
    ),
    '9 kWh, 9 m3',
    SUMMER,
  ],
  "each row's time beside the range of the export": [
    text(
      'Meter,Export start,Export end,Timestamp,kWh',
      twoDays(60, (m) => `A,2026-01-01,2026-12-31,${at(m, 'YYYY-MM-DD HH:mm')},1`),
    ),
    '48 kWh',
    BOTH,
  ],
  'days beside their quarter hours': [
    text(
      'From,Value (kWh),From,Value (kWh)',
      twoDays(60, (m) => `${at(m, 'YYYY-MM-DD HH:mm')},1,${m < 120 ? `${at(m * 24, 'YYYY-MM-DD')},24` : ','}`),
    ),
    '48 kWh',
    BOTH,
  ],
  'a counter that restarts each day': [
    text(
      'Time,Power (W),Energy today (kWh)',
      twoDays(60, (m, n) => `${at(m + 59, 'YYYY-MM-DD HH:mm')},500,${(n + 1) / 2}`),
    ),
    '24 kWh',
    BOTH,
  ],
  'hours numbered to 25': [
    text(
      'Meter,Date,Hour,kWh',
      count(25, (n) => `A,2026-10-25,${n + 1},1`),
    ),
    '25 kWh',
    '2026-10-25..2026-10-25',
  ],
  'times as four digits': [
    text(
      'Meter,Date,Time,kWh',
      twoDays(30, (m) => `A,${at(m, 'YYYY-MM-DD,HHmm')},1`),
    ),
    '96 kWh',
    BOTH,
  ],
  'days that are stamped 24:00': [
    text('Meter,Time,kWh', 'A,2026-09-14 24:00,5', 'A,2026-09-15 24:00,6'),
    '11 kWh',
    BOTH,
  ],
  'hours on days that could be months': [
    text(
      'Meter,Time,kWh',
      count(72, (n) => `A,${at(n * 60 - 13 * 1440, 'MM/DD/YYYY HH:mm')},1`),
    ),
    '72 kWh',
    '2026-09-01..2026-09-03',
  ],
  'half hours as columns, beside a demand': [
    text(`Meter,Date,Max kW,Total kWh,${count(48, (n) => n + 1)}`, `A,2026-09-14,4,96,${count(48, () => 2)}`),
    '96 kWh',
    '2026-09-14..2026-09-14',
  ],
  'a department that is called Production': [
    text('Meter,Month,Department,kWh', 'A,2026-07,Production,5', 'B,2026-08,Sales,7'),
    '12 kWh',
    SUMMER,
  ],
  'a column for each building': [
    text('Electricity (kWh)', 'Month,Library,Gym,Gas Lab,Total', '2026-07,10,25,4,39', '2026-08,11,20,5,36'),
    '75 kWh',
    SUMMER,
  ],
  'months that are named by their last day': [
    text('Site,Unit,30/06/2026,31/07/2026,31/08/2026', 'Hall,kWh,1,2,4'),
    '7 kWh',
    '2026-06-01..2026-08-31',
  ],
  'quarters among their months': [
    text(
      'Site,Year,Period,kWh',
      MONTHS.map((month) => `Hall,2025,${month},10`),
      count(4, (n) => `Hall,2025,Q${n + 1},30`),
    ),
    '120 kWh',
    YEAR,
  ],
  'steam by weight, beside the total of all fuels': [
    summer('Steam (klb),Electricity (kWh),Total (MMBtu)', '10,1000,15.4', '0,1000,3.4'),
    '2000 kWh, 4535.9237 kg',
    SUMMER,
  ],
  'a report of energy among other measures': [
    text(
      'Year,Metric,Value,Unit',
      ['Purchased electricity,600,kWh', 'Water,900,m3', 'Scope 2 emissions,3,t', 'Staff,40,FTE'].map(
        (row) => `2025,${row}`,
      ),
    ),
    '600 kWh',
    YEAR,
  ],
  'a quantity as billed, beside its energy': [
    text(
      'Site,Month,Fuel,Consumption,Unit,Consumption kWh',
      'Hall,2026-07,Electricity,100,kWh,100',
      'Hall,2026-08,Gas,45,m3,500',
    ),
    '100 kWh, 45 m3',
    SUMMER,
  ],
  'vehicles that used the same amount': [
    text('Vehicle,Month,Diesel (L)', 'V1,2026-07,50', 'V2,2026-07,50', 'V1,2026-08,5'),
    '105 L',
    SUMMER,
  ],
  'registers by their codes': [
    text(
      'Time,Code,Value,Unit',
      twoDays(60, (m) =>
        ['1-1:1.29.0,2', '1-1:2.29.0,1', '1-1:3.29.0,9'].map((row) => `${at(m, 'YYYY-MM-DD HH:mm')},${row},kWh`),
      ),
    ),
    '96 kWh, 48 kWh fed-in',
    BOTH,
  ],
  'a download that stops in the middle of a day': [
    text(
      'Time,kWh',
      count(36, (n) => `${at(n * 60, 'YYYY-MM-DD HH:mm')},1`),
    ),
    '36 kWh',
    BOTH,
  ],
  'fuels that each have a column of units': [
    summer('Electricity,Electricity unit,Natural gas,Natural gas unit', '1,MWh,20,m3', '500,kWh,5,m3'),
    '1500 kWh, 25 m3',
    SUMMER,
  ],
  'a column for actuals and one for estimates': [
    summer('Actual kWh,Estimated kWh', '70,', ',30'),
    '100 kWh, 30 estimated',
    SUMMER,
  ],
  'an inventory with Scope 3': [
    text('Scope,Source,Unit,2024,2025', '1,Fleet petrol,L,50,60', '3,Commuting petrol,L,900,900'),
    '110 L',
    '2024-01-01..2025-12-31',
  ],
  'cancelled, void and declined purchases': [
    text(
      'Date,Docket,Product,Litres,Status',
      ['Posted', 'Cancelled', 'Void', 'Declined'].map((status, n) => `2026-09-14,D${n},Diesel,${n + 1}0,${status}`),
    ),
    '10 L',
    '2026-09-14..2026-09-14',
  ],
  'a column that marks what is void': [
    text('Date,Docket,Litres,Voided', '2026-09-14,1,10,N', '2026-09-15,2,20,Y', '2026-09-15,3,5,N'),
    '15 L',
    BOTH,
  ],
  'blends that are named with a percentage': [
    text('Date,Product,Quantity,Unit', '2026-09-14,Unleaded Ethanol (10% blend),10,L', '2026-09-15,Diesel #2,20,L'),
    '30 L',
    BOTH,
  ],
};

/** Two readings are possible, so the file must raise the doubt with this id. */
export const DOUBTFUL = {
  'a purchase that is pending': [
    text('Date,Product,Litres,Status', '2026-09-14,Diesel,10,Posted', '2026-09-15,Diesel,5,Pending'),
    'status-pending',
  ],
  'a product that nobody knows': [
    text('Date,Product,Litres', '2026-09-14,Diesel,10', '2026-09-15,Zoom 9,5'),
    'product-zoom-9',
  ],
  'volumes that may be water': [text('Meter,Month,Consumption (m3)', 'Water main,2026-07,90'), 'water'],
  'a number that stands for no reading': [text('Meter,Date,kWh', 'A,2026-09-14,5', 'A,2026-09-15,-999'), 'placeholder'],
  'readings of one fuel beside the use of another': [
    summer('Electricity reading (kWh),Gas used (m3)', '5000,7', '5400,6'),
    'lone-readings',
  ],
  'two meters that may be nested': [summer('Block (kWh),Kitchen (kWh)', '100,20', '90,30'), 'added'],
  'a whole and a part, with no share': [summer('Building total kWh,Tenant kWh', '800,100', '400,70'), 'total'],
  'billed beside metered': [summer('Billed kWh,Metered kWh', '100,98', '90,93'), 'either'],
  'a fuel without a unit beside one with': [summer('Electricity (kWh),Gas', '100,20', '90,30'), 'unit-of-gas'],
  'a unit that nobody knows': [summer('Usage,Unit', '100,kWh', '90,bushel'), 'unit-bushel'],
  'thousands in the title': [text('All figures in thousands', 'Site,Month,kWh', 'Hall,2026-07,5'), 'scale'],
  'a financial year': [text('Site,Year,kWh', 'Hall,2024/25,5', 'Hall,2025/26,4'), 'year-starts'],
  'months that run past December': [text('Use in kWh, 2025', 'Site,Nov,Dec,Jan,Feb', 'Hall,1,2,3,4'), 'year'],
  'numbers that may be readings': [
    text(
      'Meter,Month,kWh',
      count(6, (n) => `A,2026-0${n + 1},${50_000 + n * 300}`),
    ),
    'readings',
  ],
  'use beside solar power': [summer('Consumption (kWh),Solar production (kWh)', '100,20', '90,30'), 'own-power'],
  'rows of unknown kinds': [
    text(
      'Meter,Month,Kind,kWh',
      ['07', '08'].map((month) => [`A,2026-${month},X1,90`, `A,2026-${month},Z2,10`]),
    ),
    'channels',
  ],
  'a total under a name of its own': [
    text('Site,Unit,Jun-26,Jul-26,Aug-26', 'Hall,kWh,1,2,3', 'Gym,kWh,4,4,5', 'Estate,kWh,5,6,8'),
    'total-rows',
  ],
  'a second table below': [
    text('Electricity (kWh)', 'Month,Usage', '2026-07,100', '2026-08,90', 'Gas (m3)', 'Month,Usage', '2026-05,7'),
    'sections',
  ],
  'a second table beside': [
    text('Date,kWh,,Date,kWh', '2026-09-14,5,,2026-08-14,70', '2026-09-15,6,,2026-08-15,80'),
    'side-table',
  ],
  'a second sheet of the same fuel': [
    workbook({
      Bills: [
        ['Site', 'Month', 'kWh'],
        ['Hall', '2026-07', 100],
      ],
      Old: [
        ['Building', 'Period', 'Usage (kWh)'],
        ['Gym', '2026-07', 9],
      ],
    }),
    'sheets',
  ],
};
