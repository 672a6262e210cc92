import { test } from 'vitest';
import { Book } from '../support/book.ts';
import { playHistory, SCOPE } from './history.ts';
import { runs, SEED } from './random.ts';

const HISTORIES = runs(25);
const STEPS = 10;

test(`${HISTORIES} histories agree with the model after every step`, { timeout: HISTORIES * 30_000 }, async () => {
  for (let seed = SEED; seed < SEED + HISTORIES; seed += 1) {
    const book = await Book.open(...SCOPE);
    await playHistory(book, seed, STEPS).finally(() => book.dispose());
  }
});
