import { expect, test } from 'vitest';
import { bill, days, estimate, fill, nem12, open, SEP, wholeSeptember } from './support.ts';

const told = async (book, ...views) =>
  (await book.changes(SEP, ...views)).map(({ cause, kgCo2e, sentence }) => [cause, kgCo2e, sentence]);

test('a late bill', async () => {
  const book = await open({ meter: 'Warehouse' });
  await book.import(estimate(12400, { meter: 'Warehouse' }));
  await book.close(SEP);
  await book.import(bill('INV-9', 11900, { meter: 'Warehouse' }));
  expect(await told(book)).toEqual([
    [
      'estimate-replaced',
      '-250',
      'September electricity fell by 500 kWh: the estimate for Warehouse was replaced by invoice INV-9.',
    ],
  ]);
});

test('scope, then records at the old factor, then the factor on the new quantity', async () => {
  const book = await open({ meter: 'WH' });
  await book.import(bill('INV-1', 1000, { revision: 1 }));
  await book.close(SEP);
  await book.factors({ id: 'grid', version: 2, kgCo2e: '0.4' });
  await book.scope({ meter: 'HQ' });
  await book.import(bill('INV-1', 1200, { revision: 2 }), bill('INV-2', 10, { meter: 'HQ' }));
  expect(await told(book)).toEqual([
    ['scope', '4', 'September electricity rose by 10 kWh: HQ was added to the scope.'],
    ['correction', '100', 'September electricity rose by 200 kWh: invoice INV-1 for WH was corrected.'],
    [
      'factor',
      '-120',
      expect.stringMatching(/emissions fell by 120 kg CO2e: the factor for WH went from 0.5 .* to 0.4 /),
    ],
  ]);
});

test('a site that moves to another grid is a change of scope, not of factor', async () => {
  const book = await open({ meter: 'WH' });
  await book.import(bill('INV-1', 1000));
  await book.close(SEP);
  await book.scope({ meter: 'WH', region: 'AU-VIC' });
  expect(await told(book)).toEqual([['scope', '240', expect.stringContaining('its region from AU-SA to AU-VIC')]]);
});

test('a new delivery, a credit and a withdrawal are separate, and name who decided', async () => {
  const book = await open();
  await book.import(bill('INV-1', 1000), fill(100, { invoice: 'D-1' }));
  await book.close(SEP);
  await book.ask('withdraw-record', { record: (await book.trace(SEP, 'TANK'))[0].id, reason: 'Not ours' });
  await book.import(fill(10, { invoice: 'D-2', start: '2026-09-20' }), bill('CN-1', -100, { corrects: 'INV-1' }));
  expect(await told(book)).toEqual([
    ['new-record', '27', 'September diesel rose by 10 L: invoice D-2 for TANK was added.'],
    [
      'correction',
      '-50',
      'September electricity fell by 100 kWh: invoice INV-1 was corrected by credit note CN-1 for WH.',
    ],
    ['withdrawn', '-270', 'September diesel fell by 100 L: invoice D-1 for TANK was withdrawn.'],
  ]);
  expect((await book.changes(SEP)).at(-1)).toMatchObject({
    reviewed: [{ by: { name: 'reviewer' }, reason: 'Not ours' }],
    records: [{ file: 'records.csv' }],
  });
});

test('a month of meter data in place of an estimate is one change', async () => {
  const book = await open();
  await book.import(estimate(1500));
  await book.close(SEP);
  await book.upload(nem12(...wholeSeptember(1)));
  expect(await told(book)).toEqual([
    [
      'estimate-replaced',
      '-30',
      'September electricity fell by 60 kWh: the estimate for WH was replaced by meter data.',
    ],
  ]);
});

test('a bill for part of the month takes only that part of the estimate', async () => {
  const book = await open();
  await book.import(estimate(3000));
  await book.close(SEP);
  await book.import(bill('INV-1', 900, days('09-01', '09-10')));
  expect(await book.changes(SEP)).toMatchObject([{ cause: 'estimate-replaced', quantity: '-100' }]);
});

test('the same fact from another file is no change', async () => {
  const book = await open();
  const { sha256 } = await book.import(bill('INV-1', 1000));
  await book.close(SEP);
  await book.import(bill('INV-1', 1, { unit: 'MWh' }));
  await book.ask('withdraw-document', { document: sha256, reason: 'A draft' });
  expect([await book.changes(SEP), (await book.report(SEP)).moved]).toEqual([[], false]);
});
