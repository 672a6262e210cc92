// LibreOffice, which must be on PATH as soffice, calculates a pack's workbook from its formulas alone.

import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import ExcelJS from 'exceljs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { lastMonth } from '../../cli/demo/demo.ts';
import { loadPack, zipPack } from '../../exports/pack.ts';
import { yearReportOf } from '../../queries/years.ts';
import { busyBook } from '../ledger/busy-book.ts';
import { Installation } from '../support/installation.ts';

const folder = mkdtempSync(join(tmpdir(), 'closebook-workbook-'));
afterAll(() => rmSync(folder, { recursive: true, force: true }));

/** Without the results that are stored beside the formulas, and with `change` made to the sheet of lines. */
function uncalculated(pack, change) {
  const files = unzipSync(unzipSync(pack)['workbook.xlsx']);
  for (const path of Object.keys(files).filter((each) => each.startsWith('xl/worksheets/sheet'))) {
    const sheet = strFromU8(files[path]).replace(/<\/f><v>[^<]*<\/v>/g, '</f>');
    expect(sheet).not.toMatch(/<\/f>(?!<\/c>)/);
    files[path] = strToU8(path.endsWith('sheet2.xml') ? change(sheet) : sheet);
  }
  return zipSync(files);
}

/** The figures of the summary sheet's column "By formula". */
async function recalculated(pack, change = (sheet) => sheet) {
  const given = join(mkdtempSync(join(folder, 'run-')), 'workbook.xlsx');
  writeFileSync(given, uncalculated(pack, change));
  const [profile, out] = [pathToFileURL(join(folder, 'profile')), join(given, '../out')];
  const options = [`-env:UserInstallation=${profile}`, '--headless', '--convert-to', 'xlsx', '--outdir', out];
  await promisify(execFile)('soffice', [...options, given]);
  const summary = (await new ExcelJS.Workbook().xlsx.readFile(join(out, 'workbook.xlsx'))).getWorksheet('Summary');
  const cells = summary.getRows(2, summary.rowCount).map((row) => row.getCell('C'));
  return cells.filter(({ formula }) => formula).map(({ result }) => result);
}

const figuresOf = ({ emissions, totals }) =>
  [...Object.values(emissions), ...totals.map(({ quantity }) => quantity)].map((figure) =>
    expect.closeTo(Number(figure), 4),
  );

test("the demo's workbook comes to the report's totals", async () => {
  const demo = new Installation();
  onTestFinished(() => demo.dispose());
  await demo.start({}, 'demo', '--data', demo.data);
  const month = lastMonth();
  const [pack, report] = [
    await demo.api.download(`/packs/${month}`, { version: 1 }),
    await demo.report(month, { version: 1 }),
  ];
  expect(await recalculated(pack)).toEqual(figuresOf(report));

  const doubled = (sheet) => sheet.replace(/(?<=<c r="N\d+"[^>]*><v>)[^<]+/g, (written) => written * 2);
  expect((await recalculated(pack, doubled))[0]).toBeCloseTo(report.emissions.scope1 * 2, 4);
});

test('so does a quarter with allocated bills, converted units, a displaced estimate and certificates', async () => {
  const book = await busyBook();
  onTestFinished(() => book.dispose());
  const pack = await zipPack(await loadPack(book.context.db, 'FY2026-Q3'), book.context.originals);
  const report = await book.read((tx) => yearReportOf(tx, 'FY2026-Q3', 1, book.users.owner));
  expect(await recalculated(pack)).toEqual(figuresOf(report));
});
