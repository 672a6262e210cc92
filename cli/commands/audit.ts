import type { Command } from 'commander';
import { materialitySentence } from '../../domain/audit/known-since.ts';
import type { Trusted, Verdict } from '../../domain/audit/pack/verify.ts';
import { drawSample } from '../../domain/audit/sampling/draw.ts';
import { planSchema } from '../../domain/audit/sampling/sample.ts';
import type { Fault } from '../../domain/audit/version-faults.ts';
import { when } from '../../domain/audit/wording.ts';
import { EMISSIONS } from '../../domain/emissions/headline.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { validated } from '../../domain/shared/validation.ts';
import { counted, figure } from '../../domain/shared/wording.ts';
import { action, define, type Lines, wholeNumber } from '../define.ts';
import { readLocal, writeLocal } from '../files.ts';
import { addAuditListCommands } from './audit-lists.ts';
import { addQueryCommands } from './audit-queries.ts';
import { addSampleCommands, type Sizing, SUBJECT, showDraw, VERSION, withSizing } from './samples.ts';

const MOST_SHOWN = 30;

function requireSound(what: string, { faults }: { faults: Fault[] }): void {
  if (faults.length === 0) return;
  const told = faults.slice(0, MOST_SHOWN).map((fault) => `  ${fault.in}: ${fault.message}`);
  const more = faults.length > MOST_SHOWN ? [`  and ${faults.length - MOST_SHOWN} more, which --json lists`] : [];
  throw new Refusal('not-reconciled', [`${what} does not hold.`, ...told, ...more].join('\n'), { faults });
}

function assuranceOf({ sealChecked, keyChecked, key }: Verdict): Lines {
  if (!sealChecked && !keyChecked) return ['Without --seal or --key this shows only that the pack agrees with itself.'];
  const unvouched = key
    ? 'That seal names no key. Give --key to vouch for the enclosures, and for the report and workbook beyond their totals.'
    : 'Packs of this format are not signed. Its report and workbook state the sealed figures; their other words were not compared.';
  return [
    sealChecked && 'That is the seal that you gave.',
    keyChecked ? 'No file has changed since the installation with that key signed it.' : unvouched,
  ];
}

export function addAuditCommands(program: Command): void {
  for (const add of [addAuditListCommands, addSampleCommands, addQueryCommands]) add(program);

  define(program, 'pack-key', 'show the public key with which this installation signs packs', ['pack-key']).action(
    action(async ({ api, print }) => print(await api.get('/pack-key'), ({ publicKey }) => [publicKey])),
  );

  define(program, 'pack', 'write the audit pack of an approved month, quarter, year or disclosure', [
    'pack 2026-09 --version 1 --out september.zip',
    'pack FY2026 --out year.zip',
  ])
    .argument(...SUBJECT)
    .option(...VERSION)
    .requiredOption('--out <file>', 'the zip to write')
    .action(
      action<{ version?: string; out: string }, [string]>(
        async ({ api, print, options: { version, out } }, subject) => {
          const bytes = await api.download(`/packs/${encodeURIComponent(subject)}`, { version });
          writeLocal(out, bytes);
          const { publicKey } = await api.get('/pack-key');
          print({ file: out, bytes: bytes.length, key: publicKey }, () => [
            `Wrote ${out}. Send the seal and the key by another way, so that its reader can run:`,
            `  closebook verify ${out} --seal SEAL --key ${publicKey}`,
          ]);
        },
      ),
    );

  const verify = define(program, 'verify <file>', 'check an audit pack and recompute its totals; needs no server', [
    'verify september.zip --seal 9b2e…',
    'verify year.zip --key 5c07… --sample 48213',
  ])
    .option('--seal <seal>', 'the seal of the version that it should be')
    .option('--key <key>', 'the public key of the installation that should have signed it')
    .option('--sample <number>', 'also draw the sample that this number gives', wholeNumber);
  withSizing(verify).action(
    action<Trusted & Sizing & { sample?: string }, [string]>(async ({ print, options }, path) => {
      const plan = options.sample && validated(planSchema, { ...options, number: options.sample });
      const { verdict, pack } = await (await import('../../runtime/verify.ts')).openPack(readLocal(path), options);
      requireSound('The pack', verdict);
      const sample = plan && pack && verdict.seal ? drawSample(pack.months, verdict.seal, plan) : undefined;
      const knownSince = pack?.enclosures?.['known-since'];
      print({ ...verdict, knownSince, sample }, ({ label, emissions }) => [
        label,
        'Every hash and the chain hold, and the records and factors come to these totals:',
        EMISSIONS.map(
          ([key, name]) => `  ${name}: ${emissions?.[key] ? `${figure(emissions[key])} kg CO2e` : 'not known'}`,
        ),
        knownSince && `As at ${when(knownSince.at)}: ${materialitySentence(knownSince)}`,
        `Seal ${verdict.seal}`,
        verdict.key && `Key  ${verdict.key}`,
        assuranceOf(verdict),
        sample && ['', showDraw(sample)],
      ]);
    }),
  );

  define(program, 'check', 'check every original, version and figure in the data folder; needs no server', [
    'check',
  ]).action(
    action(async ({ api, folder, print }) => {
      const inspection = process.env.CLOSEBOOK_URL
        ? await api.get('/check')
        : await (await import('../../runtime/check.ts')).checkFolder(folder);
      requireSound('The data', inspection);
      print(inspection, ({ originals, versions, meters }) => [
        `All holds: ${counted(originals, 'original')}, ${counted(versions, 'approved version')}, and the latest view of ${counted(meters, 'meter')}.`,
      ]);
    }),
  );
}
