import { chmodSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packIn } from '../../domain/audit/pack/pack.ts';
import { hashesOf, sealed } from '../../domain/close/snapshot.ts';
import { hashOf, sha256 } from '../../domain/shared/hash.ts';
import { inspect } from '../../exports/inspection.ts';
import { loadPack, zipPack } from '../../exports/pack.ts';
import { verifyPack } from '../../runtime/verify.ts';
import { SEP } from './accounting.ts';
import { busyBook, FORMULA_SITE } from './busy-book.ts';

let [book, zip, seal] = [];
const packOf = async (...what) => zipPack(await loadPack(book.context.db, ...what), book.context.originals);

beforeAll(async () => {
  book = await busyBook();
  [zip, { seal }] = [await packOf(SEP), await book.report(SEP, 2)];
});
afterAll(() => book.dispose());

const at = (name) => `months/${SEP}/${name}.json`;
const read = (files, path) => JSON.parse(Buffer.from(files[path]).toString());
function edit(files, path, change) {
  const value = read(files, path);
  change(value);
  files[path] = Buffer.from(JSON.stringify(value));
}
const of = (meter, list) => list.find((each) => each.meter === meter);

function redoManifest(files) {
  edit(files, 'manifest.json', (manifest) => {
    for (const path of Object.keys(files).filter((each) => each !== 'manifest.json'))
      manifest.files[path] = sha256(Buffer.from(files[path]));
  });
}

function redoEveryHash(files) {
  const [month] = packIn(Object.keys(files), (path) => read(files, path)).months;
  edit(files, at('sign-offs'), (signOffs) => {
    const { seal: _, ...version } = signOffs.version;
    signOffs.hashes = hashesOf(month);
    signOffs.version = sealed({ ...version, evidence: hashOf(signOffs.hashes) });
  });
  redoManifest(files);
}

async function faultsAfter(change, redo = () => {}, from = zip, given = seal) {
  const files = unzipSync(from);
  await change(files);
  redo(files);
  const { holds, faults } = await verifyPack(Buffer.from(zipSync(files, { level: 0 })), given);
  expect(holds).toBe(faults.length === 0);
  return [...new Set(faults.map((fault) => fault.in))];
}

const CHANGES = {
  original(files) {
    files[Object.keys(files).find((path) => path.endsWith('.csv'))][40] ^= 1;
  },
  quantity: (files) =>
    edit(files, at('records'), (all) =>
      Object.assign(of('UK', all).records[0], { quantity: '4322', original: { quantity: '4322', unit: 'kWh' } }),
    ),
  factor: (files) =>
    edit(files, at('factors'), (all) =>
      Object.assign(
        all.find(({ id }) => id === 'grid'),
        { kgCo2e: '0.4', rate: '0.4' },
      ),
    ),
  total: (files) => edit(files, at('figures'), (all) => Object.assign(of('UK', all).summary, { kgCo2e: '500' })),
  'sign-off': (files) =>
    edit(files, at('sign-offs'), ({ version }) => Object.assign(version.approved.by, { name: 'Someone else' })),
};

test('a pack holds, and recomputes the approved totals', async () => {
  expect(await verifyPack(zip, seal)).toMatchObject({
    faults: [],
    holds: true,
    emissions: (await book.report(SEP, 2)).emissions,
  });
  expect(await faultsAfter(() => {}, redoEveryHash)).toEqual([]);
});

test.each(Object.keys(CHANGES))('a changed %s is named, also with the manifest redone', async (name) => {
  expect(await faultsAfter(CHANGES[name])).toEqual([name]);
  expect(await faultsAfter(CHANGES[name], redoManifest)).toEqual([name]);
});

test.each(['quantity', 'factor', 'total'])(
  'a changed %s is named even with every hash and the seal redone',
  async (name) => {
    expect(await faultsAfter(CHANGES[name], redoEveryHash)).toEqual([name, 'seal']);
  },
);

