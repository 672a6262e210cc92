import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseDayOfStamp, parseMonth } from '../../../readers/dates.ts';
import { parseAmount } from '../../../readers/numbers.ts';
import { inSandbox } from '../../../readers/tables/contracts/sandbox.ts';
import { literal, macrosFor } from '../../../readers/tables/contracts/sql.ts';
import { scriptOf } from '../../../readers/tables/contracts/steps.ts';
import { contractFrom, yamlOf } from '../../../readers/tables/contracts/yaml.ts';
import { brief, lines, readUnder, said, total, workbook } from './read.ts';

const BILLS = {
  id: 'bills',
  title: 'Bills',
  load: { delimiter: ',', titleRows: 0, dateOrder: 'day-first', decimalMark: '.' },
  columns: { Site: 'text', From: 'date', To: 'date', Usage: 'number', Unit: 'text' },
  otherColumns: [],
  grain: 'bill',
  key: ['Site', 'From'],
  endDates: 'inclusive',
  expect: { units: ['kWh'], typicalQuantity: 1000 },
  records: { meter: 'Site', start: 'From', end: 'To', quantity: 'Usage', unit: 'Unit' },
};
const HEADER = 'Site,From,To,Usage,Unit';
const [DEPOT, HALL] = ['Depot,01/09/2026,30/09/2026,1200.5,kWh', 'Hall,01/09/2026,30/09/2026,800,kWh'];
const FILE = lines(HEADER, DEPOT, HALL);
const RECORDS = ['Depot 2026-09-01..2026-09-30 1200.5 kWh', 'Hall 2026-09-01..2026-09-30 800 kWh'];
const withSteps = (...map) => ({ ...BILLS, map });

describe('drift', () => {
  test.each([
    ['semicolons', FILE.replaceAll(',', ';')],
    ['another encoding', Buffer.from(`\uFEFF${FILE}`, 'utf16le')],
    ['another order', FILE.replace(/^(\w+),(.*)$/gm, '$2,$1')],
    ['written differently', FILE.replace(HEADER, HEADER.toUpperCase())],
    ['header is on row 3', `Monthly bills\n\n${FILE}`],
    ['new column "Colour"', FILE.replace('Unit', 'Unit,Colour')],
  ])('that cannot change a value gives the same records and a warning: %s', async (warning, file) => {
    const reading = await readUnder(BILLS, file);
    expect([reading.outcome, said(reading), ...brief(reading)]).toEqual([
      'parsed',
      expect.stringContaining(warning),
      ...RECORDS,
    ]);
  });

  test.each([
    ['"09/30/2026" is month-first', FILE.replace(/(\d\d)\/09/g, '09/$1')],
    ['the decimal mark is ".", but the file has "1200,5"', FILE.replace('1200.5', '"1200,5"')],
    ['The unit "MWh" is new', FILE.replaceAll('kWh', 'MWh')],
    ['A typical quantity is 1200000', FILE.replace('1200.5', '1200500').replace('800', '800000')],
    ['lacks the column "Unit"', FILE.replace(/,(Unit|kWh)/g, '')],
    ['The grain may have changed', lines(HEADER, DEPOT, DEPOT.replace('1200.5', '7'))],
    [
      'end on the day that the next starts',
      lines(HEADER, 'Depot,15/08/2026,15/09/2026,900,kWh', 'Depot,15/09/2026,15/10/2026,900,kWh'),
    ],
    ['new column "Multiplier"', FILE.replace('Unit', 'Unit,Multiplier')],
    ['writes dates in two ways', lines(HEADER, DEPOT, 'Hall,09/01/2026,09/30/2026,800,kWh')],
    ['"Usage" more than once', FILE.replace('Unit', 'Unit,Usage')],
    ['rounded the meter to "3.95E+14"', FILE.replace('Hall', '3.95E+14')],
    ['which has 6 cells under 5 headings', FILE.replace('1200.5', '1,200.5')],
  ])('that can holds the file: %s', async (cause, file) => {
    const reading = await readUnder(BILLS, file);
    expect([reading.outcome, said(reading)]).toEqual(['needs-review', expect.stringContaining(cause)]);
  });

  test.each([
    ['is empty', ''],
    ['a header and no rows', lines(HEADER)],
    ['looks cut off', FILE.slice(0, -7)],
  ])('never lets a file that %s look like low use', async (cause, file) => {
    const reading = await readUnder(BILLS, file);
    expect([reading.outcome, said(reading), reading.records]).toEqual(['failed', expect.stringContaining(cause), []]);
  });

  test('holds a file that stops inside its last number', async () => {
    const file = 'Site,From,To,Unit,Usage\nDepot,01/09/2026,30/09/2026,kWh,1200.50\nHall,01/09/2026,30/09/2026,kWh,80';
    expect(said(await readUnder(BILLS, file))).toContain('It may be cut off');
  });

  test('reads the same export as a workbook', async () => {
    const row = (site, usage) => [site, new Date('2026-09-01'), new Date('2026-09-30'), usage, 'kWh'];
    const reading = await readUnder(
      { ...BILLS, load: { decimalMark: ',' } },
      await workbook({ A: [HEADER.split(','), row('Depot', 1200.5)], B: [HEADER.split(','), row('Hall', 800)] }),
    );
    expect([reading.outcome, ...brief(reading), reading.records[1].place]).toEqual([
      'parsed',
      ...RECORDS,
      { sheet: 'B', row: 2 },
    ]);
  });
});

