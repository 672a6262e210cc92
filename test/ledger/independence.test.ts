import { expect, test } from 'vitest';
import { noticesOf } from '../../db/notices.ts';
import { packSigner } from '../../db/signing-keys.ts';
import { ownWorkLine } from '../../domain/audit/own-work.ts';
import { sealed } from '../../domain/close/snapshot.ts';
import { knownSinceOf } from '../../queries/known-since.ts';
import { ownWorkOfApprovers } from '../../queries/own-work.ts';
import { at, edit, faultsOf, packOf, relist, reportIn, sign } from '../support/packs.ts';
import { agree, billFor } from './accounting.ts';
import { AUG, bill, days, fill, open, SEP } from './support.ts';

const byOwner = (work) => work.filter(({ by }) => by.name === 'owner').map(ownWorkLine);

test("an owner's cut and loosened check are shown to the submitter, sealed, and cannot be taken out of the pack", async () => {
  const book = await open({ meter: 'WH' });
  await book.import(bill('A', 187_350), bill('B', 500, days('08-01', '08-31')));
  const [{ id: record }] = await book.trace(SEP, 'WH');
  await book.ask('correct-record', { record, quantity: '100000', reason: 'Looks high' }, 'owner');
  await agree(book, 'check-fall', '90');
  const shown = byOwner(await book.read((tx) => ownWorkOfApprovers(tx, SEP)));
  expect(shown[0]).toMatch(/^Invoice A \(187,350 kWh.* correct \(100,000 kWh.* Why: Looks high$/);
  expect(shown).toContain('Changed check-fall, from 50 to 90. Why: Agreed');
  expect(byOwner(await book.read((tx) => ownWorkOfApprovers(tx, AUG)))).toEqual(shown.slice(1));
  expect(byOwner(await book.read((tx) => ownWorkOfApprovers(tx, `${AUG}..${SEP}`)))).toEqual(shown);

  await book.close(SEP);
  const { approval, seal } = await book.report(SEP, 1);
  expect(approval.selfApproved).toBe(false);
  expect(approval.ownWork.map(ownWorkLine)).toEqual(shown);
  const zip = await packOf(book, SEP);
  for (const words of ['187,350 kWh', '100,000 kWh', 'Looks high', 'check-fall, from 50 to 90'])
    expect(reportIn(zip)).toContain(words);
  expect(await faultsOf(zip, [], seal)).toEqual([]);

  // Not even the holder of the installation's key can take it out.
  const own = await book.context.db.write(packSigner);
  const drop = (files) => edit(files, at('sign-offs'), ({ version }) => version.ownWork.shift());
  const sealAgain = (files) =>
    edit(files, at('sign-offs'), (signOffs) => {
      const { seal: _, ...version } = signOffs.version;
      signOffs.version = sealed(version);
    });
  expect(await faultsOf(zip, [drop, relist, (files) => sign(files, own)])).toEqual(['sign-off']);
  expect(await faultsOf(zip, [drop, sealAgain, relist, (files) => sign(files, own)], seal)).toEqual(['seal']);
});

test('what the approver did before the month began is stated while its figures rest on it', async () => {
  const meters = ['RETAIL', 'NETWORK'].map((meter) => ({ meter, site: 'Mill' }));
  const book = await open(...meters, { meter: 'WH' });
  const both = (period) => meters.map(({ meter }) => billFor(meter, period, 1000, { supplier: meter, account: meter }));
  const [own, MARCH] = [(type, input) => book.ask(type, input, 'owner'), '2099-03'];
  await book.import(...both(AUG));
  await own('decide', { items: [(await book.items())[0].id], choice: 'link-accounts', reason: 'One supply' });
  await book.import(...both(SEP));
  expect(byOwner(await book.read((tx) => ownWorkOfApprovers(tx, SEP)))).toContainEqual(
    expect.stringContaining('link-accounts. Why: One supply'),
  );

  const where = { region: 'AU-SA', activity: 'electricity', from: '2026-01-01' };
  const factor = { ...where, version: 1, unit: 'kWh', kgCo2e: '0.1', source: 'Mine', status: 'final' };
  const factors = [
    { ...factor, id: 'low', from: '2099-01-01', to: '2099-12-31' },
    { ...factor, id: 'past', from: '2010-01-01', to: '2010-12-31' },
  ];
  await own('add-factors', { factors });
  await own('change-scope', { meters: [{ ...where, meter: 'WH', site: 'WH', share: '10' }] });
  expect(byOwner(await book.read((tx) => ownWorkOfApprovers(tx, MARCH)))).toEqual([
    expect.stringMatching(/^Added low .*0\.1/),
    expect.stringMatching(/^Changed WH.* to share: 10/),
  ]);
});

test("a colleague's correction is not the approver's own work", async () => {
  const book = await open({ meter: 'WH' });
  await book.import(bill('A', 1000));
  const [{ id: record }] = await book.trace(SEP, 'WH');
  await book.ask('correct-record', { record, quantity: '900', reason: 'Misread' }, 'reviewer');
  await book.close(SEP);
  const { ownWork = [] } = (await book.report(SEP, 1)).approval;
  expect(ownWork.filter(({ kind }) => kind !== 'setting')).toEqual([]);
});

test('keeping a month beyond the threshold takes a second owner, for the same figures', async () => {
  const book = await open();
  await book.addUser('second', 'owner');
  await book.import(fill(1000, { invoice: 'D1' }));
  await book.close(SEP);
  const late = (litres, day) => book.import(fill(litres, { invoice: `D${day}`, start: `2026-09-${day}` }));
  const keep = async (who) => {
    const { awaitsSecondOwner = false } = await book.ask('keep', { period: SEP, reason: `Says ${who}` }, who);
    const known = await book.read((tx) => knownSinceOf(tx, [{ period: SEP, version: 1 }], book.clock()));
    return [awaitsSecondOwner, known.months[0].standing];
  };
  await late(50, 20);
  expect(await keep('owner')).toEqual([false, 'kept']);
  await late(1, 21);
  expect(await keep('owner')).toEqual([true, 'proposed']);
  expect(await keep('owner')).toEqual([true, 'proposed']);
  expect((await book.report(SEP)).kept).toBeNull();
  const { notices } = await book.read((tx) => noticesOf(tx, book.users.second, { offset: 0, limit: 9 }));
  expect(notices.filter(({ text }) => text.includes('owner proposes to keep version 1'))).toHaveLength(1);

  await late(2, 22);
  expect(await keep('second')).toEqual([true, 'proposed']);
  expect(await keep('owner')).toEqual([false, 'kept']);
  expect(reportIn(await packOf(book, SEP))).toContain('“Says second” (second');
});
