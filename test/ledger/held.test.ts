import { describe, expect, test } from 'vitest';
import { csv } from '../support/tables.ts';
import { AUG, bill, days, estimate, fill, OCT, open, SEP } from './support.ts';

describe('units', () => {
  test.each([
    ['natural-gas', '3.6', 'GJ', '1000', 'kWh', 'GJ × 1000 ÷ 3.6 = kWh'],
    ['natural-gas', '100', 'therms', '2930.710701722', 'kWh', 'therm × 105.505585262 ÷ 3.6 = kWh'],
    ['natural-gas', '100', 'm³', '100', 'm3', 'm3 as written'],
    ['diesel', '1.5', 'kl', '1500', 'L', 'kL × 1000 = L'],
    ['diesel', '2', 'm3', '2000', 'L', 'm3 as written; m3 × 1000 = L'],
    ['lpg', '0.09', 'tonnes', '90', 'kg', 't × 1000 = kg'],
  ])('%s: %s %s is %s %s, with its rule', async (activity, written, writtenUnit, quantity, unit, rule) => {
    const book = await open({ meter: 'WH', activity });
    await book.import(bill('INV-1', written, { unit: writtenUnit }));
    expect(await book.trace(SEP, 'WH')).toMatchObject([
      { quantity, unit, rule, original: { quantity: written, unit: writtenUnit } },
    ]);
  });

  test('volume becomes energy only by a stated heat content', async () => {
    const book = await open({ meter: 'WH', activity: 'natural-gas' });
    await book.import(bill('INV-1', 100, { unit: 'm3', heat_content: '38.7' }));
    expect(await book.trace(SEP, 'WH')).toMatchObject([{ quantity: '1075', unit: 'kWh' }]);
  });

  test.each(['units', 'L', 'kW', ''])('"%s" of electricity is held until settled, once', async (unit) => {
    const book = await open();
    await book.import(bill('INV-1', '11.9', { unit }));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending null', ['unclear-unit']]);
    await expect(book.decide('set-unit', { value: 'kg' })).rejects.toMatchObject({ code: 'invalid' });
    await book.decide('set-unit', { value: 'MWh' });
    await book.import(fill(1), bill('INV-1', '11.9', { unit }), bill('INV-1', 11900));
    expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['actual 11900', []]);
  });
});

describe('an unknown meter', () => {
  test('is one question, and the answer lasts until it is undone', async () => {
    const book = await open();
    await book.import(
      bill('INV-1', 100, { meter: '301' }),
      bill('INV-2', 200, { meter: '301', ...days('10-01', '10-31') }),
    );
    expect(await book.items()).toMatchObject([{ kind: 'unknown-meter', periods: [SEP, OCT] }]);
    const item = await book.decide('map-to', { value: 'WH' });
    await book.import(bill('INV-0', 50, { meter: '301', ...days('08-01', '08-31') }));
    expect([await book.standing(AUG, 'WH'), await book.kinds()]).toEqual(['actual 50', []]);
    await book.ask('undo', { item, reason: 'Wrong meter' });
    expect([await book.standing(AUG, 'WH'), (await book.items())[0].id]).toEqual(['missing null', item]);
  });

  test('clears when the scope gains it, by name, dated alias or account', async () => {
    const book = await open();
    await book.import(
      bill('INV-1', 100, { meter: '301' }),
      bill('INV-2', 7, { meter: '301', ...days('10-01', '10-31') }),
      fill(9, { meter: '', account: 'F 1' }),
    );
    await book.scope(
      { meter: 'WH', aliases: [{ name: '301', to: '2026-09-30' }] },
      { meter: 'HQ', aliases: [{ name: '301', from: '2026-10-01' }] },
      { meter: 'TANK', activity: 'diesel', account: 'F1' },
    );
    expect([
      await book.standing(SEP, 'WH'),
      await book.standing(OCT, 'HQ'),
      await book.standing(SEP, 'TANK'),
      await book.kinds(),
    ]).toEqual(['actual 100', 'actual 7', 'actual 9', []]);
  });

  test('is not guessed where two meters share the account', async () => {
    const book = await open({ meter: 'A', account: '7' }, { meter: 'B', account: '7' });
    await book.import(bill('INV-1', 100, { meter: '', account: '7' }));
    expect(await book.items()).toMatchObject([{ kind: 'unknown-meter', suggestions: ['A', 'B'] }]);
  });

  test('is added as a second meter for a site and activity only on a second word', async () => {
    const book = await open();
    await book.import(bill('INV-1', 100, { meter: '301', activity: 'electricity' }));
    await expect(book.decide('add-meter', { value: 'WH' })).rejects.toThrow(/WH already has WH for electricity/);
    const item = await book.decide('add-meter', { value: 'WH', meter: { another: true } });
    expect(await book.standing(SEP, '301')).toBe('actual 100');
    await book.ask('undo', { item, reason: 'It is WH' });
    expect([(await book.report(SEP)).meters.length, await book.kinds()]).toEqual([2, ['unknown-meter']]);
  });

  test.each([
    ['reject', ['unknown-meter']],
    ['ignore', []],
  ])('after %s, its next bill raises %j', async (choice, kinds) => {
    const book = await open();
    await book.import(bill('INV-1', 100, { meter: 'NEXT DOOR' }));
    await book.decide(choice);
    await book.import(bill('INV-2', 100, { meter: 'Next door', ...days('10-01', '10-31') }));
    expect(await book.kinds()).toEqual(kinds);
  });
});

