// Ministry for the Environment, Measuring Emissions. It states no period for fuels, and no calorific basis for gas.

import type { Factor } from '../domain/emissions/factor.ts';
import { isBiofuel } from '../domain/emissions/fuels.ts';
import type { Decimal } from '../domain/shared/decimal.ts';
import { carried, carriedBack, type Edition, published, rowsOf, withCarried } from './published.ts';

const editionOf = (key: string, first: string, last: string): Edition => ({
  key,
  publisher: 'Ministry for the Environment',
  edition: 'Measuring Emissions 2026 v2',
  licence: '© Crown copyright, CC BY 4.0',
  from: `${first}-01-01`,
  to: `${last}-12-31`,
});

type Values = [total: Decimal, co2: Decimal, ch4: Decimal, n2o: Decimal];

/** Year, then kg CO2e per kWh in all and as CO2, CH4 and N2O. */
const GRID = `
2019 0.110329 0.107121 0.00303602 0.000171851
2020 0.121468 0.118376 0.00290034 0.000191555
2021 0.123399 0.120322 0.00282183 0.000255036
2022 0.0817278 0.0788813 0.00275254 0.0000939435
2023 0.0765687 0.074061 0.00243148 0.0000762189
2024 0.0993596 0.096777 0.00239406 0.000188616
2025 0.0786625 0.0761325 0.00240719 0.000122795
`;

/** Activity, use, unit, the same four values, and kg of biogenic CO2. Stationary rows are for commercial use. */
const FUELS = `
natural-gas stationary kWh 0.19543 0.194891 0.0004536 0.00008586 -
diesel stationary L 2.6759 2.65984 0.0102389 0.00581423 -
gas-oil stationary L 2.6759 2.65984 0.0102389 0.00581423 -
fuel-oil stationary L 3.05359 3.0366 0.0108367 0.00615367 -
lpg stationary kg 2.97164 2.96373 0.00665 0.00125875 -
coal stationary kg 2.08783 2.07318 0.00605494 0.00859585 -
wood-chips stationary kg 0.114655 0 0.101808 0.0128472 1.35542
wood-pellets stationary kg 0.143701 0 0.127599 0.0161018 1.69879
diesel transport L 2.67177 2.63045 0.00394905 0.0373749 -
petrol - L 2.36143 2.2619 0.0302118 0.0693172 -
lpg transport L 1.61825 1.57315 0.0437698 0.00133629 -
fuel-oil transport L 3.0647 3.0366 0.00758566 0.0205122 -
jet-fuel - L 2.51938 2.50036 0.000489487 0.0185306 -
aviation-gasoline - L 2.24904 2.23153 0.000450428 0.0170519 -
biodiesel - L 0.0541153 0 0.0183562 0.0357591 2.44968
ethanol - L 0.0594248 0 0.0118944 0.0475304 1.51512
`;

const grids = rowsOf<[string, ...Values]>(GRID).map(([year, kgCo2e, co2, ch4, n2o], index, all) => [
  // The newest year also serves the year of the edition.
  published(editionOf(`mfe-${year}`, year, index === all.length - 1 ? '2026' : year), 'electricity', {
    activity: 'electricity',
    region: 'NZ',
    table: `Purchased Electricity, annual average for ${year}`,
    unit: 'kWh',
    kgCo2e,
    gases: { co2, ch4, n2o },
    gwp: 'AR5',
  }),
]);

const fuels = rowsOf<[string, Factor['use'], string, Decimal, Decimal | undefined, Decimal, Decimal, Decimal?]>(
  FUELS,
).map(([activity, use, unit, kgCo2e, co2 = '0', ch4, n2o, biogenic]) =>
  published(editionOf('mfe-2026', '2025', '2026'), [activity, use, unit].filter(Boolean).join('/'), {
    activity,
    region: 'NZ',
    use,
    table: isBiofuel(activity)
      ? 'Biofuel and Biomass'
      : use === 'stationary'
        ? 'Stationary Combustion of Fuels'
        : 'Transport Fuel',
    unit,
    kgCo2e,
    gases: { co2, ch4, n2o },
    biogenic,
    gwp: 'AR5',
  }),
);

export const NEW_ZEALAND: Factor[] = [
  ...withCarried(grids),
  ...fuels.flatMap((factor) => [carriedBack(factor, '2019-01-01'), factor, carried(factor)]),
];