test('a sign-off that is sealed again fails against the seal', async () => {
  expect(await faultsAfter(CHANGES['sign-off'], redoEveryHash)).toContain('seal');
});

test.each([
  ['total', (files) => edit(files, 'totals.json', ({ emissions }) => Object.assign(emissions, { scope1: '1' }))],
  ['chain', (files) => edit(files, at('sign-offs'), ({ earlier }) => earlier.pop())],
  [
    'evidence',
    (files) => edit(files, at('policies'), (policies) => Object.assign(policies, { organisation: 'Other' })),
  ],
  [
    'file',
    (files) =>
      Object.assign(files, {
        'report.html': Buffer.from(Buffer.from(files['report.html']).toString().replace('4,321', '4,320')),
      }),
  ],
  ['file', (files) => Object.assign(files, { 'extra.html': Buffer.from('Other totals') })],
  ['file', (files) => Object.assign(files, { [at('scope')]: Buffer.from('{}') })],
  [
    'file',
    async (files) => {
      const workbook = await new ExcelJS.Workbook().xlsx.load(files['workbook.xlsx']);
      workbook.getWorksheet('Summary').getCell('D2').value = 1;
      files['workbook.xlsx'] = new Uint8Array(await workbook.xlsx.writeBuffer());
    },
  ],
])('any other change is a fault in the %s (case %#)', async (name, change) => {
  expect(await faultsAfter(change, redoManifest)).toEqual([name]);
});

test('an earlier version holds, but is not the one with this seal', async () => {
  expect((await verifyPack(await packOf(SEP, 1))).holds).toBe(true);
  expect((await verifyPack(await packOf(SEP, 1), seal)).faults).toMatchObject([{ in: 'seal' }]);
});

test("a quarter's pack holds only with the month versions that were approved", async () => {
  const [quarter, first] = [await packOf('FY2026-Q3'), unzipSync(await packOf(SEP, 1))];
  const { holds, seal } = await verifyPack(quarter);
  expect(holds).toBe(true);
  const swap = (files) =>
    Object.assign(files, Object.fromEntries(Object.entries(first).filter(([path]) => path.startsWith('months/'))));
  expect(await faultsAfter(swap, redoManifest, quarter, seal)).toEqual(['chain']);
});

test("the report explains the version, and a site's name stays text in it and in the workbook", async () => {
  const files = unzipSync(zip);
  const report = Buffer.from(files['report.html']).toString();
  for (const words of [
    'Basis of preparation',
    'by the shape of meter data',
    'was replaced by invoice B',
    'SILENT is missing',
    'L1 to L2',
    'rests on provisional factors',
  ])
    expect(report).toContain(words);
  expect(report).not.toContain('<b>');
  const lines = (await new ExcelJS.Workbook().xlsx.load(files['workbook.xlsx'])).getWorksheet('Lines');
  expect(lines.getColumn('B').values).toContain(FORMULA_SITE);
});

test('the whole store is checked in the same way', async () => {
  const { db, originals } = book.context;
  expect(await inspect(db, originals)).toEqual({ holds: true, originals: 4, versions: 4, meters: 7, faults: [] });

  const [{ document }] = await book.trace(SEP, 'UK');
  const path = join(book.folder, document.sha256.slice(0, 2), document.sha256);
  chmodSync(path, 0o600);
  writeFileSync(path, 'Other bytes');
  await expect(packOf(SEP)).rejects.toThrow('cannot be packed');
  await db.write(async (tx) => {
    await tx.raw(`drop trigger ${tx.client.driverName === 'pg' ? 'append_only on records' : 'records_no_update'}`);
    await tx.raw("update records set body = replace(body, '4321', '1234')");
  });
  expect((await inspect(db, originals)).faults.map((fault) => fault.in)).toEqual([
    'original',
    'quantity',
    'quantity',
    'total',
  ]);
});
