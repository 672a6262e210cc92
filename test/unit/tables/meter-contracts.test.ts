import { describe, expect, test } from 'vitest';
import { brief, count, lines, read, readUnder, said, total, two, workbook } from './read.ts';

describe('interval data', () => {
  const HOURS = {
    id: 'hours',
    title: 'Hours',
    columns: { At: 'timestamp', kWh: 'number' },
    grain: 'interval',
    stamps: 'start',
    records: { meter: { value: 'A' }, start: 'At', quantity: 'kWh', unit: { value: 'kWh' } },
  };
  const day = (date, hours) => hours.map((hour) => `${date} ${two(hour)}:00,1`);
  const ALL = count(24, (hour) => hour);
  const AUTUMN = day('2026-10-25', [0, 1, 2, ...ALL.slice(2)]);

  test.each([undefined, 'Europe/Paris'])(
    'counts the repeated hour of autumn, and misses none in spring, in zone %s',
    async (zone) => {
      const spring = day(
        '2026-03-29',
        ALL.filter((hour) => hour !== 2),
      );
      expect(brief(await readUnder(HOURS, lines('At,kWh', spring, AUTUMN), zone))).toEqual([
        'A 2026-03-29 23 kWh',
        'A 2026-10-25 25 kWh',
      ]);
    },
  );

  test.each([
    ['appended twice', [...AUTUMN, ...AUTUMN], '25'],
    ['newest first', AUTUMN.toReversed(), '25'],
    ['on a fixed clock, appended twice', [...day('2026-10-25', ALL), ...day('2026-10-25', ALL)], '24'],
    ['with each row twice', day('2026-10-25', ALL).flatMap((row) => [row, row]), '24'],
  ])('reads the day of the clock change %s', async (_, rows, quantity) => {
    expect(brief(await readUnder(HOURS, lines('At,kWh', rows), 'Europe/Paris'))).toEqual([
      `A 2026-10-25 ${quantity} kWh`,
    ]);
  });

  test('gives an interval that ends at midnight to the day before, across the clock change too', async () => {
    const rows = [...day('2026-10-25', [1, 2, ...ALL.slice(2)]), '2026-10-26 00:00,1'];
    expect(brief(await readUnder({ ...HOURS, stamps: 'end' }, lines('At,kWh', rows), 'Europe/Paris'))).toEqual([
      'A 2026-10-25 25 kWh',
    ]);
  });

  test("moves a file in UTC to the site's days", async () => {
    const reading = await readUnder(
      { ...HOURS, timeZone: 'UTC' },
      lines('At,kWh', day('2026-09-30', ALL)),
      'Europe/Paris',
    );
    expect(brief(reading)).toEqual(['A 2026-09-30 22 kWh incomplete', 'A 2026-10-01 2 kWh incomplete']);
  });

  test('turns mean power into energy when the interval changes length', async () => {
    const halves = count(48, (n) => `2026-09-15 ${two(n >> 1)}:${n % 2 ? 30 : '00'},1`);
    const contract = { ...HOURS, records: { ...HOURS.records, unit: { value: 'kW' } } };
    expect(brief(await readUnder(contract, lines('At,kWh', day('2026-09-14', ALL), halves)))).toEqual([
      'A 2026-09-14 24 kWh',
      'A 2026-09-15 24 kWh',
    ]);
  });

  test('flags a second value for one interval, unless a revision orders them', async () => {
    const rows = [...day('2026-09-14', ALL).map((row) => `${row},1`), '2026-09-14 05:00,4,2'];
    const file = lines('At,kWh,Version', rows);
    expect(said(await readUnder(HOURS, file))).toContain('Row 26, it covers the time of row 7, with another value');
    const revised = await readUnder(
      { ...HOURS, columns: { ...HOURS.columns, Version: 'number' }, revision: 'Version' },
      file,
    );
    expect([revised.outcome, total(revised), revised.records[0].revision]).toEqual(['parsed', '27', '2']);
  });
});

