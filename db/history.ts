// The latest view across months.

import type { MeterMonth, Summary } from '../domain/emissions/meter-month.ts';
import { HISTORY_MONTHS } from '../domain/emissions/usage.ts';
import { addMonths, type Period, periodsOf } from '../domain/shared/days.ts';
import type { Tx } from './database.ts';
import { unpackSummary } from './packing.ts';
import { forAll } from './sql.ts';

interface SummaryRow {
  period: Period;
  meter: string;
  summary: string;
}

/** By meter, then by month. */
export async function summariesBetween(
  tx: Tx,
  meters: readonly string[],
  first: Period,
  last: Period,
): Promise<Map<string, Map<Period, Summary>>> {
  const rows = await forAll<SummaryRow>(meters, (some) =>
    tx('meter_months')
      .whereIn('meter', some)
      .whereIn('period', periodsOf({ start: `${first}-01`, end: `${last}-01` }))
      .select('period', 'meter', 'summary'),
  );
  const found = new Map(meters.map((meter) => [meter, new Map<Period, Summary>()]));
  for (const { period, meter, summary } of rows) found.get(meter)?.set(period, unpackSummary(summary));
  return found;
}

export const historyBefore = (tx: Tx, meters: readonly string[], period: Period): ReturnType<typeof summariesBetween> =>
  summariesBetween(tx, meters, addMonths(period, -HISTORY_MONTHS), addMonths(period, -1));

/** Oldest first. The search of the stored JSON only spares parsing the months that cannot matter. */
export async function provisionalMonths(tx: Tx): Promise<Omit<MeterMonth, 'lines' | 'entries'>[]> {
  const rows = await tx<SummaryRow>('meter_months')
    .where('summary', 'like', '%"provisionalFactors"%')
    .orWhere('summary', 'like', '%"provisional":true%')
    .orderBy(['period', 'meter'])
    .select('period', 'meter', 'summary');
  return rows.map(({ period, meter, summary }) => ({ period, meter, summary: unpackSummary(summary) }));
}

/** The meters of a month in which some record has taken another's place. */
export const metersWithReplacements = (tx: Tx, period: Period): Promise<string[]> =>
  tx('meter_months').where({ period }).where('detail', 'like', '%"by":%').orderBy('meter').pluck('meter');
