// A disclosure's page in its pack, and its tables worked out again from the pack's months.

import { approvalName } from '../../close/label.ts';
import { differencesIn, type SealedDisclosure } from '../../inventory/disclosures/disclosure.ts';
import { sectionsOf } from '../../inventory/disclosures/wording.ts';
import { rowsOf } from '../../inventory/rows.ts';
import { underSiteName } from '../../meters/former-names.ts';
import { periodName } from '../../shared/wording.ts';
import { type Fault, fault } from '../version-faults.ts';
import { htmlOf, textOf } from './html.ts';
import { DISCLOSURE, type Pack, policiesIn, subjectOf, versionOf } from './pack.ts';

export function disclosurePageOf(pack: Pack, { document }: SealedDisclosure): string {
  const { organisation, name, title, year, range } = document;
  const version = versionOf(pack);
  const restatement = pack.year?.version.restatement;
  return htmlOf(
    title,
    [
      [organisation, `${name}, ${year}`, approvalName(version, policiesIn(pack))].filter(Boolean).join(', '),
      `${periodName(range.slice(0, 7))} to ${periodName(range.slice(9))}. Submitted by ${version.submitted.by.name}.`,
      `Seal ${version.seal}`,
    ],
    [
      { title: 'Restatement', text: restatement ? [restatement.note] : [] },
      ...sectionsOf(document).map(({ rows = [], ...section }) => ({
        ...section,
        rows: rows.map(({ cells }) => cells),
        strong: rows.flatMap(({ total }, index) => (total ? index : [])),
      })),
    ],
  );
}

export function faultsOfDisclosure(pack: Pack): Fault[] {
  const sealed = pack.year?.version.disclosure;
  if (!sealed) return [];
  const sites = new Map(sealed.given.renamedSites);
  const rows = pack.months.flatMap(({ basis, meters }) => {
    const named = meters.map((each) => ({
      ...each,
      meter: underSiteName(each.meter, sites.get(each.meter.site) ?? each.meter.site),
    }));
    return rowsOf(basis.period, named, basis.factors);
  });
  const different = differencesIn(sealed, rows);
  return different ? [fault('total', `${subjectOf(pack)}: its months do not come to ${different}.`)] : [];
}

/** Where no known key vouches for the pack, the page must hold every row that was sealed. */
export function faultsOfDisclosurePage({ document }: SealedDisclosure, html: string): Fault[] {
  const text = textOf(html).replace(/\|+/g, '|');
  const rows = sectionsOf(document).flatMap(({ rows = [] }) => rows.map(({ cells }) => cells.join('|')));
  const missing = rows.find((row) => !text.includes(`|${row}|`.replace(/\|+/g, '|')));
  return missing
    ? [fault('file', `${DISCLOSURE} does not say what was sealed: "${missing.replaceAll('|', ', ')}".`)]
    : [];
}
