import { expect, test } from 'vitest';
import { textOf } from '../../domain/audit/pack/html.ts';
import { boardPage } from '../../exports/board-report.ts';
import { boardReportOf } from '../../queries/board-report.ts';
import { agree, billFor, open, SEP } from './accounting.ts';

const LAST_SEP = '2025-09';
const reportOf = (book) => book.read((tx) => boardReportOf(tx, SEP, '2026-10-20T00:00:00Z'));
const textIn = (report) => textOf(boardPage(report)).replace(/\|+/g, '|');
const aud = (cost) => ({ cost, currency: 'AUD' });

async function twoSites() {
  const book = await open({ meter: 'A', site: '<b>Mill', from: '2025-09-01' }, { meter: 'B', from: '2025-09-01' });
  await agree(book, 'year-start', '9');
  await book.factors({ id: 'cleaner', kgCo2e: '0.4', from: '2026-01-01' });
  await book.import(
    billFor('A', LAST_SEP, 10000, aud(3000)),
    billFor('B', LAST_SEP, 20000, aud(6000)),
    billFor('A', SEP, 15000, aud(4500)),
  );
  return book;
}

test('a missing bill is not compared, and does not pass for a saving', async () => {
  const report = await reportOf(await twoSites());
  expect(report.movements).toEqual({
    against: LAST_SEP,
    sentences: ['Electricity at <b>Mill rose by 1 t, to 6 t. Use rose 50%, and the emission factor fell 20%.'],
  });
  expect(boardPage(report)).not.toContain('<b>Mill');
  expect(textIn(report)).toContain('|Scope 1 and 2, t CO₂e|6.0*|15.0|6.0*|15.0|');
  expect(textIn(report)).toMatch(/not approved.*1 of 2 sites received.*incomplete for B/s);
});

test('an approved month is shown as approved, with intensity, the target, and what has changed since', async () => {
  const book = await twoSites();
  await book.import(billFor('B', SEP, 15000, { ...aud(5400), revision: 1 }));
  await book.ask('set-denominator', {
    name: 'output',
    from: SEP,
    to: SEP,
    value: '600',
    unit: 'pallet',
    kind: 'total',
  });
  await agree(book, 'base-year', 'FY2026');
  await agree(book, 'target', '40% by FY2030');
  await book.close(SEP);
  await book.import(billFor('B', SEP, 20000, { ...aud(7000), revision: 2 }));
  const text = textIn(await reportOf(book));
  expect(text).toContain('|Scope 1 and 2, t CO₂e|12.0|15.0|−20.0%|');
  expect(text).toContain('|Cost, AUD|9,900|9,000|+10.0%|');
  expect(text).toContain('|kg CO₂e per pallet of output|20.00|–|');
  expect(text).toMatch(/Version 1, approved.*40% less.*would make the month's total 14 t/s);
});
