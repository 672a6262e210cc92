// DESNZ, GHG Conversion Factors for Company Reporting. An edition serves its calendar year.

import type { Factor } from '../domain/emissions/factor.ts';
import type { Decimal } from '../domain/shared/decimal.ts';
import { type Edition, ONE_COPY, published, rowsOf, withCarried } from './published.ts';
import { DESNZ } from './tables/desnz.ts';

const RELEASES = { 2024: 'v1.1', 2025: 'v1', 2026: 'v1.2' };

const ROWS: Record<string, [table: string, row: string]> = {
  electricity: ['UK electricity', 'Electricity generated'],
  heat: ['Heat and steam', 'District heat and steam'],
  'natural-gas': ['Fuels', 'Natural gas'],
  diesel: ['Fuels', 'Diesel (average biofuel blend)'],
  petrol: ['Fuels', 'Petrol (average biofuel blend)'],
  lpg: ['Fuels', 'LPG'],
  lng: ['Fuels', 'LNG'],
  'heating-oil': ['Fuels', 'Burning oil'],
};

export const desnzEdition = (year: keyof typeof RELEASES): Edition => ({
  key: `desnz-${year}`,
  publisher: 'DESNZ',
  edition: `GHG Conversion Factors for Company Reporting ${year} ${RELEASES[year]}`,
  licence: 'Contains public sector information licensed under the Open Government Licence v3.0',
  from: `${year}-01-01`,
  to: `${year}-12-31`,
});

type Row = [string, string, string, Decimal, Decimal, Decimal, Decimal, Decimal | undefined, string];

const factorsOf = (year: keyof typeof RELEASES): Factor[] =>
  rowsOf<Row>(DESNZ)
    .filter(([edition]) => edition === String(year))
    .flatMap(([, name, unit, kgCo2e, co2, ch4, n2o, biogenic, standing]) => {
      const [table, row] = ROWS[name] as [string, string];
      return (name === 'heat' ? ['heat', 'steam'] : [name]).map((activity) =>
        published(desnzEdition(year), `${activity}/${unit}`, {
          activity,
          region: 'GB',
          table,
          unit,
          kgCo2e,
          gases: { co2, ch4, n2o },
          biogenic,
          gwp: 'AR5',
          calorificValue: table === 'Fuels' && unit === 'kWh' ? 'gross' : undefined,
          working: `${row}: ${kgCo2e} kg CO2e per ${unit}`,
          unconfirmed: standing === 'unconfirmed' ? ONE_COPY : undefined,
        }),
      );
    });

export const UNITED_KINGDOM: Factor[] = withCarried([factorsOf(2024), factorsOf(2025), factorsOf(2026)]);
