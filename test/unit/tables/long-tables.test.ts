// A long table is read as it comes, so what its later rows show must still reach the earlier ones.
import { expect, test } from 'vitest';
import { packed, Spool } from '../../../db/spool.ts';
import { readDocument } from '../../../readers/read.ts';
import { lines, read, said } from './read.ts';

const HEADER = 'meter;start;quantity;unit;invoice';
const rows = (count, start, quantity) =>
  Array.from({ length: count }, (_, n) => `Zähler;${start};${quantity};kWh;${n}`);

test('spooled records and the rest are the whole table, in its order', async () => {
  const file = lines(HEADER, ...rows(6000, '03/04/2026', '1,5'), ...rows(5500, '13/04/2026', '2'));
  const spool = new Spool();
  const { records } = await readDocument(Buffer.from(file), { templates: [], spool: (some) => spool.add(some) });
  const stored = [];
  for await (const batch of spool.batches()) stored.push(...batch);
  const whole = (await read(file)).records;
  expect([spool.count, whole.length, whole[0].start]).toEqual([10_000, 11_500, '2026-04-03']);
  expect([...stored, ...records.map(packed)]).toEqual(whole.map(packed));
});

test.each([
  ['date order', ['13/04/2026', '1'], ['03/04/2026', '1'], ['04/13/2026', '1'], '2026-04-03 or 2026-03-04'],
  ['decimal mark', ['2026-04-03', '1,5'], ['2026-04-03', '1,500'], ['2026-04-03', '1.5'], '1500 or 1.5'],
])('a last row that contradicts the %s fails the rows that relied on it', async (_, shows, relies, last, doubt) => {
  const reading = await read(
    lines(HEADER, ...rows(1, ...shows), ...rows(1, ...relies), ...rows(12_000, ...shows), ...rows(1, ...last)),
  );
  expect([reading.outcome, said(reading)]).toEqual(['failed', expect.stringMatching(`^Row 3, .*could be ${doubt}`)]);
});
