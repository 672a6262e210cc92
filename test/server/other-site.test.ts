// Every way in by which someone who has only the Depot could move a figure of the Yard.
import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { beforeAll, expect, test } from 'vitest';
import { sharedInstallation } from '../support/installation.ts';
import { eml, msg } from '../support/mail.ts';
import { bill, csv, monthOf } from '../support/tables.ts';

const books = sharedInstallation();
beforeAll(async () => {
  await books.addMeters('2023-01', ...['Depot', 'Yard'].map((meter) => ({ meter, to: '2025-12-31' })));
  await books.addUser('keeper', 'contributor', ['Depot']);
  await books.addUser('local', 'reviewer', ['Depot']);
});

let months = 0;
/** A month of its own, in which the Yard has used 100 kWh. */
async function billedMonth() {
  const period = new Date(Date.UTC(2023, months++)).toISOString().slice(0, 7);
  const row = bill('Yard', period, `Y-${period}`, 100, { supplier: 'Volt', revision: 1 });
  const { documents } = await books.import(row);
  return { period, row, document: documents[0].sha256 };
}
const send = (file, name = 'keeper') => books.upload({ sent: file }, '/imports', books.as(name));
const yardIn = async (period) => (await books.report(period)).meters.find(({ meter }) => meter === 'Yard').quantity;
const refusal = (promise) =>
  promise.then(
    () => 'allowed',
    ({ code }) => code,
  );
const reason = 'Checked';

test.each([
  ['a table', (table) => table],
  ['a zip', (table) => zipSync({ 'a.csv': Buffer.from(table) })],
  ['a mail', (table) => eml({ 'a.csv': table })],
  ['a zip in an Outlook file', (table) => msg({ 'a.zip': zipSync({ 'a.csv': Buffer.from(table) }) })],
])('a reissue in %s waits for someone with access', async (_, wrap) => {
  const { period, row } = await billedMonth();
  await send(await wrap(csv([{ ...row, quantity: 150, revision: 2 }])));
  const [item] = await books.items(period);
  expect([item.kind, await yardIn(period)]).toEqual(['other-site', '100']);
  expect(await refusal(books.as('local').post('/decisions', { items: [item.id], choice: 'accept', reason }))).toBe(
    'forbidden',
  );
  await books.decide(item, 'accept');
  expect(await yardIn(period)).toBe('150');
});

test.each([
  ['a reissue onto their own meter', () => ({ meter: 'Depot', revision: 2 })],
  ['the same invoice on their own meter', () => ({ meter: 'Depot' })],
  ['a rebill onto their own meter', ({ invoice }) => ({ meter: 'Depot', invoice: `R${invoice}`, corrects: invoice })],
  [
    'a credit on their own meter',
    ({ invoice }) => ({ meter: 'Depot', invoice: `C${invoice}`, corrects: invoice, quantity: -40 }),
  ],
  ['a credit', ({ invoice }) => ({ invoice: `C${invoice}`, corrects: invoice, quantity: -40 })],
  ['another channel', () => ({ invoice: '', channel: 'night' })],
])('%s leaves the figure as it is, whatever their own reviewer decides', async (_, change) => {
  const { period, row } = await billedMonth();
  await send(csv([{ ...row, ...change(row) }]));
  expect(await yardIn(period)).toBe('100');
  const local = books.as('local');
  for (const { id, choices } of (await local.get('/items', { period })).items)
    for (const choice of choices) {
      if ((await refusal(local.post('/decisions', { items: [id], choice, reason }))) !== 'allowed') continue;
      expect(await yardIn(period), choice).toBe('100');
      await local.post(`/items/${id}/undo`, { reason });
    }
});

test('nothing can be typed, corrected, withdrawn or taught for another site', async () => {
  const { period, document } = await billedMonth();
  const [{ id }] = (await books.api.get(`/documents/${document}`)).records;
  const records = [{ meter: 'Yard', ...monthOf(period), quantity: '5', unit: 'kWh', quality: 'actual' }];
  const template = JSON.parse(readFileSync('examples/example-energy.template.json', 'utf8'));
  const attempts = {
    '/entries': { reason, records },
    [`/records/${id}/correct`]: { reason, quantity: '5' },
    [`/records/${id}/withdraw`]: { reason },
    [`/documents/${document}/withdraw`]: { reason },
    [`/documents/${document}/overrule`]: { reason },
    '/templates': { template },
    '/contracts/any/retire': {},
    '/syncs': {},
  };
  for (const [path, body] of Object.entries(attempts))
    expect(await refusal(books.as('local').post(path, body)), path).toBe('forbidden');
  await refusal(
    books.as('local').post('/periods/2025-12/estimates', { meter: 'Yard', quantity: '5', unit: 'kWh', reason }),
  );
  expect([await yardIn(period), await yardIn('2025-12')]).toEqual(['100', null]);
});

test('only someone with all sites changes the scope or confirms a layout', async () => {
  await send(csv([bill('Shed', '2025-11', 'S-1', 9), bill('Depot', '2026-01', 'D-9', 9)]), 'local');
  await send(readFileSync('examples/late/warehouse-september.pdf'), 'local');
  const { items } = await books.api.get('/items');
  const decide = (api, kind, choice, value) =>
    api.post('/decisions', { items: [items.find((item) => item.kind === kind).id], choice, value, reason });
  for (const answer of [
    ['unknown-meter', 'map-to', 'Depot'],
    ['unknown-meter', 'add-meter'],
    ['outside-dates', 'extend'],
    ['new-layout', 'confirm'],
  ])
    expect(await refusal(decide(books.as('local'), ...answer)), `${answer}`).toBe('forbidden');

  // Saying whose a bill is does not vouch for it.
  await decide(books.api, 'unknown-meter', 'map-to', 'Yard');
  expect((await books.items('2025-11')).map(({ kind }) => kind)).toContain('other-site');
  expect(await yardIn('2025-11')).toBeNull();
});

test('their fact links hold only their own site', async () => {
  const { period } = await billedMonth();
  await books.import(bill('Depot', period, 'D-1', 70));
  const latest = (path) => books.url + path.replace('view=approved', 'view=latest');
  const { paths } = await books.as('keeper').post('/fact-links', { name: 'Power BI' });
  const tables = await Promise.all(paths.map(async (path) => (await fetch(latest(path))).text()));
  expect(tables.join()).toContain('Depot');
  expect(tables.join()).not.toContain('Yard');
});
