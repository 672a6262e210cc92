import type { Command } from 'commander';
import { EMISSIONS } from '../../domain/emissions/headline.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import type { YearReport } from '../../queries/years.ts';
import { SEEN, showApproval, showCaution, showStep, showTimeline } from '../close.ts';
import { action, define, type Lines, REASON } from '../define.ts';
import { table } from '../output.ts';
import { showOwnWork } from '../own-work.ts';
import { showTotals, signed, tonnes } from '../show.ts';
import { VERSION } from './reports.ts';

const YEAR = ['<year>', 'FY2026 (the year that ends in 2026), FY2026-Q1, or 2025-07..2026-06'] as const;

const CLOSED = ['<year>', `${YEAR[1]}; or a disclosure, as FY2026@nger`] as const;

const STEPS = [
  ['return', 'send it back', 'March is being revised'],
  ['keep', 'keep the approved version although its months have newer ones', 'The difference is not material'],
  ['revise', 'reopen it after its approved version was kept', 'The auditor asks for it'],
] as const;

const yearPath = (name: string): `/years/${string}` => `/years/${encodeURIComponent(name)}`;

const showYear = (year: YearReport): Lines => [
  year.label,
  year.filter,
  year.view === 'latest' &&
    `Status: ${year.status}${year.approval ? `, last approved as version ${year.approval.version}` : ''}`,
  '',
  showTotals(year, ''),
  '',
  table(
    ['Month', 'Version', 'Scope 1>', 'Scope 2, location-based>', ''],
    year.months.map(({ period, version, inApprovedYear, status, emissions, unapprovedKgCo2e }) => [
      period,
      version ? String(version) : status,
      tonnes(emissions.scope1),
      tonnes(emissions.scope2Location),
      [
        inApprovedYear && inApprovedYear !== version && `the approved year has version ${inApprovedYear}`,
        unapprovedKgCo2e !== '0' && `later data, not in these totals: ${signed(unapprovedKgCo2e)} kg CO2e`,
      ]
        .filter(Boolean)
        .join('; '),
    ]),
  ),
  year.restatement && [
    '',
    year.view === 'latest' ? 'Restatement, not yet approved' : 'Restatement',
    year.restatement.note.split('\n'),
  ],
  '',
  `Digest ${year.digest}`,
  year.seal && `Seal   ${year.seal}`,
];

export function addYearCommands(year: Command): void {
  define(year, 'list', 'list the years and quarters', ['year list']).action(
    action(async ({ api, print }) => {
      print(await api.get('/years'), ({ years }) =>
        table(
          ['', 'Name', 'Status', 'Months approved>'],
          years.map(({ stretch, short, name, status, version, approvedMonths, months }) => [
            short ?? stretch,
            name,
            `${status}${version ? `, version ${version}` : ''}`,
            `${approvedMonths} of ${months}`,
          ]),
        ),
      );
    }),
  );

  define(year, 'report', "show a year's or a quarter's figures, and its drift", [
    'year report FY2026',
    'year report FY2026-Q1 --version 1',
  ])
    .argument(...YEAR)
    .option(...VERSION)
    .action(
      action<{ version?: string }, [string]>(async ({ api, print, options: { version } }, name) => {
        print(await api.get(yearPath(name), { version }), showYear);
      }),
    );

  define(year, 'restatement', 'print the restatement note alone', ['year restatement FY2026 > note.txt'])
    .argument(...YEAR)
    .option(...VERSION)
    .action(
      action<{ version?: string }, [string]>(async ({ api, print, options: { version } }, name) => {
        const { restatement, label } = await api.get(yearPath(name), { version });
        if (!restatement) throw new Refusal('not-found', `Nothing is restated in: ${label}.`);
        print(restatement, ({ note }) => note.split('\n'));
      }),
    );

  define(year, 'status', 'show where its close stands, and who did what', ['year status FY2026'])
    .argument(...CLOSED)
    .action(
      action<object, [string]>(async ({ api, print }, name) => {
        const [close, timeline] = [
          await api.get(`${yearPath(name)}/close`),
          await api.get(`${yearPath(name)}/timeline`),
        ];
        print({ ...close, ...timeline }, ({ status, version, emissions, obstacles, sinceSubmission, restatement }) => [
          `${close.name}: ${status}${version ? `, last approved as version ${version}` : ''}`,
          close.kept &&
            `! Version ${version} was kept, and stands. For its figures, add --version ${version} to year report.`,
          close.moved && `From the latest approved months, which differ from version ${version}:`,
          EMISSIONS.map(([key, scope]) => `${scope}: ${tonnes(emissions[key])}`),
          obstacles.map((obstacle) => `! ${obstacle}`),
          sinceSubmission.map(
            ({ period, from, to }) =>
              `! Since its submission, ${period} has gone from version ${from ?? 'none'} to ${to}`,
          ),
          restatement && !close.kept && ['', restatement.note.split('\n')],
          timeline.events.length > 0 && ['', showTimeline(timeline)],
          '',
          `Digest ${close.digest}`,
        ]);
      }),
    );

  define(year, 'submit', 'submit it as the last approved version of each month', ['year submit FY2026'])
    .argument(...CLOSED)
    .option('--note <text>', 'your own restatement note, instead of the draft')
    .option(...SEEN)
    .action(
      action<{ note?: string; digest?: string }, [string]>(async ({ api, print, options: { note, digest } }, name) => {
        const submitted = await api.post(`${yearPath(name)}/submit`, { note, digest });
        print({ ...submitted, ...(await api.get(`/audit/${encodeURIComponent(name)}/own-work`)) }, (result) => [
          showOwnWork(result.ownWork, 'who may approve it'),
          showCaution(result.caution),
          `${name} is in review. An owner approves it with:`,
          `  closebook year approve ${result.stretch} --digest ${result.digest}`,
        ]);
      }),
    );

  define(year, 'approve', 'approve it as its next version', ['year approve FY2026 --digest 4f1c…'])
    .argument(...CLOSED)
    .requiredOption('--digest <digest>', 'the digest under the report that you checked')
    .action(
      action<{ digest: string }, [string]>(async ({ api, print, options: { digest } }, name) => {
        print(await api.post(`${yearPath(name)}/approve`, { digest }), (result) => showApproval(name, result));
      }),
    );

  for (const [step, description, example] of STEPS) {
    const command = define(year, step, description, [`year ${step} FY2026 --reason "${example}"`])
      .argument(...CLOSED)
      .requiredOption(...REASON);
    if (step === 'keep') command.option(...SEEN);
    command.action(
      action<{ reason: string; digest?: string }, [string]>(
        async ({ api, print, options: { reason, digest } }, name) => {
          print(await api.post(`${yearPath(name)}/${step}`, { reason, digest }), (result) => showStep(name, result));
        },
      ),
    );
  }
}
