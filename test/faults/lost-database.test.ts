import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { addMonths } from '../../domain/shared/days.ts';
import { startPostgres } from '../../scripts/postgres-server.js';
import { Installation } from '../support/installation.ts';
import { POSTGRES } from '../support/postgres.ts';
import { expectClosedOnce, prepareMonths, stepsOf } from './month.ts';
import { runs, SEED, seeded } from './random.ts';

const PERIODS = Array.from({ length: Math.ceil(runs(4) / 4) }, (_, month) => addMonths('2020-01', month));
const options = { skip: !POSTGRES, timeout: PERIODS.length * 600_000 };

test('PostgreSQL crashes during each step of a close, which ends when it is back', options, async () => {
  // A server of its own, since the other tests need theirs.
  const postgres = await startPostgres();
  const books = Object.assign(new Installation(), { database: postgres.url });
  onTestFinished(() => books.dispose().finally(postgres.remove));
  await prepareMonths(await books.start());
  const readiness = async () => (await fetch(`${books.url}/api/v1/health/ready`)).status;
  const random = seeded(SEED);

  for (const period of PERIODS) {
    for (const prepare of stepsOf(books, period)) {
      const send = await prepare();
      const outage = async () => {
        await sleep(random.below(300));
        postgres.crash();
        await expect(books.report(period)).rejects.toMatchObject({ code: 'unavailable' });
        expect(await readiness()).toBe(503);
        await sleep(random.below(2000));
        postgres.start();
      };
      await Promise.all([send(), outage()]);
    }
  }
  await expectClosedOnce(books, PERIODS);
  expect(await readiness()).toBe(200);
  expect(books.output).not.toContain('is being started again');
  expect(books.output).not.toContain(new URL(postgres.url).password);
});
