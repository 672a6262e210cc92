import { z } from 'zod';
import type { Tx } from '../db/database.ts';
import { standingDenominators } from '../db/denominators.ts';
import { currentEntities } from '../db/entities.ts';
import { currentPolicies } from '../db/settings.ts';
import { calorificBasisSchema } from '../domain/emissions/energy.ts';
import { denominatorsOver } from '../domain/inventory/denominators.ts';
import { approachName, approachOf, approachSchema } from '../domain/inventory/entities.ts';
import { GASES } from '../domain/inventory/gases.ts';
import {
  gapsIn,
  groupedBy,
  groupingSchema,
  intensitiesOf,
  intensitySchema,
  NAME_OF,
  sumsOf,
  sumsSchema,
} from '../domain/inventory/inventory.ts';
import { type Lens, seenThrough, totalOf } from '../domain/inventory/lens.ts';
import { monthsName, parseMonths } from '../domain/inventory/months.ts';
import type { Row } from '../domain/inventory/rows.ts';
import { seesSite, type User } from '../domain/shared/access.ts';
import { unique } from '../domain/shared/collections.ts';
import { addMonths, type Period } from '../domain/shared/days.ts';
import { nameKey } from '../domain/shared/names.ts';
import { yearStartOf } from '../domain/shared/policy.ts';
import { listed, periodName } from '../domain/shared/wording.ts';
import { monthsOf, movedAmong, type Reading, rowsOfViews } from './inventory-rows.ts';
import { paged, pageQuery, pageSchema } from './paging.ts';
import type { View } from './views.ts';

export const latestQuery = z
  .stringbool()
  .default(false)
  .describe("Takes each month's latest view, in place of its last approved version.");

const FILTERS = ['entity', 'site', 'country', 'activity', 'meter'] as const;
const filter = z.string().max(200).optional();

export const inventoryQuery = z.object({
  latest: latestQuery,
  approach: approachSchema.optional().describe('Without it, that of the policy.'),
  by: groupingSchema.default('site'),
  calorific: calorificBasisSchema.default('gross').describe("How a fuel's energy is measured."),
  entity: filter,
  site: filter,
  country: filter,
  activity: filter,
  meter: filter,
  gas: z.enum(GASES).optional().describe('Only the emissions of this gas, with no energy.'),
  ...pageQuery,
});

const figure = z.string().nullable();
const beforeSchema = sumsSchema.nullable().describe('The same months a year earlier. Null unless all are there.');

export const inventorySchema = sumsSchema.extend({
  range: z.string().describe('Its first and last month.'),
  name: z.string(),
  label: z.string().describe('What it rests on.'),
  view: z.enum(['latest', 'approved']),
  approach: approachSchema,
  calorific: calorificBasisSchema,
  by: groupingSchema,
  filter: z.string().nullable(),
  hasEntities: z.boolean(),
  months: z.array(z.object({ period: z.string(), version: z.number().nullable() })).describe('Those that count.'),
  unapproved: z.array(z.string()).describe('Months that are left out, because they have no approved version.'),
  gaps: z.array(z.string()),
  generatedKwh: figure,
  fedInKwh: figure,
  biogenicCo2: figure.describe('kg, in no scope.'),
  before: beforeSchema,
  intensities: z.array(intensitySchema.extend({ before: intensitySchema.nullable() })),
  groups: z.array(sumsSchema.extend({ name: z.string(), before: beforeSchema })),
  page: pageSchema,
});
export type Inventory = z.infer<typeof inventorySchema>;

