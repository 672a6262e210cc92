import type { Command } from 'commander';
import { amount, figure, listed } from '../../domain/shared/wording.ts';
import { action, define, period, REASON, wholeNumber } from '../define.ts';
import { localFile } from '../files.ts';
import { table } from '../output.ts';

type Given = Record<'meter' | 'from' | 'market' | 'vintage' | 'first' | 'last' | 'evidence', string> & {
  to?: string;
  file?: string;
  created?: true;
};

export function addCertificateCommands(certificates: Command): void {
  define(certificates, 'add', "claim a range of certificates, of 1 MWh each, against a meter's months", [
    'certificates add --meter WH --from 2025-07 --to 2026-06 --market AU --vintage 2025 --first WD01-1 --last WD01-40 --evidence "Surrender 8812"',
  ])
    .requiredOption('--meter <name>')
    .requiredOption('--from <period>', 'the first month', period)
    .option('--to <period>', 'the last month (default: the first)', period)
    .requiredOption('--market <region>', 'such as AU, GB, US or EU')
    .requiredOption('--vintage <year>', 'the year of generation', wholeNumber)
    .requiredOption('--first <serial>')
    .requiredOption('--last <serial>')
    .requiredOption('--evidence <text>', "such as the registry's surrender reference")
    .option('--file <file>', 'the statement itself, which goes into audit packs')
    .option('--created', 'they were created for power made and used on site, not surrendered')
    .action(
      action<Given>(async ({ api, print, options }) => {
        const { meter, from, to = from, first, last, evidence, file } = options;
        const kept = file ? await api.upload('/certificates/evidence', [localFile(file)]) : {};
        const [kind, market, vintage] = [
          options.created && 'created',
          options.market.toUpperCase(),
          Number(options.vintage),
        ];
        const claim = { kind, market, vintage, first, last, evidence, meter, from, to, ...kept };
        print(await api.post('/certificates', claim), (added) => [
          `Claim ${added.id}: ${amount(added.kWh, 'kWh')} for ${added.meter}, in ${listed(Object.keys(added.shares))}.`,
        ]);
      }),
    );

  define(certificates, 'list', 'list the claims', ['certificates list']).action(
    action(async ({ api, print }) => {
      print(await api.all('/certificates', 'claims'), ({ claims }) => [
        table(
          ['Claim>', 'Meter', 'Months', 'Market', 'Vintage', 'Serials', 'kWh>', 'State', 'Evidence'],
          claims.map((each) => [
            String(each.id),
            each.meter,
            each.from === each.to ? each.from : `${each.from} to ${each.to}`,
            each.market,
            String(each.vintage),
            `${each.first} to ${each.last}`,
            figure(each.kWh),
            each.withdrawn ? 'withdrawn' : each.kind,
            each.evidence,
          ]),
        ),
        claims.map(
          ({ id, outsideWindow }) =>
            outsideWindow.length > 0 &&
            `! Claim ${id} does not count in ${listed(outsideWindow)}, which its vintage cannot serve.`,
        ),
        claims.map(
          ({ id, exceeds }) =>
            exceeds.length > 0 &&
            `! Claim ${id} is now beyond what was used in ${listed(exceeds)}. The excess does not count.`,
        ),
      ]);
    }),
  );

  define(certificates, 'withdraw', 'withdraw a claim, which frees its serials', [
    'certificates withdraw 3 --reason "Wrong meter"',
  ])
    .argument('<claim>', 'its number', wholeNumber)
    .requiredOption(...REASON)
    .action(
      action<{ reason: string }, [string]>(async ({ api, print, options: { reason } }, claim) => {
        print(await api.post(`/certificates/${claim}/withdraw`, { reason }), () => [`Claim ${claim} is withdrawn.`]);
      }),
    );
}
