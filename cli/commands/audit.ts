import type { Command } from 'commander';
import type { Fault } from '../../domain/audit/version-faults.ts';
import { EMISSIONS } from '../../domain/emissions/headline.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { counted, figure } from '../../domain/shared/wording.ts';
import { action, define, wholeNumber } from '../define.ts';
import { readLocal, writeLocal } from '../files.ts';

const MOST_SHOWN = 30;

function requireSound(what: string, { faults }: { faults: Fault[] }): void {
  if (faults.length === 0) return;
  const told = faults.slice(0, MOST_SHOWN).map((fault) => `  ${fault.in}: ${fault.message}`);
  const more = faults.length > MOST_SHOWN ? [`  and ${faults.length - MOST_SHOWN} more, which --json lists`] : [];
  throw new Refusal('not-reconciled', [`${what} does not hold.`, ...told, ...more].join('\n'), { faults });
}

export function addAuditCommands(program: Command): void {
  define(program, 'pack', 'write the audit pack of an approved month, quarter or year', [
    'pack 2026-09 --version 1 --out september.zip',
    'pack FY2026 --out year.zip',
  ])
    .argument('<period>', 'a month as YYYY-MM, a year as FY2026, or a quarter as FY2026-Q1')
    .option('--version <number>', 'the version (default: the last)', wholeNumber)
    .requiredOption('--out <file>', 'the zip to write')
    .action(
      action<{ version?: string; out: string }, [string]>(
        async ({ api, print, options: { version, out } }, subject) => {
          const bytes = await api.download(`/packs/${encodeURIComponent(subject)}`, { version });
          writeLocal(out, bytes);
          print({ file: out, bytes: bytes.length }, () => [
            `Wrote ${out}. Send the seal by another way, so that its reader can run:`,
            `  closebook verify ${out} --seal SEAL`,
          ]);
        },
      ),
    );

  define(program, 'verify <file>', 'check an audit pack and recompute its totals; needs no server', [
    'verify september.zip --seal 9b2e…',
  ])
    .option('--seal <seal>', 'the seal of the version that it should be')
    .action(
      action<{ seal?: string }, [string]>(async ({ print, options: { seal } }, path) => {
        const verdict = await (await import('../../runtime/verify.ts')).verifyPack(readLocal(path), seal);
        requireSound('The pack', verdict);
        print(verdict, ({ label, emissions, sealChecked }) => [
          label,
          'Every hash and the chain hold, and the records and factors come to these totals:',
          EMISSIONS.map(
            ([key, name]) => `  ${name}: ${emissions?.[key] ? `${figure(emissions[key])} kg CO2e` : 'not known'}`,
          ),
          `Seal ${verdict.seal}`,
          sealChecked
            ? 'That is the seal that you gave.'
            : 'Without --seal this shows only that the pack agrees with itself.',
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
