import { expect, test } from 'vitest';
import { calculateShard } from '../../activities/calculation/backlog.ts';
import { markEverythingStale } from '../../db/staleness.ts';
import { countStale } from '../../db/work.ts';
import { listPeriods, periodsQuery } from '../../queries/periods.ts';
import { requireSameAsRebuilt } from '../faults/rebuilt.ts';
import { bill } from '../support/tables.ts';
import { AUG, open, SEP } from './support.ts';

const NAMES = Array.from({ length: 250 }, (_, index) => `M${index}`);

async function estate() {
  const book = await open(...NAMES.map((meter) => ({ meter })));
  await book.import(...NAMES.map((meter) => bill(meter, AUG, `A${meter}`, 100)));
  return book;
}

test("a request is answered without another's backlog, which the shards then finish between them", async () => {
  const book = await estate();
  await book.context.db.write(markEverythingStale);
  await book.import(bill('M7', SEP, 'S7', 120));
  expect(await book.standing(SEP, 'M7')).toBe('actual 120');
  expect([await book.read(countStale), (await book.report(SEP)).updating]).toEqual([249, true]);

  await calculateShard(book.context, 0, 2);
  expect(await book.read(countStale)).toSatisfy((left) => left > 0 && left < 249);
  await calculateShard(book.context, 1, 2);
  expect(await book.read(countStale)).toBe(0);
  await requireSameAsRebuilt(book);
});

test('what is kept of a month follows each thing that it rests on, for all sites and for one', async () => {
  const book = await estate();
  await book.addUser('local', 'viewer', ['M1']);
  const august = async (name) => {
    const list = (tx) => listPeriods(tx, periodsQuery.parse({}), book.users[name], '2026-09-05T00:00:00Z');
    return (await book.read(list)).periods.find(({ period }) => period === AUG).emissions.scope2Location;
  };
  const both = async () => [await august('owner'), await august('local')];
  expect(await both()).toEqual(['12500', '50']);
  await book.import(bill('M1', AUG, 'C1', -20, { corrects: 'AM1' }));
  expect(await both()).toEqual(['12490', '40']);
  await book.factors({ id: 'grid', version: 2, kgCo2e: '0.25' });
  expect(await both()).toEqual(['6245', '20']);
  await book.scope({ meter: 'M1', share: '50' });
  expect(await both()).toEqual(['6235', '10']);
});
