import { unzipSync } from 'fflate';
import { expect, test } from 'vitest';
import { entrySentence } from '../../domain/audit/change-log.ts';
import { wholeChangeLog } from '../../queries/change-log.ts';
import { faultsOf, packOf, read, relist, reportIn } from '../support/packs.ts';
import { agree } from './accounting.ts';
import { bill, open, SEP } from './support.ts';

async function ticking() {
  const book = await open({ meter: 'WH' });
  const start = Date.now();
  let ticks = 0;
  book.clock = () => new Date(start + 1000 * ++ticks).toISOString();
  const before = (await book.read(wholeChangeLog)).length;
  const lines = async () =>
    (await book.read(wholeChangeLog))
      .slice(before)
      .map((entry) => `${entry.by.name}, ${entry.area}: ${entrySentence(entry)} ${entry.reason}`);
  return { book, lines };
}

test('each change has who, before, after and why, and what changes nothing has no line', async () => {
  const { book, lines } = await ticking();
  await book.scope({ meter: 'WH', region: 'AU-VIC' });
  await book.scope({ meter: 'WH', region: 'AU-VIC' });
  await book.factors({ id: 'grid', version: 2, kgCo2e: '0.4' });
  await agree(book, 'check-rise', '90');
  await book.ask('rename-meter', { meter: 'WH', to: 'DEPOT', reason: 'New name' }, 'owner');
  await expect(book.ask('rename-meter', { meter: 'NONE', to: 'X', reason: 'Refused' }, 'owner')).rejects.toThrow();
  for (const interest of ['60', '80'])
    await book.ask(
      'change-entities',
      { entities: [{ entity: 'Acme', category: 'subsidiary', interest, operated: true }] },
      'owner',
    );
  expect(await lines()).toEqual([
    'owner, meters: Changed WH, from region: AU-SA to region: AU-VIC. null',
    'owner, factors: Changed grid, from version: 1; kg co2e: 0.5 to version: 2; kg co2e: 0.4. null',
    'owner, policies: Changed check-rise, from 20 to 90. Agreed',
    'owner, meters: Renamed WH (to: DEPOT). New name',
    'owner, entities: Added Acme (category: subsidiary; interest: 60; operated: yes). null',
    'owner, entities: Changed Acme, from interest: 60 to interest: 80. null',
  ]);
});

test('a correction and its undoing are both there', async () => {
  const { book, lines } = await ticking();
  await book.import(bill('A', 1000));
  const [{ id: record }] = await book.trace(SEP, 'WH');
  const { item } = await book.ask('correct-record', { record, quantity: '900', reason: 'Misread' });
  await book.ask('undo', { item, reason: 'It was right' }, 'owner');
  expect(await lines()).toEqual([
    expect.stringMatching(/^reviewer, decisions: Invoice A \(1,000 kWh.* Decided: correct \(900 kWh.* Misread$/),
    expect.stringMatching(/^owner, decisions: Invoice A .* Undone: correct .* It was right$/),
  ]);
});

test('the log and the notes on changes are in the pack, and the log cannot be left out', async () => {
  const { book } = await ticking();
  await book.import(bill('A', 1000, { revision: 1 }));
  await book.close(SEP);
  await book.import(bill('A', 1200, { revision: 2 }));
  const [{ id: change }] = await book.changes(SEP);
  await book.ask('add-note', { period: SEP, change, from: 1, text: 'The supplier reread the meter' });
  await book.close(SEP);
  const zip = await packOf(book, SEP);
  expect(reportIn(zip)).toMatch(/rose by 200 kWh[^<]*<\/td><td>The supplier reread the meter/);
  expect(read(unzipSync(zip), 'enclosures/change-log.json')).toEqual(await book.read(wholeChangeLog));
  expect(await faultsOf(zip, [(files) => delete files['enclosures/change-log.json'], relist])).toEqual([
    'signature',
    'enclosure',
  ]);
});
