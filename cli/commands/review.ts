import { type Command, Option } from 'commander';
import { usedBetween } from '../../domain/records/dial.ts';
import { amount, figure, placeName, spanName } from '../../domain/shared/wording.ts';
import type { ChoiceEffect } from '../../queries/choice-effect.ts';
import type { ItemDetail } from '../../queries/item-detail.ts';
import type { Items } from '../../queries/items.ts';
import { action, define, type Lines, period, REASON, wholeNumber } from '../define.ts';
import { readJson } from '../files.ts';
import { table } from '../output.ts';

const TAKES_VALUE: Record<string, string> = { 'set-unit': 'UNIT', 'map-to': 'METER', 'add-meter': 'SITE' };

const showItem = ({ id, kind, message, choices, periods }: Items['items'][number]): Lines => [
  `${id}  ${kind}  ${[...new Set([periods[0], periods.at(-1)])].filter(Boolean).join(' to ')}`,
  `  ${message}`,
  kind === 'allocation'
    ? '  Settle it with: closebook policy set allocation days --reason TEXT'
    : `  Choices: ${choices.map((choice) => (TAKES_VALUE[choice] ? `${choice} --value ${TAKES_VALUE[choice]}` : choice)).join(', ')}`,
  '',
];

const showCandidate = ({ original, invoice, document, place, ...days }: ItemDetail['held'][number]): string =>
  `  ${[amount(original.quantity, original.unit), spanName(days), invoice, document.name, placeName(place)].filter(Boolean).join(', ')}`;

const showEffect = ({ choice, quantities, kgCo2e, months, raises }: ChoiceEffect): Lines => [
  `${choice}: ${quantities.map(({ quantity, unit }) => amount(quantity, unit)).join(', ') || 'no quantity moves'}`,
  kgCo2e === null && '  No factor applies to it yet.',
  months.map(({ period, before, after }) => `  ${period}: from ${figure(before)} to ${figure(after)} kg CO2e`),
  raises.map((question) => `  Then asks: ${question}`),
];

export const showUndoable = ({ item }: { item: string }): Lines => [
  `Done. To undo it: closebook review undo ${item} --reason TEXT`,
];

interface DecideOptions {
  reason: string;
  value?: string;
  name?: string;
  region?: string;
  activity?: string;
  another?: true;
  correction?: string;
}

function addItemCommands(review: Command): void {
  define(review, 'list', 'list the open items', ['review list', 'review list --period 2026-09 --kind conflict'])
    .option('--period <period>', 'only those that touch this month', period)
    .option('--kind <kind>', 'only this kind')
    .option('--search <text>', 'only those whose question or meter has this text')
    .action(
      action<{ period?: string; kind?: string; search?: string }>(
        async ({ api, print, options: { period, kind, search } }) => {
          print(await api.all('/items', 'items', { period, kind, search }), ({ items }) =>
            items.length > 0
              ? [items.map(showItem), 'Decide with: closebook review decide ID CHOICE --reason TEXT']
              : ['Nothing waits for review.'],
          );
        },
      ),
    );

  define(review, 'show <id> [choice]', 'show an item with its records, and what each choice would do', [
    'review show 3fa85f64c1d2',
    'review show 9b1deb4d3b7d set-unit --value MWh',
    'review show 3fa85f64c1d2,1b9d6bcdbbfd use-new',
  ])
    .option('--value <value>', 'as for decide')
    .action(
      action<{ value?: string }, [string, string | undefined]>(
        async ({ api, print, options: { value } }, id, choice) => {
          const path = `/items/${encodeURIComponent(id)}` as const;
          if (choice) return print(await api.get(`${path}/effect`, { choice, value }), showEffect);
          print(await api.get(path), ({ item, held, others, effects }) => [
            showItem(item),
            others.length > 0 && ['Counts now', others.map(showCandidate)],
            held.length > 0 && ['In question', held.map(showCandidate), ''],
            effects.map(showEffect),
          ]);
        },
      ),
    );

  define(review, 'decide <id> <choice>', 'answer an item, or several with commas between their ids', [
    'review decide 3fa85f64c1d2 duplicate --reason "The same bill, sent twice"',
    'review decide 9b1deb4d3b7d set-unit --value MWh --reason "Confirmed by the supplier"',
    'review decide 1b9d6bcdbbfd add-meter --value Depot --region AU-SA --activity diesel --reason "New tank"',
  ])
    .requiredOption(...REASON)
    .option('--value <value>', 'the unit for set-unit, the meter for map-to, or the site for add-meter')
    .option('--name <name>', "add-meter: the meter's name, if not the one in the records")
    .option('--region <region>', "add-meter: the site's region")
    .option('--activity <activity>', 'add-meter: what it supplies')
    .option('--correction <file>', 'confirm: a JSON file that says how the proposal should differ')
    .option('--another', 'add-meter: it really is a second meter for its site and activity')
    .action(
      action<DecideOptions, [string, string]>(
        async (
          { api, print, options: { reason, value, name, region, activity, another, correction } },
          ids,
          choice,
        ) => {
          const meter = choice === 'add-meter' ? { meter: name, region, activity, another } : undefined;
          print(
            await api.post('/decisions', {
              items: ids.split(','),
              choice,
              reason,
              value,
              meter,
              correction: correction && readJson(correction),
            }),
            ({ decided }) => [`Decided ${decided.join(', ')}: ${choice}.`],
          );
        },
      ),
    );

  define(review, 'undo <id>', 'undo a decision, which opens its item again', [
    'review undo 3fa85f64c1d2 --reason "They were two deliveries after all"',
  ])
    .requiredOption(...REASON)
    .action(
      action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, id) => {
        print(await api.post(`/items/${encodeURIComponent(id)}/undo`, { reason }), () => [
          `The decision on ${id} is undone.`,
        ]);
      }),
    );

  define(review, 'history', 'list the decisions made', ['review history --period 2026-09'])
    .option('--period <period>', 'only those that touch this month', period)
    .action(
      action<{ period?: string }>(async ({ api, print, options: { period } }) => {
        print(await api.all('/decisions', 'decisions', { period }), ({ decisions }) =>
          table(
            ['Item', 'Kind', 'Choice', 'By', 'On', 'Why'],
            decisions.map(({ item, kind, choice, value, by, at, reason, undone }) => [
              item,
              kind,
              [choice, value].filter(Boolean).join(' '),
              by.name,
              at.slice(0, 10),
              undone ? `${reason} (undone by ${undone.by.name}: ${undone.reason})` : reason,
            ]),
          ),
        );
      }),
    );
}

