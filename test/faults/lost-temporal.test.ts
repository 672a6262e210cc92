import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { addMonths } from '../../domain/shared/days.ts';
import { Installation } from '../support/installation.ts';
import { temporalPid, withTemporal } from '../support/temporal.ts';
import { expectClosedOnce, prepareMonths, stepsOf } from './month.ts';
import { runs, SEED, seeded } from './random.ts';

const PERIODS = Array.from({ length: Math.ceil(runs(4) / 4) }, (_, month) => addMonths('2020-01', month));
const books = new Installation();
beforeAll(async () => prepareMonths(await books.start()));
afterAll(() => books.dispose());

function loseTemporal() {
  const pid = temporalPid(books);
  rmSync(join(books.data, 'temporal'), { recursive: true });
  process.kill(pid, 'SIGKILL');
}

const options = { timeout: PERIODS.length * 600_000 };
test("Temporal's state is deleted under a running server during each step of a close", options, async () => {
  const random = seeded(SEED);
  for (const period of PERIODS) {
    for (const prepare of stepsOf(books, period)) {
      await Promise.all([(await prepare())(), sleep(random.below(300)).then(loseTemporal)]);
      await books.api.post('/meters/confirm');
    }
  }
  await expectClosedOnce(books, PERIODS);
});

test('the Schedule and the timers of an open month come back with nobody asking', async () => {
  await books.api.post('/schedule', { day: 1 });
  await books.api.post('/schedule/run', { period: '2025-01' });
  loseTemporal();
  const restored = () =>
    withTemporal(books, async (client, queue) => [
      (await client.schedule.getHandle(`${queue}/monthly`).describe()).state.paused,
      (await client.workflow.getHandle(`${queue}/period-2025-01`).describe()).status.name,
    ]);
  await expect.poll(restored, { timeout: 120_000, interval: 1000 }).toEqual([false, 'RUNNING']);
});
