import { expect, test } from 'vitest';
import { confidenceFactor, sampleSize, stringerBound } from '../../domain/audit/sampling/confidence.ts';
import { evaluate } from '../../domain/audit/sampling/evaluation.ts';

// Touw and Hoogduin, Statistiek voor audit en controlling (2011), pages 137 to 144. The book is 0.0004% below the exact values.
test.each([
  [[], 276_050],
  [[1], 436_007],
  [[1, 1], 577_535],
  [[0.03999931, 1, 0.20000072], 469_616.5],
  [[1, 0.09887], 449_999.9],
  [[0.5, 0.4, 0.19887], 439_009.3],
])('taints of %j in 145 items of 13.5 million give a binomial upper limit of %d', (taints, published) => {
  const limit = (13_500_000 / 145) * stringerBound(taints, { size: 145, confidence: 0.95, distribution: 'binomial' });
  expect(Math.abs(limit / published - 1)).toBeLessThan(0.00001);
});

// AICPA, Audit Guide: Audit Sampling (2017), table C-1.
test.each([
  [0.95, 0.05, 0, 60],
  [0.95, 0.02, 0, 150],
  [0.95, 0.02, 0.1, 184],
  [0.95, 0.05, 0.2, 93],
  [0.95, 0.05, 0.5, 231],
  [0.9, 0.05, 0, 47],
  [0.9, 0.05, 0.2, 69],
])('at %d confidence, tolerating %d and expecting %d of that, the size is %d', (confidence, tolerable, share, size) => {
  expect(sampleSize(confidence, tolerable, tolerable * share, 1000)).toBe(size);
});

test('the Poisson factors at 95% are those of the tables, and hold for many errors', () => {
  const design = { size: 1000, confidence: 0.95, distribution: 'poisson' };
  expect([0, 1, 2, 3].map((errors) => confidenceFactor(errors, design).toFixed(2))).toEqual([
    '3.00',
    '4.74',
    '6.30',
    '7.75',
  ]);
  // The normal approximation, with its correction for skew.
  expect(confidenceFactor(899, design)).toBeCloseTo(900 + 1.644854 * 30 + (1.644854 ** 2 - 1) / 3, 1);
});

const item = (number, kgCo2e, certain = false) => ({
  item: number,
  kgCo2e,
  certain,
  quantity: '1000',
  unit: 'kWh',
  book: { quantity: '1', unit: 'MWh' },
});
const draw = {
  bookKgCo2e: '100000',
  interval: '1000',
  plan: { size: 100, confidence: '95', tolerable: '5', distribution: 'poisson' },
  items: [item(1, '4000', true), item(2, '200'), item(3, '100')],
};
const marks = (...rights) =>
  rights.map((quantity, index) => ({ item: index + 1, right: quantity && { quantity, unit: 'MWh' } }));

test('an error in a certain item counts as found, and a smaller one is projected over the interval', () => {
  expect(evaluate(draw, marks('0.9', '0.5'))).toBeNull();
  // 1,000 × (2.9957 + 0.5 × 1.7481) + 400, and for the understatement 1,000 × (2.9957 + 0.2 × 1.7481).
  expect(evaluate(draw, marks('0.9', '0.5', '1.2'))).toEqual({
    errors: 3,
    foundKgCo2e: '480',
    projectedKgCo2e: '700',
    upperKgCo2e: '4269.798',
    upperUnderKgCo2e: '3345.359',
    tolerableKgCo2e: '5000',
    accepted: true,
  });
});

test('errors that cancel out do not pass', () => {
  expect(evaluate(draw, marks(null, '0', '3'))).toMatchObject({ projectedKgCo2e: '-1000', accepted: false });
});

test('where every record was drawn, the error is what was found', () => {
  expect(evaluate({ ...draw, records: 3, bookKgCo2e: '4300' }, marks(null, '0.5', '1.2'))).toMatchObject({
    projectedKgCo2e: '80',
    upperKgCo2e: '100',
    upperUnderKgCo2e: '20',
    accepted: true,
  });
});
