// Where no known key vouches for a pack, its report and workbook are held against the evidence, whatever their layout.
import { EMISSIONS, headlinesOf } from '../../emissions/headline.ts';
import { amount } from '../../shared/wording.ts';
import { type Fault, fault } from '../version-faults.ts';
import { textOf } from './html.ts';
import { decisionsIn, gapsIn } from './lists.ts';
import { metersIn, type Pack, REPORT, totalsIn, versionOf, WORKBOOK } from './pack.ts';

/** The report of format 1 also held the detail. */
const detailOf = (pack: Pack): string[] => [
  ...metersIn(pack).flatMap(({ summary }) => summary.consumed.map(({ quantity, unit }) => amount(quantity, unit))),
  ...gapsIn(pack).flatMap(([, ...gap]) => gap),
  ...decisionsIn(pack).flatMap(({ question, reason }) => [question, reason]),
  ...pack.months.flatMap(({ basis, version }) => [
    ...(basis.annex?.changes ?? []).map(({ sentence }) => sentence),
    ...version.warnings.map(({ message }) => message),
  ]),
];

export function faultsOfReport(pack: Pack, format: number, html: string): Fault[] {
  const totals = totalsIn(pack);
  const text = textOf(html);
  const cells = new Set(text.split('|').flatMap((cell) => [cell, ...cell.split(' + ')]));
  const figures = [
    // Format 1 rounded an unsure figure to tens or hundreds of tonnes.
    ...headlinesOf(totals, format === 1 ? Number.NEGATIVE_INFINITY : undefined).flatMap(({ tonnes }) => tonnes ?? []),
    ...totals.totals.flatMap(({ quantity, unit }) => (quantity === null ? [] : amount(quantity, unit))),
  ];
  const words = [
    versionOf(pack).seal,
    ...[versionOf(pack), ...pack.months.map(({ version }) => version)].flatMap(
      ({ submitted, approved, selfApproved }) => [
        submitted.by.name,
        approved.by.name,
        selfApproved ? 'self-approved' : '',
      ],
    ),
    pack.year?.version.restatement?.note ?? '',
    ...(format === 1 ? detailOf(pack) : []),
  ];
  const missing =
    figures.find((each) => !cells.has(each)) ?? words.find((each) => !cells.has(each) && !text.includes(each));
  return missing === undefined ? [] : [fault('file', `${REPORT} does not say what the evidence says: "${missing}".`)];
}

type Rows = readonly Record<string, string | undefined>[];

/** Takes two sheets' rows by their headings, with a formula's stored result. */
export function faultsOfWorkbook(pack: Pack, summary: Rows, lines: Rows): Fault[] {
  const { emissions, totals } = totalsIn(pack);
  const near = (found: unknown, figure: string | null): boolean =>
    figure === null || Math.abs(Number(found ?? 0) - Number(figure)) <= 0.001 + Math.abs(Number(figure)) * 1e-9;
  const ofScope = (scope: number): number =>
    lines.reduce((all, line) => all + (Number(line.Scope) === scope ? Number(line['kg CO2e'] ?? 0) : 0), 0);
  const holds =
    [...EMISSIONS.map(([key]) => emissions[key]), ...totals.map(({ quantity }) => quantity)].every((figure, row) =>
      ['By formula', 'As approved'].every((heading) => near(summary[row]?.[heading], figure)),
    ) &&
    near(ofScope(1), emissions.scope1) &&
    near(ofScope(2), emissions.scope2Location);
  return holds ? [] : [fault('file', `${WORKBOOK} does not hold the figures of the evidence.`)];
}