describe('steps', () => {
  const MESSY = lines(
    HEADER,
    DEPOT,
    DEPOT.replace('Depot', ' Dpot '),
    'Tenant,01/09/2026,30/09/2026,x,kWh',
    'Shed,01/09/2026,30/09/2026,lots,kWh',
    HEADER,
    HALL,
  );
  const TIDYING = {
    ...withSteps({ name: 'Leave out the tenant', exclude: { column: 'Site', in: ['tenant'] } }),
    clean: [{ name: 'Mend site names', spellings: { column: 'Site', values: { Dpot: 'Depot' } } }],
  };

  test('account for every row, and count rows and keys', async () => {
    const reading = await readUnder(TIDYING, MESSY);
    const { fates, setAside, steps } = reading.exportFacts;
    expect(brief(reading)).toEqual(RECORDS);
    expect(fates).toEqual({ counted: 2, repeated: 1, excluded: 2, flagged: 1 });
    expect(setAside.map(({ rows, why }) => `${rows}: ${why}`)).toEqual([
      '3: Count a repeated row once',
      '4: Leave out the tenant',
      '5: column "Usage": cannot read "lots" as a number',
      '6: Leave out repeated headers, notes and totals',
    ]);
    expect(steps.map(({ rows, keys }) => `${rows}/${keys}`).join(' ')).toBe('6/6 5/5 5/5 5/4 5/4 4/3 3/3 3/null');
  });

  test('run outside Closebook as exported', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'closebook-sql-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, 'export.csv'), MESSY);
    const { steps, forms } = (await readUnder(TIDYING, MESSY)).exportFacts;
    const connection = await (await DuckDBInstance.create()).connect();
    await connection.run(`set file_search_path = ${literal(folder)}`);
    const rows = (await connection.runAndReadAll(scriptOf(steps, forms))).getRowObjectsJS();
    expect(rows.map(({ meter, quantity }) => [meter, quantity && Number(quantity)])).toEqual([
      ['Depot', 1200.5],
      ['Shed', null],
      ['Hall', 800],
    ]);
  });

  test('can derive, filter and join in SQL', async () => {
    const share = {
      name: 'Add our share',
      sql: "select previous.*, share from previous left join (values ('Depot', 0.5)) as shares(site, share) using (site);",
    };
    const apply = { name: 'Take our share', derive: { Usage: 'Usage * coalesce(share, 1)' } };
    const reading = await readUnder(
      withSteps(share, apply, { name: 'Large only', keep: { where: 'Usage > 700' } }),
      FILE,
    );
    expect([reading.outcome, total(reading), reading.exportFacts.fates.excluded]).toEqual(['parsed', '800', 1]);
  });

  test('do not lose a row that a filter cannot judge', async () => {
    for (const step of [{ keep: { where: 'Usage > 0' } }, { sql: 'from previous where Usage > 0' }])
      expect(
        (await readUnder(withSteps({ name: 'Used', ...step }), FILE.replace('800', '8OO'))).exportFacts.fates.flagged,
      ).toBe(1);
  });

  test.each([
    ['turns 2 rows into 4', 'select previous.* from previous, range(2)'],
    ['must keep the columns _row', 'select Site from previous'],
    ['has changed _row', 'select * replace (_row + 50 as _row) from previous'],
    ['one SELECT statement', 'from previous); create table more as from (from previous'],
    ['cannot run: Referenced column "Nope"', 'select *, Nope from previous'],
  ])('stop the import: %s', async (cause, sql) => {
    const reading = await readUnder(withSteps({ name: 'Mine', sql }), FILE);
    expect([reading.outcome, said(reading), reading.records]).toEqual([
      'needs-review',
      expect.stringContaining(cause),
      [],
    ]);
  });

  test('cannot reach a file', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'closebook-sql-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const path = join(folder, 'shares.csv');
    writeFileSync(path, 'share\n1\n');
    expect(
      said(await readUnder(withSteps({ name: 'Mine', sql: `from previous, read_csv(${literal(path)})` }), FILE)),
    ).toContain('tries to reach a file');
  });

  test.each([
    ['limit of 0.2 seconds', 'select sum(hash(range)) from range(100000000000)', { seconds: 0.2, bytes: 1e8 }],
    [
      'limit of 30 MB',
      'create table big as select range, hash(range) from range(20000000)',
      { seconds: 60, bytes: 3e7 },
    ],
  ])('stop at the %s', async (limit, sql, allowance) => {
    await expect(inSandbox((sandbox) => sandbox.rows(sql, 'Mine'), allowance)).rejects.toThrow(limit);
  });

  test.each([
    ['day-first', '.'],
    ['month-first', ','],
  ])('read text as the profiler does, %s with "%s"', async (dateOrder, decimalMark) => {
    const numbers = [
      '1',
      '007',
      '1.5',
      '1,5',
      '1.000',
      '1,000',
      '1,234.50',
      '1.234,50',
      '1 234,5',
      "1'234.5",
      '(12.5)',
      '12,5-',
      '−3',
      '+4',
      '.5',
      '5.',
      '$1,200.00',
      '-€3',
      '1.5E-3',
      '3.95E+14',
      '1.2345E+04',
      '1,19E+04',
      '1.2E7',
      '1e+05',
      '1,2,3',
      '12,34,567',
      'x',
      '-',
      '1\u00a0200',
    ];
    const dates = [
      '2026-09-03',
      '2026/9/3',
      '20260903',
      '03/09/2026',
      '3/9/26',
      '13/09/2026',
      '09/13/2026',
      '03.09.2026',
      '3-Sep-26',
      '3 September 2026',
      'Sept 3, 2026',
      'Thu, 3rd Sep 2026',
      '03Sep2026',
      '2026-02-30',
      '3/9/2026 1:30 PM',
      '2026-09-03T23:30:00+10:00',
      '03.09.2026 24:00',
      'soon',
      '46268',
    ];
    const months = [
      '2026-09',
      '202609',
      '09/2026',
      'Sep-26',
      'September 2026',
      '2026 Sep',
      '2026-09-01',
      '2026-13',
      'Sep',
    ];
    await inSandbox(async (sandbox) => {
      await sandbox.connection.run(macrosFor({ dateOrder, decimalMark }));
      const bySql = async (macro, texts) =>
        sandbox.rows(`select t, ${macro} from unnest([${texts.map(literal)}]) as each(t)`, 'Test');
      const amountOf = (text) => parseAmount(text, decimalMark) && Number(parseAmount(text, decimalMark));
      expect(await bySql('as_number(t)::double', numbers)).toEqual(numbers.map((text) => [text, amountOf(text)]));
      expect(await bySql('as_date(t)::varchar', dates)).toEqual(
        dates.map((text) => [text, parseDayOfStamp(text, dateOrder)]),
      );
      expect(await bySql('as_month(t)::varchar', months)).toEqual(months.map((text) => [text, parseMonth(text)]));
    });
  });
});

describe('a contract as YAML', () => {
  test('keeps the zeros of an unquoted number, and survives a round trip', () => {
    const contract = contractFrom(yamlOf(contractFrom(BILLS)).replace('meter: Site', 'meter: {value: 00123}'));
    expect(contract).toEqual(contractFrom({ ...BILLS, records: { ...BILLS.records, meter: { value: '00123' } } }));
  });

  test.each([
    ['not valid YAML', 'id: [a'],
    ['has no field called "colums"', { ...BILLS, colums: {} }],
    ['needs a quantity', { ...BILLS, records: { start: 'From' } }],
    ['exactly one of', withSteps({ name: 'Nothing' })],
  ])('is refused with the cause: %s', (cause, given) => {
    expect(() => contractFrom(given)).toThrow(cause);
  });
});
