import type { Command } from 'commander';
import { figure, periodName } from '../../domain/shared/wording.ts';
import type { Overview } from '../../queries/overview.ts';
import { action, define, type Lines, period, wholeNumber } from '../define.ts';
import { table, UNKNOWN } from '../output.ts';

const kg = (value: string | null | undefined): string => (value ? figure(value, 0) : UNKNOWN);

function showOverview({ from, to, months, emissions }: Overview, only: string): Lines {
  const { total, scope1, scope2Location } = emissions;
  return [
    `${periodName(from)} to ${periodName(to)}, latest available data, kg CO2e${only && `. Only ${only}`}`,
    '',
    table(
      ['Month', 'Scope 1>', 'Scope 2 (location)>', 'Total>', 'Estimated>', 'Last year>', 'Status', 'Coverage'],
      months.map((month, index) => [
        month.period,
        ...[scope1, scope2Location, total].map((trend) => kg(trend.months[index]?.value)),
        kg(total.months[index]?.estimated),
        kg(total.months[index]?.lastYear.value),
        month.due
          ? [month.status, month.moved && 'moved', month.provisional && 'provisional'].filter(Boolean).join(', ')
          : '',
        month.due ? month.coverage : '',
      ]),
    ),
    '',
    `Year to date: ${kg(total.total)}`,
    total.lowest &&
      total.highest &&
      `Of complete months: ${kg(total.dailyAverage)} a day, lowest ${total.lowest.period}, highest ${total.highest.period}`,
  ];
}

export function addOverviewCommands(program: Command): void {
  define(program, 'overview', 'show a financial year month by month, beside the year before', [
    'overview',
    'overview --month 2026-09 --site Depot',
  ])
    .option('--month <period>', 'any month of the year (default: the last with data)', period)
    .option('--site <site>')
    .option('--activity <activity>')
    .action(
      action<Record<string, string>>(async ({ api, print, options: { month, site, activity } }) => {
        const only = [site, activity].filter(Boolean).join('; ');
        print(await api.get('/overview', { month, site, activity }), (year) => showOverview(year, only));
      }),
    );

  define(program, 'coverage', "show each meter's state in each month", [
    'coverage',
    'coverage --to 2026-09 --state unsettled',
  ])
    .option('--to <period>', 'the last month', period)
    .option('--months <count>', 'how many', wholeNumber, '6')
    .option('--search <text>', 'part of a name, site, account or alias')
    .option('--state <state>', 'only meters in this state in the last month; "unsettled" is any gap, or pending')
    .action(
      action<Record<string, string>>(async ({ api, print, options: { to, months, search, state } }) => {
        print(await api.all('/coverage', 'meters', { to, months, search, state }), ({ periods, meters }) =>
          table(
            ['Site', 'Meter', ...periods],
            meters.map(({ site, meter, cells }) => [site, meter, ...cells.map((cell) => cell?.state ?? '')]),
          ),
        );
      }),
    );
}
