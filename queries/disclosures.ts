import type { Tx } from '../db/database.ts';
import { standingDenominators } from '../db/denominators.ts';
import { currentMeters, currentPolicies } from '../db/settings.ts';
import { monthsIn, placeInYear } from '../domain/close/range.ts';
import { baseYearOf } from '../domain/inventory/base-year.ts';
import { type Denominated, denominatorsOver } from '../domain/inventory/denominators.ts';
import type { Side } from '../domain/inventory/disclosures/bridge.ts';
import {
  disclosureOf,
  type Given,
  requireYearFor,
  type SealedDisclosure,
} from '../domain/inventory/disclosures/disclosure.ts';
import { comparativesOf } from '../domain/inventory/disclosures/figures.ts';
import { profileOf } from '../domain/inventory/disclosures/profiles.ts';
import { approachOf } from '../domain/inventory/entities.ts';
import { countryOf, seenThrough } from '../domain/inventory/lens.ts';
import { parseMonths } from '../domain/inventory/months.ts';
import type { Row } from '../domain/inventory/rows.ts';
import { addMonths, type Period } from '../domain/shared/days.ts';
import { type Policies, yearStartOf } from '../domain/shared/policy.ts';
import { periodName } from '../domain/shared/wording.ts';
import { comparedWith } from './base-year.ts';
import { monthsOf, rowsOfViews } from './inventory-rows.ts';
import type { View } from './views.ts';

const rangeOf = (months: readonly Period[]): string => `${months[0]}..${months.at(-1)}`;

function yearName(range: string, policies: Policies): string {
  const { year, name } = placeInYear(range.slice(0, 7), yearStartOf(policies));
  return year === range ? name : `Year to ${periodName(range.slice(9))}`;
}

export function termsOf(written: string, id: string, policies: Policies): Side['given'] {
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
    renamedSites: [
      ...new Map(
        (await currentMeters(tx)).flatMap(({ site, formerSites = [] }) => formerSites.map((former) => [former, site])),
      ),
    ],
    denominators: denominatorsOf(range, rows),
    before: rowsBefore
      ? {
          name: yearName(rangeOf(earlier), policies),
          complete: !seenThrough(lens, rowsBefore).some(({ gap }) => gap),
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
