import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { allQueries } from '../../db/audit-queries.ts';
import { noticesOf } from '../../db/notices.ts';
import { getSample } from '../../db/samples.ts';
import { packSigner } from '../../db/signing-keys.ts';
import { drawSample } from '../../domain/audit/sampling/draw.ts';
import { planSchema } from '../../domain/audit/sampling/sample.ts';
import { queryReminders } from '../../domain/notices/queries.ts';
import { loadApproved } from '../../exports/pack.ts';
import { auditedOf, cutOffFor } from '../../queries/audit.ts';
import { completenessOf } from '../../queries/payables.ts';
import { Content } from '../../readers/reader.ts';
import { openTable } from '../../readers/tables/own/own-tables.ts';
import { PAYABLES, readPayables } from '../../readers/tables/own/payables.ts';
import { openPack } from '../../runtime/verify.ts';
import { edit, faultsOf, packOf, read, relist, reportIn, sign } from '../support/packs.ts';
import { billFor } from './accounting.ts';
import { AUG, bill, days, fill, open, SEP } from './support.ts';

/** One bill of 100 t, and forty of 0.05 to 2 t. */
async function approvedMonth() {
  const names = Array.from({ length: 40 }, (_, i) => `M${i + 1}`);
  const book = await open({ meter: 'BIG' }, ...names.map((meter) => ({ meter })));
  await book.addUser('auditor');
  await book.import(
    billFor('BIG', SEP, 200, { unit: 'MWh' }),
    ...names.map((meter, i) => billFor(meter, SEP, 100 * (i + 1))),
  );
  await book.close(SEP);
  const { months } = await loadApproved(book.context.db, SEP);
  const draw = (plan, seal = months[0].version.seal) => drawSample(months, seal, planSchema.parse(plan));
  return { book, draw };
}

test('a record is drawn in proportion to its emissions, and only the seal and the number decide', async () => {
  const { draw } = await approvedMonth();
  const meters = (...given) => draw(...given).items.map(({ meter }) => meter);
  expect(draw({ number: '7' })).toMatchObject({
    plan: { size: 60 },
    records: 41,
    bookKgCo2e: '141000',
    interval: '2350',
  });
  expect(meters({ number: '007' })).toEqual(meters({ number: '7' }));
  expect(meters({ number: '8' })).not.toEqual(meters({ number: '7' }));
  expect(meters({ number: '7' }, 'another seal')).not.toEqual(meters({ number: '7' }));

  const drawn = Array.from({ length: 1000 }, (_, number) => meters({ number: String(number) }, 'a seal')).flat();
  const share = (meter) => drawn.filter((each) => each === meter).length / 1000;
  expect(share('BIG')).toBe(1);
  for (const i of [2, 10, 20, 40]) expect(Math.abs(share(`M${i}`) - (50 * i) / 2350)).toBeLessThan(0.05);
  expect(() => draw({ number: '7', expected: '5' })).toThrow('needs a sample of more than 1,000');
});

test('a sample is marked, gets its result, moves no figure, and is drawn again from the pack', async () => {
  const { book, draw } = await approvedMonth();
  const ask = (type, input) => book.ask(type, input, 'auditor');
  const input = { subject: SEP, version: 1, draw: draw({ number: '7' }) };
  const { sample } = await ask('draw-sample', input);
  expect(await ask('draw-sample', input)).toEqual({ sample });
  await expect(ask('mark-sample', { sample, item: 1, quantity: '5', unit: 'L' })).rejects.toThrow('Its bill is in MWh');
  for (const { item } of input.draw.items) await ask('mark-sample', { sample, item });
  await ask('mark-sample', { sample, item: 1, quantity: '190' });
  expect((await book.read((tx) => getSample(tx, sample))).evaluation).toMatchObject({
    errors: 1,
    projectedKgCo2e: '5000',
    upperKgCo2e: '12039.971',
    accepted: false,
  });
  expect(await book.changes(SEP)).toEqual([]);

  const zip = await packOf(book, SEP);
  const { pack, verdict } = await openPack(zip, {});
  expect(drawSample(pack.months, verdict.seal, input.draw.plan)).toEqual(input.draw);
  expect(reportIn(zip)).toContain('project to an overstatement of 5.000 t');
  const own = await book.context.db.write(packSigner);
  for (const change of [([first]) => first.items.pop(), ([first]) => first.marks.pop()])
    expect(
      await faultsOf(zip, [
        (files) => edit(files, 'enclosures/samples.json', change),
        relist,
        (files) => sign(files, own),
      ]),
    ).toEqual(['enclosure']);
});

test("a landlord's bill is sampled before its tenant is taken off, and credits are set apart", async () => {
  const book = await open({ meter: 'WH' }, { meter: 'SHOP', site: 'WH', parent: 'WH', whose: 'tenant' });
  await book.import(bill('A', 1000), billFor('SHOP', SEP, 400));
  await book.close(SEP);
  const { months } = await loadApproved(book.context.db, SEP);
  expect(drawSample(months, 'seal', planSchema.parse({ number: '1' }))).toMatchObject({
    bookKgCo2e: '500',
    deductedKgCo2e: '200',
    items: [{ meter: 'WH', kgCo2e: '500' }],
  });
});

