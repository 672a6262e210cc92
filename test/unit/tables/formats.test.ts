import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../../../domain/shared/limits.ts';
import { readAlone } from '../../../readers/alone.ts';
import { Content } from '../../../readers/reader.ts';
import { openTable } from '../../../readers/tables/own/own-tables.ts';
import { readScope, SCOPE } from '../../../readers/tables/own/scope.ts';
import { blankTable, OWN_TABLES } from '../../../readers/tables/own/templates.ts';
import { feed, hourly, WH } from './feed.ts';
import { brief, count, lines, read, said, total, workbook } from './read.ts';

const refusalOf = async (content) => {
  const reading = await read(content);
  return reading.outcome === 'failed' ? said(reading) : `It was read as ${reading.outcome}.`;
};

describe('the records table', () => {
  const HEADER = 'meter,start,end,quantity,unit';
  const FILE = lines(HEADER, '007,2026-09-01,2026-09-30,1200.5,kWh', 'Hall,2026-09-01,2026-09-30,3,MWh');
  const RECORDS = ['007 2026-09-01..2026-09-30 1200.5 kWh', 'Hall 2026-09-01..2026-09-30 3000 kWh'];

  test.each(
    Object.entries({
      'semicolons and decimal commas': FILE.replaceAll(',', ';').replace('.5', ',5'),
      'UTF-16 with tabs': Buffer.from(`\uFEFF${FILE.replaceAll(',', '\t').replaceAll('\n', '\r\n')}`, 'utf16le'),
      'a title with a stray quotation mark': `The 6" main, September\n\n${FILE}`,
      'a heading on two lines': FILE.replace('start', '"Start\ndate"'),
      'month-first dates': FILE.replace(/2026-09-(\d\d)/g, '9/$1/2026'),
      'a total, and empty rows': `${FILE},,,,\nTotal,,,1203.5,\n\n`,
      'identifiers kept as text': FILE.replace('007', '="007"'),
      'no last line ending': FILE.trim(),
    }),
  )('reads the same with %s', async (_, file) => {
    expect(brief(await read(file))).toEqual(RECORDS);
  });

  test.each([
    ['Row 2, column "quantity": cannot read "lots" as a number', FILE.replace('1200.5', 'lots')],
    [
      'Row 2, column "start": "01/09/2026" could be 2026-09-01 or 2026-01-09',
      lines('meter,start,quantity,unit', 'A,01/09/2026,1,L'),
    ],
    [
      'Row 2, column "quantity": "1.200" could be 1.2 or 1200',
      lines('meter;start;quantity;unit', 'A;2026-09-01;1.200;L'),
    ],
    ['Row 2, column "meter": a spreadsheet has rounded "3.95E+14"', FILE.replace('007', '3.95E+14')],
    ['Row 2, which has 6 cells under 5 headings', FILE.replace('1200.5', '1,200.5')],
    ['Row 3 stops after 3 of 5 columns', FILE.slice(0, -9)],
    ['Row 3: a quotation mark is opened and never closed', FILE.replace('Hall', '"Hall')],
    ['The header has no column "unit"', FILE.replace(/,(unit|.Wh)/g, '')],
    ['is not in the UTF-8 encoding', Buffer.from(FILE.replace('Hall', 'Café'), 'latin1')],
    ['limit of 2,000,000 rows', FILE + '\n'.repeat(LIMITS.rows)],
    ['limit of 1 MB', `${FILE}${'x'.repeat(2 * LIMITS.rowBytes)}\n`],
    ['has a password, is damaged, or is no workbook', Buffer.from('d0cf11e0a1b11ae10000', 'hex')],
  ])('names the place and the cause: %s', async (message, file) => {
    expect(await refusalOf(file)).toContain(message);
  });

  test('keeps the order of rows that had to wait for the date order', async () => {
    const rows = [...count(9000, () => 'A,01/09/2026,1,L'), 'B,13/09/2026,1,L'];
    const { records } = await read(lines('meter,start,quantity,unit', rows));
    expect([records.length, records[0].start, records[0].place.row, records.at(-1).meter]).toEqual([
      9001,
      '2026-09-01',
      2,
      'B',
    ]);
  });

  test('is not taken for an export that has a column for estimates', async () => {
    const reading = await read(lines(`${HEADER},Estimated?`, 'A,2026-09-01,2026-09-30,5,kWh,Yes'));
    expect([reading.outcome, ...brief(reading)]).toEqual(['needs-review', 'A 2026-09-01..2026-09-30 5 kWh estimated']);
  });

  describe('as a workbook', () => {
    const row = (meter, quantity) => [meter, new Date('2026-09-01'), new Date('2026-09-30'), quantity, 'kWh'];
    const header = HEADER.split(',');

    test('reads every sheet, with formatted zeros, formulas and merged names', async () => {
      const sheets = {
        Notes: [['Read me']],
        One: [['Title'], header, row(7, { formula: '1200+0.5', result: 1200.5 }), row(null, 1.234)],
        Two: [header.toReversed(), row('Hall', 0.1 + 0.2).reverse()],
      };
      const file = await workbook(sheets, (book) => {
        book.getWorksheet('One').getCell('A3').numFmt = '000';
        book.getWorksheet('One').mergeCells('A3:A4');
      });
      const reading = await read(file);
      expect(
        reading.records.map(({ meter, quantity, place }) => [meter, quantity, place.sheet, place.row].join()),
      ).toEqual(['007,1200.5,One,3', '007,1.234,One,4', 'Hall,0.3,Two,2']);
    });

    test.each([
      ['Sheet A, row 2, column "meter": a spreadsheet has rounded', { A: [header, row(5.41448860018322e17, 1)] }],
      ['cannot read "#FORMULA-NOT-CALCULATED"', { A: [header, row('A', { formula: 'B1' })] }],
      ['cannot read "#REF!"', { A: [header, row('A', { error: '#REF!' })] }],
      [
        'The sheets "A" and "B" hold records under different headings',
        { A: [header, row('A', 1)], B: [[...header, 'invoice'], row('B', 1)] },
      ],
    ])('refuses: %s', async (message, sheets) => {
      expect(await refusalOf(await workbook(sheets))).toContain(message);
    });

    test('reads a formula that comes to zero', async () => {
      expect(total(await read(await workbook({ A: [header, row('A', { formula: '1-1', result: 0 })] })))).toBe('0');
    });

    test('refuses one that is cut short or too large', async () => {
      expect(await refusalOf((await workbook({ A: [header] })).subarray(0, 900))).toContain('damaged or cut short');
      const large = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(10) }));
      large.writeUInt32LE(LIMITS.unzippedBytes + 1, large.indexOf('PK\x01\x02') + 24);
      expect(await refusalOf(large)).toContain('limit of 1,000 MB');
    });
  });

  test.each(['csv', 'xlsx'])('has a blank %s to fill in, as have scope and factors', async (format) => {
    for (const shape of Object.values(OWN_TABLES))
      await expect(openTable(new Content(await blankTable(shape, format)), shape)).rejects.toThrow(
        'a header and no rows',
      );
  });
});

