// The latest view, derived from the facts: each meter's months, the open items, and failed reconciliations.

import type { Pattern } from '../domain/counting/guard/pattern.ts';
import type { MeterMonth, Summary } from '../domain/emissions/meter-month.ts';
import type { Item, ItemKind } from '../domain/review/item.ts';
import { flatMap, groupBy, groupsOf, unique } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { listsOf } from './dialects.ts';
import { packDetail, packSummary, unpackDetail, unpackSummary } from './packing.ts';
import { bodiesOf, deleteAll, distinctIn, forAll, insertAll } from './sql.ts';
import { restamp, stampOf } from './stamps.ts';

export type MonthRow = [period: Period, meter: string, summary: string, detail: string];
const MONTH_COLUMNS = ['period', 'meter', 'summary', 'detail'];

function monthOf([period, meter, summary, detail]: MonthRow): MeterMonth {
  const { lines, entries } = unpackDetail(detail);
  return { period, meter, summary: unpackSummary(summary), lines, entries };
}

export const rowOf = (month: MeterMonth): MonthRow => [
  month.period,
  month.meter,
  packSummary(month.summary),
  packDetail(month),
];

/** In order. */
export const periodsWithFigures = (tx: Tx): Promise<Period[]> => distinctIn(tx, 'meter_months', 'period');

/** Of these periods, or of all. */
export async function rowsOfMeters(
  tx: Tx,
  meters: readonly string[],
  periods?: readonly Period[],
): Promise<MonthRow[]> {
  // The rows are in order of period, so naming the periods lets the database go straight to each.
  const named = periods ?? (await periodsWithFigures(tx));
  return forAll(meters, (some) =>
    listsOf(tx('meter_months').whereIn('period', named).whereIn('meter', some).select(MONTH_COLUMNS)),
  );
}

export const monthsOfMeters = async (
  tx: Tx,
  meters: readonly string[],
  periods?: readonly Period[],
): Promise<MeterMonth[]> => (await rowsOfMeters(tx, meters, periods)).map(monthOf);

export const monthsOfPeriod = async (tx: Tx, period: Period): Promise<MeterMonth[]> =>
  (await listsOf<MonthRow>(tx('meter_months').where({ period }).select(MONTH_COLUMNS))).map(monthOf);

/** Of these meters, or of all. */
export async function summariesOf(tx: Tx, period: Period, meters?: readonly string[]): Promise<Map<string, Summary>> {
  type Row = [string, string];
  const query = () => tx('meter_months').where({ period }).select('meter', 'summary');
  const rows = await (meters
    ? forAll<Row>(meters, (some) => listsOf(query().whereIn('meter', some)))
    : listsOf<Row>(query()));
  return new Map(rows.map(([meter, summary]) => [meter, unpackSummary(summary)]));
}

/** It changes whenever any of the period's rows does. */
export const figuresStamp = (tx: Tx, period: Period): Promise<string> => stampOf(tx, `figures ${period}`);

/** Writes the changed rows, and deletes those that are gone. */
export async function writeMonths(tx: Tx, changed: readonly MonthRow[], gone: readonly MonthRow[]): Promise<void> {
  const periods = unique([...changed, ...gone].map(([period]) => period));
  await restamp(tx, ...periods.map((period) => `figures ${period}` as const));
  for (const [period, rows] of groupBy(gone, ([period]) => period))
    await forAll(
      rows.map(([, meter]) => meter),
      (some) => tx('meter_months').where({ period }).whereIn('meter', some).delete(),
    );
  const upsert = 'on conflict (period, meter) do update set summary = excluded.summary, detail = excluded.detail';
  // Period by period, so that a period's rows lie together on the disk.
  const ordered = flatMap(
    groupsOf(changed, ([period]) => period),
    (rows) => rows,
  );
  await insertAll(tx, 'meter_months', MONTH_COLUMNS, ordered, (row) => row, upsert);
}

