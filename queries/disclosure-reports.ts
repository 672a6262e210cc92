// Disclosures as people read them: the list, a draft or a sealed version, and the bridge between two.
import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { currentMeters, currentPolicies } from '../db/settings.ts';
import { getYearVersion, yearVersions } from '../db/years.ts';
import { approvalName } from '../domain/close/label.ts';
import { monthsIn } from '../domain/close/range.ts';
import { restatementSchema } from '../domain/close/restatement.ts';
import { type Bridge, bridgeOf, type Side } from '../domain/inventory/disclosures/bridge.ts';
import { disclosureSchema, type SealedDisclosure } from '../domain/inventory/disclosures/disclosure.ts';
import { PROFILES } from '../domain/inventory/disclosures/profiles.ts';
import { consolidationName, countryOf, type Lens } from '../domain/inventory/lens.ts';
import { countryName } from '../domain/meters/places.ts';
import { addMonths } from '../domain/shared/days.ts';
import { disclosureFrom, termsOf } from './disclosures.ts';
import { inventoryQuery } from './inventory.ts';
import { monthsOf, movedAmong, rowsOfViews } from './inventory-rows.ts';
import { viewsOf, yearSchema } from './years.ts';

export const disclosureReportSchema = disclosureSchema.extend({
  subject: z.string().describe('What is submitted and approved, such as 2025-07..2026-06@nger.'),
  label: z.string(),
  inventory: inventoryQuery.pick({ approach: true, country: true, calorific: true }).describe('The nearest inventory.'),
  view: z.enum(['latest', 'approved']),
  version: z.number().nullable(),
  seal: z.string().nullable(),
  approval: yearSchema.shape.approval,
  restatement: restatementSchema.nullable().describe('As approved with this version.'),
});
export type DisclosureReport = z.infer<typeof disclosureReportSchema>;

const nearestTo = ({ consolidation, country, calorific }: Lens): DisclosureReport['inventory'] => ({
  approach: consolidation === 'group-and-operated' ? 'operational-control' : consolidation,
  country,
  calorific,
});

/** Without a version it is a draft: from each month's last approved version, or its latest view if it has none. */
export async function disclosureReportOf(
  tx: Tx,
  written: string,
  id: string,
  number: number | undefined,
  at: string,
): Promise<DisclosureReport> {
  const policies = await currentPolicies(tx);
  const { range, profile } = termsOf(written, id, policies);
  const subject = `${range}@${profile.id}`;
  const version = number ? await getYearVersion(tx, subject, number) : (await yearVersions(tx, subject)).at(-1);
  const shown = ({
    given,
    document,
  }: SealedDisclosure): Omit<DisclosureReport, 'label' | 'view' | 'version' | 'seal' | 'restatement'> => ({
    ...document,
    subject,
    inventory: nearestTo(given.lens),
    approval: yearSchema.shape.approval.parse(version ?? null),
  });
  if (number && version?.disclosure) {
    const { seal, restatement, disclosure } = version;
    const label = `${profile.name}, ${approvalName(version, policies)}`;
    return { ...shown(disclosure), label, view: 'approved', version: number, seal, restatement };
  }
  const { views } = await monthsOf(tx, monthsIn(range), 'approved-first', at);
  const open = views.filter(({ version }) => !version).length;
  const label = `Draft, from ${open > 0 ? `the latest data of ${open} of its months, not yet approved` : 'the last approved version of each month'}`;
  const draft = await disclosureFrom(tx, range, id, views, at);
  const before = (
    await monthsOf(
      tx,
      monthsIn(range).map((period) => addMonths(period, -12)),
      'approved',
      at,
    )
  ).views;
  const gaps = [...(await movedAmong(tx, [...(draft.given.before ? before : []), ...views])), ...draft.document.gaps];
  return { ...shown(draft), gaps, label, view: 'latest', version: null, seal: null, restatement: null };
}

const sideSchema = z.string().max(80).regex(/.@./, 'must be a year and a profile, such as FY2026@nger');
export const bridgeQuery = z.object({
  from: sideSchema,
  to: sideSchema,
});

/** Each side is its last approved version, which is what was filed, or else its draft. */
export async function bridgeBetween(tx: Tx, query: z.infer<typeof bridgeQuery>, at: string): Promise<Bridge> {
  const policies = await currentPolicies(tx);
  const sideOf = async (written: string): Promise<Side> => {
    const [year = '', id = ''] = written.split('@');
    const given = termsOf(year, id, policies);
    const last = (await yearVersions(tx, `${given.range}@${given.profile.id}`)).at(-1);
    const views = last
      ? await viewsOf(tx, last.months)
      : (await monthsOf(tx, monthsIn(given.range), 'approved-first', at)).views;
    return { given: last?.disclosure?.given ?? given, rows: await rowsOfViews(views, true), version: last?.version };
  };
  return bridgeOf(await sideOf(query.from), await sideOf(query.to));
}

export const disclosureListSchema = z.object({
  disclosures: z.array(
    z.object({
      id: z.string().describe('Of its profile.'),
      name: z.string(),
      subject: z.string(),
      year: z.string(),
      boundary: z.string(),
      version: z.number().nullable().describe('The last that was approved.'),
    }),
  ),
});
export type DisclosureList = z.infer<typeof disclosureListSchema>;

/** One for a single country is listed only with a meter there. One with a year of its own takes that which ends by then. */
export async function listDisclosures(tx: Tx, written: string): Promise<DisclosureList> {
  const [policies, countries] = [await currentPolicies(tx), new Set((await currentMeters(tx)).map(countryOf))];
  const last = termsOf(written, 'ghg-protocol', policies).range.slice(9);
  const disclosures: DisclosureList['disclosures'] = [];
  for (const {
    id,
    name,
    lens: { country },
    yearEnds,
  } of PROFILES) {
    if (country && !countries.has(country)) continue;
    const ends = yearEnds ? addMonths(last, -((Number(last.slice(5)) - yearEnds + 12) % 12)) : last;
    const { range, year, lens } = termsOf(`${addMonths(ends, -11)}..${ends}`, id, policies);
    const subject = `${range}@${id}`;
    const boundary = `${consolidationName(lens.consolidation)}${country ? `, ${countryName(country)} only` : ''}`;
    disclosures.push({ id, name, subject, year, boundary, version: (await yearVersions(tx, subject)).length || null });
  }
  return { disclosures };
}
