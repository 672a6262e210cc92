import { chmodSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { unzipSync, zipSync } from 'fflate';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packSigner } from '../../db/signing-keys.ts';
import { packIn } from '../../domain/audit/pack/pack.ts';
import { newPrivateKey, signerWith } from '../../domain/audit/pack/signature.ts';
import { hashesOf, sealed } from '../../domain/close/snapshot.ts';
import { hashOf } from '../../domain/shared/hash.ts';
import { inspect } from '../../exports/inspection.ts';
import { verifyPack } from '../../runtime/verify.ts';
import { releaseFile } from '../fixtures/releases.ts';
import { at, edit, faultsOf, packOf, read, relist, sign } from '../support/packs.ts';
import { SEP } from './accounting.ts';
import { busyBook, FORMULA_SITE } from './busy-book.ts';

let [book, zip, seal, own] = [];

beforeAll(async () => {
  book = await busyBook();
  [zip, { seal }] = [await packOf(book, SEP), await book.report(SEP, 2)];
  own = await book.context.db.write(packSigner);
});
afterAll(() => book.dispose());

const of = (meter, list) => list.find((each) => each.meter === meter);

/** As someone who holds the installation's own key could, so that only the evidence can give the change away. */
function redoManifest(files) {
  relist(files);
  sign(files, own);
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

const faultsAfter = (change, redo = () => {}, from = zip, given = seal) => faultsOf(from, [change, redo], given);
const stranger = (files) => sign(files, signerWith(newPrivateKey()));
const reword = (from, to) => (files) => {
  const report = Buffer.from(files['report.html']).toString();
  expect(report).toContain(from);
  files['report.html'] = Buffer.from(report.replaceAll(from, to));
};

async function changeWorkbook(files) {
  const workbook = await new ExcelJS.Workbook().xlsx.load(files['workbook.xlsx']);
  workbook.getWorksheet('Summary').getCell('D3').value = 1;
  files['workbook.xlsx'] = new Uint8Array(await workbook.xlsx.writeBuffer());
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
  ['total', (files) => edit(files, 'totals.json', (totals) => Object.assign(totals, { emissions: {} }))],
  ['enclosure', (files) => delete files['enclosures/known-since.json']],
  ['file', (files) => Object.assign(files, { 'extra.html': Buffer.from('Other totals') })],
  ['file', (files) => Object.assign(files, { [at('scope')]: Buffer.from('{}') })],
])('any other change is a fault in the %s (case %#)', async (name, change) => {
  expect(await faultsAfter(change, redoManifest)).toEqual([name]);
});

test('a pack that is rewritten whole is caught by the public key alone', async () => {
  expect(await verifyPack(zip, undefined, own.publicKey)).toMatchObject({ holds: true, keyChecked: true });
  const forger = signerWith(newPrivateKey());
  const rename = (files) => {
    edit(files, at('basis'), ({ annex }) => Object.assign(annex, { packKey: forger.publicKey }));
    redoEveryHash(files);
    reword(seal, read(files, at('sign-offs')).version.seal)(files);
  };
  const steps = [rename, relist, (files) => sign(files, forger)];
  expect(await faultsOf(zip, steps)).toEqual([]);
  expect(await faultsOf(zip, steps, undefined, own.publicKey)).toEqual(['signature']);
});

test.each([
  ['report', reword('Basis of preparation', 'Basis')],
  ['workbook', changeWorkbook],
])('the seal names the key, so a changed %s cannot be signed again or passed off as unsigned', async (_, change) => {
  expect(await faultsOf(zip, [change], seal)).toEqual(['file']);
  expect(await faultsOf(zip, [change, relist], seal)).toEqual(['signature']);
  expect(await faultsOf(zip, [change, relist, stranger], seal)).toEqual(['signature']);
  const unsign = (files) => {
    for (const path of Object.keys(files)) if (/^(enclosures|signature)/.test(path)) delete files[path];
    edit(files, 'manifest.json', (manifest) => Object.assign(manifest, { format: 1 }));
  };
  expect(await faultsOf(zip, [change, unsign, relist], seal)).toEqual(['signature']);
});

