// What a person waits for while a million rows are being imported.
import { setTimeout as sleep } from 'node:timers/promises';
import { sendRows } from './latency.ts';
import { addEstate, addMeters, billRow, checkTotals, METERS, meterName, writeBills } from './ledger.ts';
import { compared, type Finding, percentile95, say, seconds } from './measure.ts';
import { Server } from './server.ts';

const PERSON = { email: 'reviewer@example.com', password: 'a long made-up password' };
const QUESTIONS = 190;
const IDLE_ROUNDS = 30;

/** One person who does something, thinks for a moment, and does it again. */
async function repeat(work: () => Promise<unknown>, done: (rounds: number) => boolean): Promise<number[]> {
  const times: number[] = [];
  while (!done(times.length)) {
    times.push(await seconds(work));
    await sleep(250);
  }
  return times;
}

/** On meters of their own, which the import does not touch. */
async function raiseQuestions(server: Server, scratch: string): Promise<string[]> {
  const meters = Array.from({ length: QUESTIONS }, (_, index) => METERS + index);
  const month = '2018-01';
  const row = (meter: number): string => `Shop ${meter},AU-NSW,${meterName(meter)},electricity,${month}-01,${month}-31`;
  await addMeters(server, scratch, meters.map(row), 'to');
  for (const copy of ['A', 'B'])
    await sendRows(server, scratch, copy, meters.map((meter) => billRow(meter, month, '9', copy + meter)).join(''));
  return (await server.api.get('/items', { limit: QUESTIONS })).items.map(({ id }) => id);
}

export function busy(scratch: string): Promise<Finding[]> {
  say('Deciding and signing in during an import');
  const million = writeBills(scratch, 100);
  return Server.with(scratch, async (server) => {
    const { api } = server;
    await addEstate(server, scratch, million);
    const open = await raiseQuestions(server, scratch);
    const { path } = await api.post('/invitations', { email: PERSON.email, role: 'reviewer' });
    await api.post('/links/accept', { secret: path.split('#')[1] as string, password: PERSON.password });
    const both = (done: (rounds: number) => boolean): Promise<number[][]> =>
      Promise.all([
        repeat(
          () => api.post('/decisions', { items: open.splice(0, 1), choice: 'duplicate', reason: 'Sent twice' }),
          (rounds) => done(rounds) || open.length === 0,
        ),
        repeat(() => api.post('/session', PERSON), done),
      ]);

    const idle = await both((rounds) => rounds === IDLE_ROUNDS);
    let imported = false;
    const [during] = await Promise.all([
      both(() => imported),
      server.command('import', million.file).finally(() => {
        imported = true;
      }),
    ]);
    await checkTotals(server, million);
    return ['A decision', 'A sign-in'].flatMap((name, index) => {
      const [times = [], usual = []] = [during[index], idle[index]];
      return [
        compared(`${name} during the import (p95)`, percentile95(times), 'Idle', percentile95(usual), 3),
        compared(`${name} during the import (longest)`, Math.max(...times), 'Idle', Math.max(...usual), null),
      ];
    });
  });
}