/** `written` is a month, a quarter, a year, or a first and a last month. `at` is the present instant. */
export async function inventoryOf(
  tx: Tx,
  written: string,
  query: z.infer<typeof inventoryQuery>,
  user: User,
  at: string,
  reading: Reading = query.latest ? 'latest' : 'approved',
): Promise<Inventory> {
  const policies = await currentPolicies(tx);
  const periods = parseMonths(written, yearStartOf(policies));
  const { by, gas, calorific, approach = approachOf(policies) } = query;
  const lens: Lens = { consolidation: approach, calorific };
  const filters = FILTERS.filter((name) => query[name]);
  const wanted = (row: Row): boolean =>
    seesSite(user, row.site) && filters.every((name) => nameKey(NAME_OF[name](row)) === nameKey(query[name] ?? ''));

  const { views, unapproved } = await monthsOf(tx, periods, reading, at);
  const counted = views.map(({ period }) => period);
  const yearBefore = counted.map((period) => addMonths(period, -12));
  const earlier = (await monthsOf(tx, yearBefore, reading, at)).views;
  const compared = counted.length > 0 && earlier.length === counted.length;
  const rowsOf = async (some: readonly View[]): Promise<Row[]> => {
    const all = seenThrough(lens, (await rowsOfViews(some, by === 'gas' || gas !== undefined)).filter(wanted));
    return gas ? (groupedBy('gas', all).get(gas) ?? []) : all;
  };
  const [rows, rowsBefore] = [await rowsOf(views), compared ? await rowsOf(earlier) : []];
  const [sums, before] = [sumsOf(rows), compared ? sumsOf(rowsBefore) : null];

  // A denominator is for the whole organisation or a country, and for months that follow on from each other.
  const unbroken = counted.length > 0 && addMonths(counted[0] as Period, counted.length - 1) === counted.at(-1);
  const divisible = unbroken && !gas && user.sites === null && filters.every((name) => name === 'country');
  const standing = divisible ? await standingDenominators(tx) : [];
  const over = (months: readonly Period[]): ReturnType<typeof denominatorsOver> =>
    divisible
      ? denominatorsOver(standing, months[0] as Period, months.at(-1) as Period, query.country?.toUpperCase())
      : [];
  const intensitiesBefore = before ? intensitiesOf(before, over(yearBefore)) : [];

  const now = groupedBy(by, rows);
  const then = groupedBy(
    by,
    by === 'month' ? rowsBefore.map((row) => ({ ...row, period: addMonths(row.period, 12) })) : rowsBefore,
  );
  const [names, page] = paged(unique([...now.keys(), ...then.keys()]), query);
  const narrowed = [...(user.sites ?? []), ...filters.map((name) => `${name} ${query[name]}`), ...(gas ? [gas] : [])];
  const hasEntities = (await currentEntities(tx)).terms.length > 0;
  const open = views.filter(({ version }) => !version).length;
  const label = [
    open > 0
      ? `Latest available data${open < views.length ? ` for ${open} of ${views.length} months` : ''}`
      : counted.length > 0
        ? 'Approved months'
        : 'No month to count',
    counted.length > 0 && counted.length < periods.length && `${counted.length} of ${periods.length} months`,
    unapproved.length > 0 && `without ${listed(unapproved.map(periodName))}, not yet approved`,
    hasEntities && `by ${approachName(approach)}`,
    before && !before.complete && 'beside a year before that has gaps',
  ];
  return {
    range: `${periods[0]}..${periods.at(-1)}`,
    name: monthsName(periods, yearStartOf(policies)),
    label: label.filter(Boolean).join(', '),
    view: reading === 'latest' || open > 0 ? 'latest' : 'approved',
    approach,
    calorific,
    by,
    filter: narrowed.length > 0 ? `Only ${narrowed.join(', ')}` : null,
    hasEntities,
    months: views.map(({ period, version }) => ({ period, version: version?.version ?? null })),
    unapproved,
    ...sums,
    complete: sums.complete && unapproved.length === 0,
    gaps: [...(await movedAmong(tx, views)), ...gapsIn(rows)],
    generatedKwh: totalOf(rows, 'generated') ?? null,
    fedInKwh: totalOf(rows, 'fedIn') ?? null,
    biogenicCo2: totalOf(rows, 'biogenic') ?? null,
    before,
    intensities: intensitiesOf(sums, over(counted)).map((each) => ({
      ...each,
      before: intensitiesBefore.find(({ name }) => name === each.name) ?? null,
    })),
    groups: names.map((name) => {
      const own = then.get(name);
      return { name, ...sumsOf(now.get(name) ?? []), before: own ? sumsOf(own) : null };
    }),
    page,
  };
}
