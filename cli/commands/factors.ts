import type { Command } from 'commander';
import type { Effect } from '../../domain/emissions/factor-effects.ts';
import { workingOf } from '../../domain/emissions/factor-wording.ts';
import { figure, listed } from '../../domain/shared/wording.ts';
import type { Added } from '../../queries/factor-effects.ts';
import { action, define, type Lines } from '../define.ts';
import { localFile } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';
import { signed } from '../show.ts';

const showEffects = (effects: readonly Effect[]): Lines =>
  effects.length === 0
    ? ['No month takes another factor.']
    : table(
        ['Month', 'Meters>', 'kg CO2e before>', 'After>', 'Difference>', 'Market-based>', ''],
        effects.map(({ period, meters, before, after, kgCo2e, marketKgCo2e, approvedVersion }) => [
          period,
          String(meters),
          before === null ? UNKNOWN : figure(before),
          after === null ? UNKNOWN : figure(after),
          signed(kgCo2e),
          signed(marketKgCo2e),
          approvedVersion ? `version ${approvedVersion} stays as approved` : '',
        ]),
      );

const showAdded = ({ added, effects, notes = [] }: Added, dryRun = false): Lines => [
  `Factors ${dryRun ? 'that would be ' : ''}added: ${added}.`,
  notes.map((note) => `! ${note}`),
  showEffects(effects),
];

function addStatements(factors: Command): void {
  const stated = (kind: string, description: string, example: string): Command =>
    define(factors, kind, description, [`factors ${kind} ${example}`])
      .requiredOption('--from <day>', 'the first day that it serves')
      .requiredOption('--to <day>', 'the last day')
      .requiredOption('--source <text>', 'where it is stated')
      .action(
        action<Record<string, string>>(async ({ api, print, options }) => {
          const { meter, region, kgCo2e, renewableShare, percent, from, to, source } = options;
          const given = {
            kind,
            meter,
            region: region?.toUpperCase(),
            kgCo2e,
            renewableShare,
            percent,
            from,
            to,
            source,
          };
          print(await api.post('/factors/stated', given), showAdded);
        }),
      );
  const year = '--from 2026-01-01 --to 2026-12-31';
  stated(
    'supplier',
    "add a supplier's rate, for market-based Scope 2",
    `--meter WH --kg-co2e 0.12 ${year} --source "Contract 44"`,
  )
    .requiredOption('--meter <name>', 'the meter that is supplied')
    .requiredOption('--kg-co2e <rate>', 'per kWh');
  stated(
    'residual',
    'add a residual mix, for market-based Scope 2',
    `--region DE --kg-co2e 0.72 ${year} --source "AIB 2025"`,
  )
    .requiredOption('--region <region>')
    .requiredOption('--kg-co2e <rate>', 'per kWh')
    .option('--renewable-share <fraction>', 'the share that is renewable by law, such as 0.18195');
  stated(
    'green-power',
    "state the share of a meter's supply that is green power",
    `--meter WH --percent 50 ${year} --source "Contract 44"`,
  )
    .requiredOption('--meter <name>')
    .requiredOption('--percent <percent>', 'of what the meter buys');
  stated(
    'co2-share',
    'state the share of CO2 in a shielding gas',
    `--meter Weld --percent 18 ${year} --source "Data sheet"`,
  )
    .requiredOption('--meter <name>')
    .requiredOption('--percent <percent>', 'by volume');
}

function addTasks(factors: Command): void {
  define(factors, 'tasks', 'list the provisional factors in use, with who must settle them', ['factors tasks']).action(
    action(async ({ api, print }) => {
      print(await api.get('/factors/tasks'), ({ tasks }) => [
        tasks.length === 0 && 'No provisional factor is in use.',
        tasks.map(({ factor, message, owner, due, meters, periods, kgCo2e }) => [
          `${factor}: ${owner}, due ${due}`,
          `  ${message}`,
          `  ${figure(kgCo2e, 0)} kg CO2e for ${listed(meters)}, in ${listed(periods)}`,
        ]),
      ]);
    }),
  );
  define(factors, 'assign <factor>', 'say who must settle a provisional factor, and by when', [
    'factors assign chemistry/acetylene/m3 --owner sam@example.com --due 2027-03-31',
  ])
    .requiredOption('--owner <who>')
    .requiredOption('--due <day>')
    .action(
      action<{ owner: string; due: string }, [string]>(async ({ api, print, options: { owner, due } }, factor) => {
        print(await api.post('/factors/tasks', { factor, owner, due }), () => [
          `${factor} is with ${owner}, due ${due}.`,
        ]);
      }),
    );
}

export function addFactorCommands(factors: Command): void {
  define(factors, 'import <file>', "add the organisation's own factors, which outrank the built-in ones", [
    'factors import factors.csv --dry-run',
    'factors import factors.csv',
  ])
    .option('--dry-run', 'show the effect on every month, and add nothing')
    .action(
      action<{ dryRun?: true }, [string]>(async ({ api, print, options: { dryRun } }, path) => {
        print(await api.upload('/factors/import', [localFile(path)], { dryRun: dryRun && 'true' }), (result) =>
          showAdded(result, dryRun),
        );
      }),
    );
  define(factors, 'list', 'list the current factors', [
    'factors list --region AU-SA --activity diesel --on 2026-09-01 --working',
  ])
    .option('--region <region>')
    .option('--activity <activity>')
    .option('--on <day>', 'only those that serve this day')
    .option('--working', 'show how each comes about')
    .action(
      action<{ region?: string; activity?: string; on?: string; working?: true }>(
        async ({ api, print, options: { region, activity, on, working } }) => {
          print(await api.all('/factors', 'factors', { region, activity, on }), (all) => {
            const [heading, ...rows] = table(
              ['Id', 'Version>', 'Region', 'From', 'To', 'kg CO2e>', 'Per', 'Status', 'Source'],
              all.factors.map((each) => [
                each.id,
                String(each.version),
                each.region,
                each.from,
                each.to,
                each.kgCo2e,
                each.unit,
                [
                  each.status,
                  each.market && 'market-based',
                  each.meter && `for ${each.meter}`,
                  each.unconfirmed && 'unconfirmed',
                ]
                  .filter(Boolean)
                  .join(', '),
                each.source,
              ]),
            );
            return [
              heading,
              all.factors.map((each, i) => [rows[i], working && workingOf(each).map((line) => `  ${line}`)]),
            ];
          });
        },
      ),
    );
  define(factors, 'withdraw <id>', 'withdraw one of your own factors, so that the next best serves', [
    'factors withdraw grid-2026 --reason "Entered for the wrong state"',
  ])
    .requiredOption('--reason <text>')
    .action(
      action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, factor) => {
        print(await api.post('/factors/withdraw', { factor, reason }), ({ effects }) => [
          `${factor} is withdrawn.`,
          showEffects(effects),
        ]);
      }),
    );
  addStatements(factors);
  define(factors, 'changes', 'show what each new factor or edition did to every month', ['factors changes']).action(
    action(async ({ api, print }) => {
      print(await api.get('/factors/changes'), ({ changes }) => [
        changes.length === 0 && 'No change of factors has moved a figure.',
        changes.map(({ at, by, factors, effects }) => [
          `${at.slice(0, 10)}, ${by?.name ?? 'with an upgrade'}: ${listed(factors)}`,
          showEffects(effects),
          '',
        ]),
      ]);
    }),
  );
  addTasks(factors);
}
