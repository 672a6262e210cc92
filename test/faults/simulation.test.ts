import { test } from 'vitest';
import { playCohort } from './cohort.ts';
import { runs, SEED } from './random.ts';

const HISTORIES = runs(51);
const SIDE_BY_SIDE = 50;

test(`${HISTORIES} histories agree with the model after every step`, { timeout: HISTORIES * 30_000 }, async () => {
  for (let played = 0; played < HISTORIES; played += SIDE_BY_SIDE) {
    await playCohort(SEED + played, Math.min(SIDE_BY_SIDE, HISTORIES - played));
  }
});
