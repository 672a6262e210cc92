// A year of five-minute NEM12 data for a hundred meters.
import { closeSync, openSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { daysOf, periodOf } from '../domain/shared/days.ts';
import { decimal } from '../domain/shared/decimal.ts';
import { addMeters } from './ledger.ts';
import { compared, type Finding, memory, mustEqual, say, secondsAndPeak } from './measure.ts';
import { duckdb, sqlText } from './peers.ts';
import { Server } from './server.ts';

const INTERVALS = 288;
const NMIS = Array.from({ length: 100 }, (_, meter) => `41020${10_000 + meter}`);

/** Returns each month's Wh. `plain` gets the same values, a day to a row, in a form that DuckDB reads at full speed. */
function writeYear(nem12: string, plain: string): Map<string, number> {
  const [out, peer] = [openSync(nem12, 'w'), openSync(plain, 'w')];
  const months = new Map<string, number>();
  let seed = 1;
  writeSync(out, '100,NEM12,202701010000,SAMPLE,SAMPLE\n');
  for (const nmi of NMIS) {
    writeSync(out, `200,${nmi},E1,1,E1,N1,S${nmi},kWh,5,\n`);
    for (const day of daysOf({ start: '2026-01-01', end: '2026-12-31' })) {
      let wattHours = 0;
      const values = Array.from({ length: INTERVALS }, () => {
        seed = (seed * 48_271) % 2_147_483_647;
        wattHours += seed % 4000;
        return ((seed % 4000) / 1000).toFixed(3);
      }).join();
      months.set(periodOf(day), (months.get(periodOf(day)) ?? 0) + wattHours);
      writeSync(out, `300,${day.replaceAll('-', '')},${values},A,,,20270101000000,\n`);
      writeSync(peer, `${nmi},${day},${values}\n`);
    }
  }
  writeSync(out, '900\n');
  for (const file of [out, peer]) closeSync(file);
  return months;
}

export async function intervals(scratch: string): Promise<Finding[]> {
  say('Importing a year of interval data');
  const [nem12, plain] = [join(scratch, 'nem12.csv'), join(scratch, 'values.csv')];
  const months = writeYear(nem12, plain);
  const [taken, peak] = await Server.with(scratch, async (server) => {
    await addMeters(
      server,
      scratch,
      NMIS.map((nmi) => `${nmi},AU-NSW,${nmi},electricity,2026-01-01`),
    );
    const measured = await secondsAndPeak(() => server.command('import', nem12));
    for (const [period, wattHours] of months) {
      const { totals } = await server.api.get(`/periods/${period}`);
      mustEqual(period, totals[0]?.quantity, decimal(`${wattHours}e-3`));
    }
    return measured;
  });
  const values = Array.from({ length: INTERVALS }, (_, interval) => `v${interval}`);
  const floor = await duckdb(
    `create table days as from read_csv(${sqlText(plain)}, auto_detect = false, header = false,
       columns = {nmi: 'text', day: 'date', ${values.map((name) => `${name}: 'decimal(9, 3)'`).join()}});
     select ${values.map((name) => `sum(${name})`).join(' + ')} from days`,
    decimal(`${[...months.values()].reduce((a, b) => a + b)}e-3`),
  );
  const work = 'A year of NEM12 for 100 meters';
  return [compared(work, taken, 'DuckDB', floor, 3), memory(work, peak)];
}
