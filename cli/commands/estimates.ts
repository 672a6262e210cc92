import { type Command, InvalidArgumentError } from 'commander';
import { CHECK_NAMES } from '../../domain/shared/terms.ts';
import { amount, counted, listed, spanName } from '../../domain/shared/wording.ts';
import type { Proposal } from '../../queries/estimates.ts';
import { action, define, type Lines, PERIOD, period, REASON, wholeNumber } from '../define.ts';
import { table, UNKNOWN } from '../output.ts';
import { signed } from '../show.ts';

const showProposal = ({ records, left }: Proposal): Lines => [
  records.map((each) => [`${each.meter}, ${spanName(each)}: ${amount(each.quantity, each.unit)}`, `  ${each.working}`]),
  left.map(({ meter, obstacle }) => `! ${meter} is not estimated. ${obstacle}`),
];

function part(written: string, parts: Record<string, string> = {}): Record<string, string> {
  const [, month, quantity] = /^(\d{4}-\d\d)=(.+)$/.exec(written) ?? [];
  if (!month || !quantity || month in parts)
    throw new InvalidArgumentError('Expected each month once, as 2026-08=400.');
  return { ...parts, [month]: quantity };
}

function addEstimating(program: Command): void {
  define(program, 'missing', 'list the days that lack data, and who is asked for them', ['missing 2026-09'])
    .argument(...PERIOD)
    .option('--mine', 'only what you are asked for')
    .action(
      action<{ mine?: boolean }, [string]>(async ({ api, print, options }, month) => {
        const whose = options.mine ? 'mine' : 'all';
        print(await api.all(`/periods/${month}/missing`, 'meters', { whose }), ({ meters }) =>
          meters.length === 0
            ? ['Nothing is missing.']
            : table(
                ['Meter', 'State', 'Days', 'Asked of'],
                meters.map(({ meter, state, gaps, asked }) => [
                  meter,
                  state,
                  listed(gaps.map(spanName)),
                  listed(asked),
                ]),
              ),
        );
      }),
    );

  define(program, 'estimate', "fill a month's gaps with estimates, which actual figures later replace", [
    'estimate 2026-09 --method recent-average --dry-run',
    'estimate 2026-09 --method last-year --reason "The bills are late"',
    'estimate 2026-09 --meter WH --quantity 12400 --unit kWh --reason "From the site manager"',
  ])
    .argument(...PERIOD)
    .option('--method <method>', 'recent-average, last-year or typed (default: the estimate-gaps policy)')
    .option('--meter <name>', 'only this meter')
    .option('--quantity <quantity>', 'a typed figure, for all its missing days together')
    .option('--unit <unit>')
    .option('--dry-run', 'show the estimates, and store nothing')
    .option(...REASON)
    .action(
      action<
        { method?: string; meter?: string; quantity?: string; unit?: string; reason?: string; dryRun?: true },
        [string]
      >(async ({ api, print, options: { method, meter, quantity, unit, reason, dryRun } }, month) => {
        const [path, wanted] = [`/periods/${month}/estimates` as const, { method, meter, quantity, unit }];
        const proposal = await api.get(path, wanted);
        if (!dryRun) await api.post(path, { ...wanted, reason });
        print(proposal, () => [
          showProposal(proposal),
          `${counted(proposal.records.length, 'estimate')} ${dryRun ? 'would be ' : ''}entered.`,
        ]);
      }),
    );

  define(program, 'estimates', 'show how far past estimates were from the bills that replaced them', [
    'estimates --from 2026-01',
  ])
    .option('--from <period>', 'the first month', period)
    .option('--to <period>', 'the last month', period)
    .action(
      action<{ from?: string; to?: string }>(async ({ api, print, options: { from, to } }) => {
        print(await api.all('/estimates', 'outcomes', { from, to }), ({ outcomes, replaced, meanError, bias }) =>
          replaced === 0
            ? ['No estimate has been replaced by an actual figure yet.']
            : [
                table(
                  ['Month', 'Meter', 'Estimated>', 'Actual>', 'Off by>', 'How'],
                  outcomes.map((each) => [
                    each.period,
                    each.meter,
                    amount(each.estimated, each.unit),
                    amount(each.actual, each.unit),
                    each.percent === null ? UNKNOWN : `${signed(each.percent)}%`,
                    each.how,
                  ]),
                ),
                meanError !== null &&
                  `On average they were ${meanError}% off, and ${signed(bias)}% with the signs kept.`,
              ],
        );
      }),
    );
}

export function addEstimateCommands(program: Command): void {
  addEstimating(program);

  define(program, 'warnings', "check a month's figures against the past and against meter data", [
    'warnings 2026-09',
    'warnings 2026-09 --meter WH --all',
  ])
    .argument(...PERIOD)
    .option('--meter <name>', 'only this meter')
    .option('--all', 'also list what passed or was not checked')
    .action(
      action<{ meter?: string; all?: true }, [string]>(async ({ api, print, options: { meter, all } }, month) => {
        const query = { meter, status: all ? undefined : 'flagged' };
        print(await api.all(`/periods/${month}/checks`, 'checks', query), ({ tally, checks }) => [
          table(
            ['Check', 'Passed>', 'Flagged>', 'Not checked>'],
            tally.map(({ name, passed, flagged, notChecked }) => [name, ...[passed, flagged, notChecked].map(String)]),
          ),
          checks.length > 0 && [
            '',
            table(
              ['Meter', 'Check', 'Result', ''],
              checks.map((each) => [each.meter, CHECK_NAMES[each.check], each.status, each.message]),
            ),
          ],
        ]);
      }),
    );

  define(program, 'split', 'type how a record that spans months is shared between them', [
    'split 41 2026-08=400 2026-09=600 --reason "The plant was shut in August"',
    'split 41 --clear --reason "Back to the agreed method"',
  ])
    .argument('<record>', 'its number, from trace', wholeNumber)
    .argument('[parts...]', 'a quantity or a percentage for each of its months', part)
    .option('--clear', 'end the split')
    .requiredOption(...REASON)
    .action(
      action<{ reason: string; clear?: true }, [string, Record<string, string> | []]>(
        async ({ api, print, options: { reason, clear } }, record, parts) => {
          const body = { parts: clear ? null : Object.fromEntries(Object.entries(parts)), reason };
          print(await api.post(`/records/${record}/split`, body), (split) => [
            `${split.meter}, ${spanName(split)}, is now shared ${clear ? 'by the agreed method' : 'as typed'}.`,
          ]);
        },
      ),
    );
}
