import { expect, test } from 'vitest';
import { costName } from '../../domain/shared/wording.ts';
import { costOf, costQuery } from '../../queries/cost.ts';
import { AUG, agree, bill, billFor, days, OCT, open, SEP } from './accounting.ts';

const report = (book, months, query = {}, who = 'owner') =>
  book.read((tx) => costOf(tx, months, costQuery.parse({ latest: 'true', ...query }), book.users[who], book.clock()));
const cost = async (...asked) => (await report(...asked)).costs.map(costName);
const aud = (amount) => ({ cost: amount, currency: 'AUD' });

test('currencies are kept apart, and use with no cost is disclosed', async () => {
  const book = await open({ meter: 'A' }, { meter: 'B' }, { meter: 'C' }, { meter: 'D' }, { meter: 'E' });
  await book.import(
    billFor('A', SEP, 100, { ...aud('30.10'), supplier: 'North' }),
    billFor('B', SEP, 100, { cost: '20', currency: 'GBP', supplier: 'North' }),
    billFor('C', SEP, 100, { cost: '5' }),
    billFor('D', SEP, 100),
    billFor('A', SEP, 40, { ...aud('4'), direction: 'fed-in', line: 2, supplier: 'North' }),
  );
  const all = await report(book, SEP, { by: 'supplier' });
  expect(all.costs.map(costName)).toEqual(['30.10 AUD', '20.00 GBP', '5.00 (currency not stated)']);
  expect(all).toMatchObject({ complete: false, coverage: 'stated in full for 3 of 5 meters' });
  expect(all.groups.find(({ name }) => name === 'North')).toMatchObject({ complete: true, costs: { length: 2 } });
  await book.addUser('local', 'viewer', ['B']);
  expect(await cost(book, SEP, {}, 'local')).toEqual(['20.00 GBP']);
});

test.each([
  ['days', 3000, ['100.00 AUD'], ['200.00 AUD']],
  ['days', 0, ['100.00 AUD'], ['200.00 AUD']],
  ['end-month', 3000, [], ['300.00 AUD']],
  ['end-month', 0, [], ['300.00 AUD']],
])('by %s, the cost of %i kWh is shared between months', async (method, quantity, august, september) => {
  const book = await open();
  await agree(book, 'allocation', method);
  await book.import(bill('A', quantity, { ...days('08-22', '09-20'), ...aud('300') }));
  expect([await cost(book, AUG), await cost(book, SEP)]).toEqual([august, september]);
  expect(await cost(book, `${AUG}..${OCT}`)).toEqual(['300.00 AUD']);
});

test('a copy counts once, a reissue at another price replaces it, and a credit comes off', async () => {
  const book = await open();
  await book.import(bill('A', 1000, { revision: 1 }));
  await book.import(bill('A', 1000, { revision: 1, ...aud('300') }));
  await book.import(bill('A', 1000, { revision: 1, ...aud('300'), note: 'Sent again' }));
  expect(await cost(book, SEP)).toEqual(['300.00 AUD']);
  await book.close(SEP);
  await book.import(bill('A', 1000, { revision: 2, ...aud('280') }));
  expect(await cost(book, SEP)).toEqual(['280.00 AUD']);
  await book.import(bill('CN', -100, { corrects: 'A', ...aud('28') }));
  expect(await cost(book, SEP)).toEqual(['252.00 AUD']);
  expect(await cost(book, SEP, { latest: 'false' })).toEqual(['300.00 AUD']);
});

test('cost follows our share of a meter and of its entity', async () => {
  const book = await open({ meter: 'Floor', share: '25' });
  await book.ask('change-entities', {
    entities: [{ entity: 'Venture', category: 'joint', interest: '50', operated: false }],
  });
  await book.scope({ meter: 'Mine', entity: 'Venture' });
  await book.import(billFor('Floor', SEP, 1000, aud('400')), billFor('Mine', SEP, 1000, aud('60')));
  expect(await cost(book, SEP)).toEqual(['100.00 AUD']);
  expect(await cost(book, SEP, { approach: 'equity-share' })).toEqual(['130.00 AUD']);
});
