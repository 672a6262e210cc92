// What must still hold after one of the records concerned is reissued, rebilled, credited or withdrawn.
import { describe, expect, test } from 'vitest';
import { traceOf, traceQuery } from '../../queries/trace.ts';
import * as tables from '../support/tables.ts';
import { AUG, bill, days, estimate, fill, OCT, open, SEP } from './support.ts';

const state = async (book, meter, period = SEP) =>
  [await book.standing(period, meter), ...(await book.kinds())].join(', ');
const stamp = (second) => `2026-10-01T08:00:0${second}Z`;

describe('rows of one invoice that carry their own stamps', () => {
  test('all count, also two fills on one day', async () => {
    const book = await open();
    const fills = [
      [50, '01'],
      [60, '14'],
      [70, '14'],
      [80, '20'],
    ];
    await book.import(
      ...fills.map(([litres, day], i) => fill(litres, { invoice: 'F-1', start: `${SEP}-${day}`, revision: stamp(i) })),
    );
    expect(await state(book, 'TANK')).toBe('actual 260');
  });

  test('give way only to a later row with their line number', async () => {
    const book = await open();
    const lines = [
      [50, 1],
      [60, 2],
      [70, 3],
      [75, 3],
    ];
    await book.import(...lines.map(([litres, line], i) => fill(litres, { invoice: 'F-1', line, revision: stamp(i) })));
    expect(await state(book, 'TANK')).toBe('actual 185');
  });

  test.each([
    ['use-new', 'actual 310'],
    ['keep-both', 'actual 510'],
  ])('are a question where they share metered days and have no number: %s gives %s', async (choice, standing) => {
    const book = await open();
    const rows = [
      [100, days('09-01', '09-15')],
      [200, days('09-16', '09-30')],
      [210, days('09-16', '09-30')],
    ];
    await book.import(...rows.map(([kWh, span], i) => bill('I-1', kWh, { ...span, line: '', revision: stamp(i) })));
    expect(await state(book, 'WH')).toBe('pending 300, conflict');
    await book.decide(choice);
    expect(await state(book, 'WH')).toBe(standing);
  });
});

describe('two suppliers for one supply', () => {
  const meters = ['RETAIL', 'NETWORK'].map((meter) => ({ meter, site: 'Mill' }));
  const [retail, network] = ['RETAIL', 'NETWORK'].map(
    (name) => (period, kWh, more) =>
      tables.bill(name, period, name + period, kWh, { supplier: name, account: name, ...more }),
  );
  const total = async (book, period) =>
    [(await book.report(period)).totals[0].quantity, ...(await book.kinds())].join(', ');

  test('stay linked when one reissues, and are asked about when they differ', async () => {
    const book = await open(...meters);
    await book.import(retail(SEP, 1000, { revision: 1 }), network(SEP, 1000));
    await book.decide('link-accounts');
    await book.import(retail(SEP, 990, { revision: 2 }));
    expect(await total(book, SEP)).toBe('990');
    await book.import(network(OCT, 1200), retail(OCT, 1200.4));
    expect(await total(book, OCT)).toBe('1200.4, possible-duplicate');
  });

  test.each([
    ['reissued', { revision: 2 }],
    ['rebilled', { invoice: 'N-2', corrects: `NETWORK${SEP}` }],
  ])('are asked about when the copy is %s', async (_, more) => {
    const book = await open(...meters);
    await book.import(retail(SEP, 1000), network(SEP, 1000, { revision: 1 }));
    await book.decide('duplicate');
    await book.import(network(SEP, 990, more));
    expect(await total(book, SEP)).toBe('1000, possible-duplicate');
  });

  test("a link made at one site does not show that site's bills at another", async () => {
    const book = await open({ meter: 'SECRET' }, { meter: 'MINE' });
    await book.addUser('local', 'reviewer', ['MINE']);
    const bills = (meter) =>
      ['Retail', 'Broker'].map((supplier) => tables.bill(meter, SEP, `${supplier}-${meter}`, 10, { supplier }));
    await book.import(...bills('SECRET'));
    await book.decide('link-accounts');
    await book.import(...bills('MINE'));
    const seenBy = async (name) =>
      JSON.stringify(await book.read((tx) => traceOf(tx, SEP, traceQuery.parse({ meter: 'MINE' }), book.users[name])));
    expect(await seenBy('owner')).toContain('SECRET');
    expect(await seenBy('local')).not.toContain('SECRET');
  });
});

describe('a duplicate', () => {
  test('is still asked about after its invoice is reissued', async () => {
    const book = await open();
    await book.import(fill(500, { invoice: 'D-1', revision: 1 }), fill(500));
    await book.import(fill(490, { invoice: 'D-1', revision: 2 }));
    expect(await state(book, 'TANK')).toBe('pending 490, possible-duplicate');
  });

  test('counts once the file that it gave way to is withdrawn', async () => {
    const book = await open();
    const { sha256 } = await book.import(fill(500));
    await book.import(fill(500), fill(40, { start: '2026-09-20' }));
    await book.decide('duplicate');
    await book.ask('withdraw-document', { document: sha256, reason: 'Replaced by the fuller export' });
    expect(await state(book, 'TANK')).toBe('actual 540');
  });

  test('may be a credit with no number of its own', async () => {
    const book = await open();
    const credit = fill(-200, { corrects: 'D-1', start: '2026-09-20' });
    await book.import(fill(1000, { invoice: 'D-1' }), credit);
    await book.import(credit);
    expect(await state(book, 'TANK')).toBe('pending 800, possible-duplicate');
  });
});

