// The latest view, derived from the facts: each meter's months, the open items, and failed reconciliations.

import type { MeterMonth, Summary } from '../domain/emissions/meter-month.ts';
import type { Item } from '../domain/review/item.ts';
import { append, flatMap, unique } from '../domain/shared/collections.ts';
import type { Period } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { listsOf } from './dialects.ts';
import { packDetail, packSummary, unpackDetail, unpackSummary } from './packing.ts';
import { bodiesOf, deleteAll, forAll, insertAll } from './sql.ts';

type MonthRow = [period: Period, meter: string, summary: string, detail: string];
const MONTH_COLUMNS = ['period', 'meter', 'summary', 'detail'];

function monthOf([period, meter, summary, detail]: MonthRow): MeterMonth {
  const { lines, entries } = unpackDetail(detail);
  return { period, meter, summary: unpackSummary(summary), lines, entries };
}

const rowsOfMeters = (tx: Tx, meters: readonly string[], period?: Period): Promise<MonthRow[]> =>
  forAll(meters, (some) =>
    listsOf(
      tx('meter_months')
        .whereIn('meter', some)
        .where(period ? { period } : {})
        .select(MONTH_COLUMNS),
    ),
  );

export const monthsOfMeters = async (tx: Tx, meters: readonly string[], period?: Period): Promise<MeterMonth[]> =>
  (await rowsOfMeters(tx, meters, period)).map(monthOf);

export const monthsOfPeriod = async (tx: Tx, period: Period): Promise<MeterMonth[]> =>
  (await listsOf<MonthRow>(tx('meter_months').where({ period }).select(MONTH_COLUMNS))).map(monthOf);

export async function summariesOf(tx: Tx, period: Period): Promise<Map<string, Summary>> {
  const rows = await listsOf<[string, string]>(tx('meter_months').where({ period }).select('meter', 'summary'));
  return new Map(rows.map(([meter, summary]) => [meter, unpackSummary(summary)]));
}

export const periodsWithFigures = (tx: Tx): Promise<Period[]> => tx('meter_months').distinct().pluck('period');

/** Makes these the months of these meters, and returns the periods in which anything differs. */
export async function replaceMonths(
  tx: Tx,
  meters: readonly string[],
  months: Iterable<MeterMonth>,
): Promise<Period[]> {
  const stored = new Map((await rowsOfMeters(tx, meters)).map((row) => [row[0] + row[1], row]));
  // Written period by period, so that a period's rows lie together on the disk.
  const changed = new Map<Period, MonthRow[]>();
  for (const month of months) {
    const row: MonthRow = [month.period, month.meter, packSummary(month.summary), packDetail(month)];
    const before = stored.size > 0 ? stored.get(row[0] + row[1]) : undefined;
    if (before) stored.delete(row[0] + row[1]);
    if (before?.[2] !== row[2] || before[3] !== row[3]) append(changed, month.period, row);
  }
  for (const [period, meter] of stored.values()) await tx('meter_months').where({ period, meter }).delete();
  const upsert = 'on conflict (meter, period) do update set summary = excluded.summary, detail = excluded.detail';
  await insertAll(
    tx,
    'meter_months',
    MONTH_COLUMNS,
    flatMap(changed.values(), (rows) => rows),
    (row) => row,
    upsert,
  );
  return unique([...changed.keys(), ...Array.from(stored.values(), ([period]) => period)]);
}

export const metersWithFigures = (tx: Tx): Promise<string[]> => tx('meter_months').distinct().pluck('meter');

/** An item is owned by the meter that raised it, or by the source that matches none. */
export const meterOwner = (meter: string): string => `meter|${meter}`;
export const referenceOwner = (source: string): string => `source|${source}`;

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
  checked: { period: Period } | { meters: readonly string[] },
  found: readonly Mismatch[],
): Promise<void> {
  if ('period' in checked) await tx('mismatches').where(checked).delete();
  else await deleteAll(tx, 'mismatches', 'meter', checked.meters);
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