function addRecordCommands(record: Command): void {
  define(record, 'add <meter>', 'enter a figure by hand; a quantity of 0 declares a month nil', [
    'record add Warehouse --start 2026-09-01 --end 2026-09-30 --quantity 12400 --unit kWh --estimated --reason "Last year plus 3%"',
    'record add Depot --start 2026-09-01 --end 2026-09-30 --first 48210 --last 48420.5 --unit kWh --reason "Read on site"',
  ])
    .requiredOption('--start <date>')
    .option('--end <date>', 'the last day covered (default: the start)')
    .addOption(new Option('--quantity <number>', 'what was used or delivered').conflicts(['first', 'last']))
    .option('--first <reading>', 'in place of a quantity: the number on the meter at the start')
    .option('--last <reading>', 'and at the end')
    .requiredOption('--unit <unit>')
    .option('--estimated', 'it is an estimate, which a later bill replaces')
    .requiredOption(...REASON)
    .action(
      action<Record<string, string>, [string]>(async ({ api, print, options }, meter) => {
        const { start, end = start, first, last, unit, estimated, reason } = options;
        const dial = first && last ? { first, last } : undefined;
        const quantity = dial ? usedBetween(dial.first, dial.last) : options.quantity;
        if (!quantity) record.error('Give --quantity, or both --first and --last.');
        const records = [{ meter, start, end, quantity, dial, unit, quality: estimated ? 'estimated' : 'actual' }];
        print(await api.post('/entries', { reason, records }), ({ openItems }) => [
          `Entered for ${meter}.`,
          openItems > 0 && `Open items: ${openItems}. See them with: closebook review list`,
        ]);
      }),
    );

  define(record, 'correct', 'correct a record; its original stays in the trace', [
    'record correct 42 --quantity 11900 --reason "Misprint, confirmed by phone"',
  ])
    .argument('<id>', 'the number that trace shows', wholeNumber)
    .requiredOption(...REASON)
    .option('--quantity <number>', 'in the unit that the record was written in, unless --unit is given')
    .option('--unit <unit>')
    .option('--start <date>')
    .option('--end <date>', 'the last day covered')
    .option('--quality <quality>', 'actual or estimated')
    .action(
      action<Record<string, string>, [string]>(
        async ({ api, print, options: { reason, quantity, unit, start, end, quality } }, id) => {
          print(
            await api.post(`/records/${id}/correct`, { reason, quantity, unit, start, end, quality }),
            showUndoable,
          );
        },
      ),
    );

  define(record, 'withdraw', 'stop a record from counting', [
    'record withdraw 42 --reason "This bill is the tenant\'s"',
  ])
    .argument('<id>', 'the number that trace shows', wholeNumber)
    .requiredOption(...REASON)
    .action(
      action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, id) => {
        print(await api.post(`/records/${id}/withdraw`, { reason }), showUndoable);
      }),
    );
}

export function addReviewCommands(program: Command): void {
  addItemCommands(program.command('review').description('settle what holds data back'));
  addRecordCommands(program.command('record').description('enter, correct or withdraw a record'));
}
