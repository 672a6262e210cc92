import { describe, expect, test } from 'vitest';
import { bill, days, estimate, fill, nem12, OCT, open, SEP, wholeSeptember } from './support.ts';

const inBothOrders = (a, b) => [
  [a, b],
  [b, a],
];

describe('an actual and an estimate', () => {
  test.each(inBothOrders(estimate(3000), bill('INV-1', 900, days('09-01', '09-10'))))(
    'the estimate keeps its share of the other days',
    async (first, second) => {
      const book = await open();
      await book.import(first);
      await book.import(second);
      expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['estimated 2900', []]);
    },
  );

  test('displace each other only on one channel', async () => {
    const book = await open();
    await book.import(estimate(300, { channel: 'peak' }), estimate(200, { channel: 'night' }));
    await book.import(bill('INV-1', 330, { channel: 'Peak' }));
    expect(await book.standing(SEP, 'WH')).toBe('estimated 530');
  });

  test('add up within one invoice, and within one day of a meter file', async () => {
    const book = await open();
    await book.import(bill('INV-1', 700), bill('INV-1', 300, { line: 2, quality: 'estimated' }));
    await book.upload(nem12(['10-01', 1, { events: ['1,12,A', '13,48,E52'] }]));
    expect([await book.standing(SEP, 'WH'), await book.standing(OCT, 'WH')]).toEqual(['estimated 1000', 'partial 48']);
  });
});

describe('a bill and meter data', () => {
  test('an actual bill has its days, meter data the rest, and an estimate what is left', async () => {
    const book = await open();
    await book.import(estimate(30_000));
    await book.upload(
      nem12(...wholeSeptember(1).slice(0, 20), ...wholeSeptember('0.5', { channel: 'E2' }).slice(0, 20)),
    );
    await book.import(bill('INV-1', 700, days('09-01', '09-10')));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual([`estimated ${700 + 10 * 72 + 10_000}`, []]);
  });

  test('a hole in one channel makes the month partial', async () => {
    const book = await open();
    await book.upload(
      nem12(...wholeSeptember(1), ...wholeSeptember(1, { channel: 'E2' }).filter(([date]) => date !== '09-15')),
    );
    expect(await book.standing(SEP, 'WH')).toBe(`partial ${59 * 48}`);
  });

  test('energy fed to the grid is kept apart, and covers no day', async () => {
    const book = await open();
    await book.upload(nem12(...wholeSeptember(1, { channel: 'B1' })));
    expect(await book.standing(SEP, 'WH')).toBe('missing null');
    await book.import(bill('INV-1', 100));
    expect(await book.report(SEP)).toMatchObject({
      emissions: { scope2Location: '50' },
      fedIn: [{ quantity: '1440' }],
    });
  });
});

describe('records of equal rank on the same days', () => {
  test('are a possible duplicate if dates and quantity are equal', async () => {
    const book = await open();
    await book.import(bill('INV-1', 600), bill('INV-1', 400, { line: 2 }));
    await book.import(bill('', 1000));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending 1000', ['possible-duplicate']]);
  });

  test.each([
    ['keep-current', 'partial 1000'],
    ['use-new', 'partial 700'],
    ['keep-both', 'actual 1700'],
  ])('are otherwise an overlap, and %s gives %s', async (choice, standing) => {
    const book = await open();
    await book.import(bill('INV-1', 1000, days('09-01', '09-20')));
    await book.import(bill('INV-2', 700, days('09-15', '09-30')));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending 1000', ['overlap']]);
    await book.decide(choice);
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual([standing, []]);
  });

  test.each(['actual', 'estimated'])(
    'bills that share only their boundary day both count whole (%s)',
    async (quality) => {
      const book = await open();
      await book.import(
        bill('INV-1', 1000, { ...days('09-01', '09-15'), quality }),
        bill('INV-2', 700, days('09-15', '09-30')),
      );
      expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual([`${quality} 1700`, []]);
    },
  );
});

