import { Argument, type Command } from 'commander';
import { Refusal } from '../../domain/shared/refusal.ts';
import { action, define, PERIOD } from '../define.ts';
import { writeLocal } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';
import { addReplies } from './contract-replies.ts';
import { documentPath } from './documents.ts';
import { readText, showChecks, showControls, showQuestions } from './export-files.ts';

const pathOf = (id: string): `/contracts/${string}` => `/contracts/${encodeURIComponent(id)}`;

function addContractListing(contracts: Command): void {
  define(contracts, 'list', 'list the contracts', ['contracts list']).action(
    action(async ({ api, print }) => {
      print(await api.get('/contracts'), (all) =>
        table(
          ['Id', 'Version', 'Grain', 'Files>', 'Held>', 'Title'],
          all.contracts.map(({ id, version, retired, grain, fileCount, heldCount, title }) => [
            id,
            `${version || 'ready-made'}${retired ? ', retired' : ''}`,
            grain,
            String(fileCount),
            String(heldCount),
            title,
          ]),
        ),
      );
    }),
  );
  define(contracts, 'show <id>', 'show a contract, its files and its control totals', [
    'contracts show fuel-cards --out fuel-cards.yaml',
  ])
    .option('--out <file>', 'write its YAML to this file')
    .action(
      action<{ out?: string }, [string]>(async ({ api, print, options: { out } }, id) => {
        const detail = await api.get(pathOf(id));
        if (out) writeLocal(out, detail.yaml);
        print(detail, ({ yaml, files, controls }) => [
          out ? `Saved as ${out}.` : yaml,
          files.length > 0 &&
            table(
              ['Document', 'Outcome', 'Rows>', 'First day', 'Last day', 'Name'],
              files.map(({ sha256, outcome, checks, name }) => [
                sha256.slice(0, 12),
                outcome,
                String(checks?.rows ?? UNKNOWN),
                checks?.firstDay ?? UNKNOWN,
                checks?.lastDay ?? UNKNOWN,
                name,
              ]),
            ),
          controls.length > 0 && ['', showControls(controls)],
        ]);
      }),
    );
}

function addContractChanges(contracts: Command): void {
  define(contracts, 'import <file>', 'add a contract or its next version, and read the held tables again', [
    'contracts import fuel-cards.yaml',
  ])
    .option('--reread', 'also read again the files that earlier versions read')
    .action(
      action<{ reread?: true }, [string]>(async ({ api, print, options }, path) => {
        print(
          await api.post('/contracts', {
            yaml: readText(path),
            reread: options.reread,
          }),
          ({ id, version, reread }) => [`Contract ${id} is at version ${version}. Documents read again: ${reread}.`],
        );
      }),
    );
  define(contracts, 'retire <id>', 'stop matching new files to a contract', ['contracts retire fuel-cards']).action(
    action<object, [string]>(async ({ api, print }, id) => {
      print(await api.post(`${pathOf(id)}/retire`), () => [
        `Contract ${id} is retired. The files that it read keep counting.`,
      ]);
    }),
  );
  define(contracts, 'control-total <id>', "give a period's control total, from outside the files", [
    'contracts control-total fuel-cards 2026-09 18250.5 --unit L --source "Finance, report F-12"',
    'contracts control-total fuel-cards 2026-09 none --source "Given for the wrong month"',
  ])
    .argument(...PERIOD)
    .argument('<total>', 'a plain decimal, or "none" to take one back')
    .option('--unit <unit>', 'its unit, unless the contract names a column to add up')
    .requiredOption('--source <text>', 'where it came from')
    .action(
      action<{ unit?: string; source: string }, [string, string, string]>(
        async ({ api, print, options: { unit, source } }, id, period, total) => {
          await api.post(`${pathOf(id)}/control-totals`, {
            period,
            total: total === 'none' ? null : total,
            unit,
            source,
          });
          const { controls } = await api.get(pathOf(id));
          print({ controls: controls.filter((check) => check.period === period) }, (result) =>
            showControls(result.controls),
          );
        },
      ),
    );
}

function addFileChecks(contracts: Command): void {
  define(contracts, 'checks <document>', "show a file's checks beside those of the file before, and any proposal", [
    'contracts checks september.csv',
    'contracts checks september.csv --out proposal.yaml --sql steps.sql',
  ])
    .option('--out <file>', 'write the proposed contract to this file')
    .option('--sql <file>', 'write the steps to this file as SQL')
    .action(
      action<{ out?: string; sql?: string }, [string]>(async ({ api, print, options: { out, sql } }, given) => {
        const path = await documentPath(api, given);
        const checks = await api.get(`${path}/checks`);
        if (out && !checks.proposal) throw new Refusal('invalid', `${checks.name} is not held, so it has no proposal.`);
        if (out) writeLocal(out, checks.proposal?.yaml ?? '');
        if (sql) writeLocal(sql, await api.download(`${path}/sql`));
        print(checks, ({ proposal, sha256 }) => [
          showChecks(checks),
          proposal && [
            '',
            out ? `The proposal is saved as ${out}.` : proposal.yaml,
            proposal.obstacles,
            proposal.findings,
            showQuestions(proposal.questions),
            `Confirm it with: closebook contracts confirm ${sha256.slice(0, 12)} ${proposal.basedOn === null && proposal.findings.length > 0 ? '--accept ' : ''}--reason TEXT`,
          ],
        ]);
      }),
    );
  define(contracts, 'diff <document>', "list how a file's records differ from those of the file before", [
    'contracts diff september.csv',
  ]).action(
    action<object, [string]>(async ({ api, print }, given) => {
      print(
        await api.all(`${await documentPath(api, given)}/diff`, 'differences'),
        ({ previous, counts, differences }) =>
          previous
            ? [
                differences.length > 0 &&
                  table(
                    ['Change', 'Key', 'Before', 'After'],
                    differences.map(({ change, key, before, after }) => [
                      change,
                      key,
                      before ?? UNKNOWN,
                      after ?? UNKNOWN,
                    ]),
                  ),
                `Against ${previous}: ${Object.entries(counts)
                  .map(([change, count]) => `${count} ${change}`)
                  .join(', ')}.`,
              ]
            : ['No file came before this one under its contract.'],
      );
    }),
  );
}

export function addContractCommands(program: Command): void {
  const contracts = program.command('contracts').description('how recurring exports are read and checked');
  for (const add of [addContractListing, addFileChecks, addReplies, addContractChanges]) add(contracts);

  define(program, 'blank', "write one of Closebook's own tables, empty, to fill in", [
    'blank records --out records.xlsx',
  ])
    .addArgument(new Argument('<table>').choices(['records', 'scope', 'entities', 'factors']))
    .requiredOption('--out <file>', 'a name that ends in .xlsx or .csv')
    .action(
      action<{ out: string }, ['records' | 'scope' | 'factors']>(async ({ print, options: { out } }, name) => {
        const { blankTable, OWN_TABLES } = await import('../../readers/tables/own/templates.ts');
        writeLocal(out, await blankTable(OWN_TABLES[name], /\.xlsx$/i.test(out) ? 'xlsx' : 'csv'));
        print({ out }, () => [`Saved as ${out}.`]);
      }),
    );
}
