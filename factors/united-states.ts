// US EPA, GHG Emission Factors Hub and eGRID. EPA gives masses of gas, and states no period.

import type { Factor } from '../domain/emissions/factor.ts';
import { type Decimal, sum, times } from '../domain/shared/decimal.ts';
import { byWeight, type Details, type Edition, ONE_COPY, published, rowsOf, withCarried } from './published.ts';
import { EGRID } from './tables/egrid.ts';

const GWP = { ch4: 28, n2o: 265 };
const KG_A_POUND = '0.45359237';
const EPA = { publisher: 'US EPA', licence: 'Public domain' };

/** The same in both editions: table, activity, unit, kg CO2, g CH4, g N2O, and MMBtu for one unit. */
const FUELS = `
1 natural-gas MMBtu 53.06 1 0.1 -
1 natural-gas scf 0.05444 0.00103 0.0001 0.001026
1 diesel MMBtu 73.96 3 0.6 -
1 diesel gal 10.21 0.41 0.08 0.138
1 heating-oil MMBtu 73.96 3 0.6 -
1 heating-oil gal 10.21 0.41 0.08 0.138
1 petrol MMBtu 70.22 3 0.6 -
1 petrol gal 8.78 0.38 0.08 0.125
1 lpg MMBtu 61.71 3 0.6 -
1 lpg gal 5.68 0.28 0.06 0.092
2 diesel gal 10.21 - - -
2 petrol gal 8.78 - - -
2 lpg gal 5.68 - - -
2 lng gal 4.5 - - -
2 natural-gas scf 0.05444 - - -
7 heat MMBtu 66.33 1.25 0.125 -
7 steam MMBtu 66.33 1.25 0.125 -
`;
const USES: Record<string, Factor['use']> = { 1: 'stationary', 2: 'transport' };

/** From kg of each gas. */
function weighted(co2: Decimal, ch4: Decimal, n2o: Decimal): Pick<Details, 'kgCo2e' | 'gases' | 'gwp'> {
  const gases = { co2, ch4: times(ch4, GWP.ch4), n2o: times(n2o, GWP.n2o) };
  return { kgCo2e: sum(Object.values(gases)), gases, gwp: 'AR5' };
}

function fuelsOf(year: number): Factor[] {
  const edition: Edition = {
    ...EPA,
    key: `epa-${year}`,
    edition: `GHG Emission Factors Hub ${year}`,
    from: `${year}-01-01`,
    to: `${year}-12-31`,
  };
  return rowsOf<[string, string, string, Decimal, Decimal?, Decimal?, Decimal?]>(FUELS).flatMap(
    ([table, activity, per, co2, ch4, n2o, mmBtu]) => {
      const [use, unit] = [USES[table], per === 'gal' ? 'US gal' : per];
      const factor = published(edition, [activity, use, per].filter(Boolean).join('/'), {
        activity,
        region: 'US',
        use,
        table: `Table ${table}`,
        unit,
        energyContent: mmBtu && `${mmBtu} MMBtu per ${unit}`,
        calorificValue: table === '1' ? 'gross' : undefined,
        unconfirmed: year === 2024 ? ONE_COPY : undefined,
        ...(ch4 && n2o
          ? {
              ...weighted(co2, times(ch4, '0.001'), times(n2o, '0.001')),
              working: `${co2} kg CO2 + ${ch4} g CH4 × ${GWP.ch4} + ${n2o} g N2O × ${GWP.n2o}, per ${unit}`,
            }
          : {
              kgCo2e: co2,
              working: `${co2} kg CO2 per ${unit}`,
              caveat: 'It is CO2 alone. EPA gives CH4 and N2O by distance and vehicle, so they are left out.',
            }),
      });
      return [factor, ...byWeight(factor)];
    },
  );
}

const GRID_EDITIONS: Record<'2022' | '2023' | '2023-hub', [Edition, table: string, mass: string]> = {
  2022: [
    { ...EPA, key: 'egrid-2022', edition: 'GHG Emission Factors Hub 2024', from: '2022-01-01', to: '2022-12-31' },
    'Table 6 (eGRID2022)',
    'lb',
  ],
  2023: [
    { ...EPA, key: 'egrid-2023', edition: 'eGRID2023 revision 2', from: '2023-01-01', to: '2025-12-31' },
    'SRL23',
    'kg',
  ],
  // The subregions of revision 2 come without a national average.
  '2023-hub': [
    { ...EPA, key: 'egrid-2023', edition: 'GHG Emission Factors Hub 2025', from: '2023-01-01', to: '2025-12-31' },
    'Table 6 (eGRID2023)',
    'lb',
  ],
};

function gridsOf(dataYear: keyof typeof GRID_EDITIONS): Factor[] {
  const [edition, table, mass] = GRID_EDITIONS[dataYear];
  return rowsOf<[string, string, Decimal, Decimal, Decimal]>(EGRID)
    .filter(([year]) => year === dataYear)
    .map(([, region, co2, ch4, n2o]) => {
      const kg = (value: Decimal): Decimal => (mass === 'lb' ? times(value, KG_A_POUND) : value);
      return published(edition, `${region}/electricity`, {
        activity: 'electricity',
        region,
        table,
        unit: 'MWh',
        ...weighted(kg(co2), kg(ch4), kg(n2o)),
        working: `${co2} CO2 + ${ch4} CH4 × ${GWP.ch4} + ${n2o} N2O × ${GWP.n2o}, in ${mass} per MWh`,
        unconfirmed: dataYear === '2023-hub' ? undefined : ONE_COPY,
        caveat:
          region === 'US'
            ? "The national average stands in. Name the site's eGRID subregion, as in US-CAMX."
            : undefined,
      });
    });
}

export const UNITED_STATES: Factor[] = [
  ...withCarried([fuelsOf(2024), fuelsOf(2025)]),
  ...withCarried([gridsOf('2022'), [...gridsOf('2023'), ...gridsOf('2023-hub')]]),
];
