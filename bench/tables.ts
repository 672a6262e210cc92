// An export under a contract, and a workbook, at two sizes. Ten times the rows should take at most twelve times as long.
import { createReadStream, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import ExcelJS from 'exceljs';
import { addEstate, BILL_COLUMNS, type Bills, checkTotals, writeBills } from './ledger.ts';
import { compared, type Finding, memory, say, secondsAndPeak } from './measure.ts';
import { Server } from './server.ts';

const HEADER = 'Point,From,To,Usage,UoM,Read,Retailer,Customer,Bill,Item';
const CONTRACT = `id: bills
title: Bills
load: { delimiter: ",", titleRows: 0, dateOrder: day-first, decimalMark: "." }
columns:
  { Point: text, From: date, To: date, Usage: number, UoM: text, Read: text, Retailer: text, Customer: text, Bill: text, Item: text }
grain: bill
key: [Bill, Item]
endDates: inclusive
records:
  { meter: Point, start: From, end: To, quantity: Usage, unit: UoM, quality: Read, supplier: Retailer, account: Customer, invoice: Bill, line: Item }
`;

async function asExport({ file }: Bills): Promise<string> {
  writeFileSync(file, readFileSync(file, 'utf8').replace(BILL_COLUMNS.join(), HEADER));
  return file;
}

async function asWorkbook({ file }: Bills): Promise<string> {
  const filename = `${file}.xlsx`;
  const book = new ExcelJS.stream.xlsx.WorkbookWriter({ filename });
  const sheet = book.addWorksheet('Bills');
  for await (const line of createInterface(createReadStream(file))) sheet.addRow(line.split(',')).commit();
  await book.commit();
  return filename;
}

async function load(scratch: string, months: number, saved: typeof asExport): Promise<[number, number | null]> {
  const bills = writeBills(scratch, months);
  const file = await saved(bills);
  writeFileSync(join(scratch, 'contract.yaml'), CONTRACT);
  return Server.with(scratch, async (server) => {
    await addEstate(server, scratch, bills);
    await server.command('contracts', 'import', join(scratch, 'contract.yaml'));
    const measured = await secondsAndPeak(() => server.command('import', file));
    await checkTotals(server, bills);
    return measured;
  });
}

export async function tables(scratch: string): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [work, months, saved] of [
    ['An export of 1,900,000 rows under a contract', 19, asExport],
    ['A workbook of 1,000,000 rows', 10, asWorkbook],
  ] as const) {
    say(work);
    const [[tenth], [taken, peak]] = [await load(scratch, months, saved), await load(scratch, months * 10, saved)];
    findings.push(compared(work, taken, 'A tenth of the size', tenth, 12), memory(work, peak, 1000));
  }
  return findings;
}
