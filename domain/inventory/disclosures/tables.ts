// Figures and tables that several profiles share.
import type { MarketBasis } from '../../emissions/market.ts';
import { GASES } from '../gases.ts';
import type { Selection } from '../lens.ts';
import type { Measure } from '../rows.ts';
import type { Cell, Sum, TableLayout } from './profile.ts';

export const co2e = (label: string, of: Measure[], where?: Selection): Cell => ({ label, as: 'co2e', of, where });
export const energy = (label: string, of: Measure[], where?: Selection): Cell => ({ label, as: 'energy', of, where });
export const total = (cell: Cell): Cell => ({ ...cell, total: true });
export const share = (label: string, { of, less, where }: Sum, whole: Sum): Cell => ({
  ...{ label, as: 'energy', of, less, where },
  percentOf: { of: whole.of, less: whole.less, where: whole.where },
});
export const list = (title: string, cells: Cell[], note?: string): TableLayout => ({
  kind: 'list',
  title,
  cells,
  note,
});

export const SCOPE_1 = co2e('Scope 1', ['scope1']);
export const LOCATION = co2e('Scope 2, location-based', ['scope2Location']);
export const MARKET = co2e('Scope 2, market-based', ['scope2Market']);
export const BY_LOCATION = total(co2e('Scope 1 and 2, location-based', ['scope1', 'scope2Location']));
export const BY_MARKET = total(co2e('Scope 1 and 2, market-based', ['scope1', 'scope2Market']));
export const ENERGY = total(energy('Energy consumed', ['energy', 'ownUse']));
export const RENEWABLE = energy('Of which renewable', ['renewable', 'ownUse']);

export const EMISSIONS = list('Emissions', [SCOPE_1, LOCATION, MARKET, BY_LOCATION, BY_MARKET]);

export const byGas = (where?: Selection): TableLayout =>
  list(
    where ? 'Scope 1 by gas' : 'By gas',
    GASES.map((gas) => ({ ...co2e(gas, [`gas:${gas}`], where), places: 3 })),
    where ? undefined : 'Scope 1 and location-based Scope 2.',
  );

export const GAS_MASSES = list(
  'Tonnes of each gas',
  GASES.slice(0, 7).map((gas) => ({ label: gas, as: 'mass', of: [`mass:${gas}`], places: 4 })),
  'Only of the emissions whose factor is split by gas. A blend of refrigerants is given at its whole weight.',
);

export const OUTSIDE_SCOPES = list(
  'Outside the scopes',
  [
    co2e('Biogenic CO2, from Scope 1 sources', ['biogenic'], { scope: 1 }),
    co2e('Biogenic CO2, from Scope 2 sources', ['biogenic'], { scope: 2 }),
    co2e('Gases outside the Kyoto set', ['nonKyoto']),
  ],
  "Biogenic CO2 is counted where the factor's publisher gives it.",
);

const consolidated = (inGroup: boolean, whose: string, cells: Cell[]): Cell[] =>
  cells.map((cell) => ({ ...cell, label: `${cell.label}: ${whose}`, where: { consolidated: inGroup } }));

export const groupSplit = (investees: string, cells: Cell[]): TableLayout =>
  list(
    'The accounting group and investees',
    [...consolidated(true, 'consolidated accounting group', cells), ...consolidated(false, investees, cells)],
    'The accounting group is the reporting company and its subsidiaries.',
  );

const PURCHASED = energy('Purchased energy', ['energy'], { scope: 2 });
const COVERS: Record<MarketBasis, string> = {
  certificates: 'Certificates surrendered',
  'green-power': 'Green power, bought with the energy',
  supplier: "A supplier's own rate",
  'renewable-share': 'Renewable by law',
  residual: 'Residual mix',
  grid: 'Grid factor, for want of a residual mix',
};
const CONTRACTED: Measure[] = ['market:certificates', 'market:green-power', 'market:supplier'];

export const INSTRUMENTS = list('What the market-based figure rests on', [
  ...Object.entries(COVERS).map(([basis, label]) => energy(label, [`market:${basis as MarketBasis}`])),
  total(PURCHASED),
  share('Under contractual instruments', { of: CONTRACTED }, PURCHASED),
]);

export const intensity = (...cells: Cell[]): TableLayout => ({ kind: 'intensity', title: 'Intensity', cells });
