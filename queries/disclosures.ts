import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { standingDenominators } from '../db/denominators.ts';
import { currentMeters, currentPolicies } from '../db/settings.ts';
import { yearVersions } from '../db/years.ts';
import { monthsIn, placeInYear } from '../domain/close/range.ts';
import { baseYearOf } from '../domain/inventory/base-year.ts';
import { type Denominated, denominatorsOver } from '../domain/inventory/denominators.ts';
import { type Bridge, bridgeOf, type Side } from '../domain/inventory/disclosures/bridge.ts';
import {
  disclosureOf,
  disclosureSchema,
  type Given,
  requireYearFor,
  type SealedDisclosure,
} from '../domain/inventory/disclosures/disclosure.ts';
import { comparativesOf } from '../domain/inventory/disclosures/figures.ts';
import { PROFILES, profileOf } from '../domain/inventory/disclosures/profiles.ts';
import { approachOf } from '../domain/inventory/entities.ts';
import { consolidationName, countryOf, type Lens, seenThrough } from '../domain/inventory/lens.ts';
import { parseMonths } from '../domain/inventory/months.ts';
import type { Row } from '../domain/inventory/rows.ts';
import { countryName } from '../domain/meters/places.ts';
import { addMonths, type Period } from '../domain/shared/days.ts';
import { type Policies, yearStartOf } from '../domain/shared/policy.ts';
import { periodName } from '../domain/shared/wording.ts';
import { comparedWith } from './base-year.ts';
import { inventoryQuery } from './inventory.ts';
import { monthsOf, rowsOfViews } from './inventory-rows.ts';
import type { View } from './views.ts';

const rangeOf = (months: readonly Period[]): string => `${months[0]}..${months.at(-1)}`;

function yearName(range: string, policies: Policies): string {
  const { year, name } = placeInYear(range.slice(0, 7), yearStartOf(policies));
  return year === range ? name : `Year to ${periodName(range.slice(9))}`;
}

function termsOf(written: string, id: string, policies: Policies): Side['given'] {
  const [profile, range] = [profileOf(id), rangeOf(parseMonths(written, yearStartOf(policies)))];
  requireYearFor(profile, range);
  return {
    profile,
    range,
    year: yearName(range, policies),
    lens: { consolidation: approachOf(policies), ...profile.lens },
  };
}

/**
 * A profile's disclosure of these months. The year before and the base year come from approved months, and are left
 * out unless they are whole. `written` is a year, or its first and last month.
 */
export async function disclosureFrom(
  tx: Tx,
  written: string,
  id: string,
  views: readonly View[],
  at: string,
): Promise<SealedDisclosure> {
  const policies = await currentPolicies(tx);
  const terms = termsOf(written, id, policies);
  const { profile, lens, range, year } = terms;
  const standing = await standingDenominators(tx);
  // The organisation's denominator serves a country's filing only where it has no site in another.
  const denominatorsOf = (months: string, rows: readonly Row[]): Denominated[] => {
    const over = (country?: string): Denominated[] =>
      denominatorsOver(standing, months.slice(0, 7), months.slice(9), country);
    const own = over(lens.country);
    return own.length === 0 && rows.every((row) => countryOf(row) === lens.country) ? over() : own;
  };

  const earlier = monthsIn(range).map((period) => addMonths(period, -12));
  const approved = (await monthsOf(tx, earlier, 'approved', at)).views;
  const rowsBefore = approved.length === 12 ? await rowsOfViews(approved, true) : undefined;
  const base = baseYearOf(policies);
  const hasBase = profile.baseYear && base !== undefined && rangeOf(parseMonths(base, yearStartOf(policies))) < range;
  const rows = await rowsOfViews(views, true);
  const given: Given = {
    ...terms,
    organisation: policies.organisation ?? null,
    denominators: denominatorsOf(range, rows),
    before: rowsBefore
      ? {
          name: yearName(rangeOf(earlier), policies),
          values: comparativesOf(profile, seenThrough(lens, rowsBefore), denominatorsOf(rangeOf(earlier), rowsBefore)),
        }
      : null,
    baseYear:
      (hasBase &&
        (await comparedWith(tx, { year, last: range.slice(9), views }, lens.consolidation, 'approved', at))) ||
      null,
  };
  return { given, document: disclosureOf(given, rows) };
}

export const disclosureReportSchema = disclosureSchema.extend({
  subject: z.string().describe('What is submitted and approved, such as 2025-07..2026-06@nger.'),
  label: z.string(),
  inventory: inventoryQuery.pick({ approach: true, country: true, calorific: true }).describe('The nearest inventory.'),
  view: z.enum(['latest', 'approved']),
  version: z.number().nullable(),
  seal: z.string().nullable(),
});
export type DisclosureReport = z.infer<typeof disclosureReportSchema>;

const nearestTo = ({ consolidation, country, calorific }: Lens): DisclosureReport['inventory'] => ({
  approach: consolidation === 'group-and-operated' ? 'operational-control' : consolidation,
  country,
  calorific,
});

/** From each month's last approved version, and the latest view of a month that has none. */
export async function draftDisclosureOf(tx: Tx, written: string, id: string, at: string): Promise<DisclosureReport> {
  const { range, profile } = termsOf(written, id, await currentPolicies(tx));
  const { views } = await monthsOf(tx, monthsIn(range), 'approved-first', at);
  const { given, document } = await disclosureFrom(tx, range, id, views, at);
  const open = views.filter(({ version }) => !version).length;
  const label =
    open > 0 ? `Draft, with the latest data of ${open} of its months, not yet approved` : 'Draft, from approved months';
  return {
    ...document,
    subject: `${range}@${profile.id}`,
    label,
    inventory: nearestTo(given.lens),
    view: 'latest',
    version: null,
    seal: null,
  };
}

export const bridgeQuery = z.object({
  from: z.string().max(80).describe('A year and a profile, such as FY2026@nger.'),
  to: z.string().max(80),
});

export async function bridgeBetween(tx: Tx, query: z.infer<typeof bridgeQuery>, at: string): Promise<Bridge> {
  const policies = await currentPolicies(tx);
  const sideOf = async (written: string, other?: Side): Promise<Side> => {
    const [year = '', id = ''] = written.split('@');
    const given = termsOf(year, id, policies);
    if (other?.given.range === given.range) return { given, rows: other.rows };
    const { views } = await monthsOf(tx, monthsIn(given.range), 'approved-first', at);
    return { given, rows: await rowsOfViews(views, true) };
  };
  const from = await sideOf(query.from);
  return bridgeOf(from, await sideOf(query.to, from));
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
