import { expect, onTestFinished, test } from 'vitest';
import { contractHistory } from '../../db/contracts.ts';
import { findDocuments } from '../../db/documents.ts';
import { Book } from '../support/book.ts';
import { count, lines, two } from '../unit/tables/read.ts';

async function open(...meters) {
  const book = await Book.open(...meters);
  onTestFinished(() => book.dispose());
  return book;
}

const stateOf = (book, { sha256 }) => book.read(async (tx) => (await findDocuments(tx, [sha256])).get(sha256));
const totalsOf = async (book, period) =>
  Object.fromEntries((await book.report(period)).totals.map(({ activity, quantity }) => [activity, quantity]));

test('a corrected docket counts once, and blends are not plain fuel', async () => {
  const fuels = ['diesel', 'petrol', 'diesel-b20', 'hvo', 'petrol-e85'];
  const book = await open(...fuels.map((activity) => ({ meter: `Fleet ${activity}`, activity, account: '8800' })));
  const statement = (litres) =>
    lines(
      'Date of sale,Card,Vehicle,Docket,Product,Litres,Total',
      `2026-08-04,1,V1,501,Diesel,${litres},99`,
      [
        'AdBlue',
        'Unleaded E10',
        'Diesel Exhaust Fluid',
        'Biodiesel B20',
        'HVO100 Diesel',
        'E85',
        'Diesel Engine Oil',
      ].map((product, n) => `2026-08-1${n},2,V2,51${n},${product},${n + 1}0,50`),
    );
  await book.upload(statement('48.5'));
  await book.decide('confirm', { correction: { answers: { account: '8800' } } });
  expect((await book.upload(statement('52.0'))).outcome).toBe('parsed');
  expect(await book.kinds()).toEqual(['conflict']);
  await book.decide('use-new');
  expect(await totalsOf(book, '2026-08')).toEqual({
    diesel: '52',
    petrol: '20',
    'diesel-b20': '40',
    hvo: '50',
    'petrol-e85': '60',
  });
  expect((await book.kinds()).filter((kind) => kind !== 'no-factor')).toEqual([]);
});

test("a solar site's two services are one meter's use and export", async () => {
  const book = await open({ meter: 'Roof' });
  for (const [service, noon] of [
    [2, 3],
    [3, -1],
  ])
    await book.upload(
      lines(
        'Account Number,5500123',
        `Service,Service ${service}`,
        '',
        'TYPE,DATE,START TIME,END TIME,USAGE (kWh),COST,NOTES',
        count(24, (hour) => `Electric usage,2026-08-10,${two(hour)}:00,${two(hour)}:59,${hour === 12 ? noon : 0},,`),
      ),
    );
  expect(await book.kinds()).toEqual(['unknown-meter', 'unknown-meter']);
  await book.decide('map-to', { value: 'Roof' });
  await book.decide('map-to', { value: 'Roof' });
  const records = await book.trace('2026-08', 'Roof');
  expect(records.map(({ state, direction, quantity }) => `${state} ${direction} ${quantity}`).sort()).toEqual([
    'accepted consumed 3',
    'accepted fed-in 1',
  ]);
  expect([await book.kinds(), await book.standing('2026-08', 'Roof')]).toEqual([[], 'partial 3']);
});

test('a column is known for the meters by its values', async () => {
  const book = await open(...['Quarry', 'Wharf'].map((meter) => ({ meter, activity: 'diesel' })));
  await book.upload(
    lines(
      'Date,Card,Station,Team,Product,Litres',
      '2026-08-14,1,Highway,Quarry,Diesel,60',
      '2026-08-15,2,Town,Wharf,Diesel,40',
    ),
  );
  await book.decide('confirm');
  expect([await book.standing('2026-08', 'Quarry'), await book.standing('2026-08', 'Wharf')]).toEqual([
    'actual 60',
    'actual 40',
  ]);
});

test('each doubt must be answered, and the contract keeps the answer for the next file', async () => {
  const book = await open({ meter: 'Hall' });
  const file = (month) => lines('Site,Month,Lifts (kWh),Lights (kWh)', `Hall,${month},70,30`);
  await book.upload(file('2026-08'));
  await expect(book.decide('confirm')).rejects.toThrow('added: "Lifts (kWh)" and "Lights (kWh)" are added up');
  await book.decide('confirm', { correction: { answers: { added: 'yes' } } });
  const [{ contract }] = (await book.read(contractHistory)).current;
  expect(contract.doubts.added.answer).toBe('yes');
  expect((await book.upload(file('2026-09'))).outcome).toBe('parsed');
  expect(await book.standing('2026-09', 'Hall')).toBe('actual 100');
});

test('a row of a proposal that cannot count must be accepted in so many words', async () => {
  const book = await open({ meter: 'Hall' });
  const held = await book.upload(
    lines('Site,Month,kWh', 'Hall,2026-06,5', 'Hall,2026-07,9', 'Hall,2026-08,4', 'Hall,2026-09,4O'),
  );
  await expect(book.decide('confirm')).rejects.toThrow('1 row cannot count');
  const { findings } = (await stateOf(book, held)).reading.toConfirm.draft;
  await book.decide('confirm', { correction: { accept: findings } });
  expect(await book.standing('2026-08', 'Hall')).toBe('actual 4');
});

test('a held file is a gap in its own month, and closes when a whole copy arrives', async () => {
  const book = await open({ meter: 'Fleet', activity: 'diesel' });
  const statement = (month, rows, first = 1) =>
    lines(
      'Depot,Date,Docket,Litres',
      count(rows, (n) => `Fleet,2026-${month}-${two(n + 1)},${month}${first + n},10`),
    );
  await book.upload(statement('07', 10));
  await book.decide('confirm');
  const cut = await book.upload(statement('08', 2), 'cut.csv');
  expect(cut.outcome).toBe('needs-review');
  await book.ask('submit', { period: '2026-07' });
  await expect(book.ask('submit', { period: '2026-08' })).rejects.toThrow();

  await book.upload(statement('08', 9, 50), 'other-dockets.csv');
  expect((await stateOf(book, cut)).outcome).toBe('needs-review');
  await book.upload(statement('08', 10), 'whole.csv');
  const { outcome, reading } = await stateOf(book, cut);
  expect([outcome, reading.problems[0].message]).toEqual(['skipped', expect.stringContaining('whole.csv')]);
  expect(await book.kinds()).not.toContain('new-layout');
});
