// Environment and Climate Change Canada, Emission factors and reference values. Its own dates of validity belong to
// its offset system, so a grid serves the year of its data.

import type { Factor } from '../domain/emissions/factor.ts';
import { type Decimal, divide, times } from '../domain/shared/decimal.ts';
import {
  byWeight,
  carried,
  carriedBack,
  type Edition,
  GWP,
  ONE_COPY,
  published,
  rowsOf,
  weighted,
  withCarried,
} from './published.ts';

const editionOf = (key: string, release: string, first: number, last: number): Edition => ({
  key,
  publisher: 'Environment and Climate Change Canada',
  edition: `Emission factors and reference values ${release}`,
  licence: 'Contains information licensed under the Open Government Licence - Canada',
  from: `${first}-01-01`,
  to: `${last}-12-31`,
});

const GRID_YEARS = [2021, 2022, 2023, 2024];

/** Province, g CO2 per m3 of natural gas, then g CO2e per kWh in each of those years. */
const PROVINCES = rowsOf<[string, Decimal, ...Decimal[]]>(`
CA-BC 1966 15 15 18 18
CA-AB 1962 540 490 438 346
CA-SK 1920 730 670 631 581
CA-MB 1915 2 1.4 2.5 3
CA-ON 1921 30 38 59 73
CA-QC 1926 1.7 1.7 1.9 2.6
CA-NB 1919 300 350 234 375
CA-NS 1919 690 700 581 628
CA-PE 1919 300 350 234 265
CA-NL 1919 17 18 17 17
CA-YT 1966 80 70 74 134
CA-NT 1966 170 190 420 490
CA-NU 1966 840 820 800 760
`);

/** Table, activity, then g of CO2, CH4 and N2O per litre, in commercial use. */
const FUELS = rowsOf<[string, string, Decimal, Decimal, Decimal]>(`
3 propane 1515 0.024 0.108
3 lpg 1515 0.024 0.108
3 butane 1747 0.024 0.108
4 heating-oil 2753 0.026 0.031
4 fuel-oil 3156 0.057 0.064
4 kerosene 2560 0.026 0.031
4 diesel 2681 0.078 0.022
4 petrol 2307 0.1 0.02
`);
const GAS = { ch4: '0.037', n2o: '0.035', mjAm3: '38.52' };

const kg = (grams: Decimal): Decimal => times(grams, '0.001');

const gridsOf = (year: number, index: number): Factor[] =>
  PROVINCES.map(([region, , ...grams]) => {
    const isNewest = index === GRID_YEARS.length - 1;
    // These figures appear two years late, so the newest serve that much longer.
    const edition = editionOf(`eccc-${year}`, isNewest ? 'v4.0' : 'v3.0', year, isNewest ? year + 2 : year);
    return published(edition, `${region}/electricity`, {
      activity: 'electricity',
      region,
      table: `Table 5.${index + 1}`,
      unit: 'kWh',
      kgCo2e: kg(grams[index] as Decimal),
      gwp: 'not stated',
      working: `The consumption intensity in ${year}, which includes the losses of the grid`,
      unconfirmed: isNewest ? ONE_COPY : undefined,
    });
  });

const fuel = (
  activity: string,
  region: string,
  table: string,
  unit: string,
  [co2, ch4, n2o]: [Decimal, Decimal, Decimal],
): Factor =>
  published(editionOf('eccc-2023', 'v3.0', 2023, 2026), `${region}/${activity}/${unit}`, {
    activity,
    region,
    // Vehicles give off other amounts of CH4 and N2O.
    use: 'stationary',
    table,
    unit,
    ...weighted(kg(co2), kg(ch4), kg(n2o)),
    working: `${co2} g CO2 + ${ch4} g CH4 × ${GWP.ch4} + ${n2o} g N2O × ${GWP.n2o}, per ${unit}`,
  });

/** Gas is billed in GJ in the west, where the publisher's factor is by volume. */
function byEnergy(factor: Factor): Factor {
  const aGj = (value: Decimal): Decimal => divide(times(value, 1000), GAS.mjAm3, 6);
  const { co2 = '0', ch4 = '0', n2o = '0' } = factor.gases ?? {};
  return published(editionOf('eccc-2023', 'v3.0', 2023, 2026), `${factor.region}/natural-gas/by-energy`, {
    activity: factor.activity,
    region: factor.region,
    use: factor.use,
    table: 'Tables 1 and 2',
    unit: 'GJ',
    kgCo2e: aGj(factor.kgCo2e),
    gases: { co2: aGj(co2), ch4: aGj(ch4), n2o: aGj(n2o) },
    gwp: 'AR5',
    calorificValue: 'gross',
    working: `${GAS.mjAm3} MJ per m3, on ${factor.working}`,
    caveat: "The heat content is Canada's average for 2024. The supplier's may differ.",
  });
}

const fuels = [
  ...PROVINCES.map(([region, co2]) =>
    fuel('natural-gas', region, 'Tables 1 and 2', 'm3', [co2, GAS.ch4, GAS.n2o]),
  ).flatMap((factor) => [factor, byEnergy(factor)]),
  ...FUELS.map(([table, activity, ...grams]) => fuel(activity, 'CA', `Table ${table}`, 'L', grams)).flatMap(
    (factor) => [factor, ...byWeight(factor)],
  ),
];

export const CANADA: Factor[] = [
  ...withCarried(GRID_YEARS.map(gridsOf)),
  ...fuels.flatMap((factor) => [carriedBack(factor, '2019-01-01'), factor, carried(factor)]),
];
