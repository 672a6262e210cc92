import type { Command } from 'commander';
import type { Proposal } from '../../domain/bills/proposal.ts';
import { action, define, type Lines, REASON } from '../define.ts';
import { readJson, writeLocal } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';
import { documentPath } from './documents.ts';

function addTemplateCommands(templates: Command): void {
  define(templates, 'list', 'list the templates', ['templates list --json']).action(
    action(async ({ api, print }) => {
      print(await api.get('/templates'), (all) =>
        all.templates.length > 0
          ? table(
              ['Id', 'Version>', 'Supplier', 'Kind', 'Holds'],
              all.templates.map(({ id, version, supplier, kind, holds }) => [
                id,
                String(version),
                supplier,
                kind,
                holds,
              ]),
            )
          : ['No templates yet. Confirming a new layout in review makes one.'],
      );
    }),
  );
  define(templates, 'export <id>', 'save a template as a file, to change it or to use it elsewhere', [
    'templates export acme-3f9a1c --out acme.json',
  ])
    .requiredOption('--out <file>', 'where to write it')
    .action(
      action<{ out: string }, [string]>(async ({ api, print, options: { out } }, id) => {
        const template = await api.get(`/templates/${encodeURIComponent(id)}`);
        writeLocal(out, Buffer.from(`${JSON.stringify(template, null, 2)}\n`));
        print({ out }, () => [`Saved as ${out}.`]);
      }),
    );
  define(templates, 'import <file>', 'add a template or its next version, and read the documents that it concerns', [
    'templates import acme.json',
  ]).action(
    action<object, [string]>(async ({ api, print }, path) => {
      print(await api.post('/templates', readJson(path)), ({ id, version, reread }) => [
        `Template ${id} is at version ${version}. Documents read again: ${reread}.`,
      ]);
    }),
  );
}

const showProposal = ({ supplier, account, invoice, records, proofs, doubts, scanned }: Proposal): Lines => [
  `${supplier ?? UNKNOWN}, account ${account ?? UNKNOWN}, invoice ${invoice ?? UNKNOWN}${scanned ? ', read by OCR' : ''}`,
  '',
  records.length > 0
    ? table(
        ['Meter', 'Activity', 'Direction', 'Start', 'End', 'Quantity>', 'Unit', 'Quality', 'Page>'],
        records.map(({ meter, activity, direction, start, end, original, quality, place }) => [
          meter ?? UNKNOWN,
          activity ?? UNKNOWN,
          direction,
          start,
          end,
          original.quantity,
          original.unit,
          quality,
          String(place.page ?? ''),
        ]),
      )
    : 'No consumption.',
  '',
  proofs,
  doubts.map((doubt) => `! ${doubt}`),
];

export function addLayoutCommands(program: Command): void {
  addTemplateCommands(program.command('templates').description('list, export and import the layouts of bills'));

  const bills = program.command('bills').description('check how a bill is read, and overrule a skip');
  define(bills, 'show <document>', 'show the figures read from a bill, and the arithmetic behind them', [
    'bills show 4a34e4603165',
    'bills show 4a34e4603165 --correction fix.json --json',
  ])
    .option('--correction <file>', 'try the changes to the template in this file; stores nothing')
    .action(
      action<{ correction?: string }, [string]>(async ({ api, print, options: { correction } }, given) => {
        print(
          await api.post(`${await documentPath(api, given)}/proposal`, correction ? readJson(correction) : {}),
          showProposal,
        );
      }),
    );
  define(bills, 'overrule <document>', 'read a skipped or failed bill again, and put it to review', [
    'bills overrule 4a34e4603165 --reason "It bills generator fuel"',
  ])
    .requiredOption(...REASON)
    .action(
      action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, given) => {
        const path = await documentPath(api, given);
        await api.post(`${path}/overrule`, { reason });
        const { sha256, name, outcome } = await api.get(path);
        print({ sha256, name, outcome }, () => [`${name} was read again: ${outcome}.`]);
      }),
    );
}
