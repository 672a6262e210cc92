import type { Command } from 'commander';
import type { Proposal } from '../../domain/bills/proposal.ts';
import { Refusal } from '../../domain/shared/refusal.ts';
import { action, define, type Lines, REASON } from '../define.ts';
import { table, UNKNOWN } from '../output.ts';
import { type CorrectionOptions, corrected, withCorrectionOptions } from './bill-corrections.ts';
import { documentPath } from './documents.ts';
import { addTemplateCommands } from './templates.ts';

const showProposal = ({
  supplier,
  account,
  invoice,
  records,
  cost,
  currency,
  proofs,
  questions,
  lacks,
  scanned,
}: Proposal): Lines => [
  `${supplier ?? UNKNOWN}, account ${account ?? UNKNOWN}, invoice ${invoice ?? UNKNOWN}${scanned ? ', read by OCR' : ''}`,
  '',
  records.length > 0
    ? table(
        ['Meter', 'Activity', 'Direction', 'Start', 'End', 'Quantity>', 'Unit', 'Quality', 'Page>'],
        records.map(({ meter, activity, direction, start, end, original, quality, place }) => [
          meter ?? UNKNOWN,
          activity ?? UNKNOWN,
          direction,
          start,
          end,
          original.quantity,
          original.unit,
          quality,
          String(place.page ?? ''),
        ]),
      )
    : 'No consumption.',
  '',
  cost && `Charges of the period: ${cost} ${currency}`,
  proofs,
  lacks && `! ${lacks}`,
  questions.map(({ id, message, candidates }) => [
    `? ${message}`,
    candidates.length > 0 &&
      `  On the page: ${candidates.map(({ text, page }) => `${text} (page ${page})`).join(', ')}`,
    `  If the proposal is right: --accept ${id}`,
  ]),
];

export function addBillCommands(program: Command): void {
  addTemplateCommands(program.command('templates').description('list, export and import the layouts of bills'));

  const bills = program.command('bills').description('check, correct and confirm how a bill is read');
  withCorrectionOptions(
    define(bills, 'show <document>', 'show the figures read from a bill, and try corrections; stores nothing', [
      'bills show 4a34e4603165',
      'bills show march.pdf --point quantity=90,439 --set endDate=next-reading',
    ]),
  ).action(
    action<CorrectionOptions, [string]>(async ({ api, print, options }, given) => {
      print((await corrected(api, await documentPath(api, given), options)).proposal, showProposal);
    }),
  );
  withCorrectionOptions(
    define(bills, 'confirm <document>', 'confirm a bill that waits in review, with any corrections', [
      'bills confirm march.pdf --accept date-order --reason "Checked against the bill"',
      'bills confirm cylinders.pdf --product "Weldmix 5=shielding-gas" --reason "From the data sheet"',
    ]),
  )
    .option('--accept <doubts...>', 'the ids of the doubts on which the proposal is right')
    .option('--whole-layout', 'for a bill that a template holds: correct the template, and read its bills again')
    .requiredOption(...REASON)
    .action(
      action<CorrectionOptions & { accept?: string[]; wholeLayout?: true; reason: string }, [string]>(
        async ({ api, print, options }, given) => {
          const path = await documentPath(api, given);
          const { sha256, name } = await api.get(path);
          const { items } = await api.all('/items', 'items', { kind: 'new-layout' });
          const item = items.find(({ documents }) => documents?.includes(sha256));
          if (!item) throw new Refusal('wrong-status', `${name} does not wait in review.`);
          const { correction } = await corrected(api, path, options);
          const { accept = correction.accept, wholeLayout = correction.wholeLayout, reason } = options;
          const body = { choice: 'confirm', reason, value: sha256, correction: { ...correction, accept, wholeLayout } };
          print(await api.post('/decisions', { items: [item.id], ...body }), () => [
            `Confirmed ${name}. To undo it: closebook review undo ${item.id} --reason TEXT`,
          ]);
        },
      ),
    );
  define(bills, 'overrule <document>', 'read a skipped or failed bill again, and put it to review', [
    'bills overrule 4a34e4603165 --reason "It bills generator fuel"',
  ])
    .requiredOption(...REASON)
    .action(
      action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, given) => {
        const path = await documentPath(api, given);
        await api.post(`${path}/overrule`, { reason });
        const { sha256, name, outcome } = await api.get(path);
        print({ sha256, name, outcome }, () => [`${name} was read again: ${outcome}.`]);
      }),
    );
}