test('a zip that could show other programs another report does not hold', async () => {
  const zipped = (more) => Buffer.from(zipSync({ ...unzipSync(zip), ...more }, { level: 0 }));
  const holds = async (bytes) => (await verifyPack(bytes, seal, own.publicKey)).holds;
  expect(await holds(zipped({ 'months/': new Uint8Array() }))).toBe(true);

  // A second report, beyond the count of entries that the zip's end gives.
  const uncounted = zipped({ 'report.htmX': Buffer.from('Other totals') });
  for (const _ of [1, 2]) uncounted.write('report.html', uncounted.indexOf('report.htmX'));
  for (const at of [14, 12].map((back) => uncounted.length - back))
    uncounted.writeUInt16LE(uncounted.readUInt16LE(at) - 1, at);
  expect(await holds(uncounted)).toBe(false);

  // A folder in the directory, and a report to a program that reads from the front.
  const twoNames = zipped({ 'report.htm/': Buffer.from('Other totals') });
  twoNames.write('report.html', twoNames.indexOf('report.htm/'));
  expect(await holds(twoNames)).toBe(false);
});

test('the report and workbook of an unsigned pack are held against its evidence', async () => {
  const old = readFileSync(releaseFile('0.1.0', 'pack.zip'));
  const report = Buffer.from(unzipSync(old)['report.html']).toString();
  expect(await faultsOf(old, [relist])).toEqual([]);
  for (const figure of [/>([^<>]+ t CO2e)</, />([\d,.]+ kWh)<\/td><td class="figure">[^<]*<\/td><\/tr>/])
    expect(await faultsOf(old, [reword(figure.exec(report)[1], '1'), relist])).toEqual(['file']);
  expect(await faultsOf(old, [changeWorkbook, relist])).toEqual(['file']);
  expect(await faultsOf(old, [], undefined, own.publicKey)).toEqual(['signature']);
});

test('the private key is in no file of a pack', async () => {
  const { private_key: stored } = await book.read((tx) => tx('signing_keys').first());
  for (const bytes of Object.values(unzipSync(zip)))
    expect(Buffer.from(bytes).includes(stored.split('\n')[1])).toBe(false);
});

test('an earlier version holds, but is not the one with this seal', async () => {
  expect((await verifyPack(await packOf(book, SEP, 1))).holds).toBe(true);
  expect((await verifyPack(await packOf(book, SEP, 1), seal)).faults).toMatchObject([{ in: 'seal' }]);
});

test("a quarter's pack holds only with the month versions that were approved", async () => {
  const [quarter, first] = [await packOf(book, 'FY2026-Q3'), unzipSync(await packOf(book, SEP, 1))];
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
    'By site',
    'Reconciliation',
    'rests on provisional factors',
  ])
    expect(report).toContain(words);
  expect(report).not.toContain('<b>');
  const workbook = await new ExcelJS.Workbook().xlsx.load(files['workbook.xlsx']);
  const lines = workbook.getWorksheet('Lines');
  expect(lines.getColumn('B').values).toContain(FORMULA_SITE);
  expect(workbook.getWorksheet('Certificates').getCell('C2').value).toContain('L1 to L2');
  expect(Object.keys(files)).toContain(lines.getCell('L2').hyperlink);
  expect([lines.autoFilter, lines.getCell('Z2').numFmt]).toEqual([`A1:AE${lines.rowCount}`, '#,##0.000']);
});

test('the whole store is checked in the same way', async () => {
  const { db, originals } = book.context;
  expect(await inspect(db, originals)).toEqual({ holds: true, originals: 4, versions: 4, meters: 7, faults: [] });

  const [{ document }] = await book.trace(SEP, 'UK');
  const path = join(book.folder, document.sha256.slice(0, 2), document.sha256);
  chmodSync(path, 0o600);
  writeFileSync(path, 'Other bytes');
  await expect(packOf(book, SEP)).rejects.toThrow('cannot be packed');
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
