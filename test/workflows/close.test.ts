import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { sharedInstallation } from '../support/installation.ts';
import { bill, csv, estimate } from '../support/tables.ts';

const books = sharedInstallation();
const step = (who, period, name, body = {}) => books.as(who).post(`/periods/${period}/${name}`, body);
const refused = (asked, code) => expect(asked).rejects.toMatchObject({ code });
const timeline = async (period) => (await books.api.get(`/periods/${period}/timeline`)).events.map(({ type }) => type);

test('a late bill moves the latest view, is explained and traced, and becomes version 2', async () => {
  const period = '2026-09';
  await books.addMeters(period, { meter: 'Warehouse' });
  await books.import(estimate('Warehouse', period, 12400));
  expect(await books.close(period)).toBe(1);
  const approved = await books.report(period, { version: 1 });
  expect(approved).toMatchObject({ view: 'approved', emissions: { scope2Location: '2604' } });
  expect(approved.label).toMatch(/^September 2026, version 1, approved \d+ \w+ \d{4} by owner@example.com$/);

  const file = csv([bill('Warehouse', period, 'INV-9', '11.9', { unit: 'MWh' })]);
  await books.upload({ 'bill.csv': file });
  expect(await books.report(period)).toMatchObject({
    label: 'September 2026, latest available data',
    status: 'approved',
    moved: true,
  });
  expect(await books.changes(period, 1)).toMatchObject([
    { cause: 'estimate-replaced', quantity: '-500', kgCo2e: '-105' },
  ]);
  const sha256 = createHash('sha256').update(file).digest('hex');
  expect((await books.api.get(`/periods/${period}/trace`, { meter: 'Warehouse' })).records).toMatchObject([
    {
      state: 'accepted',
      rule: 'MWh × 1000 = kWh',
      document: { name: 'bill.csv', sha256 },
      place: { row: 2 },
      factor: { rate: '0.21' },
    },
    { state: 'superseded', quantity: '12400' },
  ]);
  expect(String(await books.api.download(`/documents/${sha256}/original`))).toBe(file);

  await expect.poll(() => timeline(period), { timeout: 30_000 }).toContain('moved');
  await refused(step('reviewer', period, 'submit'), 'wrong-status');
  await step('owner', period, 'revise', { reason: 'The bill arrived' });
  expect(await books.close(period)).toBe(2);
  expect(await books.report(period, { version: 1 })).toEqual(approved);
  expect(await books.report(period, { version: 2 })).toMatchObject({
    totals: [{ quantity: '11900' }],
    approval: { revisionReason: 'The bill arrived' },
  });
  expect(await timeline(period)).toEqual(['submitted', 'approved', 'moved', 'revising', 'submitted', 'approved']);
});

test('a second run changes nothing: the same file, a renamed copy, and a re-sorted export', async () => {
  const period = '2026-08';
  await books.addMeters(period, { meter: 'A' }, { meter: 'B' });
  const rows = [bill('A', period, 'A-1', 100), bill('B', period, 'B-1', 200)];
  await books.upload({ 'bills.csv': csv(rows) });
  const { digest } = await step('reviewer', period, 'submit');
  const { documents } = await books.upload({
    'bills.csv': csv(rows),
    'final.txt': csv(rows),
    'sorted.csv': csv(rows.toReversed()),
  });
  expect(documents.map(({ outcome }) => outcome)).toEqual(['repeat', 'repeat', 'parsed']);
  await books.api.post('/rebuild');
  expect(await books.report(period)).toMatchObject({
    digest,
    status: 'in-review',
    totals: [{ quantity: '300' }],
    openItems: 0,
  });
});

test('an owner may keep the approved version, until the figures move again', async () => {
  const period = '2026-07';
  await books.addMeters(period, { meter: 'Kept' });
  await books.import(bill('Kept', period, 'K-1', 100, { revision: 1 }));
  await books.close(period);
  await refused(step('owner', period, 'keep', { reason: 'Nothing moved' }), 'wrong-status');
  await books.import(bill('Kept', period, 'K-1', 101, { revision: 2 }));
  await step('owner', period, 'keep', { reason: 'Not material' });
  expect(await books.report(period)).toMatchObject({
    status: 'approved',
    moved: true,
    kept: { reason: 'Not material' },
  });
  await books.import(bill('Kept', period, 'K-1', 500, { revision: 3 }));
  expect(await books.report(period)).toMatchObject({ moved: true, kept: null });
});

