// The pack's report: what a reader must know, in a few pages. The detail is in the workbook.

import type { Version } from '../../close/snapshot.ts';
import type { YearVersion } from '../../close/year.ts';
import { EMISSIONS, headlinesOf } from '../../emissions/headline.ts';
import type { Totals } from '../../emissions/totals.ts';
import { inFullInWords } from '../../inventory/entities.ts';
import { activityName } from '../../meters/activity.ts';
import { type Decimal, divide, sumKnown, times } from '../../shared/decimal.ts';
import { asKnown } from '../../shared/precision.ts';
import { amount, capitalised, counted, periodName } from '../../shared/wording.ts';
import { signed, signedTonnes, tonnes } from '../wording.ts';
import { byMonth, bySite, type Part } from './breakdown.ts';
import { enclosedSections } from './enclosures.ts';
import { scope1ByGas } from './gases.ts';
import { htmlOf, type Section } from './html.ts';
import { decisionsIn, gapsIn } from './lists.ts';
import { ownWorkSection } from './own-work.ts';
import { DISCLOSURE, originalsOf, type Pack, policiesIn, subjectOf, titleOf, totalsIn, versionOf } from './pack.ts';
import { basisOfPreparation, factorsUsedIn } from './preparation.ts';

function breakdown(by: string, parts: readonly Part[], whole: Totals): Section {
  const row = ([name, { emissions, estimated }]: Part): string[] => [
    name,
    ...EMISSIONS.map(([key]) => (emissions[key] === null ? '–' : tonnes(emissions[key]))),
    estimated.percent ? `${estimated.percent}%` : '',
  ];
  return {
    title: `By ${by}, in t CO2e`,
    headings: [capitalised(by), ...EMISSIONS.map(([, name]) => `${name}>`), 'Estimated>'],
    rows: parts.map(row),
    total: row(['Total', whole]),
    sheet: `By ${by}`,
  };
}

function gases(pack: Pack, { provisional, estimated, emissions: { scope1 } }: Totals): Section {
  const doubt = sumKnown([provisional.scope1, estimated.scope1]);
  // Each gas is taken to be as unsure as the whole.
  const unsureIn = (part: Decimal): Decimal | null =>
    doubt && scope1 && scope1 !== '0' ? divide(times(part, doubt), scope1) : null;
  return {
    title: 'Scope 1 by gas',
    headings: ['Gas', 'kg CO2e>'],
    rows: scope1ByGas(pack.months).map(([gas, kgCo2e]) => [gas, asKnown(kgCo2e, [unsureIn(kgCo2e)])]),
  };
}

const energy = ({ totals, fedIn }: Totals): Section => ({
  title: 'Energy and materials',
  headings: ['Activity', 'Quantity>', 'Of which estimated>', 'Coverage'],
  rows: [
    ...totals.map(({ activity, quantity, unit, estimated, coverage }) => [
      capitalised(activityName(activity)),
      quantity === null ? 'not known' : amount(quantity, unit),
      estimated === null ? '' : amount(estimated, unit),
      coverage,
    ]),
    ...fedIn.map(({ activity, quantity, unit }) => [
      `${capitalised(activityName(activity))} fed in`,
      amount(quantity, unit),
      '',
      'kept apart',
    ]),
  ],
});

function signOffs(pack: Pack): Section {
  const row = (
    name: string,
    { version, submitted, approved, selfApproved, ownWork }: Version | YearVersion,
  ): string[] => [
    `${name}, version ${version}`,
    signed(submitted),
    `${signed(approved)}${selfApproved ? ', self-approved' : ownWork ? ', with own work' : ''}`,
  ];
  return {
    title: 'Sign-offs',
    headings: ['What', 'Submitted', 'Approved'],
    rows: [
      ...(pack.year ? [row(subjectOf(pack), pack.year.version)] : []),
      ...pack.months.map(({ version }) => row(periodName(version.period), version)),
    ],
  };
}

const revisions = ({ months }: Pack): Section => ({
  title: 'Changes since the version before',
  text: months.flatMap(({ version: { period, version, revisionReason } }): [string, string][] =>
    revisionReason ? [[`${periodName(period)}, version ${version}`, revisionReason]] : [],
  ),
  headings: ['Month', 'What moved', 't CO2e>'],
  rows: months.flatMap(({ basis }) =>
    (basis.annex?.changes ?? []).map(({ sentence, kgCo2e }) => [
      periodName(basis.period),
      sentence,
      kgCo2e === null ? 'not known' : signedTonnes(kgCo2e),
    ]),
  ),
  sheet: 'Revisions',
});

function contents(pack: Pack): Section {
  const warnings = pack.months.flatMap(({ version }) => version.warnings).length;
  return {
    title: 'The rest of this pack',
    text: [
      `workbook.xlsx goes by formula from each record to these totals. It also lists every meter's month, ${counted(factorsUsedIn(pack).length, 'factor')}, ${counted(decisionsIn(pack).length, 'decision')}, ${counted(warnings, 'warning')} at submission, the policies and certificates, and links to ${counted(originalsOf(pack).size, 'original file')}.`,
      'To check the pack, run “closebook verify PACK.zip --seal SEAL --key KEY” with a seal and a public key that you were given apart from it.',
    ],
  };
}

export function reportOf(pack: Pack): string {
  const totals = totalsIn(pack);
  const restatement = pack.year?.version.restatement;
  const enclosed = [...enclosedSections(pack), ownWorkSection(pack)];
  return htmlOf(
    [policiesIn(pack).organisation, 'Energy and emissions'].filter(Boolean).join(': '),
    [titleOf(pack), `Seal ${versionOf(pack).seal}`],
    [
      {
        title: 'Emissions',
        text: [
          pack.year?.version.disclosure
            ? `The disclosure itself is in ${DISCLOSURE}. This report and the workbook cover its months whole, before its boundary and its choice of factors.`
            : (inFullInWords(totals.heldInPart) ?? []),
        ].flat(),
        headings: ['Figure', 'Total>', 'Basis'],
        rows: headlinesOf(totals).map(({ name, tonnes, notes }) => [name, tonnes ?? 'not known', notes.join('; ')]),
      },
      ...enclosed.filter(({ alert }) => alert),
      { title: 'Restatement', text: restatement ? [restatement.note] : [] },
      breakdown('month', pack.year ? byMonth(pack) : [], totals),
      breakdown('site', bySite(pack), totals),
      energy(totals),
      gases(pack, totals),
      { title: 'Basis of preparation', text: basisOfPreparation(pack, totals) },
      signOffs(pack),
      revisions(pack),
      {
        title: 'Gaps accepted',
        headings: ['Month', 'Gap', 'Reason'],
        rows: gapsIn(pack).map(([period, ...rest]) => [periodName(period), ...rest]),
        sheet: 'Gaps',
      },
      ...enclosed.filter(({ alert }) => !alert),
      contents(pack),
    ],
  );
}
