// The latest view, derived from the facts: each meter's months, the open items, and failed reconciliations.
import { unique } from '../domain/collections.ts';
import type { Period } from '../domain/days.ts';
import type { Item } from '../domain/item.ts';
import type { MeterMonth, Summary } from '../domain/meter-month.ts';
import type { Tx } from './database.ts';
import { bodiesOf, deleteAll, forAll, insertAll } from './sql.ts';

interface MonthRow {
  period: Period;
  meter: string;
  summary: string;
  detail: string;
}

const monthOf = ({ period, meter, summary, detail }: MonthRow): MeterMonth => ({
  period,
  meter,
  summary: JSON.parse(summary),
  ...JSON.parse(detail),
});

const rowsOfMeters = (tx: Tx, meters: readonly string[], period?: Period): Promise<MonthRow[]> =>
  forAll(meters, (some) =>
    tx('meter_months')
      .whereIn('meter', some)
      .where(period ? { period } : {}),
  );

export const monthsOfMeters = async (tx: Tx, meters: readonly string[], period?: Period): Promise<MeterMonth[]> =>
  (await rowsOfMeters(tx, meters, period)).map(monthOf);

export const monthsOfPeriod = async (tx: Tx, period: Period): Promise<MeterMonth[]> =>
  (await tx<MonthRow>('meter_months').where({ period })).map(monthOf);

export async function summariesOf(tx: Tx, period: Period): Promise<Map<string, Summary>> {
  const rows = await tx<MonthRow>('meter_months').where({ period }).select('meter', 'summary');
  return new Map(rows.map(({ meter, summary }) => [meter, JSON.parse(summary)]));
}

export const periodsWithFigures = (tx: Tx): Promise<Period[]> => tx('meter_months').distinct().pluck('period');

/** Makes these the months of these meters, and returns the periods in which anything differs. */
export async function replaceMonths(
  tx: Tx,
  meters: readonly string[],
  months: readonly MeterMonth[],
): Promise<Period[]> {
  const keyOf = ({ period, meter }: MonthRow): string => period + meter;
  const stored = new Map((await rowsOfMeters(tx, meters)).map((row) => [keyOf(row), row]));
  const changed = months
    .map(({ period, meter, summary, lines, entries }) => ({
      period,
      meter,
      summary: JSON.stringify(summary),
      detail: JSON.stringify({ lines, entries }),
    }))
    .filter((row) => {
      const before = stored.get(keyOf(row));
      stored.delete(keyOf(row));
      return before?.summary !== row.summary || before.detail !== row.detail;
    });
  for (const { period, meter } of stored.values()) await tx('meter_months').where({ period, meter }).delete();
  const upsert = 'on conflict (meter, period) do update set summary = excluded.summary, detail = excluded.detail';
  await insertAll(
    tx,
    'meter_months',
    ['period', 'meter', 'summary', 'detail'],
    changed,
    (row) => [row.period, row.meter, row.summary, row.detail],
    upsert,
  );
  return unique([...changed, ...stored.values()].map(({ period }) => period));
}

export const metersWithFigures = (tx: Tx): Promise<string[]> => tx('meter_months').distinct().pluck('meter');

/** An item is owned by the meter that raised it, or by the source that matches none. */
export const meterOwner = (meter: string): string => `meter|${meter}`;
export const sourceOwner = (source: string): string => `source|${source}`;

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
