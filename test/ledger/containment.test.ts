import { afterEach, expect, test, vi } from 'vitest';
import { presentFailures } from '../../db/faults.ts';
import * as counting from '../../domain/counting/resolve.ts';
import { inspect } from '../../exports/inspection.ts';
import * as tables from '../support/tables.ts';
import { AUG, bill, fill, open, SEP } from './support.ts';

afterEach(() => vi.restoreAllMocks());

test('a supply that cannot be calculated fails alone, is reported, and recovers when its decision is undone', async () => {
  const book = await open();
  const { resolveSupply } = counting;
  vi.spyOn(counting, 'resolveSupply').mockImplementation((supply, answers, policies) => {
    const isTank = [...supply.records.keys()].some(({ meter }) => meter === 'TANK');
    if (isTank && answers.all('keep-both').length > 0) throw new TypeError('Planted');
    return resolveSupply(supply, answers, policies);
  });
  book.context.log.level = 'silent';
  await book.import(fill(500), fill(500));
  const decided = await book.decide('keep-both');
  await book.import(bill('INV-1', 1000), tables.bill('WH', AUG, 'INV-0', 900), fill(40, { start: '2026-09-20' }));

  expect([await book.standing(SEP, 'TANK'), await book.standing(SEP, 'WH')]).toEqual(['failed null', 'actual 1000']);
  const message = expect.stringMatching(new RegExp(`TANK could not be calculated.*Planted.*${decided}`));
  expect(await book.items()).toMatchObject([{ kind: 'not-calculated', periods: [SEP], message }]);
  expect(await book.read(presentFailures)).toEqual([{ step: 'calculateSupply', message }]);
  expect((await inspect(book.context.db, book.context.originals)).faults).toContainEqual({ in: 'step', message });
  await expect(book.close(SEP)).rejects.toMatchObject({ code: 'open-items' });
  expect(await book.close(AUG)).toBe(1);

  await book.ask('undo', { item: decided, reason: 'It brought a fault' });
  expect(await book.standing(SEP, 'TANK')).toBe('pending 540');
  expect(await book.read(presentFailures)).toEqual([]);
});
