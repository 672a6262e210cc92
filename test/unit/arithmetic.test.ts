import Big from 'big.js';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addDays, dayNumber, dayOf, spanOf } from '../../domain/shared/days.ts';
import { compare, decimal, divide, minus, plus, round, sum, times } from '../../domain/shared/decimal.ts';

const SEEDED = { seed: 7, numRuns: 2000 };
const figure = fc
  .tuple(fc.oneof(fc.bigInt(-2000n, 2000n), fc.bigInt(-(10n ** 30n), 10n ** 30n)), fc.integer({ min: -25, max: 3 }))
  .map(([units, power]) => new Big(`${units}e${power}`).toFixed());

test('decimals agree with an independent library', () => {
  const Exact = Big();
  const plain = (value) => value.toFixed().replace(/^-0$/, '0');
  fc.assert(
    fc.property(figure, figure, fc.integer({ min: 0, max: 18 }), (a, b, places) => {
      Exact.DP = places;
      const big = new Exact(a);
      expect([plus(a, b), minus(a, b), times(a, b), sum([a, b, a]), round(a, places), round(a, -places)]).toEqual(
        [big.plus(b), big.minus(b), big.times(b), big.plus(b).plus(a), big.round(places), big.round(-places)].map(
          plain,
        ),
      );
      expect(compare(a, b)).toBe(big.cmp(b));
      if (b !== '0') expect(divide(a, b, places)).toBe(plain(big.div(b)));
    }),
    SEEDED,
  );
});

test('a half rounds away from zero', () => {
  expect(['2.5', '-2.5', '2.4999', '-0.4'].map((value) => round(value, 0))).toEqual(['3', '-3', '2', '0']);
});

test('a number has one spelling, and anything else is refused', () => {
  expect(['007.500', '-0.0', '.5', '5.', '1.5E3', '15e-4', 1e21].map(decimal)).toEqual([
    ...['7.5', '0', '0.5', '5', '1500', '0.0015'],
    `1${'0'.repeat(21)}`,
  ]);
  for (const text of ['', ' ', '.', '-', '0x10', '1,5', '1.2.3', 'e5', 'NaN']) expect(() => plus('1', text)).toThrow();
});

test("days agree with the platform's calendar", () => {
  fc.assert(
    fc.property(fc.integer({ min: -25_567, max: 2_932_000 }), (number) => {
      const day = new Date(number * 86_400_000).toISOString().slice(0, 10);
      const [year, month, date] = day.split('-').map(Number);
      expect([dayNumber(day), dayOf(year, month, date)]).toEqual([number, day]);
      expect(addDays(spanOf(day.slice(0, 7)).end, 1)).toMatch(/-01$/);
    }),
    SEEDED,
  );
});
