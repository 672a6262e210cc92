// Invoices with very many lines, at two sizes. Ten times the lines should take at most twelve times as long.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { addMeters } from './ledger.ts';
import { compared, type Finding, mustEqual, say, seconds } from './measure.ts';
import { Server } from './server.ts';

type Row = (line: number) => string;

function writeLines(scratch: string, count: number, ...invoices: Row[]): string[] {
  return invoices.map((row, index) => {
    const file = join(scratch, `lines-${count}-${index}.csv`);
    const rows = Array.from({ length: count }, (_, line) => `${row(line)},${line + 1}`);
    writeFileSync(file, ['meter,start,end,quantity,unit,invoice,line', ...rows, ''].join('\n'));
    return file;
  });
}

const metered =
  (invoice: string, end: string): Row =>
  (line) =>
    `Mains,2026-09-01,${end},${100 + (line % 50)},kWh,${invoice}`;

const delivered =
  (more: number): Row =>
  (line) =>
    `Fleet,2026-09-${String(1 + (line % 30)).padStart(2, '0')},,${40 + (line % 37) + more},L,F-1`;

function timesAt(scratch: string, scale: number): Promise<Map<string, number>> {
  return Server.with(scratch, async (server) => {
    await addMeters(server, scratch, ['A,AU-NSW,Mains,electricity,2026-01-01', 'B,AU-NSW,Fleet,diesel,2026-01-01']);
    const importing = (files: string[]): Promise<number> =>
      seconds(async () => {
        for (const file of files) await server.command('import', file);
      });
    const overlap = await importing(
      writeLines(scratch, 500 * scale, metered('E-1', '2026-09-30'), metered('E-2', '2026-09-29')),
    );
    const reissue = await importing(writeLines(scratch, 2000 * scale, delivered(0), delivered(1)));
    const { items } = await server.api.get('/items');
    mustEqual('The questions', items.map(({ kind }) => kind).sort(), ['conflict', 'overlap']);
    const conflict = items.find(({ kind }) => kind === 'conflict')?.id ?? '';
    return new Map([
      ['Two overlapping invoices of 5,000 lines', overlap],
      ['A reissued invoice of 20,000 lines', reissue],
      ['`review show` on it', await seconds(() => server.command('review', 'show', conflict))],
    ]);
  });
}

export async function growth(scratch: string): Promise<Finding[]> {
  say('Importing invoices with many lines');
  const [small, large] = [await timesAt(scratch, 1), await timesAt(scratch, 10)];
  return Array.from(large, ([work, taken]) =>
    compared(work, taken, 'A tenth of the size', small.get(work) ?? null, 12),
  );
}
