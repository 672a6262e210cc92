import type { Command } from 'commander';
import { action, define, PERIOD, REASON } from '../define.ts';
import { showOwnWork } from '../own-work.ts';
import { showWarnings } from '../show.ts';

const STEPS = [
  ['return', 'send a submitted month back', 'Depot looks too low'],
  ['revise', 'reopen an approved month for its next version', 'The bill has arrived'],
  ['keep', 'keep the approved version although the latest view has moved', 'The difference is not material'],
] as const;

export function addCloseCommands(program: Command): void {
  define(program, 'submit', "submit a month's latest figures for approval", [
    'submit 2026-09',
    'submit 2026-09 --accept-gaps --reason "The landlord has not sent it"',
  ])
    .argument(...PERIOD)
    .option('--accept-gaps', 'submit although data is missing; needs --reason')
    .option(...REASON)
    .option('--digest <digest>', 'refuse if the figures are no longer those with this digest')
    .action(
      action<{ acceptGaps?: true; reason?: string; digest?: string }, [string]>(
        async ({ api, print, options: { acceptGaps, reason, digest } }, period) => {
          const submitted = await api.post(`/periods/${period}/submit`, { acceptGaps, reason, digest });
          print({ ...submitted, ...(await api.get(`/audit/${period}/own-work`)) }, (result) => [
            showOwnWork(result.ownWork, 'who may approve it'),
            showWarnings(result.warnings),
            `${period} is in review. An owner approves these figures with:`,
            `  closebook approve ${period} --digest ${result.digest}`,
          ]);
        },
      ),
    );

  define(program, 'approve', 'approve the submitted figures as the next version', ['approve 2026-09 --digest 4f1c…'])
    .argument(...PERIOD)
    .requiredOption('--digest <digest>', 'the digest under the report that you checked')
    .action(
      action<{ digest: string }, [string]>(async ({ api, print, options: { digest } }, period) => {
        print(await api.post(`/periods/${period}/approve`, { digest }), ({ version, seal, selfApproved }) => [
          `${period} is ${selfApproved ? 'self-approved' : 'approved'} as version ${version}.`,
          `Seal ${seal}`,
        ]);
      }),
    );

  for (const [name, description, example] of STEPS) {
    define(program, name, description, [`${name} 2026-09 --reason "${example}"`])
      .argument(...PERIOD)
      .requiredOption(...REASON)
      .action(
        action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, period) => {
          print(await api.post(`/periods/${period}/${name}`, { reason }), (result) => [
            'awaitsSecondOwner' in result
              ? `${period} is not kept yet. It has moved beyond the materiality threshold, so a second owner must keep it too.`
              : `${period} is ${result.status}.`,
          ]);
        }),
      );
  }
}
