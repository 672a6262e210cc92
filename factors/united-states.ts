// US EPA, GHG Emission Factors Hub and eGRID. EPA gives masses of gas, and states no period.

import type { Factor } from '../domain/emissions/factor.ts';
import { isBiofuel } from '../domain/emissions/fuels.ts';
import { type Decimal, times } from '../domain/shared/decimal.ts';
import {
  byWeight,
  carriedBack,
  type Edition,
  GWP,
  ONE_COPY,
  published,
  rowsOf,
  weighted,
  withCarried,
} from './published.ts';
import { EGRID } from './tables/egrid.ts';
import { EPA_FUELS } from './tables/epa.ts';

const KG_A_POUND = '0.45359237';
const EPA = { publisher: 'US EPA', licence: 'Public domain' };

const UNITS: Record<string, string> = { gal: 'US gal', ton: 'short ton' };
const USES: Record<string, Factor['use']> = { 1: 'stationary', 2: 'transport' };

function fuelsOf(year: number): Factor[] {
  const edition: Edition = {
    ...EPA,
    key: `epa-${year}`,
    edition: `GHG Emission Factors Hub ${year}`,
    from: `${year}-01-01`,
    to: `${year}-12-31`,
  };
  return rowsOf<[string, string, string, Decimal, Decimal?, Decimal?, Decimal?]>(EPA_FUELS).flatMap(
    ([table, activity, per, burned, ch4, n2o, mmBtu]) => {
      const [use, unit] = [USES[table], UNITS[per] ?? per];
      const [co2, biogenic] = isBiofuel(activity) ? ['0', burned] : [burned, undefined];
      const factor = published(edition, [activity, use, per].filter(Boolean).join('/'), {
        activity,
        region: 'US',
        use,
        table: `Table ${table}`,
        unit,
        biogenic,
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

type GridEdition = [Edition, table: string, mass: string];

const earlier = (year: number, edition: string, table: string): GridEdition => [
  { ...EPA, key: `egrid-${year}`, edition, from: `${year}-01-01`, to: `${year}-12-31` },
  table,
  'lb',
];

const GRID_EDITIONS: Record<'2019' | '2020' | '2021' | '2022' | '2023' | '2023-hub', GridEdition> = {
  2019: earlier(2019, 'GHG Emission Factors Hub 2021', 'Table 6 (eGRID2019)'),
  2020: earlier(2020, 'eGRID2020', 'Subregion total output'),
  2021: earlier(2021, 'eGRID2021', 'Subregion total output'),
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
        unconfirmed: dataYear === '2023-hub' || dataYear === '2019' ? undefined : ONE_COPY,
        caveat:
          region === 'US'
            ? "The national average stands in. Name the site's eGRID subregion, as in US-CAMX."
            : undefined,
      });
    });
}

export const UNITED_STATES: Factor[] = [
  ...withCarried([fuelsOf(2024), fuelsOf(2025)]),
  ...fuelsOf(2024).map((factor) => carriedBack(factor, '2019-01-01')),
  ...(['2019', '2020', '2021'] as const).flatMap(gridsOf),
  ...withCarried([gridsOf('2022'), [...gridsOf('2023'), ...gridsOf('2023-hub')]]),
];
