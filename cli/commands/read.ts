import { basename } from 'node:path';
import type { Command } from 'commander';
import { action, define } from '../define.ts';
import { readJson, readLocal } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';

export function addReadCommand(program: Command): void {
  define(program, 'read <file>', 'show what a file holds, with no server and storing nothing', [
    'read meter-data.zip',
    'read bill.pdf --template acme.json',
  ])
    .option('--template <file>', 'a layout template to read a PDF with')
    .option('--time-zone <zone>', "the site's time zone, for files that give instants")
    .action(
      action<{ template?: string; timeZone?: string }, [string]>(
        async ({ print, options: { template, timeZone } }, path) => {
          const { readAlone } = await import('../../readers/alone.ts');
          const result = await readAlone(basename(path), readLocal(path), {
            template: template && readJson(template),
            timeZone,
          });
          print(result, ({ outcome, kind, supplier, invoice, records, problems }) => [
            [outcome, kind, supplier, invoice && `invoice ${invoice}`].filter(Boolean).join(', '),
            problems.map(({ message }) => message),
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
