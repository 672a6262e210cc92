import { afterEach, expect, test } from 'vitest';
import { getUser } from '../../db/users.ts';
import { inspect } from '../../exports/inspection.ts';
import { packedMonth } from '../../exports/pack.ts';
import { loadParcel } from '../../queries/handoffs.ts';
import { reportOf, reportQuery } from '../../queries/report.ts';
import { Book } from '../support/book.ts';

const SEP = '2026-09';
const reason = 'Mistyped';
const bill = (meter, invoice, quantity, more = {}) => ({
  meter,
  invoice,
  quantity,
  unit: 'kWh',
  start: '2026-09-01',
  end: '2026-09-30',
  ...more,
});
const RATE = { kind: 'supplier', kgCo2e: '0.1', from: '2026-01-01', to: '2026-12-31', source: 'Contract' };
const CLAIM = {
  meter: 'WH',
  market: 'AU',
  vintage: 2026,
  from: SEP,
  to: SEP,
  first: '1',
  last: '1',
  evidence: 'Statement',
};

let book: Book;
const open = async (...meters) => {
  book = await Book.open(...meters);
};
afterEach(() => book.dispose());
const rename = (meter, to) => book.ask('rename-meter', { meter, to, reason });
const listing = async (version) =>
  (await book.report(SEP, version)).meters.map((each) => `${each.site}/${each.meter} ${each.quantity}`);
const seenBy = (name, version) =>
  book.read(async (tx) => {
    const { meters } = await reportOf(tx, SEP, reportQuery.parse({ version }), await getUser(tx, book.users[name].id));
    return meters.map(({ meter }) => meter);
  });

test('a rename moves no approved month, and leaves what was sealed as it was', async () => {
  await open({ meter: 'WH', site: 'Depot' }, { meter: 'HQ' });
  await book.import(bill('WH', 'INV-1', 1000), bill('HQ', 'INV-2', 50));
  await book.close(SEP);
  const sealed = () => book.read(async (tx) => [await packedMonth(tx, SEP, 1), await loadParcel(tx, SEP, 1)]);
  const before = await sealed();

  await rename('WH', 'Store');
  await rename('wh', 'Annex');
  await book.ask('rename-site', { site: 'Depot', to: 'Adelaide', reason });

  expect(await book.report(SEP)).toMatchObject({ status: 'approved', moved: false });
  for (const version of [undefined, 1]) {
    expect(await listing(version)).toEqual(expect.arrayContaining(['Adelaide/Annex 1000', 'HQ/HQ 50']));
    for (const name of ['WH', 'Store', 'Annex']) expect(await book.trace(SEP, name, version)).toHaveLength(1);
  }
  expect(await book.changes(SEP)).toEqual([]);
  expect(await sealed()).toEqual(before);

  await book.import(bill('Annex', 'INV-1', 900, { revision: 2 }));
  if ((await book.items()).length > 0) await book.decide('use-new');
  expect(await book.changes(SEP)).toMatchObject([{ cause: 'correction', meter: 'Annex', quantity: '-100' }]);
  await book.close(SEP);
  const keys = ({ rows }) => rows.map(({ key }) => key).sort();
  expect(keys(await book.read((tx) => loadParcel(tx, SEP, 2)))).toEqual(keys(before[1]));
  expect((await inspect(book.context.db, book.context.originals)).faults).toEqual([]);
});

test("a method, a supplier's rate, certificates and decisions follow a rename", async () => {
  await open({ meter: 'WH' }, { meter: 'Bottle', activity: 'other-resin', region: 'FJ' });
  await book.ask('set-policy', { name: 'allocation', value: 'end-month', meter: 'WH', reason });
  await book.import(bill('WH', 'INV-1', 4000, { start: '2026-08-15' }), bill('Bottle', 'L-1', 5, { unit: 'L' }));
  await book.decide('accept-uncalculated');
  await book.ask('state-factor', { ...RATE, meter: 'WH' });
  await book.ask('claim-certificates', CLAIM);
  await book.close(SEP);
  expect((await book.report(SEP)).emissions.scope2Market).toBe('300');

  await rename('WH', 'Warehouse');
  await rename('Bottle', 'Tank');
  expect(await book.items()).toEqual([]);
  expect(await book.report(SEP)).toMatchObject({ moved: false, emissions: { scope2Market: '300' } });
  expect(await book.changes(SEP)).toEqual([]);

  await book.ask('state-factor', { ...RATE, meter: 'Warehouse', kgCo2e: '0.2' });
  expect((await book.report(SEP)).emissions.scope2Market).toBe('600');
  expect(await book.changes(SEP)).toMatchObject([{ cause: 'factor', meter: 'Warehouse' }]);
});