test("dates outside the meter's are held until it is extended", async () => {
  const book = await open({ meter: 'WH', from: '2026-09-10', to: '2026-12-31' });
  await book.import(bill('INV-1', 100));
  expect([await book.standing(SEP, 'WH'), await book.kinds()]).toEqual(['pending null', ['outside-dates']]);
  const item = await book.decide('extend');
  expect(await book.standing(SEP, 'WH')).toBe('actual 100');
  await book.ask('undo', { item, reason: 'The last tenant’s' });
  expect(await book.kinds()).toEqual(['outside-dates']);
});

describe('with no factor', () => {
  const nowhere = [
    { meter: 'WH', region: 'ZZ' },
    { meter: 'HQ', region: 'ZZ' },
  ];

  test('the quantity counts, emissions are unknown, and one item asks until a factor applies', async () => {
    const book = await open(...nowhere);
    await book.import(bill('INV-1', 100), bill('INV-2', 0, { meter: 'HQ' }));
    expect(await book.report(SEP)).toMatchObject({
      totals: [{ quantity: '100', uncalculated: '100' }],
      emissions: { scope2Location: null },
    });
    expect(await book.kinds()).toEqual(['no-factor']);
    await book.factors({ id: 'zz', region: 'ZZ', unit: 'MWh', kgCo2e: '400', status: 'provisional' });
    expect(await book.report(SEP)).toMatchObject({
      emissions: { scope2Location: '40' },
      provisional: { scope2Location: '40' },
      openItems: 0,
    });
  });

  test('accepting that covers the months in question and no others', async () => {
    const book = await open(...nowhere);
    await book.import(bill('INV-1', 100), bill('INV-2', 5, { meter: 'HQ' }));
    await book.decide('accept-uncalculated');
    await book.close(SEP);
    expect((await book.report(SEP, 1)).totals).toMatchObject([{ uncalculated: '105' }]);
    await book.import(bill('INV-3', 100, days('10-01', '10-31')));
    expect(await book.items()).toMatchObject([{ kind: 'no-factor', periods: [OCT] }]);
  });
});

test('a factor that changes in the month prices each of its days', async () => {
  const book = await open();
  await book.factors({ id: 'new-grid', from: '2026-09-21', kgCo2e: '0.2' });
  await book.import(bill('INV-1', 3000));
  expect((await book.report(SEP)).emissions.scope2Location).toBe('1200');
});

describe('a file that fails', () => {
  test('with no known dates is a gap in every open period until it is set aside', async () => {
    const book = await open({ meter: 'WH' });
    await book.import(bill('INV-1', 100));
    const { sha256, outcome } = await book.upload(Buffer.from([0, 1, 2, 3]), 'mystery.bin');
    expect(outcome).toBe('failed');
    await expect(book.ask('submit', { period: SEP })).rejects.toThrow(/mystery.bin has not been read/);
    await book.ask('withdraw-document', { document: sha256, reason: 'Not a bill' });
    await expect(book.ask('submit', { period: SEP })).resolves.toMatchObject({ status: 'in-review' });
  });

  test('with known meters and dates marks just those, until their data is in', async () => {
    const book = await open({ meter: 'WH' }, { meter: 'HQ' });
    await book.upload(csv([bill('INV-1', 'lots')]));
    expect([await book.standing(SEP, 'WH'), await book.standing(SEP, 'HQ'), await book.standing(OCT, 'WH')]).toEqual([
      'failed null',
      'missing null',
      'missing null',
    ]);
    await book.import(bill('INV-1', 100));
    expect(await book.standing(SEP, 'WH')).toBe('actual 100');
  });
});

test('the coverage line counts sites', async () => {
  const book = await open(...Array.from({ length: 9 }, (_, i) => ({ meter: `M${i}` })), { meter: 'WH' });
  await book.import(estimate(5), ...Array.from({ length: 8 }, (_, i) => bill(`INV-${i}`, i, { meter: `M${i}` })));
  const { coverage, totals } = await book.report(SEP);
  expect([coverage.line, totals[0].coverage]).toEqual(Array(2).fill('9 of 10 sites received, 1 estimated'));
});
