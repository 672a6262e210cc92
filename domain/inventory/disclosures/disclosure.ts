// A disclosure: a year's rows under a profile. It follows from its months and from what it is given, and nothing else.

import { z } from 'zod';
import { monthsIn } from '../../close/range.ts';
import { activityName } from '../../meters/activity.ts';
import { countryName } from '../../meters/places.ts';
import { groupsOf, unique } from '../../shared/collections.ts';
import { isPositive, times } from '../../shared/decimal.ts';
import { hashOf } from '../../shared/hash.ts';
import { Refusal } from '../../shared/refusal.ts';
import { counted, figure, listed, MONTH_NAMES } from '../../shared/wording.ts';
import { type Compared, comparedSchema } from '../base-year.ts';
import type { Denominated } from '../denominators.ts';
import { gapsIn, sumsOf, sumsSchema } from '../inventory.ts';
import { consolidationName, type Lens, seenThrough, totalOf } from '../lens.ts';
import type { Row } from '../rows.ts';
import { type Comparatives, tableSchema, tablesOf, thresholdSchema, thresholdsOf } from './figures.ts';
import type { Profile } from './profile.ts';

/** All that a disclosure takes from outside its own months. It is sealed with it. */
export interface Given {
  profile: Profile;
  lens: Lens;
  range: string;
  /** Such as FY2026. */
  year: string;
  organisation: string | null;
  /** From each former name to the present one, since its months may have been sealed under either. */
  renamedSites: [string, string][];
  denominators: Denominated[];
  before: { name: string; values: Comparatives; complete: boolean } | null;
  baseYear: Compared | null;
}

export const disclosureSchema = z.object({
  profile: z.string(),
  name: z.string(),
  title: z.string(),
  organisation: z.string().nullable(),
  range: z.string(),
  year: z.string(),
  exact: sumsSchema.describe('Before rounding, in kg CO2e and kWh.'),
  tables: z.array(tableSchema),
  thresholds: z.array(thresholdSchema),
  baseYear: comparedSchema.nullable(),
  gaps: z.array(z.string()),
  basis: z.array(z.string()).describe('How it was prepared.'),
  factors: z.array(z.string()).describe('The sources of the factors that it uses.'),
  needs: z.array(z.string()).describe('What the filing needs that Closebook does not hold.'),
});
export type Disclosure = z.infer<typeof disclosureSchema>;

/** As a version keeps it. */
export interface SealedDisclosure {
  given: Given;
  document: Disclosure;
}

export function requireYearFor({ name, yearEnds }: Profile, range: string): void {
  if (monthsIn(range).length !== 12) throw new Refusal('invalid', 'A disclosure is for twelve months, such as FY2026.');
  if (!yearEnds || Number(range.slice(-2)) === yearEnds) return;
  const ends = Number(range.slice(9, 13));
  const [first, last] = [yearEnds + 1, yearEnds].map((month) => String(month).padStart(2, '0'));
  throw new Refusal(
    'invalid',
    `The year of ${name} ends in ${MONTH_NAMES[yearEnds - 1]}. Write its months, as in ${ends - 1}-${first}..${ends}-${last}.`,
  );
}

const divides = ({ tables }: Profile): boolean => tables.some(({ kind }) => kind === 'intensity');

/** A fuel card that was never marked as transport would otherwise drop out unseen. */
function leftOutBy(lens: Lens, all: readonly Row[]): string[] {
  if (!lens.sources) return [];
  const left = seenThrough({ ...lens, sources: { not: lens.sources } }, all);
  return groupsOf(left, ({ activity, use }) => `${activity} ${use}`)
    .map((same) => {
      const [{ activity, use }, kgCo2e] = [same[0], totalOf(same, 'scope1', 'scope2Location')];
      const meters = listed(unique(same.map(({ meter }) => meter)).sort(), 4);
      return `Left out: ${activityName(activity)} in ${use} use (${meters})${kgCo2e ? `, ${figure(times(kgCo2e, '0.001'), 1)} t CO2e` : ''}.`;
    })
    .sort();
}

