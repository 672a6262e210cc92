// Fact and dimension tables for reporting tools. docs/fact-tables.md lists the columns.

import { placeInYear } from '../close/range.ts';
import type { MeterEvidence, Version } from '../close/snapshot.ts';
import { type Factor, factorKey } from '../emissions/factor.ts';
import { isConsumed, type Line } from '../emissions/meter-month.ts';
import { marketKgCo2eOf } from '../emissions/totals.ts';
import { traitsOf } from '../meters/activity.ts';
import type { Meter } from '../meters/meter.ts';
import { groupsOf } from '../shared/collections.ts';
import { lengthOf, type Period, spanOf } from '../shared/days.ts';
import { abs, type Decimal, minus, plus, portion, sum, sumKnown } from '../shared/decimal.ts';
import type { FACT_TABLE_NAMES } from '../shared/terms.ts';

export type ColumnType = 'text' | 'decimal' | 'integer' | 'date' | 'boolean';
export type Value = string | number | boolean | null;

const text = 'text';
const decimal = 'decimal';

const ABOUT_METER = {
  view: text,
  version: 'integer',
  period: text,
  date: 'date',
  site: text,
  meter: text,
  activity: text,
  scope: 'integer',
} as const;

const FIGURES = {
  direction: text,
  quality: text,
  quantity: decimal,
  unit: text,
  kwh: decimal,
  kg_co2e: decimal,
  cost: decimal,
  currency: text,
} as const;

export const FACT_TABLES = {
  facts: {
    ...ABOUT_METER,
    state: text,
    direction: text,
    quality: text,
    quantity: decimal,
    unit: text,
    factor: text,
    provisional: 'boolean',
    kg_co2e: decimal,
    kg_co2e_market: decimal,
    provisional_market: 'boolean',
    kg_biogenic_co2: decimal,
    kg_co2e_non_kyoto: decimal,
  },
  lines: {
    ...ABOUT_METER,
    line: text,
    supplier: text,
    account: text,
    invoice: text,
    invoice_line: text,
    channel: text,
    start: 'date',
    end: 'date',
    ...FIGURES,
    factor: text,
    document: text,
    sha256: text,
    link: text,
  },
  days: { ...ABOUT_METER, day: 'date', line: text, spread: 'boolean', ...FIGURES },
  dates: {
    view: text,
    version: 'integer',
    period: text,
    date: 'date',
    last_date: 'date',
    days: 'integer',
    year: 'integer',
    month: 'integer',
    financial_year: text,
    financial_quarter: 'integer',
    label: text,
    digest: text,
    seal: text,
  },
  sites: { view: text, site: text, region: text, country: text },
  meters: {
    view: text,
    meter: text,
    site: text,
    region: text,
    activity: text,
    scope: 'integer',
    use: text,
    account: text,
    owner: text,
    from: 'date',
    to: 'date',
    entity: text,
  },
  factors: {
    view: text,
    factor: text,
    id: text,
    factor_version: 'integer',
    activity: text,
    region: text,
    use: text,
    from: 'date',
    to: 'date',
    kg_co2e: decimal,
    per: text,
    rate: decimal,
    unit: text,
    status: text,
    market: text,
    unconfirmed: 'boolean',
    source: text,
    licence: text,
  },
} as const satisfies Record<(typeof FACT_TABLE_NAMES)[number], Record<string, ColumnType>>;

export type FactTable = keyof typeof FACT_TABLES;
export type RowOf<Table extends FactTable> = { [Column in keyof (typeof FACT_TABLES)[Table]]?: Value };

export interface Viewed {
  period: Period;
  digest: string;
  version?: Version;
}

const stamp = ({ period, version }: Viewed): RowOf<'facts'> & RowOf<'dates'> => ({
  view: version ? 'approved' : 'latest',
  version: version?.version,
  period,
  date: `${period}-01`,
});

export const aboutMeter = (view: Viewed, { site, meter, activity }: Meter): RowOf<'facts'> => ({
  ...stamp(view),
  site,
  meter,
  activity,
  scope: traitsOf(activity).scope,
});

