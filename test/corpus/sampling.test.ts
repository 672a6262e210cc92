// The published examples of monetary-unit sampling.
import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { sampleSize } from '../../domain/audit/sampling/confidence.ts';
import { evaluate } from '../../domain/audit/sampling/evaluation.ts';
import { divide } from '../../domain/shared/decimal.ts';
import { shared } from './corpus.ts';

const ROWS = parse(readFileSync(shared('factors/more/worked-examples.csv')), { columns: true }).filter(
  ({ example_id }) => example_id.startsWith('mus-'),
);

/** Marks a sample in which each item is of 1 kWh, so that the right quantity is 1 less its taint. */
function evaluated({ book_value, sample_size: size, confidence = 0.95, taints = [] }, distribution) {
  const book = { quantity: '1', unit: 'kWh' };
  const items = Array.from({ length: size }, (_, item) => ({ item, kgCo2e: '1', certain: false, ...book, book }));
  const right = (taint) => (taint ? { ...book, quantity: (1 - taint).toFixed(8) } : null);
  const plan = { size, confidence: String(confidence * 100), tolerable: '5', distribution };
  const draw = { items, plan, bookKgCo2e: String(book_value), interval: divide(String(book_value), size) };
  return evaluate(
    draw,
    items.map(({ item }) => ({ item, right: right(taints[item]) })),
  );
}

const sizeOf = ({ risk, tolerable_share: tolerable, expected_over_tolerable: expected }) =>
  sampleSize(1 - risk, tolerable, tolerable * expected, 1000);

/** How each result is worked out, and how near it must come. The notes round the factor 2.9957 to 3. */
const RESULTS = {
  'sample size': [sizeOf, 0],
  'upper misstatement limit': [(inputs) => evaluated(inputs, 'binomial').upperKgCo2e, 0.00001],
  'projected misstatement': [(inputs) => evaluated(inputs, 'binomial').projectedKgCo2e, 0.00001],
  interval: [(inputs) => evaluated({ ...inputs, taints: [1] }, 'poisson').projectedKgCo2e, 0.00002],
  'basic precision': [(inputs) => evaluated(inputs, 'poisson').upperKgCo2e, 0.0015],
};

test.each(ROWS)('$example_id: $result', ({ inputs, result, published_value: published }) => {
  const [workOut, tolerance] = RESULTS[result];
  expect(Math.abs(workOut(JSON.parse(inputs)) / published - 1)).toBeLessThanOrEqual(tolerance);
});