describe('a rebill', () => {
  test('of a rebill lands on the first invoice’s days, in any order', async () => {
    const chain = [
      bill('I-1', 1000),
      bill('I-2', 900, { corrects: 'I-1', ...days('10-05', '10-05') }),
      bill('I-3', 800, { corrects: 'I-2', ...days('11-05', '11-05') }),
    ];
    for (const order of [chain, chain.toReversed()]) {
      const book = await open();
      for (const row of order) await book.import(row);
      expect([await state(book, 'WH'), await state(book, 'WH', OCT)]).toEqual(['actual 800', 'missing null']);
    }
  });

  test.each([
    ['keep-both', 'actual 1390'],
    ['use-new', 'actual 390'],
    ['keep-current', 'actual 1400'],
  ])('of one channel is a question, and %s gives %s', async (choice, standing) => {
    const book = await open();
    await book.import(bill('I-1', 1000, { channel: 'peak' }), bill('I-1', 400, { channel: 'night', line: 2 }));
    await book.import(bill('I-2', 390, { channel: 'night', corrects: 'I-1' }));
    expect(await state(book, 'WH')).toBe('pending 1400, conflict');
    await book.decide(choice);
    expect(await state(book, 'WH')).toBe(standing);
  });

  test.each([
    ['keep-both', 'actual 610'],
    ['use-new', 'actual 310'],
  ])('of one credited delivery among three is a question, and %s gives %s', async (choice, standing) => {
    const book = await open();
    await book.import(
      ...[100, 200, 300].map((litres, i) => fill(litres, { invoice: 'D-1', line: i, start: `${SEP}-0${i + 1}` })),
    );
    const later = { corrects: 'D-1', start: '2026-10-05' };
    await book.import(fill(-300, { invoice: 'CN-1', ...later }), fill(310, { invoice: 'D-2', ...later }));
    await book.decide(choice);
    expect(await state(book, 'TANK')).toBe(standing);
  });
});

describe('credits', () => {
  test('take from the same deliveries in any order', async () => {
    const credits = [60, 70].map((litres) =>
      fill(-litres, { invoice: `C-${litres}`, corrects: 'D-1', start: '2026-10-01' }),
    );
    for (const order of [credits, credits.toReversed()]) {
      const book = await open();
      await book.import(
        fill(100, { invoice: 'D-1', line: 1, start: '2026-08-20' }),
        fill(100, { invoice: 'D-1', line: 2 }),
      );
      for (const credit of order) await book.import(credit);
      expect([await state(book, 'TANK', AUG), await state(book, 'TANK')]).toEqual(['actual 30', 'actual 40']);
    }
  });

  test('take nothing from the estimate that their invoice was first issued on', async () => {
    const book = await open();
    await book.import(bill('I-1', 1000, { quality: 'estimated' }));
    await book.import(bill('I-1', 900), bill('C-1', -100, { corrects: 'I-1' }));
    expect(await state(book, 'WH')).toBe('actual 800');
  });

  test('on a catch-up bill are asked about, as the estimated bill that they undo is displaced too', async () => {
    const book = await open();
    await book.import(bill('E-1', 600, { quality: 'estimated', ...days('09-01', '09-15') }));
    await book.import(bill('A-1', 1150), bill('A-1', -600, { line: 2 }));
    expect(await state(book, 'WH')).toBe('pending 1150, unmatched-credit');
  });
});

test('a held revision keeps the month of what it replaces waiting', async () => {
  const book = await open();
  await book.import(fill(30, { invoice: 'X' }), fill(500, { invoice: 'D-1', revision: 1 }));
  await book.import(fill(500, { invoice: 'D-1', revision: 2, start: '2025-09-14' }));
  expect(await state(book, 'TANK')).toBe('pending 30, outside-dates');
});

test('undoing two extensions, oldest first, gives the meter its first dates back', async () => {
  const book = await open({ meter: 'WH', from: '2026-10-01' });
  const items = [];
  for (const period of [SEP, AUG]) {
    await book.import(tables.bill('WH', period, period, 100));
    items.push(await book.decide('extend'));
  }
  for (const item of items) await book.ask('undo', { item, reason: 'Not ours' });
  expect(await book.kinds()).toEqual(['outside-dates', 'outside-dates']);
});

test('a record that the scope moves to another meter is explained by the scope', async () => {
  const book = await open({ meter: 'A', aliases: [{ name: 'N1' }] }, { meter: 'B' });
  await book.import(tables.bill('N1', SEP, 'I-1', 1000));
  await book.close(SEP);
  await book.scope({ meter: 'A', aliases: [] }, { meter: 'B', aliases: [{ name: 'N1' }] });
  expect((await book.changes(SEP)).map(({ cause, quantity }) => `${cause} ${quantity}`)).toEqual([
    'scope -1000',
    'scope 1000',
  ]);
});

test('an estimate in place of a withdrawn bill is not called another estimate', async () => {
  const book = await open();
  const { sha256 } = await book.import(bill('I-1', 1000));
  await book.close(SEP);
  await book.ask('withdraw-document', { document: sha256, reason: 'Of another site' });
  await book.import(estimate(900));
  expect((await book.changes(SEP))[0].sentence).toContain('invoice I-1 for WH was replaced by an estimate');
});
