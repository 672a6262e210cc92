import type { Command } from 'commander';
import { isRange, SEEN, showApproval, showCaution, showStep } from '../close.ts';
import { action, define, type Lines, PERIOD, PERIODS, REASON } from '../define.ts';
import { showOwnWork } from '../own-work.ts';
import { showExplanation, showWarnings } from '../show.ts';

const STEPS = [
  ['return', 'send a submitted month, or a range of months, back', 'Depot looks too low'],
  ['revise', 'reopen an approved month, or a range of months, for the next version', 'The bill has arrived'],
] as const;

const howToApprove = (period: string, digest: string): Lines => [
  `${period} is in review. An owner approves these figures with:`,
  `  closebook approve ${period} --digest ${digest}`,
];

export function addCloseCommands(program: Command): void {
  define(program, 'submit', 'submit the latest figures of a month, or of a range of months, for approval', [
    'submit 2026-09',
    'submit 2026-09 --accept-gaps --reason "The landlord has not sent it"',
    'submit 2024-01..2025-12',
  ])
    .argument(...PERIODS)
    .option('--accept-gaps', 'submit although data is missing; needs --reason')
    .option(...REASON)
    .option(...SEEN)
    .action(
      action<{ acceptGaps?: true; reason?: string; digest?: string }, [string]>(
        async ({ api, print, options: { acceptGaps, reason, digest } }, period) => {
          const body = { acceptGaps, reason, digest };
          if (isRange(period)) {
            const together = await api.post(`/months/${period}/submit`, body);
            return print({ ...together, ...(await api.get(`/audit/${period}/own-work`)) }, (result) => [
              showOwnWork(result.ownWork, 'who may approve them'),
              result.months.map((month) => [
                month.warnings.length > 0 && [month.period, showWarnings(month.warnings)],
                showCaution(month.caution),
              ]),
              howToApprove(period, result.digest),
            ]);
          }
          const submitted = await api.post(`/periods/${period}/submit`, body);
          print({ ...submitted, ...(await api.get(`/audit/${period}/own-work`)) }, (result) => [
            showOwnWork(result.ownWork, 'who may approve it'),
            showWarnings(result.warnings),
            showCaution(result.caution),
            howToApprove(period, result.digest),
          ]);
        },
      ),
    );

  define(program, 'approve', 'approve the submitted figures as the next version', [
    'approve 2026-09 --digest 4f1c…',
    'approve 2024-01..2025-12 --digest 9b07…',
  ])
    .argument(...PERIODS)
    .requiredOption('--digest <digest>', 'the digest under the report that you checked')
    .action(
      action<{ digest: string }, [string]>(async ({ api, print, options: { digest } }, period) =>
        isRange(period)
          ? print(await api.post(`/months/${period}/approve`, { digest }), ({ months }) =>
              months.map((month) => showApproval(month.period, month)),
            )
          : print(await api.post(`/periods/${period}/approve`, { digest }), (result) => showApproval(period, result)),
      ),
    );

  for (const [name, description, example] of STEPS) {
    define(program, name, description, [`${name} 2026-09 --reason "${example}"`])
      .argument(...PERIODS)
      .requiredOption(...REASON)
      .action(
        action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, period) =>
          isRange(period)
            ? print(await api.post(`/months/${period}/${name}`, { reason }), ({ months }) =>
                months.map((month) => showStep(month.period, month)),
              )
            : print(await api.post(`/periods/${period}/${name}`, { reason }), (result) => showStep(period, result)),
        ),
      );
  }

  define(program, 'keep', 'keep the approved version although the latest view has moved', [
    'keep 2026-09 --reason "The difference is not material"',
  ])
    .argument(...PERIOD)
    .requiredOption(...REASON)
    .option(...SEEN)
    .action(
      action<{ reason: string; digest?: string }, [string]>(
        async ({ api, print, options: { reason, digest } }, period) => {
          const kept = await api.post(`/periods/${period}/keep`, { reason, digest });
          const from = (await api.get(`/periods/${period}`, { limit: 1 })).approval?.version ?? 1;
          const passedOver = await api.all(`/periods/${period}/explanation`, 'changes', { from });
          print(kept, (result) => [showStep(period, result), '', 'What it leaves out:', showExplanation(passedOver)]);
        },
      ),
    );
}
