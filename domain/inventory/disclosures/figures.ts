// A profile's tables and thresholds, filled in from rows.
import { z } from 'zod';
import { groupsOf } from '../../shared/collections.ts';
import { compare, type Decimal, divide, isPositive, minus, round, times } from '../../shared/decimal.ts';
import { groupName, inEnergyUnit } from '../amounts.ts';
import type { Denominated } from '../denominators.ts';
import { groupedBy } from '../inventory.ts';
import { selects, totalOf } from '../lens.ts';
import type { Row } from '../rows.ts';
import type { Cell, Profile, Sum, TableLayout } from './profile.ts';

const figure = z.string().nullable().describe('Rounded as the profile says. Null where it is not known.');

export const tableSchema = z.object({
  title: z.string(),
  note: z.string().optional(),
  columns: z.array(z.string()),
  rows: z.array(
    z.object({
      label: z.string(),
      unit: z.string().optional().describe('Absent where each column names its own.'),
      values: z.array(figure),
      places: z.number(),
      total: z.boolean().optional(),
    }),
  ),
});
export type FilledTable = z.infer<typeof tableSchema>;

/** Zero where nothing of the kind is in scope, such as coal. */
function sumIn(rows: readonly Row[], { of, less = [], where }: Sum): Decimal | null {
  if (rows.length === 0) return null;
  const selected = where ? rows.filter((row) => selects(where, row)) : rows;
  const total = totalOf(selected, ...of);
  return total === null ? null : minus(total ?? '0', totalOf(selected, ...less) ?? '0');
}

/** Exact, in the cell's unit. */
function exactly(rows: readonly Row[], cell: Cell, { energyUnit }: Profile): Decimal | null {
  const value = sumIn(rows, cell);
  if (!cell.percentOf) return value && (cell.as === 'energy' ? inEnergyUnit(value, energyUnit) : times(value, '0.001'));
  const whole = sumIn(rows, cell.percentOf);
  return value && whole && whole !== '0' ? divide(times(value, 100), whole) : null;
}

function unitOf({ as, percentOf }: Cell, { energyUnit }: Profile): string {
  return percentOf ? '%' : { co2e: 't CO2e', mass: 't', energy: energyUnit }[as];
}

function placesOf({ as, places, percentOf }: Cell, profile: Profile): number {
  if (percentOf) return 1;
  return places ?? (as === 'energy' ? profile.energyPlaces : profile.places);
}

function rounded(rows: readonly Row[], cell: Cell, profile: Profile): Decimal | null {
  const value = exactly(rows, cell, profile);
  return value && round(value, placesOf(cell, profile));
}

/** Enough places for four significant digits, however large the denominator. */
const placesForRatio = (ratio: Decimal | null): number =>
  ratio && ratio !== '0' ? Math.min(12, Math.max(1, 3 - Math.floor(Math.log10(Math.abs(Number(ratio)))))) : 1;

function rowsOfTable(
  layout: TableLayout,
  profile: Profile,
  rows: readonly Row[],
  per: readonly Denominated[],
): FilledTable['rows'] {
  const { cells } = layout;
  if (layout.kind === 'list')
    return cells.map((cell) => {
      const { label, total } = cell;
      return {
        label,
        unit: unitOf(cell, profile),
        values: [rounded(rows, cell, profile)],
        places: placesOf(cell, profile),
        total,
      };
    });
  if (layout.kind === 'intensity')
    return per
      .filter(({ value }) => isPositive(value))
      .flatMap(({ name, unit, value }) =>
        cells.map((cell) => {
          const whole = exactly(rows, cell, profile);
          const places = placesForRatio(whole && divide(whole, value, 18));
          const values = [whole && divide(whole, value, places)];
          return { label: `${cell.label}, by ${name}`, unit: `${unitOf(cell, profile)} per ${unit}`, values, places };
        }),
      );
  const row = (label: string, own: readonly Row[]): FilledTable['rows'][number] => ({
    label,
    values: cells.map((cell) => rounded(own, cell, profile)),
    places: profile.places,
  });
  const named = (name: string): string => groupName(layout.by, name);
  const groups = [...groupedBy(layout.by, rows)];
  return groups.length > 1 || layout.by === 'site' || layout.by === 'activity'
    ? [...groups.map(([name, own]) => row(named(name), own)), { ...row('Total', rows), total: true }]
    : [];
}

/** The figures of the year before, by table and row. */
export type Comparatives = Record<string, Decimal | null>;

const keyOf = (title: string, { label, unit }: FilledTable['rows'][number]): string => `${title}|${label}|${unit}`;

export const comparativesOf = (profile: Profile, rows: readonly Row[], per: readonly Denominated[]): Comparatives =>
  Object.fromEntries(
    profile.tables
      .filter(({ kind }) => kind !== 'breakdown')
      .flatMap((layout) =>
        rowsOfTable(layout, profile, rows, per).map((row) => [keyOf(layout.title, row), row.values[0] ?? null]),
      ),
  );

export function tablesOf(
  profile: Profile,
  rows: readonly Row[],
  per: readonly Denominated[],
  year: string,
  before: { name: string; values: Comparatives } | null,
): FilledTable[] {
  const filled = profile.tables.map((layout): FilledTable => {
    const { title, note, cells } = layout;
    const own = rowsOfTable(layout, profile, rows, per);
    if (layout.kind === 'breakdown')
      return { title, note, columns: cells.map((cell) => `${cell.label}, ${unitOf(cell, profile)}`), rows: own };
    if (!before) return { title, note, columns: [year], rows: own };
    const compared = own.map((row) => ({ ...row, values: [...row.values, before.values[keyOf(title, row)] ?? null] }));
    return { title, note, columns: [year, before.name], rows: compared };
  });
  return filled.filter((table) => table.rows.length > 0);
}

export const thresholdSchema = z.object({
  label: z.string(),
  per: z.enum(['site', 'group']),
  unit: z.string(),
  limit: z.string(),
  value: figure.describe("The group's figure, or the highest site's."),
  reached: z.boolean().nullable().describe('Null where it is not reached, but a gap could hide that it is.'),
  sites: z.array(z.string()).describe('Those that reach it.'),
});
export type TestedThreshold = z.infer<typeof thresholdSchema>;

/** Tested on the exact figures. */
export const thresholdsOf = (profile: Profile, rows: readonly Row[], complete: boolean): TestedThreshold[] =>
  (profile.thresholds ?? []).map((threshold) => {
    const { label, per, limit, exclusive } = threshold;
    const tested = groupsOf(rows, ({ site }) => (per === 'site' ? site : ''))
      .flatMap((own) => {
        const value = exactly(own, threshold, profile);
        return value === null ? [] : { site: own[0].site, value };
      })
      .sort((a, b) => compare(b.value, a.value));
    const over = tested.filter(({ value }) => compare(value, limit) >= (exclusive ? 1 : 0));
    return {
      label,
      per,
      unit: unitOf(threshold, profile),
      limit,
      value: tested[0] ? round(tested[0].value, placesOf(threshold, profile)) : null,
      reached: over.length > 0 || (complete ? false : null),
      sites: per === 'site' ? over.map(({ site }) => site) : [],
    };
  });
