import { type Command, Option } from 'commander';
import type { Approach } from '../../domain/inventory/entities.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { capitalised, costName } from '../../domain/shared/wording.ts';
import type { CostReport } from '../../queries/cost.ts';
import { action, define, period, wholeNumber } from '../define.ts';
import { writeLocal } from '../files.ts';
import { table, UNKNOWN } from '../output.ts';
import { approach, LATEST } from './inventory.ts';

interface CostOptions extends Partial<Record<'site' | 'activity' | 'version', string>> {
  approach?: Approach;
  by?: CostReport['by'];
  latest?: boolean;
}

export function addBoardCommands(program: Command): void {
  define(program, 'cost', 'what energy cost, by currency', ['cost FY2026 --by supplier', 'cost 2026-09 --latest'])
    .argument('<months>', '2026-09, FY2026, FY2026-Q1, or 2025-07..2026-06')
    .addOption(
      new Option('--by <group>', 'site, if left out').choices(['site', 'activity', 'supplier', 'meter', 'month']),
    )
    .option(...LATEST)
    .option('--version <number>', 'of one month', wholeNumber)
    .addOption(approach())
    .option('--site <name>', 'only this site')
    .option('--activity <name>', 'only this activity')
    .action(
      action<CostOptions, [string]>(async ({ api, print, options }, months) => {
        const { by, latest, version, approach, site, activity } = options;
        const query = { by, latest, version, approach, site, activity };
        print(await api.all(`/cost/${encodeURIComponent(months)}`, 'groups', query), (report) => [
          `Cost, ${report.name}. ${report.label}.`,
          table(
            [capitalised(report.by), 'Cost>', ''],
            [...report.groups, { ...report, name: 'In all' }].flatMap(({ name, costs, complete }) =>
              costs.length === 0
                ? [[name, UNKNOWN, 'not stated']]
                : costs.map((cost) => [name, costName(cost), complete ? '' : 'incomplete']),
            ),
          ),
          report.groups.length > 0 && `Cost is ${report.coverage}.`,
          report.unapproved.length > 0 && '! Add --latest to count the months that are not approved.',
        ]);
      }),
    );

  define(program, 'board-report', "write a month's one-page report for the board", [
    'board-report 2026-09 --out september.html',
  ])
    .argument('<period>', 'the month', period)
    .requiredOption('--out <file>', 'a page that any browser prints, or saves as a PDF')
    .action(
      action<{ out: string }, [string]>(async ({ api, print, options: { out } }, month) => {
        if (/\.pdf$/i.test(out))
          throw new Refusal(
            'invalid',
            'The report is a web page. Name it .html, and print it to a PDF from a browser.',
          );
        writeLocal(out, await api.download(`/periods/${month}/board-report.html`));
        print({ file: out }, () => [`Wrote ${out}`]);
      }),
    );
}
