// Two people close a range of months and then their quarter, while late bills keep arriving.

import { beforeAll, expect, test } from 'vitest';
import { queueExtractions } from '../../db/work.ts';
import { bill, csv } from '../support/tables.ts';
import { checkScreen, fill, go, press, sees, sharedApp } from './support.ts';

const app = sharedApp();
const books = app.installation;
const [MONTHS, QUARTER] = [['2025-01', '2025-02', '2025-03'], '2025-01..2025-03'];
let [owner, reviewer] = [];
let revision = 0;

const send = (month, quantity) => books.import(bill('Mill', month, month, quantity, { revision: ++revision }));
const button = (page, name) => page.getByRole('button', { name, exact: true });
const note = (page) => page.getByLabel('Restatement note', { exact: true });

async function reviseMarch(quantity) {
  await send('2025-03', quantity);
  await books.api.post('/periods/2025-03/revise', { reason: 'Rebilled' });
  await books.close('2025-03');
}

async function open(page, name) {
  await go(page, 'Years', 'Quarter to March 2025');
  await press(page, name);
}

beforeAll(async () => {
  await books.addMeters('2025-03', { meter: 'Mill', from: '2025-01-01' });
  for (const month of MONTHS) await send(month, 10_000);
  [owner, reviewer] = [await app.signIn('owner'), await app.signIn('reviewer')];
});

test('a month whose figures move under the approver is no longer offered, and all that changed is shown', async () => {
  await books.as('reviewer').post('/periods/2025-01/submit');
  await go(owner, 'Periods', 'January 2025');
  await press(owner, 'Approve');
  await send('2025-01', 10_500);
  await sees(owner, 'The figures have moved since you opened this');
  expect(await button(owner, 'Approve as version 1').isDisabled()).toBe(true);
  await press(owner, 'Cancel');
  expect(await button(owner, 'Approve').count()).toBe(0);
  await press(owner, 'See what changed since submission');
  await sees(owner, 'January electricity rose by 500 kWh');
  await checkScreen(owner, 'since-submission');
});

test('a range of months is submitted and approved in one step each', async () => {
  await go(reviewer, 'Periods');
  await press(reviewer, 'Close several months');
  await fill(reviewer, { 'First month': 'January 2025', 'Last month': 'March 2025' });
  await press(reviewer, 'Show these months');
  await sees(reviewer, 'All of these months, or none');
  await press(reviewer, 'Submit for approval');
  await press(reviewer, 'Submit these figures');
  await sees(reviewer, 'are submitted for approval');
  await go(owner, 'Periods', 'February 2025');
  await press(owner, 'Open January 2025 to March 2025');
  await sees(owner, 'All of these months, or none');
  await press(owner, 'Approve');
  await checkScreen(owner, 'approve-months');
  await press(owner, 'Approve all these months');
  await sees(owner, 'are approved');
  for (const month of MONTHS) expect((await books.report(month)).approval.version).toBe(1);
});

test('the owner is told that a quarter waits, and a refusal stays in its dialog', async () => {
  await open(owner, 'Submit for approval');
  await press(owner, 'Submit these figures');
  await sees(owner, 'is submitted for approval');
  await press(owner, 'Approve');
  await press(owner, 'Approve as version 1');
  await owner.getByRole('dialog').getByText('someone else must approve it').waitFor();

  await books.as('reviewer').post(`/years/${QUARTER}/submit`);
  const told = async () => (await books.as('owner').get('/notices')).notices.map(({ text }) => text).join();
  await expect.poll(told).toContain('Quarter to March 2025 waits for approval');
  await go(owner, 'Notices');
  await press(owner, 'Open the quarter to March 2025');
  await press(owner, 'Approve');
  await press(owner, 'Approve as version 1');
  await sees(owner, 'Audit pack of version 1');
});

test('a note that says the figures fell cannot be submitted once they have risen', async () => {
  await reviseMarch(9000);
  await open(reviewer, 'Submit for approval');
  expect(await note(reviewer).inputValue()).toContain('lower');
  await reviseMarch(12_000);
  await sees(reviewer, 'The figures have moved since you opened this');
  expect(await button(reviewer, 'Submit these figures').isDisabled()).toBe(true);
  await press(reviewer, 'Cancel');
  await press(reviewer, 'Submit for approval');
  expect(await note(reviewer).inputValue()).toMatch(/location-based was [^:]*: [\d.]+ t CO2e higher/);
});

test('a return keeps its reason and the edited note', async () => {
  await fill(reviewer, { 'Restatement note': 'March was rebilled.' });
  await press(reviewer, 'Submit these figures');
  await sees(reviewer, 'An owner approves it next');
  await open(owner, 'Return');
  await fill(owner, { Reason: 'Name the supplier' });
  await press(owner, 'Return it');
  await sees(reviewer, 'returned it: Name the supplier');
  await checkScreen(reviewer, 'year-returned');
  await press(reviewer, 'Submit for approval');
  expect(await note(reviewer).inputValue()).toBe('March was rebilled.');
  await press(reviewer, 'Submit these figures');
  await sees(reviewer, 'An owner approves it next');
});

test("an open approval keeps the quarter's figures that it opened with, and approves no others", async () => {
  await open(owner, 'Approve');
  const facts = () => owner.getByRole('dialog').locator('dl').first().innerText();
  const seen = await facts();
  await reviseMarch(13_000);
  await books.as('reviewer').post(`/years/${QUARTER}/submit`);
  await sees(owner, 'The figures have moved since you opened this');
  expect([await facts(), await button(owner, 'Approve as version 2').isDisabled()]).toEqual([seen, true]);
  await open(owner, 'Approve');
  await sees(owner, 'March 2025 version 4');
  await press(owner, 'Approve as version 2');
  await sees(owner, 'Audit pack of version 2');
});

test('a bill that is held for an approved month raises a banner, although no figure has moved', async () => {
  await books.import(bill('Stranger', '2025-02', 'S-1', 700));
  await go(owner, 'Periods', 'February 2025');
  await sees(owner, '1 item for this month waits for a decision');
  await checkScreen(owner, 'held-after-approval');
});

test('a month that has not ended is approved only once the owner has said so', async () => {
  const month = `${new Date().getUTCFullYear() + 1}-06`;
  await books.addMeters(month, { meter: 'Early' });
  await books.as('reviewer').post(`/periods/${month}/submit`, { acceptGaps: true, reason: 'Shut' });
  await owner.goto(`/periods/${month}`);
  await press(owner, 'Approve');
  await press(owner, 'Approve as version 1');
  await owner.getByLabel(/has not ended yet/).check();
  expect((await books.report(month)).status).toBe('in-review');
  await press(owner, 'Approve as version 1');
  await sees(owner, 'is approved as version 1');
});

test('an import with documents left to read is shown, and can be cancelled', async () => {
  const { documents } = await books.upload({ 'late.csv': csv([bill('Mill', '2025-01', 'X', 0)]) });
  await books.inDatabase(async (tx) => {
    const { id } = await tx('requests').where({ type: 'import' }).orderBy('created_at', 'desc').first();
    await queueExtractions(tx, id, [{ position: '1', sha256: documents[0].sha256 }]);
  });
  await go(reviewer, 'Documents');
  await sees(reviewer, '1 of 2 documents read');
  await press(reviewer, 'Cancel import');
  await press(reviewer, 'Stop reading');
  await button(reviewer, 'Cancel import').waitFor({ state: 'detached' });
  expect((await books.api.get('/imports')).imports).toEqual([]);
});
