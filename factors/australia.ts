// DCCEEW, National Greenhouse Accounts Factors. Edition N applies from 1 July N to 30 June N+1.
import { type Decimal, times } from '../domain/decimal.ts';
import { type Factor, type OwnFactor, withRate } from '../domain/factor.ts';

const EDITIONS = [2023, 2024, 2025, 2026] as const;
const LICENCE = '© Commonwealth of Australia, CC BY 4.0';

/** kg CO2e per kWh, by edition. The national figure is left out, so that it never stands in for a state unnoticed. */
const GRIDS: [regions: string[], values: Decimal[]][] = [
  [
    ['AU-NSW', 'AU-ACT'],
    ['0.68', '0.66', '0.64', '0.6'],
  ],
  [['AU-VIC'], ['0.79', '0.77', '0.78', '0.74']],
  [['AU-QLD'], ['0.73', '0.71', '0.67', '0.65']],
  [['AU-SA'], ['0.25', '0.23', '0.22', '0.21']],
  [['AU-WA-SWIS'], ['0.53', '0.51', '0.5', '0.45']],
  [['AU-WA-NWIS'], ['0.62', '0.61', '0.56', '0.56']],
  [['AU-TAS'], ['0.12', '0.15', '0.2', '0.21']],
  [['AU-NT-DKIS'], ['0.54', '0.56', '0.56', '0.55']],
];

/** The same in every edition. The 2023 edition numbers its fuel tables one lower. */
const FUELS = [
  { activity: 'natural-gas', use: 'stationary', table: 5, kgPerGj: '51.53', gjPerUnit: '0.0393', unit: 'm3' },
  { activity: 'diesel', use: 'stationary', table: 8, kgPerGj: '70.2', gjPerUnit: '38.6', unit: 'kL' },
  { activity: 'diesel', use: 'transport', table: 9, kgPerGj: '70.41', gjPerUnit: '38.6', unit: 'kL' },
] as const;

type Details = Pick<OwnFactor, 'activity' | 'region' | 'use' | 'unit' | 'kgCo2e'> & { working?: string };

const published = (edition: number, table: number, name: string, details: Details): Factor =>
  withRate({
    id: `nga-${edition}/${name}`.toLowerCase(),
    version: 1,
    from: `${edition}-07-01`,
    to: `${edition + 1}-06-30`,
    source: `DCCEEW, National Greenhouse Accounts Factors ${edition}, Table ${table}`,
    licence: LICENCE,
    status: 'final' as const,
    origin: 'built-in' as const,
    ...details,
  });

export const AUSTRALIA: Factor[] = EDITIONS.flatMap((edition, index) => [
  ...GRIDS.flatMap(([regions, values]) =>
    regions.map((region) =>
      published(edition, 1, `${region}/electricity`, {
        activity: 'electricity',
        region,
        unit: 'kWh',
        kgCo2e: values[index] as Decimal,
      }),
    ),
  ),
  ...FUELS.flatMap(({ activity, use, table, kgPerGj, gjPerUnit, unit }) => {
    const fuel = (per: string, kgCo2e: Decimal, working: string): Factor =>
      published(edition, edition === 2023 ? table - 1 : table, `${activity}/${use}/${per}`, {
        activity,
        region: 'AU',
        use,
        unit: per,
        kgCo2e,
        working,
      });
    return [
      fuel('GJ', kgPerGj, `${kgPerGj} kg CO2e per GJ (gross)`),
      fuel(unit, times(kgPerGj, gjPerUnit), `${gjPerUnit} GJ per ${unit} × ${kgPerGj} kg CO2e per GJ (gross)`),
    ];
  }),
]);
