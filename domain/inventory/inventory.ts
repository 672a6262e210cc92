// Rows added up, in all and by entity, site, country, activity or gas.

import { z } from 'zod';
import { traitsOf } from '../meters/activity.ts';
import { byText, groupBy, groupsOf, unique } from '../shared/collections.ts';
import { type Decimal, divide, isPositive, times } from '../shared/decimal.ts';
import { percentOf } from '../shared/precision.ts';
import { listed, periodName } from '../shared/wording.ts';
import { scope1And2 } from './amounts.ts';
import type { Denominated } from './denominators.ts';
import { GASES } from './gases.ts';
import { countryOf, totalOf } from './lens.ts';
import type { Measure, Row } from './rows.ts';

export const groupingSchema = z.enum(['entity', 'site', 'country', 'activity', 'gas', 'meter', 'month']);
export type Grouping = z.infer<typeof groupingSchema>;

export const OWN_ENTITY = 'The reporting company';

export const NAME_OF: Record<Exclude<Grouping, 'gas'>, (row: Row) => string> = {
  entity: ({ chain }) => chain[0]?.entity ?? OWN_ENTITY,
  site: ({ site }) => site,
  country: countryOf,
  activity: ({ activity }) => activity,
  meter: ({ meter }) => meter,
  month: ({ period }) => period,
};

const figure = z.string().nullable();
export const emissionsSchema = z.object({ scope1: figure, scope2Location: figure, scope2Market: figure });
export type Emissions = z.infer<typeof emissionsSchema>;

export const sumsSchema = z.object({
  emissions: emissionsSchema,
  energyKwh: figure.describe('Fuel, purchased energy, and own generation that was used on site.'),
  renewableKwh: figure.describe('Biofuel, own generation, and purchases that a contract, certificate or law covers.'),
  renewablePercent: figure,
  estimatedPercent: figure.describe('Of Scope 1 plus location-based Scope 2. Null where there is none.'),
  provisionalPercent: figure,
  provisionalMarketPercent: figure.describe('Of market-based Scope 2.'),
  complete: z.boolean().describe('False where a meter has a gap, so that the figures are too low or unsure.'),
});
export type Sums = z.infer<typeof sumsSchema>;

export const emissionsIn = (rows: readonly Row[]): Emissions => ({
  scope1: totalOf(rows, 'scope1') ?? null,
  scope2Location: totalOf(rows, 'scope2Location') ?? null,
  scope2Market: totalOf(rows, 'scope2Market') ?? null,
});

export function sumsOf(rows: readonly Row[]): Sums {
  const total = (...measures: Measure[]): Decimal | null => totalOf(rows, ...measures) ?? null;
  const [emissions, energyKwh] = [emissionsIn(rows), total('energy', 'ownUse')];
  const renewableKwh = energyKwh && (total('renewable', 'ownUse') ?? '0');
  return {
    emissions,
    energyKwh,
    renewableKwh,
    renewablePercent: percentOf(renewableKwh, energyKwh),
    estimatedPercent: percentOf(total('estimated'), scope1And2(emissions)),
    provisionalPercent: percentOf(total('provisional'), scope1And2(emissions)),
    provisionalMarketPercent: percentOf(total('provisionalMarket'), emissions.scope2Market),
    complete: !rows.some(({ gap }) => gap),
  };
}

/** The market-based figure is for a meter's month, and no publisher splits it. */
function byGas(rows: readonly Row[]): Map<string, Row[]> {
  const groups = GASES.map((gas): [string, Row[]] => {
    const unsplit = gas === 'Not split by its factor';
    const own = rows.flatMap((row): Row[] => {
      const [kgCo2e, scope2Market] = [row.figures[`gas:${gas}`], unsplit ? row.figures.scope2Market : undefined];
      if (kgCo2e === undefined && scope2Market === undefined) return [];
      const scope = traitsOf(row.activity).scope === 1 ? 'scope1' : 'scope2Location';
      const { [scope]: whole, estimated, provisional, provisionalMarket } = row.figures;
      const part = (all: Decimal | null | undefined): Decimal | undefined =>
        all && kgCo2e && whole && whole !== '0' ? divide(times(all, kgCo2e), whole) : undefined;
      const unsure = {
        estimated: part(estimated),
        provisional: part(provisional),
        ...(unsplit && { provisionalMarket }),
      };
      return [{ ...row, figures: { [scope]: kgCo2e, [`gas:${gas}`]: kgCo2e, scope2Market, ...unsure } }];
    });
    return [gas, own];
  });
  return new Map(groups.filter(([, own]) => own.length > 0));
}

/** In the order in which they are shown. */
export const groupedBy = (by: Grouping, rows: readonly Row[]): Map<string, Row[]> =>
  by === 'gas' ? byGas(rows) : new Map([...groupBy(rows, NAME_OF[by])].sort(byText(([name]) => name)));

const MOST_GAPS = 20;

/** One sentence for each meter and reason. */
export function gapsIn(rows: readonly Row[]): string[] {
  const all = groupsOf(
    rows.filter(({ gap }) => gap),
    ({ meter, gap }) => `${meter}\n${gap}`,
  ).map((same) => `${same[0].meter}, ${listed(unique(same.map(({ period }) => periodName(period))))}: ${same[0].gap}`);
  return all.length > MOST_GAPS ? [...all.slice(0, MOST_GAPS), `And ${all.length - MOST_GAPS} more.`] : all;
}

export const intensitySchema = z.object({
  name: z.string(),
  unit: z.string(),
  value: z.string().describe('The denominator.'),
  kgCo2e: figure.describe('Scope 1 plus location-based Scope 2, for one unit.'),
  marketKgCo2e: figure,
  energyKwh: figure,
});
export type Intensity = z.infer<typeof intensitySchema>;

export const intensitiesOf = ({ emissions, energyKwh }: Sums, denominators: readonly Denominated[]): Intensity[] =>
  denominators
    .filter(({ value }) => isPositive(value))
    .map((denominator) => {
      const per = (total: Decimal | null): Decimal | null => total && divide(total, denominator.value);
      const [kgCo2e, marketKgCo2e] = [per(scope1And2(emissions)), per(scope1And2(emissions, true))];
      return { ...denominator, kgCo2e, marketKgCo2e, energyKwh: per(energyKwh) };
    });
