import type { Command } from 'commander';
import { whoseInWords } from '../../domain/meters/share.ts';
import { spanName } from '../../domain/shared/wording.ts';
import { action, define, REASON } from '../define.ts';
import { localFile } from '../files.ts';
import { table } from '../output.ts';
import { addRenamingCommands } from './renaming.ts';

function addScopeCommands(scope: Command): void {
  define(scope, 'import <file>', 'add or change sites and meters; rows left out stay as they are', [
    'scope import meters.csv',
  ])
    .option('--move', 'let a row take a meter to another site, with its history')
    .action(
      action<{ move?: true }, [string]>(async ({ api, print, options }, path) => {
        print(
          await api.upload('/meters/import', [localFile(path)], { move: options.move }),
          ({ added, changed, meters, changes, notes = [] }) => [
            changes,
            `Meters: ${added} added, ${changed} changed, ${meters} in all.`,
            notes.map((note) => `! ${note}`),
          ],
        );
      }),
    );
  define(scope, 'list', 'list the meters', ['scope list']).action(
    action(async ({ api, print }) => {
      print(await api.all('/meters', 'meters'), ({ meters }) =>
        table(
          ['Site', 'Region', 'Meter', 'Activity', 'From', 'To', 'Account', 'Aliases', ''],
          meters.map((each) => [
            each.site,
            each.region,
            each.meter,
            each.activity,
            each.from,
            each.to ?? '',
            each.account ?? '',
            each.aliases.map(({ name }) => name).join('; '),
            whoseInWords(each),
          ]),
        ),
      );
    }),
  );
}

function addPolicyCommands(policy: Command): void {
  define(policy, 'set <name> <value>', 'record what the organisation has agreed', [
    'policy set allocation days --reason "Agreed with finance"',
    'policy set allocation end-month --meter WH --reason "As finance books it"',
    'policy set estimate-gaps recent-average --reason "For the scheduled close"',
    'policy set check-rise 30 --reason "Our sites are seasonal"',
    'policy set time-zone Australia/Adelaide --reason "Head office"',
  ])
    .option('--meter <name>', 'for allocation: only this meter; the value none ends that')
    .requiredOption(...REASON)
    .action(
      action<{ reason: string; meter?: string }, [string, string]>(
        async ({ api, print, options: { reason, meter } }, name, value) => {
          print(await api.post('/policies', { name, value, meter, reason }), () => [
            `${name}${meter ? ` for ${meter}` : ''} is now ${value}.`,
          ]);
        },
      ),
    );
  define(policy, 'list', 'list the policies in force', ['policy list']).action(
    action(async ({ api, print }) => {
      print(await api.get('/policies'), ({ policies }) =>
        table(
          ['Policy', 'Value', 'By', 'On', 'Why'],
          policies.map(({ name, meter, days, value, by, at, reason }) => [
            [name, meter, days && spanName(days)].filter(Boolean).join(', '),
            value,
            by.name,
            at.slice(0, 10),
            reason,
          ]),
        ),
      );
    }),
  );
}

export function addSettingsCommands(program: Command): void {
  const scope = program.command('scope').description('the sites and meters that are reported');
  addScopeCommands(scope);
  addRenamingCommands(scope);
  addPolicyCommands(program.command('policy').description('agreed methods'));
}