test('a scope is read from a workbook, and skipped as an import', async () => {
  const file = await workbook({
    Scope: [
      ['Site', 'Region', 'Meter', 'Activity', 'From'],
      ['Depot', 'au-sa', '0042', 'Natural gas', new Date('2026-01-01')],
    ],
  });
  expect(readScope(await openTable(new Content(file), SCOPE))).toMatchObject([
    { region: 'AU-SA', meter: '0042', activity: 'natural-gas', from: '2026-01-01' },
  ]);
  expect((await read(file)).outcome).toBe('skipped');
});

describe('NEM files', () => {
  const day = (date, value, flag = 'A') => `300,${date},${count(48, () => value)},${flag},,,20261001080000,`;
  const NEM12 = lines(
    '100,NEM12,202610010800,MDP,RETAIL',
    '200,N1,E1B1,1,E1,N1,S1,kWh,30,',
    day(20260901, '.1'),
    day(20260902, '1', 'V'),
    '400,1,40,A,,',
    '400,41,48,S14,,',
    '200,N1,E1B1,2,B1,N1,S1,Wh,30,',
    day(20260901, '10'),
    '900',
  );

  test('give one record a channel, day and quality, summed exactly', async () => {
    expect(brief(await read(NEM12))).toEqual([
      'N1 E1 2026-09-01 4.8 kWh',
      'N1 E1 2026-09-02 40 kWh',
      'N1 E1 2026-09-02 8 kWh estimated',
      'N1 B1 2026-09-01 0.48 kWh fed-in',
    ]);
    expect(total(await read(lines('200,N1,E1,1,E1,N1,S1,kWh,30,', day(20260901, '9007199.2547409931'))))).toBe(
      '432345564.2275676688',
    );
  });

  test('keep their row numbers through a long file with CRLF', async () => {
    const { records } = await read(
      lines(
        '200,N1,E1,1,E1,N1,S1,kWh,30,',
        count(4000, () => day(20260901, '1.5')),
      ).replaceAll('\n', '\r\n'),
    );
    expect([records.length, records.at(-1).place.row]).toEqual([4000, 4001]);
  });

  test('take the quantity of a NEM13 read, whatever the dials say', async () => {
    const read13 = '250,N1,11,1,11,11,S1,E,99890,20260901080000,A,,,00034,20261001080000,A,,,144,kWh,,20261002080000,';
    expect(brief(await read(lines('100,NEM13,202610020800,MDP,RETAIL', read13, '900')))).toEqual([
      'N1 11 2026-09-01..2026-09-30 144 kWh',
    ]);
  });

  test.each([
    ['no 900 record', NEM12.replace('900\n', '')],
    ['Row 3: the 300 record holds 48 values, but its 200 record declares 15-minute', NEM12.replace('kWh,30', 'kWh,15')],
    ['Row 3: cannot read "1.2.3" as an interval value', NEM12.replace(',.1,', ',1.2.3,')],
    ['Row 4: its 400 records do not cover', NEM12.replace('400,41', '400,42')],
    ['a spreadsheet may have rounded it', NEM12.replace('20261001080000', '2.0261E+13')],
  ])('are refused: %s', async (message, file) => {
    expect(await refusalOf(file)).toContain(message);
  });
});

