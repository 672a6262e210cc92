// The pack's readable report: one page of HTML with no script, which prints well.

import type { SignOff, Version } from '../../close/snapshot.ts';
import type { YearVersion } from '../../close/year.ts';
import { workingOf } from '../../emissions/factor-wording.ts';
import { headlinesOf } from '../../emissions/headline.ts';
import { activityName } from '../../meters/activity.ts';
import { groupsOf } from '../../shared/collections.ts';
import { type Decimal, divide, sumKnown, times } from '../../shared/decimal.ts';
import { asKnown } from '../../shared/precision.ts';
import { CHECK_NAMES } from '../../shared/terms.ts';
import { amount, capitalised, periodName, spanName } from '../../shared/wording.ts';
import { scope1ByGas } from './gases.ts';
import {
  originalsOf,
  type Pack,
  type PackedMonth,
  policiesIn,
  subjectOf,
  titleOf,
  totalsIn,
  versionOf,
} from './pack.ts';
import { basisOfPreparation, factorsUsedIn } from './preparation.ts';

const STYLE = `body{font:15px/1.5 system-ui,sans-serif;max-width:64rem;margin:2rem auto;padding:0 1rem;color:#1c2430}
h1{margin-bottom:0}h2{margin-top:2.2rem;border-bottom:1px solid #c9cfd8}h3{margin-bottom:.2rem}
table{border-collapse:collapse;width:100%;font-size:14px}tr{break-inside:avoid}
th,td{text-align:left;vertical-align:top;padding:.3rem .6rem .3rem 0;border-bottom:1px solid #e6e9ee;overflow-wrap:break-word}
.figure{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}code{overflow-wrap:anywhere}p{white-space:pre-line}`;

const escaped = (text: string): string => text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
const tag = (name: string, text: string): string => `<${name}>${escaped(text)}</${name}>`;

/** Nothing where there are no rows. Columns whose heading ends in ">" hold figures. */
function section(title: string, headings: readonly string[], rows: readonly string[][]): string {
  const row = (name: string, cells: readonly string[]): string =>
    `<tr>${cells.map((cell, i) => `<${name}${headings[i]?.endsWith('>') ? ' class="figure"' : ''}>${escaped(cell)}</${name}>`).join('')}</tr>`;
  const head = row(
    'th',
    headings.map((heading) => heading.replace(/>$/, '')),
  );
  return rows.length === 0
    ? ''
    : `${tag('h2', title)}<table>\n${head}\n${rows.map((cells) => row('td', cells)).join('\n')}\n</table>`;
}

const when = (at: string): string => `${at.slice(0, 16).replace('T', ' ')} UTC`;
const signed = ({ by, at }: SignOff): string => `${by.name} (${by.email}), ${when(at)}`;
const kg = (value: Decimal | null, ...unsure: (Decimal | null | undefined)[]): string =>
  value === null ? 'not known' : asKnown(value, ...unsure);

const signOffRow = (
  name: string,
  { version, submitted, approved, selfApproved, seal }: Version | YearVersion,
): string[] => [
  `${name}, version ${version}`,
  signed(submitted),
  `${signed(approved)}${selfApproved ? ', self-approved' : ''}`,
  `${seal.slice(0, 16)}…`,
];

