import { type Command, Option } from 'commander';
import type { EnergyUnit } from '../../domain/inventory/amounts.ts';
import type { Approach } from '../../domain/inventory/entities.ts';
import type { Gas } from '../../domain/inventory/gases.ts';
import type { Grouping } from '../../domain/inventory/inventory.ts';
import { action, define, wholeNumber } from '../define.ts';
import { addDenominatorCommands, addEntityCommands } from './entities.ts';

// These bring the schemas with them, so they load only when one of these commands runs.
const shows = (): Promise<typeof import('../show-inventory.ts')> => import('../show-inventory.ts');

const choice = (flags: string, description: string, choices: string[]): Option =>
  new Option(flags, description).choices(choices);
export const approach = (): Option =>
  choice('--approach <approach>', 'without it, that of the policy', [
    'operational-control',
    'financial-control',
    'equity-share',
  ]);
export const LATEST = ['--latest', "each month's latest view, in place of its approved version"] as const;
const YEAR = ['<year>', 'FY2026 (the year that ends in 2026), or 2025-07..2026-06'] as const;

interface InventoryOptions extends Partial<Record<'entity' | 'site' | 'country' | 'activity' | 'meter', string>> {
  approach?: Approach;
  by?: Grouping;
  gas?: Gas;
  latest?: boolean;
  calorific?: 'gross' | 'net';
  energy: EnergyUnit;
}

function addInventoryCommand(program: Command): void {
  const command = define(program, 'inventory', 'emissions and energy by entity, site, country, activity or gas', [
    'inventory FY2026 --by entity --approach equity-share',
    'inventory FY2026-Q1 --site Warehouse --by meter --energy GJ',
    'inventory 2026-09 --latest',
  ])
    .argument('<months>', '2026-09, FY2026, FY2026-Q1, or 2025-07..2026-06')
    .addOption(approach())
    .addOption(
      choice('--by <group>', 'site, if left out', ['entity', 'site', 'country', 'activity', 'gas', 'meter', 'month']),
    )
    .option(...LATEST)
    .addOption(choice('--energy <unit>', 'JSON is always in kWh', ['kWh', 'MWh', 'GJ']).default('MWh'))
    .addOption(choice('--calorific <basis>', "of a fuel's energy; gross, if left out", ['gross', 'net']));
  for (const name of ['entity', 'site', 'country', 'activity', 'meter', 'gas'])
    command.option(`--${name} <name>`, `only this ${name}`);
  command.action(
    action<InventoryOptions, [string]>(async ({ api, print, options }, months) => {
      const { approach, by, latest, calorific, entity, site, country, activity, meter, gas, energy } = options;
      const query = { approach, by, latest, calorific, entity, site, country, activity, meter, gas };
      const { showInventory } = await shows();
      print(await api.all(`/inventory/${encodeURIComponent(months)}`, 'groups', query), (all) =>
        showInventory(all, energy),
      );
    }),
  );
}

function addDisclosureCommands(disclosure: Command): void {
  define(disclosure, 'list', 'list the filings that can be prepared for a year', ['disclosure list FY2026'])
    .argument(...YEAR)
    .action(
      action<object, [string]>(async ({ api, print }, year) => {
        print(await api.get(`/disclosures/${encodeURIComponent(year)}`), (await shows()).showDisclosures);
      }),
    );
  define(disclosure, 'report', "show a year's disclosure", [
    'disclosure report FY2026 nger',
    'year submit FY2026@nger',
    'disclosure report FY2026 nger --version 1',
  ])
    .argument(...YEAR)
    .argument('<profile>', 'see "disclosure list"')
    .option('--version <number>', 'an approved version; without it, the draft', wholeNumber)
    .action(
      action<{ version?: string }, [string, string]>(async ({ api, print, options: { version } }, year, profile) => {
        const report = await api.get(`/disclosures/${encodeURIComponent(year)}/${encodeURIComponent(profile)}`, {
          version,
        });
        print(report, (await shows()).showDisclosure);
      }),
    );
  define(disclosure, 'bridge <from> <to>', 'show why two disclosures differ', [
    'disclosure bridge FY2026@nger FY2026@aasb-s2',
  ]).action(
    action<object, [string, string]>(async ({ api, print }, from, to) => {
      print(await api.get('/bridge', { from, to }), (await shows()).showBridge);
    }),
  );
}

export function addInventoryCommands(program: Command): void {
  addEntityCommands(program.command('entities').description('the companies of a group'));
  addInventoryCommand(program);
  define(program, 'base-year', "the base year as filed, and recalculated for a year's structure", ['base-year FY2026'])
    .argument(...YEAR)
    .addOption(approach())
    .option(...LATEST)
    .action(
      action<Pick<InventoryOptions, 'approach' | 'latest'>, [string]>(
        async ({ api, print, options: { approach, latest } }, year) => {
          print(
            await api.get(`/base-year/${encodeURIComponent(year)}`, { approach, latest }),
            (await shows()).showBaseYear,
          );
        },
      ),
    );
  define(program, 'target', 'the path from the base year to the target', [
    'policy set target "42% by FY2030" --reason "Agreed by the board"',
    'target',
  ]).action(action(async ({ api, print }) => print(await api.get('/target'), (await shows()).showTarget)));
  addDenominatorCommands(program.command('denominators').description('revenue, output or area, for intensity'));
  addDisclosureCommands(program.command('disclosure').description('figures for a filing, such as NGER or SECR'));
}