describe('Green Button', () => {
  const DAY = hourly('2026-09-14T07:00Z', 24);
  const PACIFIC =
    '<entry><content><LocalTimeParameters><dstEndRule>B40E2000</dstEndRule><dstOffset>3600</dstOffset><dstStartRule>360E2000</dstStartRule><tzOffset>-28800</tzOffset></LocalTimeParameters></content></entry>';

  test.each([
    ["the meter's zone", 'America/Los_Angeles', ''],
    ["the feed's own rules", undefined, PACIFIC],
  ])('cuts days of 23 and 25 hours by %s', async (_, zone, more) => {
    const readings = [...hourly('2026-03-08T08:00Z', 23), ...hourly('2026-11-01T07:00Z', 25)];
    expect(brief(await read(feed([{ type: WH, readings }], { more }), zone))).toEqual([
      '4001 2026-03-08 23 kWh',
      '4001 2026-11-01 25 kWh',
    ]);
  });

  test('counts once what is given by the hour, by the day, as a bill and as a net flow', async () => {
    const streams = [
      { type: { ...WH, intervalLength: 3600 }, readings: [...DAY, ...hourly('2026-09-15T07:00Z', 24)] },
      { type: WH, readings: [['2026-09-14T07:00Z', 86_400, 24_000]] },
      { type: WH, readings: [['2026-09-14T07:00Z', 172_800, 48_000]] },
      { type: { ...WH, flowDirection: 4 }, readings: hourly('2026-09-14T07:00Z', 24, 900) },
      { type: { ...WH, flowDirection: 19, powerOfTenMultiplier: -1 }, readings: DAY },
      { type: { uom: 38 }, readings: DAY },
    ];
    expect(brief(await read(feed(streams), 'America/Los_Angeles')).sort()).toEqual([
      '4001 2026-09-14 2.4 kWh fed-in',
      '4001 2026-09-14 24 kWh',
      '4001 2026-09-15 24 kWh',
    ]);
  });

  test('keeps the plain dates of gas bills, marks estimates, and takes steps of running totals', async () => {
    const bills = feed([{ type: { uom: 42 }, readings: [['2026-10-15T00:00Z', 31 * 86_400 + 3600, 80, 8]] }], {
      kind: 1,
    });
    expect(brief(await read(bills, 'America/New_York'))).toEqual(['4001 2026-10-15..2026-11-14 80 m3 estimated']);
    const readings = hourly('2026-09-13T23:00Z', 25).map(([start, seconds], hour) => [
      start,
      seconds,
      50_000 + hour * 500,
    ]);
    expect(brief(await read(feed([{ type: { ...WH, accumulationBehaviour: 1 }, readings }]), 'UTC'))).toEqual([
      '4001 2026-09-14 12 kWh',
    ]);
  });

  test.each([
    ['gives no unit', feed([{ type: {}, readings: DAY }])],
    ['damaged or cut off', feed([{ type: WH, readings: DAY }]).slice(0, -200)],
    [
      'IntervalReading 25 covers the time of IntervalReading 1',
      feed([{ type: WH, readings: [...DAY, [DAY[0][0], 3600, 5]] }]),
    ],
    ['holds no readings of energy', feed([{ type: WH, readings: [] }])],
  ])('is refused: %s', async (message, file) => {
    expect(await refusalOf(file)).toContain(message);
  });
});

describe('a zip', () => {
  const TABLE = strToU8(lines('meter,start,quantity,unit', 'A,2026-09-01,5,L'));
  const alone = (zip) => readAlone('in.zip', Buffer.from(zip), {});
  const nested = (depth) => zipSync({ inner: depth > 1 ? nested(depth - 1) : TABLE });

  /** Declares a size in the directory, which is all that the limit is judged by. */
  function declaring(size) {
    const zip = Buffer.from(nested(1));
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02', 0, 'latin1') + 24);
    return zip;
  }

  test('is read to the depth of the limit', async () => {
    expect(brief(await alone(nested(LIMITS.zipDepth)))).toEqual(['A 2026-09-01 5 L']);
  });

  test.each([
    ['nested deeper than the limit', () => nested(LIMITS.zipDepth + 1)],
    ['unzips to more than the limit of 250 MB', () => declaring(LIMITS.fileBytes + 1)],
    ['damaged or cut short', () => declaring(3)],
    ['damaged or cut short', () => nested(1).subarray(0, 60)],
    [
      'limit of 20000 files',
      () => zipSync(Object.fromEntries(count(LIMITS.files + 1, (n) => [n, new Uint8Array()])), { level: 0 }),
    ],
    ['The zip is empty', () => zipSync({})],
  ])('is refused: %s', async (message, make) => {
    const reading = await alone(make());
    expect([reading.outcome, said(reading)]).toEqual(['failed', expect.stringContaining(message)]);
  });
});