export function reportOf(pack: Pack): string {
  const [totals, title] = [totalsIn(pack), titleOf(pack)];
  const byMonth = (rowsOf: (month: PackedMonth) => string[][]): string[][] =>
    pack.months.flatMap((month) => rowsOf(month).map((row) => [periodName(month.version.period), ...row]));
  const once = <T>(values: T[], keyOf: (value: T) => unknown): T[] => groupsOf(values, keyOf).map(([value]) => value);
  const doubt = sumKnown([totals.provisional.scope1, totals.estimated.scope1]);
  const { scope1 } = totals.emissions;
  // Each gas is taken to be as unsure as the whole.
  const unsureIn = (part: Decimal): Decimal | null =>
    doubt && scope1 && scope1 !== '0' ? divide(times(part, doubt), scope1) : null;
  const restatement = pack.year?.version.restatement;

  const parts = [
    tag('h1', [policiesIn(pack).organisation, 'Energy and emissions'].filter(Boolean).join(': ')),
    tag('p', title),
    `<p>Seal ${tag('code', versionOf(pack).seal)}</p>`,
    section(
      'Emissions',
      ['', 'Total>', 'Basis'],
      headlinesOf(totals).map(({ name, tonnes, notes }) => [name, tonnes ?? 'not known', notes.join('; ')]),
    ),
    section(
      'Scope 1 by gas',
      ['Gas', 'kg CO2e>'],
      scope1ByGas(pack.months).map(([gas, kgCo2e]) => [gas, kg(kgCo2e, unsureIn(kgCo2e))]),
    ),
    section(
      'Energy and materials',
      ['', 'Quantity>', 'Of which estimated>', 'Coverage'],
      [
        ...totals.totals.map(({ activity, quantity, unit, estimated, coverage }) => [
          capitalised(activityName(activity)),
          quantity === null ? 'not known' : amount(quantity, unit),
          estimated === null ? '' : amount(estimated, unit),
          coverage,
        ]),
        ...totals.fedIn.map(({ activity, quantity, unit }) => [
          `${capitalised(activityName(activity))} fed in`,
          amount(quantity, unit),
          '',
          'kept apart',
        ]),
      ],
    ),
    restatement ? tag('h2', 'Restatement') + tag('p', restatement.note) : '',
    tag('h2', 'Basis of preparation'),
    ...basisOfPreparation(pack, totals).map(([heading, text]) => tag('h3', heading) + tag('p', text)),
    section(
      'Sign-offs',
      ['', 'Submitted', 'Approved', 'Seal'],
      [
        ...(pack.year ? [...pack.year.earlier, pack.year.version] : []).map((version) =>
          signOffRow(subjectOf(pack), version),
        ),
        ...pack.months.flatMap(({ earlier, version }) =>
          [...earlier, version].map((each) => signOffRow(periodName(each.period), each)),
        ),
      ],
    ),
    section(
      'Changes since the version before',
      ['Month', 'Cause', 'What moved', 'kg CO2e>'],
      byMonth(({ basis, version }) => [
        ...(version.revisionReason ? [['reason given', version.revisionReason, '']] : []),
        ...(basis.annex?.changes ?? []).map(({ cause, sentence, kgCo2e }) => [cause, sentence, kg(kgCo2e)]),
      ]),
    ),
    section(
      'Gaps accepted',
      ['Month', 'Gap', 'Reason'],
      byMonth(({ version: { gaps, gapsReason } }) =>
        [
          ...gaps.meters.map(({ meter, state }) => `${meter} is ${state}`),
          ...gaps.documents.map(({ name }) => `${name} has not been read`),
        ].map((gap) => [gap, gapsReason ?? '']),
      ),
    ),
    section(
      'Warnings at submission',
      ['Month', 'Meter', 'Check', 'Finding'],
      byMonth(({ version }) =>
        version.warnings.map(({ meter, check, message }) => [meter, CHECK_NAMES[check], message]),
      ),
    ),
    section(
      'Factors',
      ['Factor', 'Value>', 'Source', 'Working'],
      factorsUsedIn(pack).map((factor) => [
        `${factor.id}, version ${factor.version}`,
        `${factor.kgCo2e} kg per ${factor.unit}`,
        [factor.source, factor.licence].filter(Boolean).join('. '),
        workingOf(factor).join(' '),
      ]),
    ),
    section(
      'Certificates',
      ['Month', 'Meter', 'Serials', 'Market and vintage', 'Evidence', 'kWh>'],
      byMonth(({ basis }) =>
        (basis.certificates ?? []).map(({ meter, kind, first, last, market, vintage, evidence, shares }) => [
          meter,
          `${first} to ${last}, ${kind}`,
          `${market} ${vintage}`,
          evidence,
          kg(shares[basis.period] ?? null),
        ]),
      ),
    ),
    section(
      'Policies',
      ['Policy', 'Value', 'Agreed', 'Why'],
      once(
        pack.months.flatMap(({ basis }) => basis.annex?.agreements ?? []),
        JSON.stringify,
      ).map((each) => [
        [each.name, each.meter, each.days && spanName(each.days)].filter(Boolean).join(', '),
        each.value,
        signed(each),
        each.reason,
      ]),
    ),
    section(
      'Decisions',
      ['Question', 'Choice', 'Decided', 'Why'],
      once(
        pack.months.flatMap(({ basis }) => basis.decisions),
        ({ id }) => id,
      ).map((each) => [each.question, [each.choice, each.value].filter(Boolean).join(' '), signed(each), each.reason]),
    ),
    section(
      'Meters',
      ['Month', 'Site', 'Meter', 'State', 'Quantity>', 'kg CO2e>'],
      byMonth(({ meters }) =>
        meters.map(({ meter, summary }) => [
          meter.site,
          meter.meter,
          `${summary.state}${summary.provisionalKgCo2e === null ? '' : ', provisional factor'}`,
          summary.consumed.map(({ quantity, unit }) => amount(quantity, unit)).join(' + ') || 'not known',
          kg(summary.kgCo2e, summary.provisionalKgCo2e, summary.estimatedKgCo2e),
        ]),
      ),
    ),
    tag('h2', 'Originals'),
    `<ul>${[...originalsOf(pack).values()].map(({ name, path }) => `<li><a href="${escaped(path)}">${escaped(name)}</a></li>`).join('\n')}</ul>`,
    `<p>To check this pack, run ${tag('code', 'closebook verify PACK.zip --seal SEAL')} with a seal that you were given apart from it.</p>`,
  ];
  return `<!doctype html>\n<html lang="en"><meta charset="utf-8">${tag('title', title)}\n<style>${STYLE}</style>\n${parts.filter(Boolean).join('\n')}\n</html>\n`;
}
