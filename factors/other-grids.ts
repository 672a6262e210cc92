// Grids of the EU, and a stand-in for those of other countries.

import type { Factor } from '../domain/emissions/factor.ts';
import { type Decimal, times } from '../domain/shared/decimal.ts';
import { ONE_COPY, published, rowsOf, withCarried } from './published.ts';
import { EEA, EMBER } from './tables/grids.ts';

const FIRST_YEAR = 2023;
/** Grid statistics appear this many years late, so the newest serve that much longer. */
const LAG_YEARS = 2;

interface Series {
  key: string;
  publisher: string;
  edition: string;
  table: string;
  caveat?: string;
}

function gridsOf(written: string, { key, publisher, edition, table, caveat }: Series): Factor[] {
  return rowsOf<[string, ...(Decimal | undefined)[]]>(written).flatMap(([region, ...values]) => {
    const newest = values.findLastIndex(Boolean);
    const editions = values.flatMap((grams, index) => {
      if (!grams) return [];
      const year = FIRST_YEAR + index;
      const days = { from: `${year}-01-01`, to: `${year + (index === newest ? LAG_YEARS : 0)}-12-31` };
      const source = {
        key: `${key}-${year}`,
        publisher,
        edition: `${edition}, data for ${year}`,
        licence: 'CC BY 4.0',
      };
      const factor = published({ ...source, ...days }, `${region}/electricity`, {
        activity: 'electricity',
        region,
        table,
        unit: 'kWh',
        kgCo2e: times(grams, '0.001'),
        gwp: 'not stated',
        unconfirmed: ONE_COPY,
        caveat,
      });
      return [[factor]];
    });
    return withCarried(editions);
  });
}

export const OTHER_GRIDS: Factor[] = [
  ...gridsOf(EEA, {
    key: 'eea',
    publisher: 'European Environment Agency',
    edition: 'release of November 2025 as modified in July 2026',
    table: 'GHG emission intensity of electricity generation',
  }),
  ...gridsOf(EMBER, {
    key: 'ember',
    publisher: 'Ember, processed by Our World in Data',
    edition: 'as at April 2026',
    table: 'Carbon intensity of electricity',
    caveat: "A lifecycle intensity stands in for the country's official Scope 2 factor.",
    // New Zealand has its own.
  }).filter(({ region }) => region !== 'NZ'),
];
