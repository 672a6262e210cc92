import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { newPrivateKey, signerWith } from '../../domain/audit/pack/signature.ts';
import { knownSinceOf } from '../../queries/known-since.ts';
import { edit, faultsOf, packOf, read, relist, reportIn, sign } from '../support/packs.ts';
import { agree, billFor } from './accounting.ts';
import { bill, fill, open, SEP } from './support.ts';

const PATH = 'enclosures/known-since.json';
const known = (book, version = 1) => book.read((tx) => knownSinceOf(tx, [{ period: SEP, version }], book.clock()));

async function withLateDiesel() {
  const book = await open();
  await book.import(bill('A', 1000), fill(1_886_600, { invoice: 'D1' }));
  await book.close(SEP);
  await book.import(fill(301_852, { invoice: 'D2', start: '2026-09-20' }));
  return book;
}

test('late diesel that an owner called not material is in the pack, and cannot be taken out', async () => {
  const book = await withLateDiesel();
  await book.ask('keep', { period: SEP, reason: 'Not material' }, 'owner');
  const [zip, { seal }] = [await packOf(book, SEP), await book.report(SEP, 1)];
  for (const words of [
    '+815.000',
    'beyond the materiality threshold of 5%: Scope 1 (16%)',
    '“Not material” (owner',
    'invoice D2',
  ])
    expect(reportIn(zip)).toContain(words);
  expect(read(unzipSync(zip), PATH).months).toMatchObject([{ standing: 'kept', changes: [{ kgCo2e: '815000.4' }] }]);
  expect(await faultsOf(zip, [], seal)).toEqual([]);

  const stranger = (files) => sign(files, signerWith(newPrivateKey()));
  const dropLine = (files) => edit(files, PATH, ({ months }) => months[0].changes.pop());
  const dropReason = (files) => edit(files, PATH, ({ months }) => months[0].kept.pop());
  expect(await faultsOf(zip, [(files) => delete files[PATH], relist], seal)).toEqual(['signature', 'enclosure']);
  expect(await faultsOf(zip, [dropLine, relist, stranger], seal)).toEqual(['signature', 'enclosure']);
  expect(await faultsOf(zip, [dropReason, relist, stranger], seal)).toEqual(['signature']);
});

test('late diesel that an owner withdraws moves no figure, and is still in the pack', async () => {
  const book = await withLateDiesel();
  const { id: record } = (await book.trace(SEP, 'TANK')).find(({ quantity }) => quantity === '301852');
  await book.ask('withdraw-record', { record, reason: 'Not ours' }, 'owner');
  expect(await known(book)).toMatchObject({ beyond: false, months: [{ standing: 'unmoved', changes: [] }] });
  const report = reportIn(await packOf(book, SEP));
  expect(report).not.toContain('Nothing has come in');
  expect(report).toMatch(/Invoice D2 \(301,852 L.* Decided: withdraw\. Why: Not ours \(owner/);

  await book.import(fill(5, { invoice: 'D3', start: '2026-09-25' }));
  await book.close(SEP);
  expect((await known(book, 2)).months[0].decided).toEqual([]);
});

test('changes that cancel out are still counted gross', async () => {
  const book = await open({ meter: 'A' }, { meter: 'B' });
  await book.import(billFor('A', SEP, 1000, { revision: 1 }), billFor('B', SEP, 1000, { revision: 1 }));
  await book.close(SEP);
  expect(await known(book)).toMatchObject({ beyond: false, months: [{ standing: 'unmoved', changes: [] }] });
  await book.import(billFor('A', SEP, 1050, { revision: 2 }), billFor('B', SEP, 950, { revision: 2 }));
  expect((await known(book)).figures[1]).toMatchObject({
    approved: '1000',
    net: '0',
    gross: '50',
    percent: '5',
    beyond: false,
  });
  await book.import(billFor('B', SEP, 949, { revision: 3 }));
  expect(await known(book)).toMatchObject({ beyond: true, months: [{ standing: 'undecided' }] });
});

test('a threshold that is raised after the approval excuses nothing', async () => {
  const book = await withLateDiesel();
  await agree(book, 'materiality', '20');
  expect(await known(book)).toMatchObject({ threshold: '5', beyond: true });
  await book.close(SEP);
  expect(await known(book, 2)).toMatchObject({ threshold: '20', beyond: false });
  expect(await known(book, 1)).toMatchObject({ beyond: true, months: [{ standing: 'revised' }] });
});

test('a late bill that waits on a question is listed without a figure', async () => {
  const book = await open();
  await book.import(bill('A', 1000));
  await book.close(SEP);
  await book.import(fill(5000, { unit: 'gal' }));
  expect((await known(book)).months[0].open).toEqual([expect.stringContaining('gal')]);
  expect(reportIn(await packOf(book, SEP))).toContain('Some of what is known has no figure yet.');
});