function basisOf({ profile, lens, before, denominators }: Given, rows: readonly Row[], all: readonly Row[]): string[] {
  const sites = unique(rows.map(({ site }) => site)).length;
  return [
    `The boundary is ${consolidationName(lens.consolidation)}${lens.country ? ` (${countryName(lens.country)} only)` : ''}. It holds ${counted(sites, 'site')}.`,
    ...(lens.publishedFactors && rows.some(({ atPublished }) => atPublished)
      ? ["Published factors take the place of the organisation's own, wherever there is one."]
      : []),
    `Fuel energy is at ${lens.calorific} calorific value.`,
    ...(isPositive(totalOf(rows, 'generated') ?? '0')
      ? [
          'Own generation is taken to be renewable and to use no fuel. What was fed in is never deducted from what was bought.',
        ]
      : []),
    ...profile.basis,
    ...leftOutBy(lens, all),
    ...(divides(profile) ? denominators : []).map(
      ({ name, value, unit }) => `Intensity by ${name} is on ${figure(value, 9)} ${unit}.`,
    ),
    ...(before
      ? [
          `${before.name} is from its last approved months, on the group as it was then.${before.complete ? '' : ' It has gaps, so its figures may be too low.'}`,
        ]
      : []),
    'Each figure is rounded from its exact value, so the parts may not add up in the last place.',
  ];
}

function needsOf({ profile, before, baseYear, denominators, lens }: Given): string[] {
  const where = lens.country ? ` (${countryName(lens.country)} only)` : '';
  return [
    ...(before ? [] : ['Figures for the year before, whose twelve months are not all approved here.']),
    ...(profile.baseYear && !baseYear ? ['A base year. None is set before this year.'] : []),
    ...(divides(profile) && denominators.length === 0
      ? [`A denominator for the year${where}, such as revenue, for intensity.`]
      : []),
    ...profile.needs,
  ];
}

/** `all` are the rows of its months, in full, before any lens. */
export function disclosureOf(given: Given, all: readonly Row[]): Disclosure {
  const { profile, lens, range, year, organisation, denominators, before, baseYear } = given;
  const rows = seenThrough(lens, all);
  const exact = sumsOf(rows);
  const months = unique(all.map(({ period }) => period)).length;
  const gaps = [
    ...(months < 12 ? [`The figures cover only ${months} of the year's 12 months.`] : []),
    ...(rows.length > 0 ? gapsIn(rows) : [`No meter lies within the boundary of ${profile.name}.`]),
  ];
  const used = unique(
    rows.flatMap((row) => (lens.publishedFactors && row.publishedSources) || row.sources || []),
  ).sort();
  return {
    profile: profile.id,
    name: profile.name,
    title: profile.title,
    organisation,
    range,
    year,
    exact,
    tables: tablesOf(profile, rows, denominators, year, before),
    thresholds: thresholdsOf(profile, rows, gaps.length === 0),
    baseYear,
    gaps,
    basis: basisOf(given, rows, all),
    factors: used,
    needs: needsOf(given),
  };
}

const valuesIn = (table?: Disclosure['tables'][number]): string[] =>
  (table?.rows ?? []).map(({ values }) => values.join()).sort();

/** Its figures, and none of its words, so that neither a renamed site nor a reworded release reopens it. */
export function figuresOf({ exact, tables, thresholds, baseYear }: Disclosure): string {
  const { emissions, energyKwh, renewableKwh, estimatedPercent, provisionalPercent, provisionalMarketPercent } = exact;
  return hashOf({
    exact: [emissions, energyKwh, renewableKwh, estimatedPercent, provisionalPercent, provisionalMarketPercent],
    tables: tables.map(valuesIn),
    thresholds: thresholds.map(({ value, reached }) => [value, reached]),
    baseYear: baseYear && [baseYear.filed, baseYear.recalculated, baseYear.inForce, baseYear.likeForLike],
  });
}

/** Which of a sealed disclosure's tables do not follow from the rows of its months. */
export function differencesIn({ given, document }: SealedDisclosure, rows: readonly Row[]): string | undefined {
  const again = disclosureOf(given, rows);
  const cellsOf = (table?: Disclosure['tables'][number]): string =>
    JSON.stringify(table?.rows.map(({ values }) => values));
  const tables = document.tables.filter((table, index) => cellsOf(table) !== cellsOf(again.tables[index]));
  if (tables.length > 0) return listed(tables.map(({ title }) => `"${title}"`));
  return figuresOf(again) === figuresOf(document) ? undefined : 'its totals';
}