describe('register readings', () => {
  const READINGS = {
    id: 'reads',
    title: 'Reads',
    columns: { On: 'date', Dial: 'number' },
    grain: 'register',
    registerDigits: 5,
    records: { meter: { value: 'A' }, start: 'On', quantity: 'Dial', unit: { value: 'kWh' } },
  };

  test('never take a small fall for a rollover', async () => {
    const reading = await readUnder(
      READINGS,
      lines('On,Dial', '2026-07-01,5000', '2026-08-01,4990', '2026-09-01,5300'),
    );
    expect([said(reading), ...brief(reading)]).toEqual([
      expect.stringContaining('falls from 5000 to 4990'),
      'A 2026-07-01..2026-08-31 300 kWh',
    ]);
  });

  test('leave the days of an unannounced swap missing', async () => {
    const reading = await readUnder(
      READINGS,
      lines('On,Dial', '2026-07-01,5000', '2026-08-01,5100', '2026-09-01,20', '2026-10-01,90'),
    );
    expect([reading.outcome, ...brief(reading)]).toEqual([
      'needs-review',
      'A 2026-07-01..2026-07-31 100 kWh',
      'A 2026-09-01..2026-09-30 70 kWh',
    ]);
  });
});

describe('ready-made contracts', () => {
  const ABOVE = ['Name,A SHOP', 'Account Number,0012345', 'Service,Service 1', ''];

  test('read an Opower download of intervals, with imports and exports', async () => {
    const rows = count(
      24,
      (hour) =>
        `Electric usage,2026-09-14,${two(hour)}:00,${two(hour)}:59,0.50,0.10${hour === 3 ? ',* This data was estimated' : ''}`,
    );
    const reading = await read(lines(ABOVE, 'TYPE,DATE,START TIME,END TIME,IMPORT (kWh),EXPORT (kWh),NOTES', rows));
    expect([reading.outcome, reading.records[0].account, ...brief(reading)]).toEqual([
      'parsed',
      '0012345',
      '2026-09-14 11.5 kWh',
      '2026-09-14 0.5 kWh estimated',
      '2026-09-14 2.3 kWh fed-in',
      '2026-09-14 0.1 kWh fed-in estimated',
    ]);
  });

  test('read Opower days and bills, with the unit in a column', async () => {
    const days = await read(
      lines(ABOVE, 'TYPE,DATE,USAGE,UNITS,COST,NOTES', 'Natural gas usage,9/1/2026,2,CCF,$3.10,'),
    );
    const bills = await read(
      `${lines(ABOVE, 'TYPE,START DATE,END DATE,USAGE,UNITS,COST,NOTES', 'Electric billing,2026-08-04,2026-09-02,610,kWh,$99')}Electric billing,2026-09-03,2026-10-02,5,kWh,$9`,
    );
    expect([days.outcome, bills.outcome, ...brief(days), ...brief(bills)]).toEqual([
      'parsed',
      'parsed',
      '2026-09-01 5.6633693184 m3',
      '2026-08-04..2026-09-02 610 kWh',
      '2026-09-03..2026-10-02 5 kWh',
    ]);
  });

  test("read a Portfolio Manager workbook's bills and deliveries, and know its MCF for a million", async () => {
    const header = [
      'Portfolio Manager Meter ID',
      'Meter Type',
      'Start Date',
      'End Date',
      'Delivery Date',
      'Usage/Quantity',
      'Usage Units',
      'Estimation?',
    ];
    const [none, first, next] = ['Not Available', new Date('2026-09-01'), new Date('2026-10-01')];
    const rows = [
      [1, 'Natural Gas', first, next, none, 0.001, 'MCF(million cubic feet)', 'Yes'],
      [2, 'Propane', none, none, first, 10, 'Gallons (US)', 'No'],
      [3, 'Potable Indoor', first, next, none, 8, 'ccf (hundred cubic feet)', 'No'],
    ];
    const reading = await read(
      await workbook({ Meters: [['Meter Name'], ['Main']], 'Meter Entries': [['My Portfolio'], header, ...rows] }),
    );
    expect([reading.outcome, ...brief(reading)]).toEqual([
      'parsed',
      '1 2026-09-01..2026-09-30 28.316846592 m3 estimated',
      '2 2026-09-01 37.85411784 L',
    ]);
  });
});
