import { type Command, Option } from 'commander';
import { figure } from '../../domain/shared/wording.ts';
import type { Api } from '../api.ts';
import { action, define } from '../define.ts';
import { localFile } from '../files.ts';
import { table } from '../output.ts';

export function addEntityCommands(entities: Command): void {
  define(entities, 'import <file>', 'add or change entities; those left out stay as they are', [
    'entities import entities.csv',
  ]).action(
    action<object, [string]>(async ({ api, print }, path) => {
      print(await api.upload('/entities/import', [localFile(path)]), ({ added, changed, entities, notes = [] }) => [
        `Entities: ${added} added, ${changed} changed, ${entities} in all.`,
        notes.map((note) => `! ${note}`),
      ]);
    }),
  );
  define(entities, 'list', 'list them, with the percentage that each approach counts', ['entities list']).action(
    action(async ({ api, print }) => {
      print(await api.get('/entities'), ({ entities }) =>
        table(
          [
            'Entity',
            'Category',
            'Interest>',
            'Held through',
            'From',
            'To',
            'Meters>',
            'Operational>',
            'Financial>',
            'Equity>',
          ],
          entities.map(({ entity, category, interest, heldThrough, from, to, meters, counts }) => [
            ...[entity, category, `${interest}%`, heldThrough ?? '', from ?? '', to ?? '', String(meters)],
            ...Object.values(counts).map((percent) => `${figure(percent)}%`),
          ]),
        ),
      );
    }),
  );
  define(entities, 'remove <entity>', 'remove one that was entered by mistake', ['entities remove "Acme Ltd"']).action(
    action<object, [string]>(async ({ api, print }, entity) => {
      print(await api.post('/entities/remove', { entity }), (result) => [`${result.entity} is removed.`]);
    }),
  );
}

const MONTHS = ['<months>', '2026-09, FY2026, FY2026-Q1, or 2025-07..2026-06'] as const;
const COUNTRY = ['--country <code>', "for one country's operations only, such as GB"] as const;

async function monthsNamed(api: Api, written: string): Promise<{ from: string; to: string }> {
  const { parseMonths } = await import('../../domain/inventory/months.ts');
  const start = (await api.get('/policies')).policies.find(({ name }) => name === 'year-start');
  const months = parseMonths(written, Number(start?.value ?? 1));
  return { from: months[0] as string, to: months.at(-1) as string };
}

export function addDenominatorCommands(denominators: Command): void {
  define(denominators, 'set <name>', 'enter or replace a figure', [
    'denominators set revenue FY2026 48.2 --unit "AUD million"',
    'denominators set "floor area" FY2026 12500 --unit m2',
  ])
    .argument(...MONTHS)
    .argument('<value>', 'a plain decimal')
    .option('--unit <unit>', 'needed the first time')
    .addOption(
      new Option('--kind <kind>', 'months of a total add up; those of a level are averaged').choices([
        'total',
        'level',
      ]),
    )
    .option(...COUNTRY)
    .action(
      action<{ unit?: string; kind?: 'total' | 'level'; country?: string }, [string, string, string]>(
        async ({ api, print, options: { unit, kind, country } }, name, months, value) => {
          const body = { name, value, unit, kind, country, ...(await monthsNamed(api, months)) };
          print(await api.post('/denominators', body), (set) => [
            `${set.name} is ${figure(set.value ?? '0', 9)} ${set.unit} for ${set.from} to ${set.to}, as a ${set.kind}.`,
          ]);
        },
      ),
    );
  define(denominators, 'remove <name>', 'take a figure back', ['denominators remove revenue FY2026'])
    .argument(...MONTHS)
    .option(...COUNTRY)
    .action(
      action<{ country?: string }, [string, string]>(async ({ api, print, options: { country } }, name, months) => {
        const body = { name, value: null, country, ...(await monthsNamed(api, months)) };
        print(await api.post('/denominators', body), ({ from, to }) => [`${name} is taken back for ${from} to ${to}.`]);
      }),
    );
  define(denominators, 'list', 'list the figures', ['denominators list']).action(
    action(async ({ api, print }) => {
      print(await api.get('/denominators'), ({ denominators }) =>
        table(
          ['Name', 'Country', 'From', 'To', 'Value>', 'Unit', 'Kind', 'By'],
          denominators.map(({ name, country = '', from, to, value, unit, kind, by }) => [
            ...[name, country, from, to, figure(value ?? '0', 9), unit, kind, by.name],
          ]),
        ),
      );
    }),
  );
}
