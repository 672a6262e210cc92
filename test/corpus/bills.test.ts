// Real bills: their cost, the next bill of a layout, and a supplier's folder in every order of teaching.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { confirmationOf, draftIn } from '../../domain/bills/confirmation.ts';
import { groupsOf } from '../../domain/shared/collections.ts';
import { readJob } from '../../readers/bills/pdf/document.ts';
import { withPdf } from '../../readers/bills/pdf/open.ts';
import { pagesOf } from '../../readers/bills/pdf/pages.ts';
import { billOf } from '../../readers/bills/text/bill.ts';
import { atFirstSight, byTemplates } from '../../readers/bills/text/read.ts';
import { sharedInstallation } from '../support/installation.ts';
import { shared } from './corpus.ts';

const books = sharedInstallation();
const bytesOf = (path) => readFileSync(shared(`corpus/${path}`));
const LABELS = Object.entries(JSON.parse(bytesOf('more-bills/expected.json')));
const read = (name, ...templates) =>
  readJob({ format: name.endsWith('.pdf') ? 'pdf' : 'picture', bytes: bytesOf(`more-bills/${name}`), templates });

function templateFrom(reading, accept = []) {
  return { ...confirmationOf(reading, draftIn(reading), { accept }).template, version: 1 };
}

test('cost is right on at least four in five of the bills that label it', { timeout: 600_000 }, async () => {
  const labelled = LABELS.filter(([, { cost }]) => cost);
  const missed = [];
  for (const [name, { cost }] of labelled) {
    const reading = await read(name);
    if (Number(reading.cost) !== cost.amount || reading.currency !== cost.currency) missed.push(name);
  }
  expect(missed.length, missed.join()).toBeLessThanOrEqual(labelled.length / 5);
});

test.each(groupsOf(LABELS, ([, { layout }]) => layout).flatMap(([first, next]) => (next ? [[first[0], ...next]] : [])))(
  'confirming %s reads %s unattended',
  async (first, next, { totals }) => {
    const held = await read(first);
    const accept = draftIn(held).doubts.map(({ id }) => id);
    const { outcome, records } = await read(next, templateFrom(held, accept));
    const used = records.filter(({ direction }) => direction === 'consumed');
    expect([outcome, used.map(({ quantity }) => Number(quantity))]).toEqual(['parsed', [totals[0][0].quantity]]);
  },
);

test("a supplier's folder gives the same figures whichever document is taught first", async () => {
  const folder = shared('corpus/gas-supplier/folder');
  const bills = [];
  for (const name of readdirSync(folder, { recursive: true }).filter((each) => /\.pdf$/i.test(each)))
    bills.push(billOf(await withPdf(readFileSync(join(folder, name)), pagesOf)));
  const readAll = (templates) =>
    bills.map((bill) => {
      const { reading, changed } = byTemplates(bill, templates);
      return reading ?? atFirstSight(bill, { changed, insist: false });
    });
  const isHeld = ({ outcome }) => outcome === 'needs-review';
  // Documents that propose the very same template lead to the same end.
  const firsts = groupsOf(
    readAll([])
      .filter(isHeld)
      .map((held) => templateFrom(held)),
    JSON.stringify,
  );
  expect(firsts.length).toBeGreaterThan(2);

  const figures = firsts.map(([first]) => {
    const templates = [first];
    let readings = readAll(templates);
    while (readings.some(isHeld) && templates.length < 6) {
      templates.push(templateFrom(readings.find(isHeld)));
      readings = readAll(templates);
    }
    return readings.map(({ outcome, records }) =>
      [
        outcome,
        ...records.map(({ account, activity, quantity, start }) => [account, activity, quantity, start]),
      ].join(),
    );
  });
  expect(figures[0].filter((each) => each.startsWith('parsed'))).toHaveLength(112);
  for (const other of figures) expect(other).toEqual(figures[0]);
});

test('a rental invoice that is confirmed first leaves the sales invoice its quantity', async () => {
  await books.cli(['scope', 'import', shared('corpus/awkward/in-order/gas-scope.csv')]);
  for (const name of ['rental.pdf', 'sales.pdf']) {
    await books.upload({ [name]: bytesOf(`awkward/in-order/${name}`) });
    await books.decide((await books.items())[0], 'confirm');
  }
  expect(await books.standing('2026-10', 'Adelaide acetylene')).toBe('actual 18.6');
});
