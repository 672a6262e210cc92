import { describe, expect, test } from 'vitest';
import { bill, days, estimate, fill, nem12, open, SEP } from './support.ts';

describe('the same identity and content', () => {
  test('is a repeat, after normalising and within one file', async () => {
    const book = await open();
    await book.import(bill('INV-1', 11900), bill('INV-1', 11900));
    const { digest } = await book.report(SEP);
    await book.import(bill('inv-1', '11.9', { unit: 'MWh', meter: 'wh', supplier: 'Acme', account: '7' }));
    expect(await book.standing(SEP, 'WH')).toBe('actual 11900');
    expect((await book.report(SEP)).digest).toBe(digest);
    expect((await book.trace(SEP, 'WH')).map(({ repeatedIn }) => repeatedIn.length)).toEqual([1]);
  });

  test('stays a repeat once it has been rejected', async () => {
    const book = await open();
    await book.import(bill('INV-1', 1000));
    await book.import(bill('INV-1', 900));
    await book.decide('keep-current');
    await book.import(bill('INV-1', '0.9', { unit: 'MWh' }));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['actual 1000', []]);
  });

  test('is still the same invoice when a spreadsheet has dropped its leading zeros', async () => {
    const book = await open();
    await book.import(fill(100, { invoice: '000451', account: '12-34' }));
    await book.import(fill(100, { invoice: '451', account: '1234' }));
    expect(await book.standing(SEP, 'TANK')).toBe('actual 100');
  });

  test('is a question where equal rows of one invoice have no line number', async () => {
    const book = await open();
    await book.import(fill(100, { invoice: 'D-1' }), fill(100, { invoice: 'D-1' }));
    expect([await book.standing(SEP, 'TANK'), await book.kinds()]).toEqual(['pending 100', ['possible-duplicate']]);
    const item = await book.decide('keep-both');
    expect(await book.standing(SEP, 'TANK')).toBe('actual 200');
    await book.ask('undo', { item, reason: 'One delivery after all' });
    await book.decide('duplicate');
    expect(await book.standing(SEP, 'TANK')).toBe('actual 100');
  });
});

describe('revisions', () => {
  test.each([
    [1, 2],
    [9, 10],
    ['2026-10-01T23:00:00+10:00', '2026-10-01T14:00:00Z'],
  ])('%s gives way to %s, whenever it arrives and whatever its quality', async (lower, higher) => {
    const book = await open();
    await book.import(bill('INV-1', 900, { revision: higher, quality: 'estimated' }));
    await book.import(bill('INV-1', 1000, { revision: lower }));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['estimated 900', []]);
  });

  test('a third revision may go back to the first figure', async () => {
    const book = await open();
    for (const [revision, quantity] of [
      [1, 100],
      [2, 200],
      [3, 100],
    ])
      await book.import(bill('INV-1', quantity, { revision }));
    expect(await book.standing(SEP, 'WH')).toBe('actual 100');
  });

  test('a reissue with fewer lines leaves none behind', async () => {
    const book = await open();
    await book.import(bill('INV-1', 600, { revision: 1 }), bill('INV-1', 400, { line: 2, revision: 1 }));
    await book.import(bill('INV-1', 950, { revision: 2 }));
    expect(await book.standing(SEP, 'WH')).toBe('actual 950');
  });

  test('lines of one invoice that carry their own time stamps all count', async () => {
    const book = await open();
    await book.import(
      bill('INV-1', 600, { revision: '2026-10-01T09:00:00Z' }),
      bill('INV-1', 400, { line: 2, revision: '2026-10-01T09:00:05Z' }),
    );
    expect(await book.standing(SEP, 'WH')).toBe('actual 1000');
  });

  test('a revised day of meter data replaces the whole day, its estimated part too', async () => {
    const book = await open();
    await book.upload(
      nem12(
        ['09-01', 2, { stamp: '20260905000000' }],
        ['09-01', 1, { stamp: '20260902000000', events: ['1,24,A', '25,48,S14'] }],
      ),
    );
    expect(await book.standing(SEP, 'WH')).toBe('partial 96');
  });

  test('a whole day of meter data replaces part of that day', async () => {
    const book = await open();
    await book.upload(nem12(['09-01', 1, { events: ['1,24,A', '25,48,N'] }]));
    expect((await book.report(SEP)).meters.find(({ meter }) => meter === 'WH').missingDays).toBe(30);
    await book.upload(nem12(['09-01', 1]));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['partial 48', []]);
  });
});

