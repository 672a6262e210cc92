import { basename } from 'node:path';
import type { Command } from 'commander';
import { Refusal } from '../../domain/shared/refusal.ts';
import { action, define } from '../define.ts';
import { readJson, readLocal, writeLocal } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';
import { readText, showSteps } from './export-files.ts';

export function addReadCommand(program: Command): void {
  define(program, 'read <file>', 'show what a file holds, with no server and storing nothing', [
    'read meter-data.zip',
    'read bill.pdf --template acme.json',
    'read export.csv --propose acme.yaml',
    'read export.csv --contract acme.yaml --sql steps.sql',
  ])
    .option('--template <file>', 'a layout template to read a PDF with')
    .option('--contract <file>', 'a contract to read a table with')
    .option('--propose <file>', 'write the proposed contract to this file')
    .option('--sql <file>', "write the contract's steps to this file as SQL")
    .option('--time-zone <zone>', "the site's time zone, for files that give instants")
    .action(
      action<Partial<Record<'template' | 'contract' | 'propose' | 'sql' | 'timeZone', string>>, [string]>(
        async ({ print, options: { template, contract, propose, sql: sqlPath, timeZone } }, path) => {
          const { readAlone } = await import('../../readers/alone.ts');
          const { sql, ...result } = await readAlone(basename(path), readLocal(path), {
            template: template && readJson(template),
            contract: contract && readText(contract),
            timeZone,
            workings: true,
          });
          if ((propose && !result.proposal) || (sqlPath && !sql))
            throw new Refusal(
              'invalid',
              `${path} reads as ${result.outcome} ${result.kind}, with no ${sql ? 'proposal' : 'contract'} to write.`,
            );
          if (propose) writeLocal(propose, result.proposal?.yaml ?? '');
          if (sqlPath) writeLocal(sqlPath, sql ?? '');
          print(result, ({ outcome, kind, supplier, invoice, records, problems, delivery }) => [
            [outcome, kind, supplier, invoice && `invoice ${invoice}`].filter(Boolean).join(', '),
            problems.map(({ message }) => message),
            delivery && ['', showSteps(delivery), ''],
            records.length > 0 &&
              table(
                ['Meter', 'Activity', 'Channel', 'Direction', 'Start', 'End', 'Quantity>', 'Unit', 'Quality'],
                records.map((record) => [
                  record.meter ?? record.account ?? UNKNOWN,
                  record.activity ?? '',
                  record.channel ?? '',
                  record.direction,
                  record.start,
                  record.end,
                  record.quantity ?? record.original.quantity,
                  record.unit ?? `${record.original.unit} (unclear)`,
                  record.quality,
                ]),
              ),
          ]);
          if (result.outcome === 'failed') process.exitCode = 1;
        },
      ),
    );
}