test("a supplier's rate follows a corrected region", async () => {
  await open({ meter: 'WH' });
  await book.import(bill('WH', 'INV-1', 1000));
  await book.ask('state-factor', { ...RATE, meter: 'WH' });
  await book.scope({ meter: 'WH', region: 'AU-NSW' });
  expect((await book.report(SEP)).emissions.scope2Market).toBe('100');
  expect(await book.ask('state-factor', { ...RATE, meter: 'WH' })).toMatchObject({ added: 0 });
});

test('a name that finds another meter is refused, and an old scope table changes nothing', async () => {
  await open({ meter: 'WH' }, { meter: 'HQ', aliases: [{ name: 'NMI-1' }] });
  await rename('HQ', 'Office');
  for (const taken of ['office', 'HQ', 'NMI-1'])
    await expect(rename('WH', taken)).rejects.toThrow('already finds the meter Office');
  await expect(book.scope({ meter: 'Main', site: 'WH', aliases: [{ name: 'WH' }] })).rejects.toThrow('rename or merge');
  expect(await book.scope({ meter: 'WH' }, { meter: 'HQ' })).toEqual({ added: 0, changed: 0, meters: 2 });
  await rename('Office', 'OFFICE');
  expect(await listing()).toContain('HQ/OFFICE null');
});

test('a scope table renames a site, whose people keep its approved months', async () => {
  await open({ meter: 'WH', site: 'Depot' }, { meter: 'HQ' });
  await book.addUser('local', 'viewer', ['Depot']);
  await book.import(bill('WH', 'INV-1', 1000));
  await book.close(SEP);
  expect((await book.scope({ meter: 'WH', site: 'Adelaide' })).changes).toEqual([
    'The site Depot is now called Adelaide.',
  ]);
  await book.addUser('later', 'viewer', ['Adelaide']);
  expect((await book.report(SEP)).moved).toBe(false);
  for (const name of ['local', 'later'])
    for (const version of [undefined, 1]) expect(await seenBy(name, version)).toEqual(['WH']);
});

test.each([
  ['leaves a meter behind', [{ meter: 'Main', site: 'Depot' }]],
  ['is in another region', [{ meter: 'Only', site: 'Depot', region: 'AU-NSW' }]],
  ['has another account', [{ meter: 'Only', site: 'Depot', account: '7' }]],
  [
    'comes with a new meter',
    [
      { meter: 'Only', site: 'Depot' },
      { meter: 'New', site: 'Depot' },
    ],
  ],
  ['names a site that exists', [{ meter: 'Only', site: 'HQ' }]],
])('a row that %s moves its meter only if asked to', async (_, rows) => {
  await open({ meter: 'Main', site: 'HQ' }, { meter: 'Spare', site: 'HQ' }, { meter: 'Only', site: 'Shed' });
  await expect(book.scope(...rows)).rejects.toThrow('give it a name of its own');
  const meters = rows.map((row) => ({ region: 'AU-SA', activity: 'electricity', from: '2026-01-01', ...row }));
  expect((await book.ask('change-scope', { meters, move: true })).changes).toEqual([
    expect.stringContaining('moved from'),
  ]);
  expect(await listing()).toContain(`${rows[0].site}/${rows[0].meter} null`);
});

