// An auditor's way from an approved year to a closed finding, and what the pack then says.
import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { nthBill } from '../../bench/bills.ts';
import { typeset } from '../../cli/demo/typeset.ts';
import { reportIn } from '../support/packs.ts';
import { checkScreen, fill, go, press, sees, sharedApp, upload } from './support.ts';

const app = sharedApp();
const books = app.installation;
const [JAN, FEB] = ['2026-01', '2026-02'];
const diesel = (invoice, start, quantity) => ({
  meter: 'Tank',
  start,
  quantity,
  unit: 'L',
  supplier: 'Hill Fuels',
  invoice,
});
let [auditor, reviewer, seal] = [];

beforeAll(async () => {
  await books.addUser('auditor');
  const bills = [await nthBill(0), await nthBill(1)];
  const to = '2026-02-28';
  await books.addMeters(JAN, { meter: bills[0].meter, to }, { meter: 'Tank', activity: 'diesel', to });
  await books.upload({ 'january.pdf': await typeset(bills[0].text), 'february.pdf': await typeset(bills[1].text) });
  for (const item of await books.items()) await books.decide(item, 'confirm');
  await books.import(diesel('D1', '2026-01-12', 40), diesel('D2', '2026-02-09', 30));
  const [{ id }] = (await books.api.get(`/periods/${JAN}/trace`, { meter: 'Tank' })).records;
  await books.as('owner').post(`/records/${id}/correct`, { quantity: '35', reason: 'Docket is smudged' });
  const typed = { meter: 'Tank', start: '2026-02-02', end: '2026-02-02', quantity: '0', unit: 'L', quality: 'actual' };
  await books.as('owner').post('/entries', { reason: 'No delivery came', records: [typed] });
  [auditor, reviewer] = [await app.signIn('auditor'), await app.signIn('reviewer')];
});

test("the submitter is shown the approver's own correction, and the year is approved", async () => {
  await go(reviewer, 'Periods', 'January 2026');
  await press(reviewer, 'Submit for approval');
  await sees(reviewer, 'Why: Docket is smudged');
  await checkScreen(reviewer, 'audit-own-work');
  for (const period of [JAN, FEB]) await books.close(period);
  const { digest } = await books.as('reviewer').post('/years/FY2026/submit', {});
  ({ seal } = await books.as('owner').post('/years/FY2026/approve', { digest }));
  await books.import(diesel('D3', '2026-02-20', 500));
});

test('an auditor goes from the approved year through a sample and a query to a closed finding', async () => {
  const page = auditor;
  await go(page, 'Audit');
  await checkScreen(page, 'audit');
  await page.getByRole('link', { name: /Year/ }).and(page.locator('td a')).click();
  await sees(page, 'beyond the materiality threshold');
  await sees(page, 'Docket is smudged');
  await sees(page, /^Typed .* for Tank. Why: No delivery came$/);
  await checkScreen(page, 'audit-known-since');

  await press(page, 'Samples');
  await press(page, 'Draw a sample');
  await fill(page, { 'Your number': '48213', Size: '1000' });
  await checkScreen(page, 'audit-draw');
  await press(page, 'Draw');
  await sees(page, '0 of 4 items are marked.');
  await expect.poll(() => inView(page)).toBe(true);
  await checkScreen(page, 'audit-sample');

  const { items } = await books.api.get('/samples/1');
  await press(page, 'Enter the right value');
  await fill(page, { Quantity: String(items[0].book.quantity / 2), Note: 'Half is the neighbour’s' });
  await press(page, 'Save');
  await sees(page, '1 of 4 items are marked.');
  await page.getByRole('button', { name: 'Raise a query' }).click();
  await fill(page, { Question: 'Is all of this supply ours?' });
  await press(page, 'Send the query');
  await sees(page, 'The query is raised.');
  await press(page, 'Item 2');
  for (const item of [2, 3, 4]) {
    await sees(page, `Item ${item}:`);
    await press(page, 'Agree');
  }
  await sees(page, 'Errors in 1 of 4 items');
  await sees(page, 'not within the tolerable');
  await checkScreen(page, 'audit-sample-result');
  const { evaluation } = await books.api.get('/samples/1');
  expect(Number(evaluation.projectedKgCo2e)).toBeCloseTo(items[0].kgCo2e / 2, 2);

  await go(reviewer, 'Notices');
  await sees(reviewer, 'Is all of this supply ours?');
  await press(reviewer, 'See the queries');
  await press(reviewer, 'Answer');
  await fill(reviewer, { Answer: 'No, half is recharged.' });
  await press(reviewer, 'Send');
  await sees(reviewer, 'Answered');

  await go(page, 'Audit', /^Year to/, 'Queries');
  await sees(page, 'No, half is recharged.');
  await press(page, 'Close the query');
  const conclusion = { Conclusion: 'Overstated by half', 'Misstatement (kg CO₂e)': evaluation.projectedKgCo2e };
  await fill(page, { Outcome: 'A finding', ...conclusion });
  await press(page, 'Close the query');
  await sees(page, 'Closed: finding');
  await checkScreen(page, 'audit-queries');
  expect((await books.report(items[0].period)).meters.find(({ meter }) => meter === items[0].meter).quantity).toBe(
    items[0].quantity,
  );
});

/** Whether the box around the figure lies within what is shown of the bill. */
async function inView(page) {
  const [box, frame] = [
    await page.locator('.original-page mark').boundingBox(),
    await page.locator('.original-page').boundingBox(),
  ];
  const within = (at, size) => box[at] >= frame[at] && box[at] + box[size] <= frame[at] + frame[size];
  return within('x', 'width') && within('y', 'height');
}

test('payables, the cut-off and the change log are there, and the pack draws the same sample offline', async () => {
  const page = auditor;
  await go(page, 'Audit', /^Year to/, 'Completeness');
  await upload(page, 'Bring in a payables list', { 'paid.csv': 'Vendor,Invoice No\nHill Fuels,D1\nHill Fuels,D9\n' });
  await sees(page, 'Of 2 invoices paid, 1 arrived and 1 never arrived.');
  await checkScreen(page, 'audit-completeness');
  await press(page, 'Cut-off');
  await sees(page, 'No approved record spans');
  await go(page, 'Audit', 'Change log');
  await fill(page, { Area: 'People' });
  await sees(page, 'role: auditor');
  await checkScreen(page, 'audit-change-log');

  const zip = books.write('year.zip', '');
  await books.cli(['pack', 'FY2026', '--out', zip], 'auditor');
  expect(reportIn(readFileSync(zip))).toContain('Overstated by half');
  const { json } = await books.cli(['verify', zip, '--seal', seal, '--sample', '48213', '--size', '1000', '--json']);
  expect(json).toMatchObject({ holds: true, keyChecked: true });
  expect(json.sample.items).toEqual((await books.api.get('/samples/1')).items);
});
