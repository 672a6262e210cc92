import type { Command } from 'commander';
import { type AuditQuery, STATUS_NAMES } from '../../domain/audit/query.ts';
import { signed } from '../../domain/audit/wording.ts';
import { amount } from '../../domain/shared/wording.ts';
import { action, define, type Lines, wholeNumber } from '../define.ts';
import { SUBJECT } from './samples.ts';

const show = (query: AuditQuery): Lines => [
  `Query ${query.id}, on ${query.about}. ${STATUS_NAMES[query.status]}.`,
  `  ${signed(query)}: ${query.text}`,
  query.steps.map(
    (step) => `  ${signed(step)}: ${step.text}${step.kgCo2e ? ` (${amount(step.kgCo2e, 'kg CO2e')})` : ''}`,
  ),
];

const ID = ['<query>', 'its id', wholeNumber] as const;

export function addQueryCommands(program: Command): void {
  const query = program.command('query').description("an auditor's questions; they change no figure");
  define(query, 'raise', 'ask about a period, a meter or a record', [
    'query raise FY2026 --record 412 --text "The bill shows 11,090 kWh"',
  ])
    .argument(...SUBJECT)
    .option('--meter <meter>')
    .option('--record <id>', 'as trace and sample show it', wholeNumber)
    .requiredOption('--text <text>')
    .action(
      action<{ meter?: string; record?: string; text: string }, [string]>(
        async ({ api, print, options: { meter, record, text } }, subject) =>
          print(
            await api.post('/queries', { subject, meter, record: record ? Number(record) : undefined, text }),
            show,
          ),
      ),
    );
  define(query, 'list [period]', 'list the queries with their answers', ['query list FY2026']).action(
    action<object, [string | undefined]>(async ({ api, print }, subject) =>
      print(await api.all('/queries', 'queries', { subject }), ({ queries }) => [
        queries.length === 0 && 'There is no query.',
        queries.map(show),
      ]),
    ),
  );
  define(query, 'reply', 'answer a query or, as the auditor, ask further', ['query reply 1 --text "A typing slip"'])
    .argument(...ID)
    .requiredOption('--text <text>')
    .action(
      action<{ text: string }, [string]>(async ({ api, print, options: { text } }, id) =>
        print(await api.post(`/queries/${id}/replies`, { text }), show),
      ),
    );
  define(query, 'close', 'close a query', ['query close 1 finding --text "Overstated by 810 kWh" --kg 405'])
    .argument(...ID)
    .argument('<outcome>', 'resolved or finding')
    .requiredOption('--text <text>')
    .option('--kg <kg>', "a finding's misstatement in kg CO2e; an overstatement is positive")
    .action(
      action<{ text: string; kg?: string }, [string, string]>(
        async ({ api, print, options: { text, kg } }, id, outcome) =>
          print(await api.post(`/queries/${id}/close`, { outcome, text, kgCo2e: kg }), show),
      ),
    );
}
