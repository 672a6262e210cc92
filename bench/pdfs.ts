// A thousand bills of a known layout, and the same folder again.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { append, unique } from '../domain/shared/collections.ts';
import type { ImportResult } from '../queries/documents.ts';
import { BILL_TEMPLATE, nthBill } from './bills.ts';
import { addMeters } from './ledger.ts';
import { compared, type Finding, memory, mustEqual, say, seconds, secondsAndPeak } from './measure.ts';
import { pdftotext } from './peers.ts';
import { Server } from './server.ts';

const BILLS = 1000;

export async function pdfs(scratch: string): Promise<Finding[]> {
  say('Importing 1,000 PDFs');
  const folder = join(scratch, 'bills');
  mkdirSync(folder);
  const [meters, quantities] = [new Set<string>(), new Map<string, number[]>()];
  for (let n = 0; n < BILLS; n += 1) {
    const { bytes, invoice, meter, period, quantityKwh } = await nthBill(n);
    writeFileSync(join(folder, `${invoice}.pdf`), bytes);
    meters.add(`${meter},AU-NSW,${meter},electricity,2026-01-01`);
    append(quantities, period, quantityKwh);
  }

  const [first, peak, again] = await Server.with(scratch, async (server) => {
    await addMeters(server, scratch, [...meters]);
    await server.api.post('/templates', BILL_TEMPLATE);
    // "repeat" is the outcome of a document that no reader opened.
    const importAs = async (outcome: string): Promise<void> => {
      const { documents } = await server.command<ImportResult>('import', folder);
      mustEqual('The outcome', [documents.length, ...unique(documents.map((each) => each.outcome))], [BILLS, outcome]);
    };
    const measured = [
      ...(await secondsAndPeak(() => importAs('parsed'))),
      await seconds(() => importAs('repeat')),
    ] as const;
    for (const [period, each] of quantities) {
      const { totals } = await server.api.get(`/periods/${period}`);
      mustEqual(
        period,
        totals[0]?.quantity,
        each.reduce((a, b) => a + b),
      );
    }
    return measured;
  });
  return [
    compared('1,000 PDFs', first, 'pdftotext', await pdftotext(folder), 0.7),
    memory('1,000 PDFs', peak),
    compared('The same folder again', again, 'the first run', first, 0.1),
  ];
}
