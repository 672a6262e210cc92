import { expect, test } from 'vitest';
import { entryDocument } from '../../domain/records/entry.ts';
import { checksOf } from '../../queries/checks.ts';
import { estimateOutcomes, gapEstimates, proposeEstimates } from '../../queries/estimates.ts';
import { AUG, agree, bill, billFor, days, estimate, nem12, open, SEP } from './accounting.ts';
import { wholeSeptember } from './support.ts';

const WH = { meter: 'WH', from: '2025-01-01' };
const past = (period, quantity, more) => billFor('WH', period, quantity, more);
const propose = (book, query) => book.read((tx) => proposeEstimates(tx, SEP, query));
const found = ({ records }) => records.map(({ start, end, quantity }) => `${start} ${end} ${quantity}`);

test('each method fills only the missing days, and never builds on an estimate', async () => {
  const book = await open(WH, { meter: 'TANK', activity: 'diesel' });
  await book.import(
    past('2025-09', 6000),
    past('2026-04', 99_999),
    past('2026-05', 3100),
    past('2026-06', 3000),
    past('2026-07', 3100),
  );
  await book.import(past(AUG, 9000, { quality: 'estimated' }), bill('A', 500, days('09-11', '09-20')));
  const recent = await propose(book, { method: 'recent-average' });
  expect(found(recent)).toEqual(['2026-09-01 2026-09-10 1000', '2026-09-21 2026-09-30 1000']);
  expect(recent.records[0].inputs.months.map(({ period }) => period)).toEqual(['2026-05', '2026-06', '2026-07']);
  expect(recent.left).toMatchObject([{ meter: 'TANK', obstacle: expect.stringContaining('Deliveries') }]);
  expect(found(await propose(book, { method: 'last-year' }))[0]).toBe('2026-09-01 2026-09-10 2000');
  expect(found(await propose(book, { meter: 'wh', quantity: '1.5', unit: 'MWh' }))[1]).toBe(
    '2026-09-21 2026-09-30 0.75',
  );
});

test('with no past to go by, nothing is estimated', async () => {
  const book = await open(WH);
  expect(await propose(book, { method: 'last-year' })).toMatchObject({ records: [], left: [{ meter: 'WH' }] });
});

test('the scheduled close estimates only by policy, and the estimate is later held against the bill', async () => {
  const book = await open(WH);
  await book.import(past(AUG, 3100));
  expect(await book.read((tx) => gapEstimates(tx, SEP))).toBeUndefined();
  await agree(book, 'estimate-gaps', 'recent-average');
  await book.upload(entryDocument(await book.read((tx) => gapEstimates(tx, SEP)), 'key'));
  expect(await book.standing(SEP, 'WH')).toBe('estimated 3000');
  expect(await book.read((tx) => gapEstimates(tx, SEP))).toBeUndefined();

  await book.import(bill('A', 1200, days('09-01', '09-15')));
  expect((await book.report(SEP)).estimated).toEqual({ scope1: null, scope2Location: '750', percent: '55.6' });
  expect(await book.read((tx) => estimateOutcomes(tx, { offset: 0, limit: 9 }, book.users.owner))).toMatchObject({
    meanError: '25',
    outcomes: [
      {
        estimated: '1500',
        actual: '1200',
        percent: '25',
        how: expect.stringContaining('30 days × 100 kWh a day in August 2026'),
      },
    ],
  });
});

const NOW = '2026-10-05T00:00:00Z';
async function statusOf(book, kind, now = NOW) {
  return (await book.read((tx) => checksOf(tx, SEP, now))).find(({ check }) => check === kind).status;
}

test.each([
  ['last-year', 'not-checked', [bill('A', 3000)]],
  ['last-year', 'passed', [past('2025-09', 3000), bill('A', 3600)]],
  ['last-year', 'flagged', [past('2025-09', 3000), bill('A', 3601)]],
  ['last-year', 'passed', [past('2025-09', 3000), bill('A', 1500)]],
  ['last-year', 'flagged', [past('2025-09', 3000), bill('A', 1499)]],
  ['last-year', 'passed', [past('2025-09', 30), bill('A', 90)]],
  ['recent-months', 'flagged', [past(AUG, 3100), bill('A', 4000)]],
  ['recent-months', 'passed', [past(AUG, 3100), bill('A', 1000, days('09-01', '09-10'))]],
  ['gap-between-bills', 'passed', [past(AUG, 3100), bill('A', 1000, days('09-01', '09-10'))]],
  ['gap-between-bills', 'flagged', [bill('Z', 3100, days('08-01', '08-29')), bill('A', 1000)]],
  ['gap-between-bills', 'flagged', [bill('Z', 10, days('09-01', '09-10')), bill('A', 10, days('09-12', '09-30'))]],
  ['gap-between-bills', 'flagged', [past('2026-07', 3100), bill('A', 1000)]],
  ['zero', 'flagged', [past(AUG, 3100), bill('A', 0)]],
  ['zero', 'passed', [past(AUG, 31), bill('A', 0)]],
  ['zero', 'not-checked', [past(AUG, 31)]],
  ['estimates-running', 'passed', [past(AUG, 9, { quality: 'estimated' }), estimate(9)]],
  [
    'estimates-running',
    'flagged',
    [past('2026-07', 9, { quality: 'estimated' }), past(AUG, 9, { quality: 'estimated' }), estimate(9)],
  ],
  ['meter-data', 'not-checked', [bill('A', 14_400)]],
])('%s is %s (case %#)', async (kind, status, rows) => {
  const book = await open(WH);
  await book.import(...rows);
  expect(await statusOf(book, kind)).toBe(status);
});

test("a future end date goes by the site's own day", async () => {
  const book = await open({ ...WH, timeZone: 'Australia/Adelaide' });
  await book.import(bill('A', 3000));
  expect(await statusOf(book, 'future-end', '2026-09-29T12:00:00Z')).toBe('flagged');
  expect(await statusOf(book, 'future-end', '2026-09-29T16:00:00Z')).toBe('passed');
});

test("an invoice's lines together are held against meter data, by a threshold that is a setting", async () => {
  const book = await open(WH);
  await book.upload(nem12(...wholeSeptember(10)));
  await book.import(bill('A', 10_000), bill('A', 4800, { line: 2 }));
  expect(await statusOf(book, 'meter-data')).toBe('flagged');
  await agree(book, 'check-meter-data', '3');
  expect(await statusOf(book, 'meter-data')).toBe('passed');
});

test('flagged warnings hold nothing back, are shown at submit, and stay on the version', async () => {
  const book = await open(WH);
  book.clock = () => NOW;
  await book.import(past(AUG, 3100), bill('A', 6000));
  const { digest, warnings } = await book.ask('submit', { period: SEP });
  expect(warnings).toMatchObject([{ meter: 'WH', message: '200 kWh a day, 100% above the 100 of August 2026.' }]);
  await book.ask('approve', { period: SEP, digest }, 'owner');
  await agree(book, 'check-rise', '500');
  expect((await book.report(SEP, 1)).approval.warnings).toEqual(warnings);
});