describe('two suppliers', () => {
  const site = [
    { meter: 'WH', site: 'Depot' },
    { meter: 'NET', site: 'depot' },
  ];
  const retail = (invoice, quantity, more) => bill(invoice, quantity, { supplier: 'Retailer', account: 'R', ...more });
  const network = (invoice, quantity, more) =>
    bill(invoice, quantity, { meter: 'NET', supplier: 'Network', account: 'N', ...more });

  test.each([
    [days('09-01', '09-27'), 1000, ['possible-duplicate']],
    [days('09-01', '09-26'), 1000, []],
    [days('09-01', '09-30'), 1001, []],
  ])('bill the same quantity for a site, ending within three days (%o, %i)', async (span, quantity, kinds) => {
    const book = await open(...site);
    await book.import(retail('R-1', 1000));
    await book.import(network('N-1', quantity, { ...span, quality: 'estimated' }));
    expect(await book.kinds()).toEqual(kinds);
  });

  test('may both bill zero', async () => {
    const book = await open(...site);
    await book.import(retail('R-1', 0), network('N-1', 0));
    expect(await book.kinds()).toEqual([]);
  });

  test('are linked for good by one decision, whichever bills first next time', async () => {
    const book = await open(...site);
    await book.import(retail('R-1', 1000), network('N-1', 1000));
    await book.decide('link-accounts');
    await book.import(network('N-2', 800, days('10-01', '10-31')));
    await book.import(retail('R-2', 800, days('10-01', '10-31')));
    expect([(await book.report(OCT)).totals[0].quantity, await book.standing(OCT, 'WH'), await book.kinds()]).toEqual([
      '800',
      'actual 800',
      [],
    ]);
  });
});

describe('deliveries', () => {
  test('with the same date and quantity both count if both are invoiced, and near ones always', async () => {
    const book = await open();
    await book.import(
      fill(100, { invoice: 'D-1' }),
      fill(100, { invoice: 'D-2' }),
      fill(101),
      fill(100, { start: '2026-09-15' }),
    );
    expect([await book.standing(SEP, 'TANK'), await book.kinds()]).toEqual(['actual 401', []]);
  });

  test('a logbook row never holds back the invoices that it resembles', async () => {
    const book = await open();
    await book.import(fill(100));
    await book.import(fill(100, { invoice: 'D-1' }), fill(100, { invoice: 'D-2' }));
    await book.decide('duplicate');
    expect([await book.standing(SEP, 'TANK'), await book.kinds()]).toEqual(['actual 200', []]);
  });

  test('are not added to an estimate for their month unasked', async () => {
    const book = await open();
    await book.import(fill(500, { ...days('09-01', '09-30'), quality: 'estimated' }));
    await book.import(fill(480, { invoice: 'D-1' }));
    await book.decide('use-new');
    expect(await book.standing(SEP, 'TANK')).toBe('actual 480');
  });

  test('a month without one is missing until declared nil, unless the supply is occasional', async () => {
    const book = await open(
      { meter: 'TANK', activity: 'diesel' },
      { meter: 'GEN', activity: 'diesel', occasional: true },
    );
    expect([await book.standing(SEP, 'TANK'), await book.standing(SEP, 'GEN')]).toEqual(['missing null', 'zero 0']);
    await book.import(fill(0, days('09-01', '09-30')));
    expect(await book.standing(SEP, 'TANK')).toBe('zero 0');
  });
});

describe('a record that spans periods', () => {
  test('waits on one item for all meters, then splits by days and names the method', async () => {
    const book = await open({ meter: 'WH' }, { meter: 'HQ' });
    await book.import(
      estimate(3100),
      bill('INV-1', 1000, days('09-30', '10-02')),
      bill('INV-2', 5, { meter: 'HQ', ...days('09-30', '10-02') }),
    );
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending 3100', ['allocation']]);
    await book.allocateByDays();
    const [[september], [october]] = [
      (await book.trace(SEP, 'WH')).filter(({ invoice }) => invoice),
      await book.trace(OCT, 'WH'),
    ];
    expect([...september.parts, ...october.parts]).toMatchObject([
      { quantity: '333.333333333', method: 'days' },
      { quantity: '666.666666667', method: 'days' },
    ]);
  });
});
