import type { Command } from 'commander';
import { Refusal } from '../../domain/shared/refusal.ts';
import { isRange, showMonthsTogether, showTimeline } from '../close.ts';
import { action, define, earlierViewName, PERIOD, PERIODS, viewName, wholeNumber } from '../define.ts';
import { table } from '../output.ts';
import { showExplanation, showReport, showTrace, tonnes } from '../show.ts';

export const VERSION = ['--version <number>', 'an approved version, instead of the latest view', wholeNumber] as const;

export function addReportCommands(program: Command): void {
  define(program, 'periods', 'list the months with their status and emissions', ['periods']).action(
    action(async ({ api, print }) => {
      print(await api.all('/periods', 'periods', { limit: 120 }), ({ periods }) =>
        table(
          ['Period', 'Status', 'Scope 1 (latest)>', 'Scope 2 (latest)>', 'Coverage'],
          periods.map(({ period, status, version, moved, kept, emissions, coverage }) => [
            period,
            [status, version && `version ${version}`, moved && (kept ? 'moved and kept' : 'moved since')]
              .filter(Boolean)
              .join(', '),
            tonnes(emissions.scope1),
            tonnes(emissions.scope2Location),
            coverage.line,
          ]),
        ),
      );
    }),
  );

  define(program, 'report', "show a month's figures", [
    'report 2026-09',
    'report 2026-09 --version 1 --json',
    'report 2024-01..2025-12',
  ])
    .argument(...PERIODS)
    .option(...VERSION)
    .option('--site <name>', 'only this site')
    .option('--activity <name>', 'only this activity')
    .action(
      action<{ version?: string; site?: string; activity?: string }, [string]>(
        async ({ api, print, options: { version, site, activity } }, period) => {
          if (isRange(period) && (version || site || activity))
            throw new Refusal(
              'invalid',
              'A range of months is shown whole, as its latest data. Name one month for more.',
            );
          if (isRange(period)) return print(await api.get(`/months/${period}`), showMonthsTogether);
          print(await api.all(`/periods/${period}`, 'meters', { version, site, activity }), showReport);
        },
      ),
    );

  define(program, 'explain', 'say why a month moved between two views', [
    'explain 2026-09',
    'explain 2026-09 --from 1 --to 2',
    'explain 2026-09 --from submitted',
  ])
    .argument(...PERIOD)
    .option(
      '--from <version>',
      'a version number, submitted, or a submission’s digest (default: the last approved, else submitted)',
      earlierViewName,
    )
    .option('--to <version>', 'a version number, or latest', viewName, 'latest')
    .action(
      action<{ from?: string; to: string }, [string]>(async ({ api, print, options: { from, to } }, period) => {
        const { approval, openItems } = await api.get(`/periods/${period}`, { limit: 1 });
        const query = { from: from ?? approval?.version ?? 'submitted', to };
        print(await api.all(`/periods/${period}/explanation`, 'changes', query), (explanation) => [
          showExplanation(explanation),
          to === 'latest' &&
            openItems > 0 &&
            `! What waits for a decision is not counted yet, so it may move: closebook review list --period ${period}`,
        ]);
      }),
    );

  define(program, 'trace', "follow a meter's figure back to its records, factors and files", [
    'trace 2026-09 --meter WH',
    'trace 2026-09 --meter WH --version 1',
  ])
    .argument(...PERIOD)
    .requiredOption('--meter <name>', 'the meter')
    .option(...VERSION)
    .action(
      action<{ meter: string; version?: string }, [string]>(
        async ({ api, print, options: { meter, version } }, period) => {
          print(await api.all(`/periods/${period}/trace`, 'records', { meter, version }), showTrace);
        },
      ),
    );

  define(program, 'timeline', "show who did what in a month's close", ['timeline 2026-09'])
    .argument(...PERIOD)
    .action(
      action<object, [string]>(async ({ api, print }, period) => {
        print(await api.get(`/periods/${period}/timeline`), showTimeline);
      }),
    );
}
