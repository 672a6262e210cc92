// A million bill rows: the import, how it scales, and what people wait for during it and after it.
import { setTimeout as sleep } from 'node:timers/promises';
import { latencies, readSummary } from './latency.ts';
import { addEstate, BILL_COLUMNS, type Bills, checkTotals, writeBills } from './ledger.ts';
import { compared, type Finding, memory, percentile95, say, seconds, secondsAndPeak } from './measure.ts';
import { duckdb, frictionless, sqlText } from './peers.ts';
import { Server } from './server.ts';

const KEY = ['supplier', 'account', 'invoice', 'line'];

interface Loaded<T> {
  taken: number;
  peak: number | null;
  afterwards: T;
}

function load<T>(scratch: string, bills: Bills, then: (server: Server) => Promise<T>): Promise<Loaded<T>> {
  say(`Importing ${bills.months} × 10,000 rows`);
  return Server.with(scratch, async (server) => {
    await addEstate(server, scratch, bills);
    const [taken, peak] = await secondsAndPeak(() => server.command('import', bills.file));
    await checkTotals(server, bills);
    return { taken, peak, afterwards: await then(server) };
  });
}

export async function rows(scratch: string): Promise<Finding[]> {
  const [month, tenth, million] = [writeBills(scratch, 1), writeBills(scratch, 10), writeBills(scratch, 100)];
  const small = await load(scratch, month, (server) => latencies(server, scratch));
  const medium = await load(scratch, tenth, async () => {});
  const large = await load(scratch, million, (server) => latencies(server, scratch));
  say('Running Frictionless and DuckDB');
  const validated = await frictionless(million.file, BILL_COLUMNS, KEY);
  const floor = await duckdb(
    `create table bills as select *, sha256(concat_ws('|', *columns(*))) as hash
       from read_csv(${sqlText(million.file)}, types = {quantity: 'decimal(18, 1)'});
     create unique index identity on bills (${KEY.join()});
     select sum(quantity) from bills`,
    million.totalKwh,
  );
  return [
    compared('1,000,000 rows', large.taken, 'Frictionless', validated, 2),
    compared('1,000,000 rows', large.taken, "DuckDB's load", floor, null),
    compared('1,000,000 rows', large.taken, '100,000 rows', medium.taken, 12),
    memory('1,000,000 rows', large.peak, 1000),
    ...[...large.afterwards].map(([name, taken]) =>
      compared(`${name} (p95)`, taken, '10,000 rows', small.afterwards.get(name) ?? null, 2),
    ),
  ];
}

/** One person who reads a report, thinks for a moment, and reads another. */
async function readUntil(server: Server, done: (reads: number) => boolean): Promise<number> {
  const times: number[] = [];
  while (!done(times.length)) {
    times.push(await seconds(() => readSummary(server)));
    await sleep(250);
  }
  return percentile95(times);
}

export function reading(scratch: string): Promise<Finding[]> {
  say('Reading reports during an import');
  const [month, million] = [writeBills(scratch, 1), writeBills(scratch, 100)];
  return Server.with(scratch, async (server) => {
    await addEstate(server, scratch, million);
    await server.command('import', month.file);
    const idle = await readUntil(server, (reads) => reads === 40);
    let imported = false;
    const [busy] = await Promise.all([
      readUntil(server, () => imported),
      server.command('import', million.file).finally(() => {
        imported = true;
      }),
    ]);
    await checkTotals(server, million);
    return [compared('A report during the million-row import (p95)', busy, 'idle', idle, 5)];
  });
}
