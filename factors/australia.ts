// DCCEEW, National Greenhouse Accounts Factors. Edition N applies from 1 July N to 30 June N+1.

import type { Factor } from '../domain/emissions/factor.ts';
import { type Decimal, divide, sum, times } from '../domain/shared/decimal.ts';
import { byWeight, carriedBack, type Details, type Edition, ONE_COPY, published, withCarried } from './published.ts';
import { withBritishBiogenic } from './united-kingdom.ts';

const FIRST_GRID_YEAR = 2021;
const YEARS = [2023, 2024, 2025, 2026] as const;

/** kg CO2e per kWh, by edition from 2021. A dash is a grid that the edition does not give. */
const GRIDS: [regions: string, values: string][] = [
  ['AU-NSW AU-ACT', '0.79 0.73 0.68 0.66 0.64 0.6'],
  ['AU-VIC', '0.96 0.85 0.79 0.77 0.78 0.74'],
  ['AU-QLD', '0.8 0.73 0.73 0.71 0.67 0.65'],
  ['AU-SA', '0.35 0.25 0.25 0.23 0.22 0.21'],
  ['AU-WA-SWIS', '0.68 0.51 0.53 0.51 0.5 0.45'],
  ['AU-WA-NWIS', '0.58 0.58 0.62 0.61 0.56 0.56'],
  ['AU-TAS', '0.16 0.17 0.12 0.15 0.2 0.21'],
  ['AU-NT-DKIS', '0.54 0.54 0.54 0.56 0.56 0.55'],
  ['AU', '- 0.68 0.65 0.63 0.62 0.59'],
  ['AU-NT', '0.57 - - - - -'],
];
const RESIDUAL_MIX = ['0.81', '0.81', '0.81', '0.79'];

/** The Clean Energy Regulator's renewable power percentage, by calendar year. */
const RENEWABLE_POWER: Record<number, Decimal> = { 2024: '18.48', 2025: '17.91', 2026: '16.67' };

const UNCONFIRMED_POWER: Record<number, string> = {
  2025: "The percentage for 2025 is derived from the publisher's example.",
  2026: 'The percentage for 2026 is from a single copy.',
};

const CARS = 'cars and light commercial vehicles made from 2004';
const HEAVY = 'heavy duty vehicles';

/** The same in every edition: GJ for one unit, then kg CO2e per GJ as CO2, CH4 and N2O. Vehicles mean transport. */
const FUELS: [activity: string, table: number, unit: string, gj: Decimal, gases: string, vehicles?: string][] = [
  ['natural-gas', 5, 'm3', '0.0393', '51.4 0.1 0.03'],
  ['lng', 5, 'kL', '25.3', '51.4 0.1 0.03'],
  ['diesel', 8, 'kL', '38.6', '69.9 0.1 0.2'],
  ['petrol', 8, 'kL', '34.2', '67.4 0.2 0.2'],
  ['heating-oil', 8, 'kL', '37.3', '69.5 0.03 0.2'],
  ['lpg', 8, 'kL', '25.7', '60.2 0.2 0.2'],
  ['diesel', 9, 'kL', '38.6', '69.9 0.01 0.5', CARS],
  ['petrol', 9, 'kL', '34.2', '67.4 0.02 0.2', CARS],
  ['lpg', 9, 'kL', '26.2', '60.2 0.5 0.3', CARS],
  ['lng', 9, 'kL', '25.3', '51.4 2.8 0.3', HEAVY],
  ['natural-gas', 9, 'm3', '0.0393', '51.4 2.8 0.3', HEAVY],
  ['gas-oil', 8, 'kL', '38.6', '69.9 0.1 0.2'],
  ['kerosene', 8, 'kL', '37.5', '68.9 0.01 0.2'],
  ['fuel-oil', 8, 'kL', '39.7', '73.6 0.04 0.2'],
  ['jet-fuel', 8, 'kL', '36.8', '69.6 0.02 0.2'],
  ['aviation-gasoline', 8, 'kL', '33.1', '67 0.2 0.2'],
  ['propane', 8, 'kL', '25.7', '60.2 0.2 0.2'],
  ['butane', 8, 'kL', '25.7', '60.2 0.2 0.2'],
  ['coal', 4, 't', '27', '90 0.04 0.2'],
  ['coking-coal', 4, 't', '30', '91.8 0.03 0.2'],
  ['petroleum-coke', 8, 't', '34.2', '92.6 0.08 0.2'],
  ['biodiesel', 8, 'kL', '34.6', '0 0.08 0.2'],
  ['hvo', 8, 'kL', '38.6', '0 0.1 0.2'],
  ['ethanol', 8, 'kL', '23.4', '0 0.08 0.2'],
  ['wood-pellets', 4, 't', '16.2', '0 0.1 1.1'],
  ['wood-logs', 4, 't', '10.4', '0 0.1 1.1'],
  ['wood-chips', 4, 't', '10.4', '0 0.1 1.1'],
  ['biomethane', 5, 'm3', '0.0393', '0 0.1 0.03'],
  ['biogas', 5, 'm3', '0.037', '0 6.4 0.03'],
  ['gas-oil', 9, 'kL', '38.6', '69.9 0.01 0.5', CARS],
  ['propane', 9, 'kL', '26.2', '60.2 0.5 0.3', CARS],
  ['fuel-oil', 9, 'kL', '39.7', '73.6 0.08 0.5', CARS],
  ['biodiesel', 9, 'kL', '34.6', '0 0.8 1.7', CARS],
  ['hvo', 9, 'kL', '38.6', '0 0.01 0.5', CARS],
  ['ethanol', 9, 'kL', '23.4', '0 0.2 0.2', CARS],
  ['jet-fuel', 9, 'kL', '36.8', '69.6 0.01 0.6', 'aircraft'],
  ['aviation-gasoline', 9, 'kL', '33.1', '67 0.06 0.6', 'aircraft'],
];

