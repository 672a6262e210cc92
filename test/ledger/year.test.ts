import { expect, test } from 'vitest';
import { parseRange } from '../../domain/close/range.ts';
import { listYears, yearReportOf } from '../../queries/years.ts';
import { AUG, agree, billFor, closeYear, monthsFrom, open } from './accounting.ts';

const Q = 'FY2027-Q1';
const MONTHS = monthsFrom('2026-07', 3);
const year = (book, version = undefined, who = 'owner') =>
  book.read((tx) => yearReportOf(tx, Q, version, book.users[who]));

async function quarter(closed = MONTHS) {
  const book = await open({ meter: 'WH' }, { meter: 'HQ' });
  await agree(book, 'year-start', '7');
  await book.import(
    ...MONTHS.flatMap((month) => [billFor('WH', month, 1000, { revision: 1 }), billFor('HQ', month, 200)]),
  );
  for (const month of closed) await book.close(month);
  return book;
}

test.each([
  ['FY2026', 7, '2025-07..2026-06'],
  ['fy2026', 1, '2026-01..2026-12'],
  ['FY2026-Q4', 2, '2025-11..2026-01'],
  ['2025-04..2026-03', 7, '2025-04..2026-03'],
])('%s, when the year starts in month %i, is %s', (written, start, stretch) =>
  expect(parseRange(written, start)).toBe(stretch),
);

test.each(['2026', 'FY26', 'FY2026-Q5', '2026-01..2026-05'])('%s is no year', (written) => {
  expect(() => parseRange(written, 1)).toThrow('no year or quarter');
});

test('it waits for its months, and says that open ones stand in', async () => {
  const book = await quarter(MONTHS.slice(0, 2));
  expect(await year(book)).toMatchObject({
    emissions: { scope2Location: '1800' },
    label: expect.stringContaining('1 not yet approved'),
  });
  await expect(closeYear(book, Q)).rejects.toThrow('September 2026 is not approved');
});

test('it needs a second person, and the digest that they saw', async () => {
  const book = await quarter();
  const { digest } = await book.ask('submit', { period: Q }, 'owner');
  await expect(book.ask('approve', { period: Q, digest }, 'owner')).rejects.toMatchObject({ code: 'same-person' });
  await book.ask('return', { period: Q, reason: 'Wait' });
  await expect(book.ask('approve', { period: Q, digest }, 'owner')).rejects.toMatchObject({ code: 'wrong-status' });
  await book.ask('submit', { period: Q });
  await book.close(AUG);
  await expect(book.ask('approve', { period: Q, digest }, 'owner')).rejects.toMatchObject({
    code: 'figures-changed',
  });
});

test('a revised month shows as drift with a drafted note, and the approved quarter stays', async () => {
  const book = await quarter();
  await closeYear(book, Q);
  await book.import(billFor('WH', AUG, 900, { revision: 2 }));
  const late = await year(book);
  expect([late.status, late.months[1].unapprovedKgCo2e, late.obstacles.length]).toEqual(['approved', '-50', 1]);

  await book.close(AUG);
  const { status, restatement } = await year(book);
  expect(status).toBe('revising');
  expect(restatement.note).toContain(
    'Scope 2, location-based was 1.8 t CO2e and is now 1.75 t CO2e: 0.05 t CO2e lower (2.8%).',
  );
  expect(restatement.note).toContain(
    'August 2026 went from version 1 to version 2. The reason given: Late data. August electricity fell by 100 kWh',
  );
  await book.addUser('local', 'viewer', ['HQ']);
  expect(JSON.stringify(await year(book, undefined, 'local'))).not.toMatch(/WH|Late data/);

  expect((await closeYear(book, Q, { note: 'Our own words.' })).version).toBe(2);
  expect(await year(book, 1)).toMatchObject({ emissions: { scope2Location: '1800' }, restatement: null });
  expect(await year(book, 2)).toMatchObject({
    emissions: { scope2Location: '1750' },
    restatement: { note: 'Our own words.', months: [{ kgCo2e: '-50' }] },
  });
  await expect(closeYear(book, Q)).rejects.toMatchObject({ code: 'wrong-status' });

  await agree(book, 'year-start', '2');
  expect((await book.read(listYears)).years.at(-1)).toMatchObject({
    stretch: '2026-07..2026-09',
    short: null,
    version: 2,
  });
});
