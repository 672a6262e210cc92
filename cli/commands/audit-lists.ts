import type { Command } from 'commander';
import { entrySentence } from '../../domain/audit/change-log.ts';
import {
  decidedLine,
  hasNews,
  type KnownSince,
  materialitySentence,
  standingSentence,
} from '../../domain/audit/known-since.ts';
import { type Completeness, completenessSentence, PAYABLE_STATES } from '../../domain/audit/payables.ts';
import { signedTonnes, tonnes, when } from '../../domain/audit/wording.ts';
import { amount, periodName, spanName } from '../../domain/shared/wording.ts';
import { action, define, type Lines } from '../define.ts';
import { localFile } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';
import { SUBJECT, VERSION } from './samples.ts';

const showKnown = (known: KnownSince): Lines => [
  materialitySentence(known),
  known.months.some(hasNews) &&
    table(
      ['t CO2e', 'Approved>', 'Net change>', 'Gross change>'],
      known.figures.map(({ name, approved, net, gross }) => [
        name,
        approved ? tonnes(approved) : UNKNOWN,
        signedTonnes(net),
        tonnes(gross),
      ]),
    ),
  known.months
    .filter(hasNews)
    .map((month) => [
      `${periodName(month.period)}, version ${month.version}. ${standingSentence(month)}`,
      [
        ...month.changes.map(({ sentence, kgCo2e }) => (kgCo2e ? `${sentence} (${signedTonnes(kgCo2e)} t)` : sentence)),
        ...month.open,
        ...month.decided.map(decidedLine),
      ].map((line) => `  ${line}`),
    ]),
];

function showCompleteness(list: Completeness): Lines {
  const rows = list.invoices
    .filter(({ state }) => state !== 'arrived')
    .map((each) => [
      String(each.row),
      each.supplier,
      each.invoice ?? '',
      each.amount ?? '',
      PAYABLE_STATES[each.state],
    ]);
  return [
    completenessSentence(list),
    rows.length > 0 && table(['Row>', 'Supplier', 'Invoice', 'Amount>', 'Finding'], rows),
  ];
}

export function addAuditListCommands(program: Command): void {
  const audit = program.command('audit').description('the lists that an auditor asks for');
  const ofVersion = (name: string, description: string): Command =>
    define(audit, name, description, [`audit ${name} FY2026`])
      .argument(...SUBJECT)
      .option(...VERSION);

  ofVersion('known-since', 'all that is known since approval, against the materiality threshold').action(
    action<{ version?: string }, [string]>(async ({ api, print, options: { version } }, subject) =>
      print(await api.get(`/audit/${encodeURIComponent(subject)}/known-since`, { version }), showKnown),
    ),
  );
  ofVersion('cut-off', 'the bills that span its start or its end').action(
    action<{ version?: string }, [string]>(async ({ api, print, options: { version } }, subject) =>
      print(await api.all(`/audit/${encodeURIComponent(subject)}/cut-off`, 'records', { version }), ({ records }) =>
        records.length === 0
          ? ['No approved record spans its start or its end.']
          : table(
              ['Meter', 'Record', 'Days', 'Inside>', 'Whole>', 'Counted>', 'Method'],
              records.map((each) => [
                ...[each.meter, each.name, spanName(each), `${each.daysInside} of ${each.days}`],
                ...[
                  each.quantity ? amount(each.quantity, each.unit) : UNKNOWN,
                  amount(each.counted, each.unit),
                  each.method,
                ],
              ]),
            ),
      ),
    ),
  );
  define(audit, 'payables', 'which energy invoices were paid and never arrived', ['audit payables FY2026 paid.csv'])
    .argument(...SUBJECT)
    .argument('[file]', 'a table with supplier and invoice; without it, the last one is checked again')
    .action(
      action<object, [string, string | undefined]>(async ({ api, print }, subject, file) => {
        const path = `/audit/${encodeURIComponent(subject)}/payables` as const;
        if (file) await api.upload(path, [localFile(file)]);
        print(await api.get(path), ({ completeness }) =>
          completeness ? showCompleteness(completeness) : ['No list of payables has been brought in.'],
        );
      }),
    );
  define(audit, 'log', 'who changed what, when and why; newest first', ['audit log --area policies'])
    .option('--area <area>', 'such as people, meters, factors, policies, templates, contracts or decisions')
    .option('--search <text>')
    .action(
      action<{ area?: string; search?: string }>(async ({ api, print, options: { area, search } }) =>
        print(await api.all('/change-log', 'entries', { area, search }), ({ entries, areas }) => [
          entries.length === 0 && `Nothing matches. The log has these areas: ${areas.join(', ')}.`,
          entries.map((entry) => [
            `${when(entry.at)}  ${entry.by?.name ?? 'The installation'}, ${entry.area}: ${entrySentence(entry)}`,
            entry.reason && `  Why: ${entry.reason}`,
          ]),
        ]),
      ),
    );
}