describe('other content with no order', () => {
  test.each([
    ['keep-current', 'actual 1000'],
    ['use-new', 'actual 900'],
    ['keep-both', 'actual 1900'],
  ])('is a conflict, and %s gives %s', async (choice, standing) => {
    const book = await open();
    await book.import(bill('INV-1', 1000, { revision: 1 }));
    await book.import(bill('INV-1', 900));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending 1000', ['conflict']]);
    await book.decide(choice);
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual([standing, []]);
  });

  test.each([
    ['keep-current', 'actual 1000'],
    ['use-new', 'actual 900'],
    ['keep-both', 'actual 1300'],
  ])('%s counts a line that both versions share once', async (choice, standing) => {
    const book = await open();
    await book.import(bill('INV-1', 600), bill('INV-1', 400, { line: 2 }));
    await book.import(bill('INV-1', 600), bill('INV-1', 300, { line: 2 }));
    await book.decide(choice);
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual([standing, []]);
  });

  test('is a conflict within one file too', async () => {
    const book = await open();
    await book.import(bill('INV-1', 1000), bill('INV-1', 900));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending 1000', ['conflict']]);
  });

  test('is no conflict between an estimate and an actual', async () => {
    const book = await open();
    await book.import(bill('INV-1', 900), fill(80, { invoice: 'D-1', quality: 'estimated' }));
    await book.import(bill('INV-1', 1000, { quality: 'estimated' }), fill(75, { invoice: 'D-1' }));
    expect([await book.standing(SEP, 'WH'), await book.standing(SEP, 'TANK'), await book.kinds()]).toEqual([
      'actual 900',
      'actual 75',
      [],
    ]);
  });

  test('two estimates need no answer once an actual has their days', async () => {
    const book = await open();
    await book.import(estimate(1000));
    await book.import(estimate(1100));
    expect(await book.kinds()).toEqual(['conflict']);
    await book.import(bill('INV-1', 400, days('09-01', '09-15')), bill('INV-2', 500, days('09-16', '09-30')));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['actual 900', []]);
  });
});

describe('corrections by a person', () => {
  test('a corrected record keeps what was written, outlasts a repeat, and can be undone', async () => {
    const book = await open();
    await book.import(bill('INV-1', 1190));
    const [{ id }] = await book.trace(SEP, 'WH');
    const { item } = await book.ask('correct-record', { record: id, quantity: '11900', reason: 'Misprint' });
    await book.import(bill('INV-1', 1190, { supplier: 'Acme' }));
    expect(await book.trace(SEP, 'WH')).toMatchObject([
      { quantity: '11900', original: { quantity: '1190' }, decisions: [{ reason: 'Misprint' }] },
    ]);
    await book.ask('undo', { item, reason: 'It was right' });
    expect(await book.standing(SEP, 'WH')).toBe('actual 1190');
  });

  test('withdrawing a record does not bring back its earlier revision, but withdrawing its file does', async () => {
    const book = await open();
    await book.import(bill('INV-1', 1000, { revision: 1 }));
    const { sha256 } = await book.import(bill('INV-1', 900, { revision: 2 }));
    const { item } = await book.ask('withdraw-record', {
      record: (await book.trace(SEP, 'WH'))[0].id,
      reason: "The tenant's",
    });
    expect(await book.standing(SEP, 'WH')).toBe('missing null');
    await book.ask('undo', { item, reason: 'Wrong button' });
    await book.ask('withdraw-document', { document: sha256, reason: 'A draft' });
    expect(await book.standing(SEP, 'WH')).toBe('actual 1000');
  });

  test('a record that two files hold outlasts the withdrawal of one', async () => {
    const book = await open();
    const { sha256 } = await book.import(bill('INV-1', 1000));
    await book.import(bill('INV-1', 1000), fill(5));
    await book.ask('withdraw-document', { document: sha256, reason: 'Sent by mistake' });
    expect(await book.standing(SEP, 'WH')).toBe('actual 1000');
  });
});