test('a query goes back and forth with notices and reminders, and its finding is in the pack', async () => {
  const book = await open();
  for (const role of ['auditor', 'admin']) await book.addUser(role);
  await book.import(bill('A', 1000));
  await book.close(SEP);
  const told = async (who) =>
    (await book.read((tx) => noticesOf(tx, book.users[who], { offset: 0, limit: 9 }))).notices.map(({ text }) => text);
  const reminded = async (later) => {
    const now = new Date(Date.now() + later * 86_400_000).toISOString();
    const { notices } = queryReminders(await book.read(allQueries), {
      users: Object.values(book.users),
      pace: { remindDays: 3 },
      now,
    });
    return notices.map(({ user, key }) => `${Object.values(book.users).find(({ id }) => id === user).name} ${key}`);
  };
  const [{ id: record }] = await book.trace(SEP, 'WH');
  const { id: query } = await book.ask(
    'raise-query',
    { subject: 'FY2026', record, text: 'The bill shows 900' },
    'auditor',
  );
  expect(await told('reviewer')).toEqual([
    expect.stringMatching(/^Query 1 waits for an answer.*invoice A.*The bill shows 900/),
  ]);
  expect(await reminded(4)).toEqual(['reviewer query/1/0/1', 'owner query/1/0/1']);

  expect(await book.ask('reply-to-query', { query, text: 'A typing slip' })).toMatchObject({ status: 'answered' });
  expect(await told('auditor')).toEqual([expect.stringContaining('A typing slip')]);
  expect(await reminded(4)).toEqual(['auditor query/1/1/1']);
  const closing = { query, outcome: 'finding', text: 'Overstated by 100 kWh', kgCo2e: '50' };
  await expect(book.ask('close-query', closing, 'admin')).rejects.toThrow('Only an auditor');
  expect(await book.ask('close-query', closing, 'auditor')).toMatchObject({ status: 'finding' });
  await expect(book.ask('reply-to-query', { query, text: 'More' })).rejects.toThrow('is closed');
  expect(await reminded(4)).toEqual([]);
  expect(reportIn(await packOf(book, SEP))).toContain('Overstated by 100 kWh');
  expect(await book.changes(SEP)).toEqual([]);
});

test('the cut-off lists the bills at the edges of a quarter, and none that lies inside it', async () => {
  const book = await open({ meter: 'WH' });
  await book.allocateByDays();
  await book.import(bill('IN', 310, days('08-16', '09-15')), bill('OUT', 600, days('09-16', '11-14')));
  for (const month of [AUG, SEP]) await book.close(month);
  expect(await book.read(async (tx) => cutOffFor(tx, await auditedOf(tx, 'FY2026-Q3')))).toMatchObject([
    { name: 'invoice OUT', spans: 'end', days: 60, daysInside: 15, quantity: '600', counted: '150', kgCo2e: '75' },
  ]);
});

test('payables show which invoices were paid and never arrived, until they do', async () => {
  const book = await open();
  await book.addUser('auditor');
  const [power, fuel] = [{ supplier: 'Harbour Power' }, { supplier: 'Total Fuels' }];
  await book.import(bill('0041', 1000, power), fill(500, { ...fuel, invoice: 'F1', unit: 'gal' }));
  await book.close(AUG);
  const file = `Vendor,Invoice No,Amount
HARBOUR POWER,41,100
Harbour Power,42,60
Harbour Power,42,40.50
Total Fuels,F1,9
Total Fuels,,9
Hill Gas,G7,9
Hill Gas,41,9
Total,,236.50
`;
  const payables = readPayables(await openTable(new Content(Buffer.from(file)), PAYABLES));
  await book.ask('import-payables', { subject: AUG, document: '0'.repeat(64), payables }, 'auditor');
  const states = async () =>
    (await book.read((tx) => completenessOf(tx, AUG))).invoices.map(
      ({ row, state, amount }) => `${row} ${state} ${amount}`,
    );
  expect(await states()).toEqual([
    '3 never-arrived 100.5',
    '7 unknown-supplier 9',
    '6 no-number 9',
    '8 other-supplier 9',
    '5 not-counting 9',
    '2 arrived 100',
  ]);
  expect(read(unzipSync(await packOf(book, AUG)), 'enclosures/payables.json').invoices[0].invoice).toBe('42');
  await book.import(bill('42', 900, { ...power, ...days('10-01', '10-31') }));
  expect(await states()).toContain('3 arrived 100.5');
});

test("a payable is found however it is spelled, but not as another's short number or last year's", async () => {
  const book = await open();
  await book.addUser('auditor');
  const power = { supplier: 'Harbour Power Pty Ltd' };
  await book.import(bill('HP-0041', 1000, power), fill(500, { invoice: '71' }), fill(90, { invoice: 'F-20931' }));
  const payables = [
    ['HARBOUR POWER', 'HP41', '2026-10-05'],
    ['Harbour Power Pty. Ltd.', 'HP-42', '2026-11-05'],
    ['Harbour', 'HP-41', '2027-10-05'],
    ['Hill Gas', '71'],
    ['Hill Fuels', 'F20931'],
    ['Hill Fuels', 'N/A'],
    ['Hill Fuels', 'N/A'],
  ].map(([supplier, invoice, date], index) => ({ supplier, invoice, date, row: index + 1 }));
  await book.ask('import-payables', { subject: SEP, document: '0'.repeat(64), payables }, 'auditor');
  const list = await book.read((tx) => completenessOf(tx, SEP));
  expect(list.invoices.map(({ row, state }) => `${row} ${state}`)).toEqual([
    '2 never-arrived',
    '6 no-number',
    '7 no-number',
    '4 no-supplier',
    '3 other-time',
    '1 arrived',
    '5 arrived',
  ]);
});