test('merged meters count one invoice once, and the approved month says why it moved', async () => {
  await open({ meter: 'WH' });
  await book.import(
    bill('WH', 'INV-1', 600, { end: '2026-09-15' }),
    bill('W H', 'INV-2', 400, { start: '2026-09-16' }),
  );
  const added = await book.decide('add-meter', { meter: { activity: 'electricity' } });
  await book.close(SEP);
  await book.ask('merge-meters', { meter: 'W H', into: 'WH', reason });

  expect(await book.standing(SEP, 'WH')).toBe('actual 1000');
  expect(await listing(1)).toHaveLength(2);
  const changes = await book.changes(SEP);
  expect(changes.map(({ cause, quantity }) => `${cause} ${quantity}`).sort()).toEqual(['scope -400', 'scope 400']);
  expect(changes.map(({ sentence }) => sentence).join()).toContain('merged into WH');

  await book.import(bill('WH', 'INV-2', 400, { start: '2026-09-16' }));
  await book.ask('undo', { item: added, reason });
  expect(await book.standing(SEP, 'WH')).toBe('actual 1000');
});

test('meters that differ in activity, region, method or rate are not merged', async () => {
  await open(
    { meter: 'A' },
    { meter: 'B' },
    { meter: 'C' },
    { meter: 'Tank', activity: 'diesel' },
    { meter: 'Far', region: 'GB' },
  );
  await book.ask('set-policy', { name: 'allocation', value: 'end-month', meter: 'C', reason });
  await book.ask('state-factor', { ...RATE, meter: 'A' });
  await book.ask('state-factor', { ...RATE, meter: 'B', kgCo2e: '0.3' });
  const refusals = { a: 'same meter', Tank: 'not one meter', Far: 'region', C: 'methods', B: 'different values' };
  for (const [meter, words] of Object.entries(refusals))
    await expect(book.ask('merge-meters', { meter, into: 'A', reason })).rejects.toThrow(words);
});

test('merging sites says who gains access', async () => {
  await open({ meter: 'A', site: 'HQ' }, { meter: 'B', site: 'Head office' }, { meter: 'C' });
  await book.addUser('local', 'viewer', ['HQ']);
  await book.close(SEP);
  await expect(book.ask('rename-site', { site: 'HQ', to: 'head office', reason })).rejects.toThrow('merge the two');
  const { changes } = await book.ask('merge-sites', { site: 'HQ', into: 'Head office', reason });
  expect(changes[1]).toBe('local had one of the two, and can now see all of Head office.');
  expect(await seenBy('local', 1)).toEqual(['A', 'B']);
  expect((await book.report(SEP)).moved).toBe(false);
});

test('only what was never used is removed', async () => {
  await open({ meter: 'A', site: 'HQ' }, { meter: 'B', site: 'HQ' }, { meter: 'C' });
  await book.import(bill('A', 'INV-1', 1000));
  await expect(book.ask('remove-meter', { meter: 'A', reason })).rejects.toThrow('has 1 record');
  await expect(book.ask('remove-site', { site: 'HQ', reason })).rejects.toThrow('has 1 record');
  await book.ask('remove-meter', { meter: 'B', reason });
  await book.ask('remove-site', { site: 'C', reason });
  expect(await listing()).toEqual(['HQ/A 1000']);
});

test("a tenant's sub-meter stays taken off when it and its parent are renamed", async () => {
  await open({ meter: 'Main', site: 'HQ' }, { meter: 'Shop', site: 'HQ', parent: 'Main', whose: 'tenant' });
  await expect(book.ask('remove-meter', { meter: 'Main', reason })).rejects.toThrow('holds the sub-meter Shop');
  await book.import(bill('Main', 'INV-1', 1000), bill('Shop', 'INV-2', 300));
  await book.close(SEP);
  await rename('Main', 'Tower');
  await rename('Shop', 'Cafe');
  expect((await book.report(SEP)).moved).toBe(false);
  expect(await book.standing(SEP, 'Tower')).toBe('actual 700');
  expect(await book.changes(SEP)).toEqual([]);
  await expect(book.ask('merge-meters', { meter: 'Cafe', into: 'Tower', reason })).rejects.toThrow('parent meter');
});
