// A million bill rows: the import, the month after it, and what people then wait for. The last release does the same.
import { latencies } from './latency.ts';
import { addEstate, BILL_COLUMNS, type Bills, checkTotals, writeBills, writeNextMonth } from './ledger.ts';
import { compared, type Finding, memory, say, seconds, secondsAndPeak } from './measure.ts';
import { frictionless } from './peers.ts';
import { releaseCommand } from './release.ts';
import { Server } from './server.ts';

const KEY = ['supplier', 'account', 'invoice', 'line'];

interface Loaded {
  taken: number;
  peak: number | null;
  nextMonth: number;
  waits: Map<string, number>;
}

function load(scratch: string, bills: Bills, command?: string): Promise<Loaded> {
  say(`Importing ${bills.months} × 10,000 rows${command ? ' into the last release' : ''}`);
  const work = async (server: Server): Promise<Loaded> => {
    await addEstate(server, scratch, bills);
    const [taken, peak] = await secondsAndPeak(() => server.command('import', bills.file));
    const next = writeNextMonth(scratch);
    const nextMonth = await seconds(() => server.command('import', next.file));
    const waits = await latencies(server, scratch);
    await checkTotals(server, { ...bills, first: 1 });
    await checkTotals(server, next);
    return { taken, peak, nextMonth, waits };
  };
  return Server.with(scratch, work, { command });
}

export async function importInto(server: Server, scratch: string, bills: Bills): Promise<number> {
  await addEstate(server, scratch, bills);
  const taken = await seconds(() => server.command('import', bills.file));
  await checkTotals(server, bills);
  return taken;
}

/** How many times faster than the last release each should be. */
const FASTER: Record<string, number> = {
  'The list of periods': 8,
  'The list of periods, for one site': 8,
  'The overview': 8,
  'The overview, for one site': 8,
  "A month's summary": 4,
  'A late bill, until its explanation shows': 4,
};

export async function rows(scratch: string): Promise<Finding[]> {
  const [month, tenth, million] = [writeNextMonth(scratch), writeBills(scratch, 10), writeBills(scratch, 100)];
  const alone = await Server.with(scratch, (server) => importInto(server, scratch, month));
  const medium = await Server.with(scratch, (server) => importInto(server, scratch, tenth));
  const now = await load(scratch, million);
  say('Running Frictionless');
  const validated = await frictionless(million.file, BILL_COLUMNS, KEY);
  const command = releaseCommand();
  const before = command ? await load(scratch, million, command) : undefined;
  const againstRelease = (work: string, taken: number, its?: number, faster?: number): Finding =>
    compared(work, taken, 'The last release', its ?? null, faster ? 1 / faster : null);
  return [
    compared('A new month on 100 months', now.nextMonth, 'An empty ledger', alone, 1.5),
    againstRelease('A new month on 100 months', now.nextMonth, before?.nextMonth, 8),
    compared('1,000,000 rows', now.taken, 'Frictionless', validated, 1),
    againstRelease('1,000,000 rows', now.taken, before?.taken),
    compared('1,000,000 rows', now.taken, '100,000 rows', medium, 12),
    memory('1,000,000 rows', now.peak, 1000),
    ...Array.from(now.waits, ([name, taken]) => againstRelease(name, taken, before?.waits.get(name), FASTER[name])),
  ];
}