const editionOf = (year: number): Edition => ({
  key: `nga-${year}`,
  publisher: 'DCCEEW',
  edition: `National Greenhouse Accounts Factors ${year}`,
  licence: '© Commonwealth of Australia, CC BY 4.0',
  from: `${year}-07-01`,
  to: `${year + 1}-06-30`,
});

const ELECTRICITY = { activity: 'electricity', unit: 'kWh', gwp: 'AR5' } as const;

const gridsOf = (year: number): Factor[] =>
  GRIDS.flatMap(([regions, values]) => {
    const kgCo2e = values.split(' ')[year - FIRST_GRID_YEAR] as Decimal;
    if (kgCo2e === '-') return [];
    return regions.split(' ').map((region) =>
      published(editionOf(year), `${region}/electricity`, {
        ...ELECTRICITY,
        table: year === 2021 ? 'Table 5' : 'Table 1',
        region,
        kgCo2e,
        caveat:
          region === 'AU'
            ? "The national average stands in. Name the site's grid in its region, as in AU-SA or AU-WA-SWIS."
            : undefined,
      }),
    );
  });

/** A financial year takes the mean of the percentages of its two calendar years. */
function residualMixOf(year: number, index: number): Factor[] {
  const years = [year, year + 1].filter((each) => RENEWABLE_POWER[each]);
  const percentages = years.map((each) => RENEWABLE_POWER[each] as Decimal);
  const mix: Details = {
    ...ELECTRICITY,
    table: year === 2023 ? 'Table 1a' : 'Table 2',
    region: 'AU',
    market: 'residual',
    kgCo2e: RESIDUAL_MIX[index] as Decimal,
    renewableShare: divide(sum(percentages), 100 * years.length),
    working: `The residual mix, on what is left after the renewable power percentage (${years.map((each, i) => `${percentages[i]}% in ${each}`).join(', ')})`,
    caveat: years.length < 2 ? `Only the renewable power percentage of ${years[0]} is built in.` : undefined,
    unconfirmed: year > 2023 ? years.flatMap((each) => UNCONFIRMED_POWER[each] ?? []).join(' ') : undefined,
  };
  const territory = "The ACT's own renewable percentage is not built in, so the figure is too high.";
  return [
    published(editionOf(year), 'residual-mix', mix),
    published(editionOf(year), 'au-act/residual-mix', { ...mix, region: 'AU-ACT', caveat: territory }),
  ];
}

function fuelsOf(year: number): Factor[] {
  return FUELS.flatMap(([activity, table, unit, gj, written, vehicles]) => {
    const [co2, ch4, n2o] = written.split(' ') as [Decimal, Decimal, Decimal];
    const total = sum([co2, ch4, n2o]);
    const use = vehicles ? 'transport' : 'stationary';
    const perGj = `${total} kg CO2e per GJ${vehicles ? `, for ${vehicles}` : ''}`;
    const fuel = (per: string, size: Decimal, more: Partial<Details>): Factor =>
      published(editionOf(year), `${activity}/${use}/${per}`, {
        activity,
        region: 'AU',
        use,
        // The 2023 edition numbers its fuel tables one lower.
        table: `Table ${year === 2023 ? table - 1 : table}`,
        unit: per,
        kgCo2e: times(total, size),
        gases: { co2: times(co2, size), ch4: times(ch4, size), n2o: times(n2o, size) },
        gwp: 'AR5',
        calorificValue: 'gross',
        unconfirmed: year === 2026 ? `${ONE_COPY} It equals the 2025 value.` : undefined,
        ...more,
      });
    const energyContent = `${gj} GJ per ${unit}`;
    const byVolume = fuel(unit, gj, { energyContent, working: `${energyContent} × ${perGj}` });
    // Its biogas is methane alone, which is not what a meter of raw gas measures.
    const measured = activity === 'biogas' ? [] : [byVolume, ...byWeight(byVolume)];
    return [fuel('GJ', '1', { working: perGj }), ...measured].map(withBritishBiogenic);
  });
}

export const AUSTRALIA: Factor[] = [
  ...gridsOf(2021),
  ...gridsOf(2022),
  ...fuelsOf(2023).map((factor) => carriedBack(factor, '2021-07-01')),
  ...withCarried(YEARS.map((year, index) => [...gridsOf(year), ...residualMixOf(year, index), ...fuelsOf(year)])),
];
