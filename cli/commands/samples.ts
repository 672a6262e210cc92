import type { Command } from 'commander';
import { conclusionOf } from '../../domain/audit/sampling/evaluation.ts';
import { type Draw, type Mark, marksByItem } from '../../domain/audit/sampling/sample.ts';
import { tonnes } from '../../domain/audit/wording.ts';
import { amount, counted, placeName } from '../../domain/shared/wording.ts';
import { action, define, type Invocation, type Lines, wholeNumber } from '../define.ts';
import { table } from '../output.ts';

export const SUBJECT = ['<period>', 'a month as YYYY-MM, a year as FY2026, or a quarter as FY2026-Q1'] as const;
export const VERSION = ['--version <number>', 'the version (default: the last)', wholeNumber] as const;

export type Sizing = Partial<Record<'size' | 'confidence' | 'tolerable' | 'expected', string>>;

export const withSizing = (command: Command): Command =>
  command
    .option('--size <number>', 'the size of the sample (default: from the next three)', wholeNumber)
    .option('--confidence <percent>', 'default: 95')
    .option('--tolerable <percent>', 'the error that is tolerable, of the emissions (default: 5)')
    .option('--expected <percent>', 'the error that is expected (default: 0)');

export function showDraw(
  { plan, records, bookKgCo2e, deductedKgCo2e, interval, items }: Draw,
  marks: readonly Mark[] = [],
): Lines {
  const last = marksByItem(marks);
  const marked = (mark: Mark | undefined): string =>
    mark?.right ? amount(mark.right.quantity, mark.right.unit) : mark ? 'agreed' : '';
  return [
    `Number ${plan.number}, size ${plan.size}: ${counted(items.length, 'item')} of ${counted(records, 'record')} with ${tonnes(bookKgCo2e)} t CO2e, one in every ${tonnes(interval)} t.`,
    deductedKgCo2e !== '0' &&
      `The approved figure is ${tonnes(deductedKgCo2e)} t less, for credits and tenants' use. Those cannot be drawn, so test them apart.`,
    table(
      ['Item>', 'Record>', 'Meter', 'What', 'Original', 'Quantity>', 't CO2e>', marks.length > 0 ? 'Right value' : ''],
      items.map(({ item, record, meter, name, document, place, book, kgCo2e }) => [
        ...[String(item), String(record), meter, name, `${document.slice(0, 12)} ${placeName(place)}`],
        ...[`${book.quantity} ${book.unit}`, tonnes(kgCo2e), marked(last.get(item))],
      ]),
    ),
  ];
}

async function showSample({ api, print }: Invocation<object>, id: string | number): Promise<void> {
  print(await api.get(`/samples/${id}`), (sample) => [
    `Sample ${id}`,
    showDraw(sample, sample.marks),
    conclusionOf(sample),
  ]);
}

export function addSampleCommands(program: Command): void {
  const sample = program.command('sample').description('monetary-unit samples of an approved month, quarter or year');
  withSizing(
    define(sample, 'draw', 'draw a sample, seeded by the seal and your number', ['sample draw FY2026 --number 48213']),
  )
    .argument(...SUBJECT)
    .requiredOption('--number <number>', 'any number that you choose after the approval', wholeNumber)
    .option('--distribution <name>', 'poisson (the default) or binomial, for the upper limit')
    .option(...VERSION)
    .action(
      action<Sizing & { number: string; distribution?: string; version?: string }, [string]>(async (call, subject) => {
        const { number, size, confidence, tolerable, expected, distribution, version } = call.options;
        const plan = { number, size, confidence, tolerable, expected, distribution, version };
        await showSample(call, (await call.api.post(`/audit/${encodeURIComponent(subject)}/samples`, plan)).sample);
      }),
    );
  define(sample, 'list', 'list every sample drawn from a version', ['sample list FY2026'])
    .argument(...SUBJECT)
    .option(...VERSION)
    .action(
      action<{ version?: string }, [string]>(async ({ api, print, options: { version } }, subject) =>
        print(await api.get(`/audit/${encodeURIComponent(subject)}/samples`, { version }), ({ samples }) => [
          samples.length === 0 && 'No sample has been drawn.',
          samples.map(
            (each) => `Sample ${each.id}, number ${each.plan.number}, by ${each.by.name}. ${conclusionOf(each)}`,
          ),
        ]),
      ),
    );
  define(sample, 'show', 'show its items, and its result once all are marked', ['sample show 1'])
    .argument('<sample>', 'its id', wholeNumber)
    .action(action<object, [string]>(showSample));
  define(sample, 'mark', 'mark an item as agreed, or give its right quantity', [
    'sample mark 1 4',
    'sample mark 1 5 --quantity 11090',
  ])
    .argument('<sample>', 'its id', wholeNumber)
    .argument('<item>', 'its number in the sample', wholeNumber)
    .option('--quantity <quantity>', 'the right one, for the whole record')
    .option('--unit <unit>', "default: the bill's")
    .option('--note <text>')
    .action(
      action<{ quantity?: string; unit?: string; note?: string }, [string, string]>(
        async ({ api, print, options }, id, item) => {
          const { quantity, unit, note } = options;
          await api.post(`/samples/${id}/marks`, { item: Number(item), quantity, unit, note });
          print(await api.get(`/samples/${id}`), (marked) => [conclusionOf(marked)]);
        },
      ),
    );
}