/** One row for each factor, quality and direction. A meter with no figure has a row too, so that it shows as missing. */
export function factsOf(view: Viewed, { meter, summary, lines }: MeterEvidence): RowOf<'facts'>[] {
  const common = { ...aboutMeter(view, meter), state: summary.state };
  const groups = groupsOf(lines, ({ factor, quality, direction, unit }) =>
    [factor?.id, quality, direction, unit].join(),
  );
  const quantityOf = (same: readonly Line[]): Decimal => sum(same.map(({ quantity }) => quantity));
  const weights = groups.map((same) => (isConsumed(same[0]) ? abs(quantityOf(same)) : '0'));
  const [market, whole] = [marketKgCo2eOf(summary), sum(weights)];
  let reached = '0';

  const rows = groups.map((same, index): RowOf<'facts'> => {
    const { direction, quality, unit, factor, provisional } = same[0];
    const total = (figureOf: (line: Line) => Decimal | null | undefined): Decimal | null =>
      sumKnown(same.map((line) => figureOf(line) ?? null));
    const [kgCo2e, weight] = [total((line) => line.kgCo2e), weights[index] as Decimal];
    reached = plus(reached, weight);
    // Certificates are for a meter's month, so its market-based figure is shared between the rows by quantity.
    const parts = direction === 'consumed' ? summary.market?.parts : undefined;
    const byMarket = (): Decimal | null => {
      if (!parts) return kgCo2e;
      return market && (weight === '0' ? '0' : portion(market, minus(reached, weight), reached, whole));
    };
    return {
      ...common,
      direction,
      quality,
      quantity: quantityOf(same),
      unit,
      factor: factor && factorKey(factor),
      provisional: provisional === true,
      kg_co2e: kgCo2e,
      kg_co2e_market: byMarket(),
      provisional_market: parts ? parts.some((part) => part.provisional) : provisional === true,
      kg_biogenic_co2: total((line) => line.biogenicKg),
      kg_co2e_non_kyoto: total((line) => line.nonKyotoKgCo2e),
    };
  });
  if (lines.some(isConsumed)) return rows;
  const { quantity, unit } = summary.consumed[0] ?? {};
  return [
    ...rows,
    {
      ...common,
      direction: 'consumed',
      quantity,
      unit,
      provisional: false,
      kg_co2e: summary.kgCo2e,
      kg_co2e_market: summary.kgCo2e,
      provisional_market: false,
    },
  ];
}

export function dateRow(view: Viewed, label: string, yearStart: number): RowOf<'dates'> {
  const { period, digest, version } = view;
  const { name, quarter } = placeInYear(period, yearStart);
  const days = spanOf(period);
  const [year, month] = period.split('-').map(Number);
  return {
    ...stamp(view),
    last_date: days.end,
    days: lengthOf(days),
    year,
    month,
    financial_year: name,
    financial_quarter: quarter,
    label,
    digest,
    seal: version?.seal,
  };
}

export const siteRow = ({ site, region }: Meter): RowOf<'sites'> => ({ site, region, country: region.slice(0, 2) });

export const meterRow = (meter: Meter): RowOf<'meters'> => {
  const { site, region, activity, use, account, owner, from, to, entity } = meter;
  return {
    meter: meter.meter,
    site,
    region,
    activity,
    scope: traitsOf(activity).scope,
    use,
    account,
    owner,
    from,
    to,
    entity,
  };
};

export function factorRow(factor: Factor): RowOf<'factors'> {
  const { id, activity, region, use, from, to, rate, status, market, source, licence } = factor;
  const named = {
    factor: factorKey(factor),
    factor_version: factor.version,
    kg_co2e: factor.kgCo2e,
    per: factor.unit,
    unit: factor.per,
  };
  return {
    ...named,
    id,
    activity,
    region,
    use,
    from,
    to,
    rate,
    status,
    market,
    source,
    licence,
    unconfirmed: Boolean(factor.unconfirmed),
  };
}
