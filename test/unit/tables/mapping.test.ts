import { expect, test } from 'vitest';
import { withRole } from '../../../domain/contracts/mapping.ts';
import { previewOf } from '../../../readers/tables/proposals/preview.ts';
import { brief, count, lines, read, readUnder, said, workbook } from './read.ts';

async function preview(file, trial) {
  const { toConfirm } = await read(file);
  return previewOf(toConfirm.draft, trial, Buffer.from(file), { templates: [] });
}

const BILLS = lines('Site,Month,Whole kWh,Ours kWh,Wing', 'Hall,2026-07,80,10,A', 'Hall,2026-08,90,20,B');
const CARDS = lines(
  'Depot,Date,Product,Litres,Status',
  'N,2026-08-14,Diesel,10,Posted',
  'N,2026-08-15,Diesel,5,Void',
  'N,2026-08-16,Diesel,1,Pending',
);

test.each([
  [
    'one of two quantities',
    BILLS,
    { roles: { 'Ours kWh': 'used' } },
    ['Hall 2026-07-01..2026-07-31 10 kWh', 'Hall 2026-08-01..2026-08-31 20 kWh'],
  ],
  [
    'a direction, a unit and a value to leave out',
    BILLS,
    { roles: { 'Whole kWh': 'used', 'Ours kWh': 'fed-in' }, units: { 'Whole kWh': 'MWh' }, exclude: { Wing: ['B'] } },
    ['Hall 2026-07-01..2026-07-31 80000 kWh', 'Hall 2026-07-01..2026-07-31 10 kWh fed-in'],
  ],
  [
    'a value that was proposed to be left out',
    CARDS,
    { exclude: { Status: ['Pending'] } },
    ['N 2026-08-14 10 L', 'N 2026-08-15 5 L'],
  ],
  [
    'readings in place of use',
    lines('Meter,Date,kWh', 'A,2026-07-01,100', 'A,2026-08-01,250'),
    { grain: 'register' },
    ['A 2026-07-01..2026-07-31 150 kWh'],
  ],
  [
    'use in place of readings',
    lines('Meter,Month,Reading kWh', 'A,2026-07,100', 'A,2026-08,250'),
    { grain: 'bill' },
    ['A 2026-07-01..2026-07-31 100 kWh', 'A 2026-08-01..2026-08-31 250 kWh'],
  ],
  [
    'another date',
    lines('Depot,Date,Filled,Litres', 'N,2026-09-01,2026-08-30,10'),
    { roles: { Filled: 'start', Date: 'none' } },
    ['N 2026-08-30 10 L'],
  ],
  [
    'a month that is not read',
    lines('Site,Unit,Jul-26,Aug-26', 'Hall,kWh,1,2'),
    { roles: { 'Aug-26': 'none', 'Jul-26': 'used' } },
    ['Hall 2026-07-01..2026-07-31 1 kWh'],
  ],
  [
    'a sheet and a header row',
    workbook({
      Draft: [
        ['Site', 'Month', 'kWh'],
        ['Hall', '2026-07', 1],
      ],
      Final: [
        ['Checked', 'Finance'],
        ['Site', 'Month', 'kWh'],
        ['Hall', '2026-07', 2],
      ],
    }),
    { sheet: 'Final', headerRow: 2 },
    ['Hall 2026-07-01..2026-07-31 2 kWh'],
  ],
])('a reviewer chooses %s, and the contract reads the file so', async (_, given, mapping, records) => {
  const file = await given;
  const shown = await preview(file, { mapping });
  expect([brief(shown), shown.questions, shown.obstacles]).toEqual([records, [], []]);
  const again = await readUnder(shown.yaml, file);
  expect([again.outcome, brief(again)], said(again)).toEqual(['parsed', records]);
});

test('a preview shows each column with its role or its reason, and totals that follow the answers', async () => {
  const open = await preview(CARDS, { mapping: {} });
  expect(open.table.columns.map(({ role }) => role)).toEqual(['meter', 'start', 'activity', 'used', 'status']);
  expect(open.table.columns[4].values.filter(({ excluded }) => excluded)).toEqual([
    { value: 'Void', rows: 1, excluded: true },
  ]);
  expect([open.questions.map(({ id }) => id), open.months[0].quantity]).toEqual([['status-pending'], '10']);
  const answered = await preview(CARDS, { mapping: {}, answers: { 'status-pending': 'counted' } });
  expect([answered.questions, answered.asked.length, answered.months[0].quantity]).toEqual([[], 1, '11']);
});

test('a mapping that cannot be carried out says why', async () => {
  await expect(preview(CARDS, { mapping: { roles: { Yard: 'meter' } } })).rejects.toThrow('no column "Yard"');
  await expect(preview(CARDS, { mapping: { sheet: 'Two' } })).rejects.toThrow('no table on that sheet');
  expect((await preview(CARDS, { mapping: { roles: { Date: 'none' } } })).obstacles).toEqual([
    expect.stringContaining('No column says when'),
  ]);
});

test('a role passes from one column to another, and quantities on view stay', () => {
  const columns = Object.entries({ A: 'meter', B: 'none', C: 'used' }).map(([heading, role]) => ({ heading, role }));
  expect(withRole({}, { columns }, 'B', 'meter').roles).toEqual({ A: 'none', B: 'meter' });
  expect(withRole({}, { columns }, 'B', 'used').roles).toEqual({ B: 'used', C: 'used' });
});

test('steps that state no order give the same records in the same order on every run', async () => {
  const file = lines(
    'Site,Kind,Jan-26,Feb-26,Mar-26',
    count(1500, (n) => `S${n % 700},${n % 3 ? 'a' : 'b'},${n},${n % 7},1`),
  );
  const contract = {
    id: 'wide',
    title: 'Wide',
    columns: { Site: 'text', Kind: 'text' },
    grain: 'bill',
    key: ['Site', 'Kind', 'Month'],
    map: [
      { name: 'Months', months: { into: 'Month', value: 'Use' } },
      { name: 'Once', once: { column: 'Use', per: ['Site', 'Month'] } },
      { name: 'Prefer', prefer: { column: 'Kind', value: 'a', per: ['Site'] } },
      { name: 'Shuffle', sql: 'select * from previous order by random()' },
    ],
    records: { meter: 'Site', month: 'Month', quantity: 'Use', unit: { value: 'kWh' } },
  };
  const [first, second] = [await readUnder(contract, file), await readUnder(contract, file)];
  expect(first.records.length).toBeGreaterThan(1500);
  expect(second).toEqual(first);
});