/** Those that have one. A meter without must be calculated whole. */
export async function patternsOf(tx: Tx, meters: readonly string[]): Promise<Map<string, Pattern>> {
  const rows = await forAll<[string, string]>(meters, (some) =>
    listsOf(tx('meter_patterns').whereIn('meter', some).select('meter', 'body')),
  );
  return new Map(rows.map(([meter, body]) => [meter, JSON.parse(body)]));
}

export async function replacePatterns(
  tx: Tx,
  meters: readonly string[],
  bodies: readonly [meter: string, body: string][],
): Promise<void> {
  const kept = new Set(bodies.map(([meter]) => meter));
  await deleteAll(
    tx,
    'meter_patterns',
    'meter',
    meters.filter((meter) => !kept.has(meter)),
  );
  await insertAll(
    tx,
    'meter_patterns',
    ['meter', 'body'],
    bodies,
    (row) => row,
    'on conflict (meter) do update set body = excluded.body',
  );
}

export const metersWithFigures = (tx: Tx): Promise<string[]> => tx('meter_months').distinct().pluck('meter');

/** An item is owned by the meter that raised it, or by the source that matches none. */
export const meterOwner = (meter: string): string => `meter|${meter}`;
export const referenceOwner = (source: string): string => `source|${source}`;

export const referencesWithItems = async (tx: Tx): Promise<string[]> =>
  (await tx('items').whereLike('owner', referenceOwner('%')).distinct().pluck('owner')).map((owner: string) =>
    owner.slice(referenceOwner('').length),
  );

export async function replaceItems(
  tx: Tx,
  owners: readonly string[],
  items: readonly [owner: string, item: Item][],
): Promise<void> {
  await deleteAll(tx, 'items', 'owner', owners);
  const columns = ['owner', 'id', 'first_period', 'last_period', 'body'];
  await insertAll(tx, 'items', columns, items, ([owner, item]) => [
    owner,
    item.id,
    item.periods[0] ?? '',
    item.periods.at(-1) ?? '',
    JSON.stringify(item),
  ]);
}

/** These return an item once for each meter that raises it. `mergeItems` joins them. */
export async function itemParts(tx: Tx, period?: Period): Promise<Item[]> {
  const query = tx('items').orderBy(['first_period', 'owner', 'id']).select('body');
  if (!period) return bodiesOf(await query);
  return bodiesOf<Item>(await query.where('first_period', '<=', period).where('last_period', '>=', period)).filter(
    ({ periods }) => periods.includes(period),
  );
}

export const itemPartsOfKind = async (tx: Tx, kind: ItemKind): Promise<Item[]> =>
  bodiesOf(await tx('items').whereLike('body', `%"kind":"${kind}"%`).orderBy('owner').select('body'));

export const itemPartsById = async (tx: Tx, ids: readonly string[]): Promise<Item[]> =>
  bodiesOf(
    await forAll<{ body: string }>(ids, (some) => tx('items').whereIn('id', some).orderBy('owner').select('body')),
  );

export interface Mismatch {
  period: Period;
  meter: string;
  message: string;
}

export async function replaceMismatches(
  tx: Tx,
  checked: { period: Period } | { meters: readonly string[]; periods?: readonly Period[] },
  found: readonly Mismatch[],
): Promise<void> {
  if ('period' in checked) await tx('mismatches').where(checked).delete();
  else {
    const { meters, periods } = checked;
    const during = () => (periods ? tx('mismatches').whereIn('period', periods) : tx('mismatches'));
    if (await during().first('meter')) await forAll(meters, (some) => during().whereIn('meter', some).delete());
  }
  await insertAll(tx, 'mismatches', ['period', 'meter', 'message'], found, ({ period, meter, message }) => [
    period,
    meter,
    message,
  ]);
}

export const listMismatches = (tx: Tx, period?: Period): Promise<Mismatch[]> =>
  tx('mismatches')
    .where(period ? { period } : {})
    .orderBy(['period', 'meter']);
