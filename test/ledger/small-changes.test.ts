import ExcelJS from 'exceljs';
import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { inWrittenUnit } from '../../domain/records/written-unit.ts';
import { packOf } from '../support/packs.ts';
import { bill, fill, nem12, OCT, open, SEP, wholeSeptember } from './support.ts';

const told = async (book, ...views) =>
  (await book.changes(...views)).map(({ cause, sentence }) => `${cause}: ${sentence}`);
const idOf = async (book, meter, index = 0) => (await book.trace(SEP, meter))[index].id;
const reason = 'Checked';

test('one withdrawn line is not the invoice, nor one day the meter data', async () => {
  const book = await open();
  await book.import(fill(100, { invoice: 'D', line: 1 }), fill(200, { invoice: 'D', line: 2, start: '2026-09-20' }));
  await book.upload(nem12(...wholeSeptember(1)));
  await book.close(SEP);
  const { item } = await book.ask('withdraw-record', { record: await idOf(book, 'TANK', 1), reason });
  await book.ask('withdraw-record', { record: await idOf(book, 'WH'), reason });
  expect(await told(book, SEP)).toEqual([
    'withdrawn: September diesel fell by 200 L: line 2 of invoice D for TANK was withdrawn.',
    'withdrawn: September electricity fell by 48 kWh: some of the meter data for WH was withdrawn.',
  ]);
  await book.close(SEP);
  await book.ask('undo', { item, reason });
  expect(await told(book, SEP, 2)).toEqual([
    'new-record: September diesel rose by 200 L: line 2 of invoice D for TANK was added.',
  ]);
});

test('a redated delivery is a move in both months, and so is putting it back', async () => {
  const book = await open();
  await book.import(fill(100, { invoice: 'D' }));
  for (const month of [SEP, OCT]) await book.close(month);
  const { item } = await book.ask('correct-record', {
    record: await idOf(book, 'TANK'),
    start: '2026-10-02',
    end: '2026-10-02',
    reason,
  });
  const out = 'diesel fell by 100 L: invoice D for TANK was moved to another month by a change of its dates.';
  const into = 'diesel rose by 100 L: invoice D for TANK was moved here from another month by a change of its dates.';
  expect([await told(book, SEP), await told(book, OCT)]).toEqual([
    [`correction: September ${out}`],
    [`correction: October ${into}`],
  ]);
  for (const month of [SEP, OCT]) {
    expect((await book.changes(month))[0].reviewed).toMatchObject([{ choice: 'correct' }]);
    await book.close(month);
  }
  await book.ask('undo', { item, reason });
  expect([await told(book, SEP, 2), await told(book, OCT, 2)]).toEqual([
    [`correction: September ${into}`],
    [`correction: October ${out}`],
  ]);
});

test('a redated delivery that is then withdrawn is withdrawn', async () => {
  const book = await open();
  await book.import(fill(100, { invoice: 'D' }));
  const record = await idOf(book, 'TANK');
  await book.ask('correct-record', { record, start: '2026-10-02', end: '2026-10-02', reason });
  for (const month of [SEP, OCT]) await book.close(month);
  await book.ask('withdraw-record', { record, reason });
  expect(await told(book, OCT)).toEqual(['withdrawn: October diesel fell by 100 L: invoice D for TANK was withdrawn.']);
});

test("a supplier's revision is not reviewed by whoever corrected the one before", async () => {
  const book = await open();
  await book.import(bill('A', 1000, { revision: 1 }));
  await book.close(SEP);
  await book.ask('correct-record', { record: await idOf(book, 'WH'), quantity: '900', reason });
  expect(await book.changes(SEP)).toMatchObject([{ quantity: '-100', reviewed: [{ by: { name: 'reviewer' } }] }]);
  await book.import(bill('A', 1200, { revision: 2 }));
  expect(await book.changes(SEP)).toMatchObject([{ quantity: '200', reviewed: [] }]);
});

test('a comparison backwards tells what happened, with the differences turned round', async () => {
  const book = await open();
  await book.close(SEP);
  await book.import(bill('A', 1000));
  const [[forwards], [backwards]] = [await book.changes(SEP), await book.changes(SEP, 'latest', 1)];
  expect(backwards).toMatchObject({
    id: forwards.id,
    cause: 'new-record',
    quantity: '-1000',
    kgCo2e: '-500',
    sentence: 'September electricity was 1,000 kWh lower before this change: invoice A for WH was added.',
  });
});

test("a corrected record still shows what its source said, and is offered in the bill's unit", async () => {
  const book = await open({ meter: 'WH', activity: 'natural-gas' });
  await book.import(bill('A', 1000, { unit: 'MJ' }));
  expect(inWrittenUnit((await book.trace(SEP, 'WH'))[0])).toEqual({ quantity: '1000', unit: 'MJ' });
  await book.ask('correct-record', {
    record: await idOf(book, 'WH'),
    quantity: '901.5',
    end: '2026-09-29',
    reason: 'Misread',
  });
  const [record] = await book.trace(SEP, 'WH');
  expect(record).toMatchObject({
    original: { quantity: '1000', unit: 'MJ' },
    end: '2026-09-29',
    asRead: { end: '2026-09-30' },
  });
  expect(inWrittenUnit(record)).toEqual({ quantity: '901.5', unit: 'MJ' });
  await book.close(SEP);
  const workbook = await new ExcelJS.Workbook().xlsx.load(unzipSync(await packOf(book, SEP))['workbook.xlsx']);
  expect(workbook.getWorksheet('Lines').getRow(2).values.slice(-4)).toEqual([
    1000,
    'MJ',
    '1 to 30 September 2026',
    'reviewer: Misread',
  ]);
});
