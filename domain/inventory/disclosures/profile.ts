// A profile is data: what a filing counts, and the tables in which it shows it. A sealed disclosure keeps its own.

import type { Decimal } from '../../shared/decimal.ts';
import type { EnergyUnit } from '../amounts.ts';
import type { Grouping } from '../inventory.ts';
import type { Lens, Selection } from '../lens.ts';
import type { Measure } from '../rows.ts';

export interface Sum {
  of: Measure[];
  less?: Measure[];
  where?: Selection;
}

/** A figure of a table. `as` says whether it is shown in tonnes of CO2e or of the gas, or as energy. */
export interface Cell extends Sum {
  label: string;
  as: 'co2e' | 'mass' | 'energy';
  /** Shows it as a percentage of this. */
  percentOf?: Sum;
  places?: number;
  total?: true;
}

export type TableLayout = { title: string; note?: string; cells: Cell[] } & (
  | { /** Each cell is a row, beside the year before. */ kind: 'list' }
  | { /** Each cell is a row for each denominator. */ kind: 'intensity' }
  | { /** Each cell is a column. */ kind: 'breakdown'; by: Grouping }
);

export interface Threshold extends Cell {
  /** Tested for each site, or for the whole group. */
  per: 'site' | 'group';
  /** In tonnes, or the profile's unit of energy. */
  limit: Decimal;
  /** Whether the limit itself is still below the threshold. */
  exclusive?: true;
}

export interface Profile {
  id: string;
  name: string;
  title: string;
  /** Where it names no consolidation, the organisation's policy does. */
  lens: Omit<Lens, 'consolidation'> & Partial<Pick<Lens, 'consolidation'>>;
  /** The month in which its year must end. */
  yearEnds?: number;
  energyUnit: EnergyUnit;
  /** Decimal places of its tonnes, and of its energy. */
  places: number;
  energyPlaces: number;
  tables: TableLayout[];
  thresholds?: Threshold[];
  baseYear?: true;
  basis: string[];
  /** What the filing needs that Closebook does not hold. */
  needs: string[];
}
