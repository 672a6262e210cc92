import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { test } from 'vitest';
import { addMonths } from '../../domain/shared/days.ts';
import { Installation } from '../support/installation.ts';
import { processesOf } from '../support/temporal.ts';
import { expectClosedOnce, prepareMonths, stepsOf } from './month.ts';
import { runs, SEED, seeded } from './random.ts';

const VICTIMS = ['worker-process', 'start-dev', 'server', 'everything'];
const MONTHS = Math.ceil(runs(4) / VICTIMS.length);
// Most of a kill's time is spent waiting for Temporal to miss a heartbeat, so a long run uses several servers at once.
const MONTHS_A_SERVER = 10;
const SERVERS = Array.from({ length: Math.ceil(MONTHS / MONTHS_A_SERVER) }, (_, index) => ({
  seed: SEED + index,
  months: Math.min(MONTHS_A_SERVER, MONTHS - index * MONTHS_A_SERVER),
}));

/** Finding a process takes longer than some steps do, so that is done first. */
function aimAt(books, victim) {
  const { server } = books;
  const whole = { server: server.pid, everything: -server.pid }[victim];
  const pid = whole ?? processesOf(books).find(({ args }) => args.includes(victim)).pid;
  return async () => {
    process.kill(pid, 'SIGKILL');
    if (whole) await once(server, 'exit').then(() => books.start());
  };
}

async function killDuring(books, send, victim, delay) {
  const kill = aimAt(books, victim);
  let [answered, inFlight] = [false, false];
  const answering = send().then(() => {
    answered = true;
  });
  const killing = sleep(delay).then(() => {
    inFlight = !answered;
    return kill();
  });
  await Promise.all([answering, killing]);
  // Only a server that works again has something to lose to the next kill.
  await books.api.post('/meters/confirm');
  return inFlight;
}

for (const { seed, months } of SERVERS) {
  const kills = months * VICTIMS.length;
  const title = `seed ${seed}: ${kills} kills lose nothing, double nothing and leave no period stuck`;
  test.concurrent(title, { timeout: (kills + 2) * 120_000 }, async ({ onTestFinished }) => {
    const books = new Installation();
    onTestFinished(() => books.dispose());
    await prepareMonths(await books.start());
    const random = seeded(seed);
    const periods = Array.from({ length: months + 1 }, (_, month) => addMonths('2020-01', month));

    // The first month is left alone. It shows how long each step takes here, so that a kill can fall anywhere in one.
    const durations = [];
    for (const prepare of stepsOf(books, periods[0])) {
      const [send, started] = [await prepare(), Date.now()];
      await send();
      durations.push(Date.now() - started);
    }
    let inFlight = 0;
    for (const period of periods.slice(1)) {
      const first = random.below(VICTIMS.length);
      for (const [index, prepare] of stepsOf(books, period).entries()) {
        const delay = (durations[index] * random.below(1000)) / 1000;
        if (await killDuring(books, await prepare(), VICTIMS[(first + index) % VICTIMS.length], delay)) inFlight += 1;
      }
    }
    await expectClosedOnce(books, periods);
    console.log(`Seed ${seed}: ${inFlight} of ${kills} kills fell before their command was answered.`);
  });
}