test('a submission goes back when it is returned, or when its figures change', async () => {
  const period = '2026-06';
  await books.addMeters(period, { meter: 'Back' });
  await books.import(estimate('Back', period, 100));
  const { digest } = await step('reviewer', period, 'submit');
  expect(await step('owner', period, 'return', { reason: 'Wait for the bill' })).toMatchObject({
    status: 'collecting',
  });
  await refused(step('owner', period, 'approve', { digest }), 'wrong-status');

  await step('reviewer', period, 'submit');
  await books.import(bill('Back', period, 'B-7', 90));
  expect((await books.report(period)).status).toBe('collecting');
  await expect(step('owner', period, 'approve', { digest })).rejects.toMatchObject({
    code: 'figures-changed',
    message: expect.stringContaining('fell by 10 kWh'),
    details: { changes: [{ cause: 'estimate-replaced' }] },
  });
  await refused(step('owner', period, 'approve', { digest: (await books.report(period)).digest }), 'wrong-status');
});

test('open items and gaps stop a submission, and the version lists the gaps that were accepted', async () => {
  const period = '2026-05';
  await books.addMeters(period, { meter: 'Asked' }, { meter: 'Late' });
  await books.import(bill('Asked', period, 'Q-1', 100), bill('Asked', period, 'Q-2', 100));
  await refused(step('reviewer', period, 'submit', { acceptGaps: true, reason: 'Anyway' }), 'open-items');
  const [item] = await books.items(period);
  await books.decide(item, 'duplicate');
  await refused(books.decide(item, 'keep-both'), 'already-decided');
  await refused(step('reviewer', period, 'submit'), 'gaps');
  await refused(step('reviewer', period, 'submit', { acceptGaps: true }), 'invalid');
  await books.close(period, { acceptGaps: true, reason: 'The landlord has not sent it' });
  expect((await books.report(period, { version: 1 })).approval).toMatchObject({
    gaps: { meters: [{ meter: 'Late', state: 'missing' }] },
    gapsReason: 'The landlord has not sent it',
  });
});

test('a question that arrives during review stops the approval, although no figure moved', async () => {
  const period = '2026-04';
  await books.addMeters(period, { meter: 'Known' });
  await books.import(bill('Known', period, 'N-1', 100));
  const { digest } = await step('reviewer', period, 'submit');
  await books.import(bill('Stranger', period, 'N-2', 5));
  await refused(step('owner', period, 'approve', { digest }), 'open-items');
  await books.decide((await books.items(period))[0], 'reject');
  expect(await step('owner', period, 'approve', { digest })).toMatchObject({ version: 1 });
});

test('of two people who decide or approve at once, one is told that the other was first', async () => {
  const period = '2026-03';
  await books.addMeters(period, { meter: 'Race' });
  await books.import(bill('Race', period, 'R-1', 100), bill('Race', period, 'R-1', 90));
  const [{ id }] = await books.items(period);
  const outcomes = async (asked) =>
    (await Promise.allSettled(asked)).map(({ reason }) => reason?.code ?? 'done').sort();
  const answer = (who, choice) => books.as(who).post('/decisions', { items: [id], choice, reason: 'Mine' });
  expect(await outcomes([answer('reviewer', 'use-new'), answer('owner', 'keep-current')])).toEqual([
    'already-decided',
    'done',
  ]);
  const { digest } = await step('reviewer', period, 'submit');
  expect(await outcomes(['owner', 'admin'].map((who) => step(who, period, 'approve', { digest })))).toEqual([
    'done',
    'wrong-status',
  ]);
});

test('one bad file does not stop a batch: it is kept, and its message names the file, the place and the cause', async () => {
  const period = '2026-02';
  await books.addMeters(period, { meter: 'Good' }, { meter: 'Bad' });
  const bad = csv([bill('Bad', period, 'X-1', 5), bill('Bad', period, 'X-2', 'lots')]);
  const { documents } = await books.upload({ 'bad.csv': bad, 'good.csv': csv([bill('Good', period, 'G-1', 7)]) });
  expect(documents).toMatchObject([
    {
      outcome: 'failed',
      problems: [{ message: expect.stringMatching(/^bad.csv: Row 3, column "quantity": cannot read "lots"/) }],
    },
    { outcome: 'parsed' },
  ]);
  expect([await books.standing(period, 'Bad'), await books.standing(period, 'Good')]).toEqual([
    'failed null',
    'actual 7',
  ]);
  expect(String(await books.api.download(`/documents/${documents[0].sha256}/original`))).toBe(bad);
  expect((await books.upload({ 'again.csv': bad })).documents[0].outcome).toBe('failed');
});

test('the submitter cannot approve, unless nobody else could take either part', async () => {
  const period = '2026-01';
  await books.addMeters(period, { meter: 'Alone' });
  await books.import(bill('Alone', period, 'S-1', 100));
  const { digest } = await step('admin', period, 'submit');
  await refused(step('admin', period, 'approve', { digest }), 'same-person');
  const others = (await books.api.get('/users')).users.filter(({ role }) => role !== 'admin');
  const setActive = (active) => Promise.all(others.map(({ id }) => books.api.patch(`/users/${id}`, { active })));
  await setActive(false);
  expect(await step('admin', period, 'approve', { digest })).toMatchObject({ selfApproved: true });
  expect((await books.report(period, { version: 1 })).label).toContain('self-approved');
  await setActive(true);
});
