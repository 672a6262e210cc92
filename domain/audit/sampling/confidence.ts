// The statistics of monetary-unit sampling. These are floating point: they size and judge a sample, and enter no figure.

export type Distribution = 'poisson' | 'binomial';

/** Stirling's series, after stepping up to where it is exact to twelve places. */
function lnGamma(x: number): number {
  if (x < 20) return lnGamma(x + 1) - Math.log(x);
  return (
    (x - 0.5) * Math.log(x) - x + Math.log(2 * Math.PI) / 2 + 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5)
  );
}

/** The gamma distribution's cumulative probability, by its power series. */
function gammaBelow(x: number, shape: number): number {
  let total = 0;
  for (let step = 0, term = 1; term > 1e-17 || shape + step < x; step += 1) {
    term = Math.exp((shape + step) * Math.log(x) - x - lnGamma(shape + step + 1));
    total += term;
  }
  return total;
}

function binomialAbove(errors: number, size: number, rate: number): number {
  let atMost = 0;
  for (let count = 0; count <= errors; count += 1) {
    const ways = lnGamma(size + 1) - lnGamma(count + 1) - lnGamma(size - count + 1);
    atMost += Math.exp(ways + count * Math.log(rate) + (size - count) * Math.log1p(-rate));
  }
  return 1 - atMost;
}

/** Where a rising function reaches a value, between 0 and `most`. */
function reach(rising: (x: number) => number, value: number, most: number): number {
  let [low, high] = [0, most];
  for (let step = 0; step < 50; step += 1) {
    const middle = (low + high) / 2;
    if (rising(middle) < value) low = middle;
    else high = middle;
  }
  return high;
}

export interface Design {
  size: number;
  /** Such as 0.95. */
  confidence: number;
  distribution: Distribution;
}

/** R(k): the most errors that a sample of this size could be expected to hold, given that it showed `errors`. */
export function confidenceFactor(errors: number, { size, confidence, distribution }: Design): number {
  if (distribution === 'poisson') return reach((x) => gammaBelow(x, errors + 1), confidence, 2 * errors + 20);
  return errors >= size ? size : size * reach((rate) => binomialAbove(errors, size, rate), confidence, 1);
}

/** The Stringer bound, in intervals: R(0), and each taint, largest first, times the step to the next factor. */
export function stringerBound(taints: readonly number[], design: Design): number {
  let last = confidenceFactor(0, design);
  let bound = last;
  for (const [index, taint] of taints.toSorted((a, b) => b - a).entries()) {
    const factor = confidenceFactor(index + 1, design);
    bound += (factor - last) * taint;
    last = factor;
  }
  return bound;
}

/** The least size at which the expected error would still pass. Both are shares of the book value. */
export function sampleSize(confidence: number, tolerable: number, expected: number, most: number): number | undefined {
  for (let size = 1; size <= most; size += 1)
    if (gammaBelow(size * tolerable, 1 + size * expected) >= confidence) return size;
  return undefined;
}
