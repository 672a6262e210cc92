import { afterEach, expect, test, vi } from 'vitest';
import * as guard from '../../domain/counting/guard/guard.ts';
import { runs, SEED } from './random.ts';
import { faultsAmong } from './truth/play.ts';

const WORLDS = runs(100);
const SIDE_BY_SIDE = 100;

afterEach(() => vi.restoreAllMocks());

test(`in ${WORLDS} histories every month is right or held, and truthful answers give the truth`, {
  timeout: 120_000 + WORLDS * 5000,
}, async () => {
  const faults = [];
  for (let played = 0; played < WORLDS; played += SIDE_BY_SIDE)
    faults.push(...(await faultsAmong(SEED + played, Math.min(SIDE_BY_SIDE, WORLDS - played))));
  expect(faults).toEqual([]);
});

test.each(['holdSecondSources', 'holdDeliveries', 'holdImplausible', 'countOnce'])(
  'with %s of the guard switched off, wrong figures are found',
  async (part) => {
    vi.spyOn(guard, part).mockImplementation(() => {});
    const faults = await faultsAmong(1, 30);
    expect(faults.filter(({ message }) => message.includes(' shows actual '))).not.toEqual([]);
  },
);
