// A new month on PostgreSQL, with one worker and with two.
import { join } from 'node:path';
import { createLog } from '../runtime/log.ts';
import { end } from '../runtime/supervised.ts';
import { findTemporalCli } from '../runtime/temporal-cli.ts';
import { TemporalServer } from '../runtime/temporal-server.ts';
import { checkTotals, writeBills, writeNextMonth } from './ledger.ts';
import { compared, type Finding, say, seconds } from './measure.ts';
import { importInto } from './rows.ts';
import { Server } from './server.ts';

interface Postgres {
  url: string;
  remove(): void;
}

async function nextMonthWith(scratch: string, temporal: string, workers: number): Promise<number> {
  say(`A new month on PostgreSQL, with ${workers === 1 ? 'one worker' : 'two workers'}`);
  const script: { startPostgres(): Promise<Postgres> } = await import(
    new URL('../../scripts/postgres-server.js', import.meta.url).href
  );
  const postgres = await script.startPostgres();
  const work = async (server: Server): Promise<number> => {
    await importInto(server, scratch, writeBills(scratch, 4));
    const next = writeNextMonth(scratch);
    const taken = await seconds(() => server.command('import', next.file));
    await checkTotals(server, next);
    return taken;
  };
  const env = { CLOSEBOOK_DATABASE_URL: postgres.url, TEMPORAL_ADDRESS: temporal };
  return Server.with(scratch, work, { env, moreWorkers: workers - 1 }).finally(() => postgres.remove());
}

export async function workers(scratch: string): Promise<Finding[]> {
  const temporal = new TemporalServer(await findTemporalCli(say), join(scratch, 'temporal'), createLog('temporal'));
  const running = await temporal.start();
  try {
    const [one, two] = [
      await nextMonthWith(scratch, temporal.address, 1),
      await nextMonthWith(scratch, temporal.address, 2),
    ];
    return [compared('A new month on PostgreSQL, with two workers', two, 'One worker', one, null)];
  } finally {
    await end(running);
  }
}
