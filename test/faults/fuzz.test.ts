import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';
import { typeset } from '../../cli/demo/typeset.ts';
import { entryDocument } from '../../domain/records/entry.ts';
import { sha256 } from '../../domain/shared/hash.ts';
import { RELEASES, releaseFile } from '../fixtures/releases.ts';
import { SAMPLES } from '../unit/bills/samples.ts';
import { workbook } from '../unit/tables/read.ts';
import { CappedParsers } from './capped.ts';
import { mutateBytes, mutateFile, mutateText, mutateZip } from './mutations.ts';
import { runs, SEED, seeded } from './random.ts';
import { CONTRACT, E_INVOICES, EXPORT, GREEN_BUTTON, NEM, RECORDS, UNKNOWN_TABLES } from './samples.ts';

const RUNS = runs(12);
const CAP = { heapMegabytes: 512, cpuSeconds: 20, hangSeconds: 150 };
const parsers = new CappedParsers(CAP.heapMegabytes, CAP.hangSeconds);
afterAll(() => parsers.stop());

const example = (name) => readFileSync(new URL(`../../examples/${name}`, import.meta.url));
const BILL = example('late/warehouse-september.pdf');
const TEMPLATE = JSON.parse(example('example-energy.template.json'));
const ENTRY = entryDocument(
  {
    reason: 'Read from the dial',
    records: [{ meter: 'WH', start: '2026-09-01', end: '2026-09-30', quantity: '5', unit: 'kWh', quality: 'actual' }],
  },
  'request',
);
const WORKBOOK = await workbook({
  Bills: [RECORDS.split(',', 5), ['WH', new Date('2026-09-01'), new Date('2026-09-30'), 1200.5, 'kWh']],
});
const ZIP = Buffer.from(
  zipSync(
    { 'a.csv': Buffer.from(RECORDS), 'b/c.zip': zipSync({ d: Buffer.from(NEM[0]) }, { mtime: '2026-01-01' }) },
    { mtime: '2026-01-01' },
  ),
);
const PACK = readFileSync(releaseFile(RELEASES.at(-1), 'pack.zip'));

/** With a manifest that matches, a changed file gets as far as the checks of its content. */
function redoManifest(files, name) {
  if (name === 'manifest.json') return;
  const manifest = JSON.parse(Buffer.from(files['manifest.json']));
  manifest.files[name] = sha256(Buffer.from(files[name]));
  files['manifest.json'] = Buffer.from(JSON.stringify(manifest));
}

/** The command line reports JSON that does not parse, so only what does parse reaches the reader. */
function mutatedTemplate(random) {
  for (;;) {
    try {
      return JSON.parse(mutateText(JSON.stringify(TEMPLATE, null, 1), random));
    } catch {}
  }
}

const from =
  (samples, more = {}) =>
  (random) => ({ bytes: mutateFile(String(random.pick(samples)), random), ...more });

const JOBS = {
  'records tables': from([RECORDS]),
  'scope tables': from([example('scope.csv')], { parser: 'scope' }),
  'factor tables': from([example('factors.csv')], { parser: 'factors' }),
  'typed entries': from([ENTRY]),
  'unknown tables': from(UNKNOWN_TABLES),
  'exports under a contract': from([EXPORT], { contract: CONTRACT }),
  contracts: (random) => ({ bytes: Buffer.from(EXPORT), contract: mutateText(CONTRACT, random) }),
  'NEM12 and NEM13': from(NEM),
  'Green Button': from(GREEN_BUTTON),
  'e-invoices': from(E_INVOICES),
  workbooks: (random) => ({ bytes: mutateZip(WORKBOOK, /sheet1|workbook\.xml$|sharedStrings/, random) }),
  zips: (random) => ({ bytes: mutateBytes(ZIP, random) }),
  'PDF files': (random) => ({ bytes: mutateBytes(BILL, random), template: TEMPLATE }),
  templates: (random) => ({ bytes: BILL, template: mutatedTemplate(random) }),
  'the text of bills': async (random) => {
    const text = mutateText(random.pick(Object.values(SAMPLES)).text, random);
    // The standard font has no other letters.
    return { bytes: await typeset(text.replace(/[^\n -~\xa1-\xff€]/g, ' ')) };
  },
  'audit packs': (random) => ({ parser: 'pack', bytes: mutateZip(PACK, /\.json$/, random, redoManifest) }),
};

const UNCLEAR =
  /stopped unexpectedly|\bNaN\b|\[object |Invalid (Date|time value)|Cannot read propert|is not (a function|iterable)|" is not a number\.|BigInt/;

function faultIn({ outcome, messages, unsound, cpuSeconds }) {
  if (!['parsed', 'needs-review', 'skipped', 'failed'].includes(outcome)) return `It ${outcome}. ${messages}`;
  if (outcome !== 'parsed' && messages.length === 0) return `It is ${outcome}, with no message.`;
  if (unsound) return `It gave the record ${JSON.stringify(unsound)}`;
  if (cpuSeconds > CAP.cpuSeconds) return `It took ${cpuSeconds} s of processor time.`;
  return messages.find((message) => UNCLEAR.test(message));
}

function keep(name, { bytes, ...rest }) {
  mkdirSync('test-results/fuzz', { recursive: true });
  writeFileSync(`test-results/fuzz/${name}`, bytes);
  writeFileSync(`test-results/fuzz/${name}.json`, JSON.stringify(rest));
}

test.each(Object.keys(JOBS))('%s, mutated, get a clear outcome', { timeout: 180_000 + RUNS * 5000 }, async (name) => {
  const [faults, outcomes] = [[], {}];
  for (let seed = SEED; seed < SEED + RUNS && faults.length < 20; seed += 1) {
    const job = await JOBS[name](seeded(`${name} ${seed}`));
    const result = await parsers.run(job);
    outcomes[result.outcome] = (outcomes[result.outcome] ?? 0) + 1;
    const fault = faultIn(result);
    if (!fault) continue;
    faults.push(`SEED=${seed}: ${fault.slice(0, 400)}`);
    keep(`${name.replaceAll(' ', '-')}-${seed}`, job);
  }
  if (process.env.RUNS) console.log(name, outcomes);
  expect(faults.join('\n')).toBe('');
});
