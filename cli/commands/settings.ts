import type { Command } from 'commander';
import type { z } from 'zod';
import type { scopeResult } from '../../api/routes/settings.ts';
import type { Factors, Meters, PolicyList } from '../../reports/settings.ts';
import { action, define, REASON } from '../define.ts';
import { localFile } from '../files.ts';
import { table } from '../output.ts';

function addScopeCommands(scope: Command): void {
  define(scope, 'import <file>', 'add or change sites and meters; rows left out stay as they are', [
    'scope import meters.csv',
  ]).action(
    action<object, [string]>(async ({ api, print }, path) => {
      print(
        await api.upload<z.infer<typeof scopeResult>>('/meters/import', [localFile(path)]),
        ({ added, changed, meters }) => [`Meters: ${added} added, ${changed} changed, ${meters} in all.`],
      );
    }),
  );
  define(scope, 'list', 'list the meters', ['scope list']).action(
    action(async ({ api, print }) => {
      print(await api.all<Meters>('/meters', 'meters'), ({ meters }) =>
        table(
          ['Site', 'Region', 'Meter', 'Activity', 'From', 'To', 'Account', 'Aliases'],
          meters.map((each) => [
            each.site,
            each.region,
            each.meter,
            each.activity,
            each.from,
            each.to ?? '',
            each.account ?? '',
            each.aliases.map(({ name }) => name).join('; '),
          ]),
        ),
      );
    }),
  );
}

function addFactorCommands(factors: Command): void {
  define(factors, 'import <file>', "add the organisation's own factors, which outrank the built-in ones", [
    'factors import factors.csv',
  ]).action(
    action<object, [string]>(async ({ api, print }, path) => {
      print(await api.upload<{ added: number }>('/factors/import', [localFile(path)]), ({ added }) => [
        `Factors added: ${added}.`,
      ]);
    }),
  );
  define(factors, 'list', 'list the current factors', ['factors list --region AU-SA --activity electricity'])
    .option('--region <region>')
    .option('--activity <activity>')
    .action(
      action<{ region?: string; activity?: string }>(async ({ api, print, options: { region, activity } }) => {
        print(await api.all<Factors>('/factors', 'factors', { region, activity }), (all) =>
          table(
            ['Id', 'Version>', 'Region', 'From', 'To', 'kg CO2e>', 'Per', 'Status', 'Source'],
            all.factors.map((each) => [
              each.id,
              String(each.version),
              each.region,
              each.from,
              each.to,
              each.kgCo2e,
              each.unit,
              each.status,
              each.source,
            ]),
          ),
        );
      }),
    );
}

function addPolicyCommands(policy: Command): void {
  define(policy, 'set <name> <value>', 'record what the organisation has agreed', [
    'policy set allocation days --reason "Agreed with finance"',
    'policy set time-zone Australia/Adelaide --reason "Head office"',
  ])
    .requiredOption(...REASON)
    .action(
      action<{ reason: string }, [string, string]>(async ({ api, print, options: { reason } }, name, value) => {
        print(await api.post('/policies', { name, value, reason }), () => [`${name} is now ${value}.`]);
      }),
    );
  define(policy, 'list', 'list the policies in force', ['policy list']).action(
    action(async ({ api, print }) => {
      print(await api.get<PolicyList>('/policies'), ({ policies }) =>
        table(
          ['Policy', 'Value', 'By', 'On', 'Why'],
          policies.map(({ name, value, by, at, reason }) => [name, value, by.name, at.slice(0, 10), reason]),
        ),
      );
    }),
  );
}

export function addSettingsCommands(program: Command): void {
  addScopeCommands(program.command('scope').description('the sites and meters that are reported'));
  addFactorCommands(program.command('factors').description('emission factors'));
  addPolicyCommands(program.command('policy').description('agreed methods'));
}
